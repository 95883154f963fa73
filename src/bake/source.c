/* A ray starts well outside the game mesh and takes the outermost surface that faces it, so it sees
 * floaters and whatever reduction removed. It passes by a surface that lies much nearer to another
 * piece of the game mesh, and goes on through cut-outs. Failing that, it takes the nearest. */
#include "bake/source.h"

#include "bake/aim.h"
#include "base/text.h"
#include "mesh/attribute.h"
#include "mesh/normals.h"
#include "spatial/probe.h"

enum {
    RAYS_AT_ONCE = 64,
    MAX_SOUNDINGS = 4096,
    MAX_BACK_FACES = 4,
    MAX_LAYERS = 12
};

#define CREASE_RADIANS (60 * TN_DEGREE) /* for a source that has no normals */

/* Placed meshes of the source. */
typedef struct quarry {
    TN_LIST(tn_placed_mesh) pieces;
    const tn_scene *scene;
    tn_transform *inverses; /* of each piece's placement */
    float *scales;
} quarry;

/* The pieces of the game mesh that compete for a quarry. */
typedef struct claimants {
    const tn_scene *scene;
    tn_surface surface;
} claimants;

/* What one part is baked from. */
typedef struct match {
    const quarry *from;
    const claimants *rivals;
    tn_transform world, to_part;
    float near_m, far_m; /* the source is usually within the first, and looked for to the second */
    float band_m;        /* rays lean toward the cage this near a crease */
} match;

struct tn_source {
    const tn_sampler *sampler;
    quarry whole;
    match *matches; /* for each part */
};

/* The length of what comes before "_low" or "_high", in any case; 0 if the name has no such word.
 */
static size_t stem_length(const char *name, const char *word) {
    for (size_t start = 1; name[0] && name[start]; start++) {
        size_t i = 0;
        while (word[i] && tn_lower(name[start + i]) == word[i])
            i++;
        char after = tn_lower(name[start + i]);
        if (!word[i] && (after < 'a' || after > 'z'))
            return start;
    }
    return 0;
}

static const char *stem_of(tn_arena *arena, const tn_asset *asset, const tn_placement *placement,
                           const char *word) {
    const char *name = asset->nodes.items[placement->node].name;
    if (!stem_length(name, word))
        name = asset->parts.items[placement->part].name;
    return tn_substring(arena, name, stem_length(name, word));
}

static void index_quarry(tn_arena *arena, quarry *from) {
    from->scene = tn_scene_of(arena, from->pieces.items, from->pieces.count);
    from->inverses = tn_new(arena, tn_transform, from->pieces.count);
    from->scales = tn_new(arena, float, from->pieces.count);
    for (uint32_t i = 0; i < from->pieces.count; i++) {
        from->inverses[i] = tn_inverse(&from->pieces.items[i].placement);
        from->scales[i] = (float)tn_mean_scale(&from->pieces.items[i].placement);
    }
}

/* Takes a normal the opposite way to a transform, by its transpose. The length is not kept. */
static tn_dvec3 pulled_back(const tn_transform *by, tn_dvec3 normal) {
    return tn_d3(tn_dot(by->x, normal), tn_dot(by->y, normal), tn_dot(by->z, normal));
}

static const quarry *quarry_named(tn_arena *arena, const quarry *whole, const char **stems,
                                  const char *stem) {
    quarry named = {0};
    for (uint32_t i = 0; *stem && i < whole->pieces.count; i++)
        if (tn_equal_any_case(stems[i], stem))
            tn_push(arena, &named.pieces, whole->pieces.items[i]);
    if (!named.pieces.count || named.pieces.count == whole->pieces.count)
        return whole;
    index_quarry(arena, &named);
    return tn_copy(arena, &named, 1);
}

