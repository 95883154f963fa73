/* Whether baked maps show what they were baked from. At points spread over the game mesh, the
 * shaded normal and the colour must lie within the range that the source has round that point. */
#include "audit/tally.h"
#include "base/random.h"
#include "geometry/sight.h"
#include "mesh/topology.h"

enum {
    SAMPLES = 1500,
    TAPS = 32,
    MOST_LAYERS = 6
};

static const double REACH_SHARE = 0.1; /* of the diagonal: how far the source may lie, in or out */

/* For each component of a unit normal, and of the square root of a colour. */
static const double NORMAL_TOLERANCE = 0.3, COLOR_TOLERANCE = 0.1;

typedef struct comparison {
    const tn_sampler *sampler; /* of the finished asset */
    const tn_sight *source;
    bool normals, colors;
    double reach_m;
} comparison;

static tn_dvec3 tone_at(const tn_sampler *sampler, const tn_mesh_point *point) {
    tn_vec3 color = tn_max(tn_finish_at(sampler, point).color, tn_v3(0, 0, 0));
    return tn_d3(sqrtf(color.x), sqrtf(color.y), sqrtf(color.z));
}

/* What the source shows along some lines. */
typedef struct ranges {
    tn_box normals, tones;
    double gap_m; /* the furthest that a line's first surface lay from the game mesh */
} ranges;

/* A line through `point`, along `out` and as far back. */
typedef struct line {
    tn_dvec3 point, out;
    double reach_m;
} line;

static void widen(const comparison *job, ranges *found, line along, double texel_m) {
    double height = along.reach_m;
    for (int layer = 0; layer < MOST_LAYERS; layer++) {
        tn_sighting seen = tn_sight_cast(job->source, tn_step(along.point, along.out, height),
                                         tn_scale(along.out, -1), height + along.reach_m);
        if (!seen.placement)
            return;
        height -= seen.distance + 1e-4 * job->reach_m;
        found->gap_m = layer ? found->gap_m : fmax(found->gap_m, fabs(height));
        seen.point.footprint = (float)(texel_m / 2 / tn_mean_scale(seen.placement));
        found->normals = tn_box_with(found->normals, tn_sighted_normal(job->source, &seen));
        found->tones = tn_box_with(found->tones, tone_at(job->source->sampler, &seen.point));
    }
}

static bool is_within(tn_box range, tn_dvec3 value, double tolerance) {
    return tn_boxes_overlap(tn_box_padded(range, tolerance), (tn_box){value, value});
}

/* A texel is a mean over its width, and a ray may lean, so the lines move aside and lean by turns.
 */
static bool shows_source(const comparison *job, const tn_mesh_point *point,
                         const tn_transform *world, const tn_triangle *at, double texel_m) {
    const tn_texture_use *slots = tn_material_at(job->sampler, point)->slots;
    bool normals = job->normals && slots[TN_SLOT_NORMAL].texture != TN_NONE;
    bool colors = job->colors && slots[TN_SLOT_COLOR].texture != TN_NONE;
    tn_dvec3 normal = tn_transform_normal(world, tn_widen(tn_normal_at(job->sampler, point)));
    tn_dvec3 tone = tone_at(job->sampler, point);
    tn_dvec3 center = tn_blend(at->corners[0], at->corners[1], at->corners[2], point->weights);
    tn_dvec3 out =
        tn_scale(tn_unit(tn_triangle_area_vector(at)), copysign(1, tn_determinant(world)));
    tn_dvec3 x = tn_perpendicular(out), y = tn_cross(out, x);
    ranges found = {TN_EMPTY_BOX, TN_EMPTY_BOX, 0};
    for (uint32_t tap = 0; tap < TAPS; tap++) {
        double radius =
            (2 * texel_m + fmin(found.gap_m, job->reach_m / 5)) * sqrt((double)tap / TAPS);
        tn_dvec3 aside = tn_step(tn_scale(x, cos(2.4 * tap)), y, sin(2.4 * tap));
        widen(job, &found,
              tap % 2
                  ? (line){center, tn_unit(tn_step(out, aside, 1.5 * tap / TAPS)), job->reach_m / 4}
                  : (line){tn_step(center, aside, radius), out, job->reach_m},
              texel_m);
        if (!tn_box_is_empty(found.normals) &&
            (!normals || is_within(found.normals, normal, NORMAL_TOLERANCE)) &&
            (!colors || is_within(found.tones, tone, COLOR_TOLERANCE)))
            return true;
    }
    return false;
}

