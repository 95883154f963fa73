/* A grid of a power of two holds 0.5, 1 and 2 m exactly, so modules still meet across files, and it
 * needs no transform on a node to undo it. A vertex that the grid would harm gets a far finer one.
 */
#include "formats/delivery/parts.h"

#include "mesh/topology.h"
#include "mesh/triangulate.h"
#include "mesh/weld.h"

enum {
    FINEST_BITS = 22, /* of the largest coordinate: what the exponential filter can hold */
    COLOR_BITS = 10,
    LEAST_UV_BITS = 12,
    MOST_BORDER_VERTICES = 4000000 /* as placed; past it, all of them are kept fine */
};

typedef struct precision {
    int bits;          /* across a part */
    double coarsest_m; /* as placed */
} precision;

/* A build proves gaps of a tenth of a millimetre, which rounding must not close. */
static const precision USUAL = {14, 2e-3}, FINE = {16, 6.2e-5};

typedef struct rounding {
    tn_mesh *mesh;
    const tn_vec3 *exact;
    float step, fine_step;
    bool *fine; /* for each vertex */
} rounding;

/* The least power of two that is no smaller. */
static float power_of_two_from(double least) {
    return (float)exp2(TN_CLAMP(ceil(log2(least)), -100, 100));
}

static float rounded(float value, float step) {
    return fabsf(value) < step * 0x1p23F ? rintf(value / step) * step + 0 : value;
}

static void round_vertex(const rounding *job, uint32_t vertex) {
    float step = job->fine[vertex] ? job->fine_step : job->step;
    tn_vec3 at = job->exact[vertex];
    job->mesh->positions[vertex] =
        tn_v3(rounded(at.x, step), rounded(at.y, step), rounded(at.z, step));
}

/* False if it was fine already. */
static bool refine(const rounding *job, uint32_t vertex) {
    bool was_coarse = !job->fine[vertex];
    job->fine[vertex] = true;
    round_vertex(job, vertex);
    return was_coarse;
}

static rounding start_rounding(tn_arena *arena, tn_mesh *mesh, tn_box bounds, double scale,
                               precision wanted) {
    tn_dvec3 size = tn_box_size(bounds), reach = tn_max(bounds.high, tn_scale(bounds.low, -1));
    rounding job = {mesh, mesh->positions, .fine = tn_new(arena, bool, mesh->vertex_count)};
    job.fine_step = power_of_two_from(ldexp(fmax(reach.x, fmax(reach.y, reach.z)), -FINEST_BITS));
    job.step = fminf(power_of_two_from(ldexp(fmax(size.x, fmax(size.y, size.z)), -wanted.bits)),
                     power_of_two_from(wanted.coarsest_m / scale / 2));
    job.step = fmaxf(job.step, job.fine_step);
    mesh->positions = tn_new(arena, tn_vec3, mesh->vertex_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        round_vertex(&job, v);
    return job;
}

static void part_merged_vertices(tn_arena *scratch, const rounding *job) {
    uint32_t count = job->mesh->vertex_count, *labels = tn_new(scratch, uint32_t, count);
    uint32_t places = tn_weld(scratch, labels, job->mesh->positions, count, 0),
             *firsts = tn_new_unset(scratch, places);
    bool *shared = tn_new(scratch, bool, places);
    for (uint32_t v = 0; v < count; v++) {
        firsts[labels[v]] = TN_MIN(firsts[labels[v]], v);
        shared[labels[v]] |= !tn_same(job->exact[firsts[labels[v]]], job->exact[v]);
    }
    for (uint32_t v = 0; v < count; v++)
        if (shared[labels[v]])
            refine(job, v);
}

static tn_dvec3 area_of(const tn_vec3 *positions, const uint32_t vertices[3]) {
    return tn_area_vector(tn_widen(positions[vertices[0]]), tn_widen(positions[vertices[1]]),
                          tn_widen(positions[vertices[2]]));
}

/* Refining one sliver may turn its neighbour, so this goes round until none is left. */
static void right_turned_triangles(tn_arena *scratch, const rounding *job) {
    tn_triangles triangles = tn_triangulate(scratch, job->mesh);
    for (int changed = true, passes = 0; changed && passes < 8; passes++) {
        changed = false;
        for (const uint32_t *c = triangles.corners;
             c < triangles.corners + 3 * (size_t)triangles.count; c += 3) {
            const uint32_t *vertices = job->mesh->corner_vertices,
                           three[] = {vertices[c[0]], vertices[c[1]], vertices[c[2]]};
            tn_dvec3 was = area_of(job->exact, three);
            for (int k = 0; k < 3 && tn_length2(was) > 0 &&
                            tn_dot(was, area_of(job->mesh->positions, three)) <= 0;
                 k++)
                changed |= refine(job, three[k]);
        }
    }
}

/* Cracks ------------------------------------------------------------------------------------- */

static tn_indices border_of(tn_arena *arena, const tn_mesh *mesh) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_edges edges = tn_find_edges(scratch, mesh);
    tn_indices border = {0};
    for (uint32_t edge = 0; edge < edges.sides.count; edge++)
        if (tn_group_size(&edges.sides, edge) == 1)
            tn_push(arena, &border, mesh->corner_vertices[*tn_group_items(&edges.sides, edge)]);
    tn_arena_free(scratch);
    return border;
}