static tn_mesh_point point_of(const quarry *from, const tn_hit *hit) {
    const tn_triangles *triangles = tn_scene_triangles(from->scene, hit->piece);
    return (tn_mesh_point){from->pieces.items[hit->piece].mesh,
                           triangles->corners + 3 * (size_t)hit->triangle,
                           triangles->faces[hit->triangle], hit->weights, 0};
}

static bool faces(const quarry *from, const tn_hit *hit, tn_vec3 outward) {
    if (hit->triangle == TN_NONE)
        return false;
    tn_mesh_point point = point_of(from, hit);
    tn_dvec3 across = tn_area_vector(tn_corner_position(point.mesh, point.corners[0]),
                                     tn_corner_position(point.mesh, point.corners[1]),
                                     tn_corner_position(point.mesh, point.corners[2]));
    return tn_dot(pulled_back(&from->inverses[hit->piece], across), tn_widen(outward)) > 0;
}

/* The first surface along a ray that faces `outward`. */
static tn_hit cast_past_back_faces(const quarry *from, tn_ray ray, tn_vec3 outward) {
    float gone = 0;
    for (int tries = 0; tries < MAX_BACK_FACES; tries++) {
        tn_hit hit = tn_cast(from->scene, &ray);
        float step = hit.distance + 1e-4F * ray.reach;
        hit.distance += gone;
        if (hit.triangle == TN_NONE || faces(from, &hit, outward))
            return hit;
        ray = (tn_ray){tn_step(ray.origin, ray.direction, step), ray.direction, ray.reach - step};
        gone += step;
    }
    return (tn_hit){.piece = TN_NONE, .triangle = TN_NONE};
}

/* Its distance is measured outward, so is negative for a surface below the point. */
static tn_hit nearest_facing(const match *pair, tn_vec3 point, tn_vec3 outward) {
    float lift = 1e-3F * pair->far_m;
    tn_ray ray = {tn_step(point, outward, lift), tn_scale(outward, -1), pair->far_m};
    tn_hit below = cast_past_back_faces(pair->from, ray, outward);
    ray = (tn_ray){point, outward, below.triangle == TN_NONE ? pair->far_m : below.distance - lift};
    tn_hit above = cast_past_back_faces(pair->from, ray, outward);
    below.distance = lift - below.distance;
    return above.triangle == TN_NONE ? below : above;
}

/* Sets `near_m` and `band_m` from the gaps between a part and the source. The band follows the
 * median, so it is wide on a curved surface, and narrow on a flat one however many studs it has. */
static void measure_gaps(tn_arena *arena, match *pair, const tn_facet *facets, uint32_t count) {
    tn_arena *scratch = tn_arena_child(arena);
    uint32_t soundings = TN_MIN(count * 16, (uint32_t)MAX_SOUNDINGS), found = 0;
    double *gaps = tn_new(scratch, double, soundings);
    for (uint32_t i = 0; i < soundings; i++) {
        const tn_facet *facet = &facets[(uint64_t)i * count / soundings];
        float out = sqrtf((float)(i * 0xc13fa9a9U) * 0x1p-32F);
        float side = (float)(i * 0x91e10da5U) * 0x1p-32F;
        tn_vec3 point = tn_blend(tn_facet_position(facet, 0), tn_facet_position(facet, 1),
                                 tn_facet_position(facet, 2), tn_v2(out * side, out * (1 - side)));
        tn_hit hit =
            nearest_facing(pair, tn_narrow(tn_transform_point(&pair->world, tn_widen(point))),
                           tn_narrow(tn_transform_normal(&pair->world, tn_widen(facet->normal))));
        if (hit.triangle != TN_NONE)
            gaps[found++] = fabsf(hit.distance);
    }
    const uint32_t *order = tn_order_by(scratch, gaps, found);
    float median = found ? (float)gaps[order[found / 2]] : 0;
    float high = found ? (float)gaps[order[found * 49 / 50]] : 0;
    pair->near_m = fminf(2 * high + 2e-3F * pair->far_m, pair->far_m / 10);
    pair->band_m = 24 * median + 1e-2F * pair->far_m;
    tn_arena_free(scratch);
}