/* The width of a texel on a triangle, at a given size of texture; 0 if it has no UV area. */
static double texel_width(const tn_mesh_point *point, double area_m2, uint32_t size_px) {
    const tn_vec2 *uvs = point->mesh->uvs[0];
    const uint32_t *at = point->corners;
    double uv_area = uvs ? fabs(tn_uv_area(uvs[at[0]], uvs[at[1]], uvs[at[2]])) : 0;
    return uv_area > 0 ? sqrt(area_m2 / uv_area) / size_px : 0;
}

/* The size of the smallest texture that has pixels, as a bake leaves them. */
static uint32_t baked_size(const tn_asset *asset) {
    uint32_t size_px = TN_NONE;
    for (uint32_t i = 0; i < asset->textures.count; i++)
        if (asset->textures.items[i].image.pixels)
            size_px = TN_MIN(size_px, asset->textures.items[i].image.width);
    return size_px;
}

typedef struct count {
    double samples, misses, owed;
    tn_dvec3 where; /* one of the misses */
    tn_random random;
} count;

static void sample_placement(tn_arena *scratch, const comparison *job, const tn_asset *asset,
                             const tn_placement *placement, double per_m2, count *sum) {
    const tn_mesh *mesh = tn_sampled_mesh(scratch, asset, asset->parts.items[placement->part].mesh);
    tn_triangles triangles = tn_triangulate(scratch, mesh);
    for (uint32_t t = 0; t < triangles.count; t++) {
        tn_mesh_point point = {mesh, triangles.corners + 3 * (size_t)t, triangles.faces[t],
                               .footprint = 0};
        tn_triangle at;
        for (int k = 0; k < 3; k++)
            at.corners[k] =
                tn_transform_point(&placement->world, tn_corner_position(mesh, point.corners[k]));
        double area_m2 = tn_length(tn_triangle_area_vector(&at)) / 2;
        double due;
        sum->owed = modf(sum->owed + fmin(area_m2 * per_m2, SAMPLES), &due);
        for (int i = 0; i < (int)due; i++) {
            double out = sqrt(tn_random_between(&sum->random, 0, 1)),
                   side = tn_random_between(&sum->random, 0, 1);
            point.weights = tn_narrow2(tn_d2(out * side, out * (1 - side)));
            sum->samples++;
            if (tn_alpha_at(job->sampler, &point) < 0.5F ||
                shows_source(job, &point, &placement->world, &at,
                             texel_width(&point, area_m2, baked_size(asset))))
                continue;
            sum->misses++;
            sum->where = tn_blend(at.corners[0], at.corners[1], at.corners[2], point.weights);
        }
    }
}

/* A part is baked where it is first placed. */
static tn_placements first_placements(tn_arena *arena, const tn_asset *asset) {
    tn_placements all = tn_asset_placements(arena, asset), firsts = {0};
    bool *seen = tn_new(arena, bool, asset->parts.count);
    for (const tn_placement *at = all.items; at < all.items + all.count; at++) {
        if (!seen[at->part])
            tn_push(arena, &firsts, *at);
        seen[at->part] = true;
    }
    return firsts;
}

static void compare_with(tn_tally *tally, const tn_asset *source, comparison job) {
    const tn_asset *asset = tally->subject->asset;
    tn_arena *scratch = tally->scratch;
    job.source = tn_sight_new(scratch, source, 0, tn_sampler_new(scratch, source));
    job.reach_m = REACH_SHARE * tn_box_diagonal(tally->anatomy->bounds);
    tn_placements placed = first_placements(scratch, asset);
    double area_m2 = 0;
    for (const tn_placement *at = placed.items; at < placed.items + placed.count; at++)
        area_m2 +=
            tn_mesh_area(asset->parts.items[at->part].mesh) * pow(tn_mean_scale(&at->world), 2);
    count sum = {.owed = 0.5};
    for (uint32_t i = 0; i < placed.count && isnormal(area_m2); i++)
        sample_placement(scratch, &job, asset, &placed.items[i], SAMPLES / area_m2, &sum);
    if (sum.samples > 0 && tn_breaks(tally, sum.misses / sum.samples))
        tn_find(tally, (tn_place){.located = true, .position = sum.where},
                "%.1f%% of the surface does not show what it was baked from; do the two meshes lie "
                "in one place?",
                100 * sum.misses / sum.samples);
}

void tn_measure_bake_misses(tn_tally *tally) {
    const tn_asset *asset = tally->subject->asset;
    if (!asset->original && !asset->sculpt)
        return;
    const tn_sampler *sampler = tn_sampler_new(tally->scratch, asset);
    if (asset->original)
        compare_with(tally, asset->original,
                     (comparison){sampler, .normals = !asset->sculpt, .colors = true});
    if (asset->sculpt)
        compare_with(tally, asset->sculpt, (comparison){sampler, .normals = true});
}