typedef struct placed_vertex {
    const rounding *job;
    uint32_t vertex;
    tn_dvec3 shift; /* by rounding, as placed */
} placed_vertex;

/* Border vertices that met must be moved alike, or else hardly at all. */
static void close_cracks(tn_arena *scratch, const tn_vec3 *points, const placed_vertex *vertices,
                         uint32_t count, double radius) {
    uint32_t *labels = tn_new(scratch, uint32_t, count),
             places = tn_weld(scratch, labels, points, count, radius);
    uint32_t *firsts = tn_new_unset(scratch, places);
    bool *cracked = tn_new(scratch, bool, places);
    for (uint32_t i = 0; i < count; i++) {
        firsts[labels[i]] = TN_MIN(firsts[labels[i]], i);
        cracked[labels[i]] |=
            tn_distance(vertices[firsts[labels[i]]].shift, vertices[i].shift) > radius / 4;
    }
    for (uint32_t i = 0; i < count; i++)
        if (cracked[labels[i]])
            refine(vertices[i].job, vertices[i].vertex);
}

static void keep_borders_together(tn_arena *scratch, const tn_asset *asset, tn_placements placed,
                                  const rounding *jobs) {
    tn_indices *borders = tn_new(scratch, tn_indices, asset->parts.count);
    for (uint32_t part = 0; part < asset->parts.count; part++)
        borders[part] = jobs[part].mesh ? border_of(scratch, jobs[part].mesh) : (tn_indices){0};
    TN_LIST(tn_vec3) points = {0};
    TN_LIST(placed_vertex) vertices = {0};
    tn_box bounds = tn_asset_bounds(asset);
    for (const tn_placement *at = placed.items;
         at < placed.items + placed.count && points.count < MOST_BORDER_VERTICES; at++) {
        const rounding *job = &jobs[at->part];
        for (uint32_t i = 0; i < borders[at->part].count; i++) {
            uint32_t v = borders[at->part].items[i];
            tn_dvec3 exact = tn_widen(job->exact[v]),
                     shift = tn_sub(tn_widen(job->mesh->positions[v]), exact);
            tn_push(
                scratch, &points,
                tn_narrow(tn_sub(tn_transform_point(&at->world, exact), tn_box_center(bounds))));
            tn_push(scratch, &vertices,
                    (placed_vertex){job, v, tn_transform_vector(&at->world, shift)});
        }
    }
    if (points.count < MOST_BORDER_VERTICES)
        close_cracks(scratch, points.items, vertices.items, points.count,
                     1e-6 * tn_box_diagonal(bounds));
    for (uint32_t part = 0; part < asset->parts.count && points.count >= MOST_BORDER_VERTICES;
         part++)
        for (uint32_t i = 0; i < borders[part].count; i++)
            refine(&jobs[part], borders[part].items[i]);
}