/* Returns each piece's name without its "_high", or "" if it has none. */
static const char **gather_pieces(tn_arena *arena, const tn_asset *asset, tn_dvec3 center,
                                  quarry *whole) {
    const tn_mesh **meshes = tn_new(arena, const tn_mesh *, asset->parts.count);
    for (uint32_t part = 0; part < asset->parts.count; part++) {
        tn_mesh smooth = *asset->parts.items[part].mesh;
        if (!smooth.normals)
            smooth.normals = tn_smooth_normals(arena, &smooth, CREASE_RADIANS);
        meshes[part] = tn_sampled_mesh(arena, asset, &smooth);
    }
    tn_placements placed = tn_asset_placements(arena, asset);
    const char **stems = tn_new(arena, const char *, placed.count);
    for (uint32_t i = 0; i < placed.count; i++) {
        tn_transform world = placed.items[i].world;
        world.origin = tn_sub(world.origin, center);
        tn_push(arena, &whole->pieces, (tn_placed_mesh){meshes[placed.items[i].part], world});
        stems[i] = stem_of(arena, asset, &placed.items[i], "_high");
    }
    index_quarry(arena, whole);
    return stems;
}

static const claimants *claimants_of(tn_arena *arena, const tn_asset *asset,
                                     const tn_placement *placements, uint32_t count) {
    tn_placed_mesh *pieces = tn_new(arena, tn_placed_mesh, count);
    for (uint32_t i = 0; i < count; i++) {
        tn_mesh bare = tn_bare_mesh(asset->parts.items[placements[i].part].mesh);
        pieces[i] = (tn_placed_mesh){tn_copy(arena, &bare, 1), placements[i].world};
    }
    claimants all = {tn_scene_of(arena, pieces, count),
                     tn_surface_of(arena, tn_mesh_join(arena, pieces, count))};
    return tn_copy(arena, &all, 1);
}

const tn_source *tn_source_new(tn_arena *arena, const tn_facets *facets, const tn_asset *asset) {
    tn_source *source = tn_new(arena, tn_source, 1);
    source->sampler = tn_sampler_new(arena, asset);
    source->matches = tn_new(arena, match, facets->asset->parts.count);
    const char **stems = gather_pieces(arena, asset, facets->center, &source->whole);
    const claimants *everyone =
        claimants_of(arena, facets->asset, facets->placements.items, facets->placements.count);
    for (uint32_t first = 0, end; first < facets->count; first = end) {
        uint32_t part = facets->items[first].part;
        end = tn_end_of_part(facets, first);
        const tn_placement *placement =
            &facets->placements.items[tn_group_items(&facets->part_placements, part)[0]];
        tn_box bounds = tn_mesh_bounds(facets->items[first].mesh, &placement->world);
        match *pair = &source->matches[part];
        *pair = (match){.from = quarry_named(arena, &source->whole, stems,
                                             stem_of(arena, facets->asset, placement, "_low")),
                        .world = placement->world,
                        .to_part = tn_inverse(&placement->world),
                        .far_m = (float)(0.1 * tn_box_diagonal(bounds))};
        measure_gaps(arena, pair, facets->items + first, end - first);
        pair->rivals = pair->from == &source->whole
                           ? everyone
                           : claimants_of(arena, facets->asset, placement, 1);
    }
    return source;
}

const tn_scene *tn_source_scene(const tn_source *source) {
    return source->whole.scene;
}

typedef struct probe {
    const tn_sampler *sampler;
    bool materials;
    float footprint_m;

    /* What the last searches among the rivals found, which mostly serves the next samples too. */
    const claimants *rivals;
    tn_triangle claimant;
    tn_dvec3 clear_center; /* of a ball that holds none */
    double clear_radius;
} probe;

/* A sample's line of sight, in the asset's frame. */
typedef struct sightline {
    tn_vec3 point, outward, normal; /* the last is its facet's */
} sightline;