/* A posed mesh is written in another pose, which no grid here would fit. */
static void round_level(tn_asset *asset, uint32_t level, precision wanted) {
    tn_arena *scratch = tn_arena_child(asset->arena);
    tn_placements placed = tn_asset_placements(scratch, asset);
    double *scales = tn_new(scratch, double, asset->parts.count);
    for (const tn_placement *at = placed.items; at < placed.items + placed.count; at++)
        scales[at->part] = fmax(scales[at->part], tn_mean_scale(&at->world));
    rounding *jobs = tn_new(scratch, rounding, asset->parts.count);
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        tn_part *part = &asset->parts.items[i];
        tn_part_rig rig = tn_rig_of_part(asset->motion, part->id);
        if (level > part->lods.count || rig.rest_joints || rig.rest_weights ||
            !(*mesh_slot(part, level))->face_count)
            continue;
        tn_mesh *mesh = *mesh_slot(part, level);
        jobs[i] = start_rounding(asset->arena, mesh, tn_mesh_bounds(mesh, NULL), scales[i], wanted);
    }
    if (placed.count > 1)
        keep_borders_together(scratch, asset, placed, jobs);
    for (const rounding *job = jobs; job < jobs + asset->parts.count; job++) {
        if (job->mesh) {
            tn_arena *own = tn_arena_child(scratch);
            part_merged_vertices(own, job);
            right_turned_triangles(own, job);
            tn_arena_free(own);
        }
    }
    tn_arena_free(scratch);
}

/* Attributes --------------------------------------------------------------------------------- */

static void *rounded_floats(tn_arena *arena, const void *values, size_t count, float step) {
    float *copy = tn_copy(arena, (const float *)values, count);
    for (size_t i = 0; copy && i < count; i++)
        copy[i] = rounded(copy[i], step);
    return copy;
}

/* Half of the smallest texel that the set samples. 0 for a spare set, such as a lightmap,
 * whose gaps and data are left exact. */
static float uv_step(const tn_asset *asset, uint32_t set) {
    double texels = set == 0;
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        for (const tn_texture_use *use = asset->materials.items[i].slots;
             use < asset->materials.items[i].slots + TN_SLOT_COUNT; use++) {
            if (use->texture == TN_NONE || use->uv_set != set)
                continue;
            tn_image_header size = tn_image_probe(asset->textures.items[use->texture].file);
            texels = fmax(texels, fmax(1, fmax(size.width * fabs((double)use->scale.x),
                                               size.height * fabs((double)use->scale.y))));
        }
    }
    return texels > 0 ? 1 / power_of_two_from(fmax(2 * texels, 1 << LEAST_UV_BITS)) : 0;
}

void tn_quantize(tn_asset *asset, bool finely) {
    tn_own_meshes meshes = tn_take_meshes(asset);
    for (uint32_t level = 0; level <= tn_asset_lod_count(asset); level++)
        round_level(asset, level, finely ? FINE : USUAL);
    for (uint32_t set = 0; set < TN_UV_SETS; set++) {
        float step = uv_step(asset, set);
        for (tn_mesh **at = meshes.items; at < meshes.items + meshes.count && step > 0; at++)
            (*at)->uvs[set] = rounded_floats(asset->arena, (*at)->uvs[set],
                                             2 * (size_t)(*at)->corner_count, step);
    }
    for (tn_mesh **at = meshes.items; at < meshes.items + meshes.count; at++)
        (*at)->colors = rounded_floats(asset->arena, (*at)->colors, 4 * (size_t)(*at)->corner_count,
                                       ldexpf(1, -COLOR_BITS));
}