static void land(const probe *job, const match *pair, tn_sample *sample, const tn_hit *hit) {
    const tn_transform *placement = &pair->from->pieces.items[hit->piece].placement;
    tn_mesh_point point = point_of(pair->from, hit);
    const uint32_t *corners = point.corners;
    tn_dvec3 position = tn_blend(tn_corner_position(point.mesh, corners[0]),
                                 tn_corner_position(point.mesh, corners[1]),
                                 tn_corner_position(point.mesh, corners[2]), hit->weights);
    tn_vec3 normal = tn_facet_blend(&point, point.mesh->normals, hit->weights);
    if (job->materials) {
        point.footprint = job->footprint_m / pair->from->scales[hit->piece];
        sample->finish = tn_finish_at(job->sampler, &point);
        normal = tn_normal_at(job->sampler, &point);
    }
    sample->position =
        tn_narrow(tn_transform_point(&pair->to_part, tn_transform_point(placement, position)));
    tn_dvec3 placed = pulled_back(&pair->from->inverses[hit->piece], tn_widen(normal));
    sample->normal = tn_narrow(tn_unit(pulled_back(&pair->world, placed)));
}

/* Whether no piece of the game mesh is twice as near to the point at this height. */
static bool owns(probe *job, const match *pair, const sightline *line, float height) {
    double clearance = fabsf(height * tn_dot(line->outward, line->normal)) / 2;
    tn_dvec3 point = tn_widen(tn_step(line->point, line->outward, height));
    const tn_surface *surface = &pair->rivals->surface;
    if (job->rivals != pair->rivals) {
        job->rivals = pair->rivals;
        job->claimant = tn_surface_triangle(surface, 0);
        job->clear_radius = 0;
    }
    if (clearance < 1e-4 * pair->far_m ||
        tn_distance(point, job->clear_center) + clearance < job->clear_radius)
        return true;
    if (tn_triangle_is_within(&job->claimant, point, clearance * clearance))
        return false;
    tn_nearest found = tn_surface_nearest(surface, point, 2 * clearance);
    if (found.distance <= clearance) {
        job->claimant = tn_surface_triangle(surface, found.triangle);
        return false;
    }
    job->clear_center = point;
    job->clear_radius = found.distance;
    return true;
}

/* Puts `under` beneath what the sample holds so far, which hides the share `cover` of it. */
static void underlay(tn_sample *sample, float cover, const tn_sample *under, float alpha) {
    float shown = (1 - cover) * alpha, share = shown > 0 ? shown / (cover + shown) : 0;
    tn_finish *top = &sample->finish;
    top->color = tn_lerp(top->color, under->finish.color, share);
    top->emission = tn_lerp(top->emission, under->finish.emission, share);
    top->roughness += share * (under->finish.roughness - top->roughness);
    top->metal += share * (under->finish.metal - top->metal);
    top->openness += share * (under->finish.openness - top->openness);
    top->alpha = cover + shown;
    sample->normal = tn_unit(tn_lerp(sample->normal, under->normal, share));
    sample->position = share > 0.5F ? under->position : sample->position;
}

static float alpha_of(const probe *job, const match *pair, const tn_hit *hit) {
    tn_mesh_point point = point_of(pair->from, hit);
    point.footprint = job->footprint_m / pair->from->scales[hit->piece];
    return tn_alpha_at(job->sampler, &point);
}

/* Composites the layers that are the sample's own, from `hit` down. Returns whether it has any. */
static bool land_on_layers(probe *job, const match *pair, tn_sample *sample, const sightline *line,
                           tn_hit hit) {
    float height = pair->far_m, cover = 0, hair = 2e-5F * pair->far_m;
    bool landed = false;
    for (int layer = 0; layer < MAX_LAYERS && hit.triangle != TN_NONE; layer++) {
        height -= hit.distance;
        if (!landed && height < -pair->near_m)
            break;
        if (faces(pair->from, &hit, line->outward) && owns(job, pair, line, height)) {
            float alpha = alpha_of(job, pair, &hit);
            tn_sample under = *sample;
            land(job, pair, landed ? &under : sample, &hit);
            if (landed)
                underlay(sample, cover, &under, alpha);
            landed = true;
            cover += (1 - cover) * alpha;
            if (cover > 0.998F)
                break;
        }
        height -= hair;
        hit = tn_cast(pair->from->scene,
                      &(tn_ray){tn_step(line->point, line->outward, height),
                                tn_scale(line->outward, -1), height + pair->far_m});
    }
    return landed;
}

static tn_vec3 placed_normal(const match *pair, tn_vec3 normal) {
    return tn_narrow(tn_unit(pulled_back(&pair->to_part, tn_widen(normal))));
}

/* Most rays meet an opaque surface close by, with no rival above it, and need no closer look. */
static void probe_run(probe *job, const match *pair, tn_sample **samples, uint32_t count) {
    sightline lines[RAYS_AT_ONCE];
    tn_ray rays[RAYS_AT_ONCE] = {0};
    tn_hit hits[RAYS_AT_ONCE];
    bool contested[RAYS_AT_ONCE];
    for (uint32_t i = 0; i < count; i++) {
        const tn_facet *facet = samples[i]->facet;
        tn_vec3 normal = i && facet == samples[i - 1]->facet ? lines[i - 1].normal
                                                             : placed_normal(pair, facet->normal);
        tn_aim aim = tn_aim_of(samples[i], pair->band_m, job->footprint_m / 2);
        lines[i] = (sightline){
            tn_narrow(tn_transform_point(&pair->world, tn_widen(aim.point))),
            tn_same(aim.outward, facet->normal) ? normal : placed_normal(pair, aim.outward),
            normal};
        rays[i] = (tn_ray){tn_step(lines[i].point, lines[i].outward, pair->far_m),
                           tn_scale(lines[i].outward, -1), pair->far_m + pair->near_m};
    }
    tn_cast_all(pair->from->scene, rays, count, hits);
    for (uint32_t i = 0; i < count; i++)
        rays[i] = (tn_ray){tn_step(lines[i].point, lines[i].normal, 1e-4F * pair->far_m),
                           lines[i].outward, TN_MAX(0.0F, 2 * (pair->far_m - hits[i].distance))};
    tn_blocked_all(pair->rivals->scene, rays, count, contested);
    for (uint32_t i = 0; i < count; i++) {
        tn_hit hit = hits[i];
        bool plain = faces(pair->from, &hit, lines[i].outward) && !contested[i] &&
                     pair->far_m - hit.distance <= pair->near_m && alpha_of(job, pair, &hit) == 1;
        if (!plain && land_on_layers(job, pair, samples[i], &lines[i], hit))
            continue;
        hit = plain ? hit : nearest_facing(pair, lines[i].point, lines[i].outward);
        if (hit.triangle != TN_NONE)
            land(job, pair, samples[i], &hit);
        else
            samples[i]->facet = NULL;
    }
}

uint32_t tn_probe_source(const tn_source *source, tn_patch *patch, bool materials,
                         float footprint_m) {
    probe job = {source->sampler, materials, footprint_m, .rivals = NULL};
    uint32_t total = patch->covered_count;
    for (uint32_t first = 0, count; first < total; first += count) {
        tn_sample **run = patch->covered + first;
        uint32_t part = run[0]->facet->part;
        for (count = 1;
             count < RAYS_AT_ONCE && first + count < total && run[count]->facet->part == part;)
            count++;
        probe_run(&job, &source->matches[part], run, count);
    }
    patch->covered_count = 0;
    for (uint32_t i = 0; i < total; i++)
        if (patch->covered[i]->facet)
            patch->covered[patch->covered_count++] = patch->covered[i];
    return total - patch->covered_count;
}
