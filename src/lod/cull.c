#include "lod/cull.h"

#include "base/parallel.h"
#include "base/random.h"
#include "spatial/hemisphere.h"
#include "spatial/rays.h"

enum {
    RAYS = 64, /* from a face, until one escapes */
    BATCH = 64
};

typedef struct culling {
    const tn_mesh *mesh;
    const tn_scene *scene;
    float reach;
    bool *shown;
} culling;

/* A face that is mostly buried shows by a corner or a side, so most rays start near those. */
static bool is_shown(const culling *job, uint32_t face) {
    tn_dvec3 normal = tn_unit(tn_face_area_vector(job->mesh, face)),
             middle = tn_face_center(job->mesh, face);
    tn_random random = {face};
    for (uint32_t i = 0; i < RAYS; i++) {
        tn_dvec3 from = tn_corner_position(job->mesh, 3 * face + i % 3),
                 to = tn_corner_position(job->mesh, 3 * face + (i + 1) % 3);
        double along = pow(tn_random_between(&random, 0, 1), 2),
               inward = pow(tn_random_between(&random, 0.15, 1), 2);
        tn_vec3 point = tn_narrow(tn_lerp(tn_lerp(from, to, along), middle, inward));
        tn_vec3 side = tn_narrow(tn_scale(normal, i % 4 == 3 ? -1 : 1));
        tn_vec2 square = {(float)tn_random_between(&random, 0, 1),
                          (float)tn_random_between(&random, 0, 1)};
        tn_ray ray = {tn_lifted(point, side, 1e-5F * job->reach),
                      tn_about(side, tn_cosine_direction(square)), job->reach};
        if (!tn_blocked(job->scene, &ray))
            return true;
    }
    return false;
}

static void cull_batch(void *data, size_t batch, const tn_worker *worker) {
    (void)worker;
    const culling *job = data;
    for (size_t face = batch * BATCH; face < TN_MIN((batch + 1) * BATCH, job->mesh->face_count);
         face++)
        job->shown[face] = is_shown(job, (uint32_t)face);
}

static bool *find_shown(tn_arena *arena, const tn_mesh *mesh) {
    tn_arena *scratch = tn_arena_child(arena);
    culling job = {mesh, tn_scene_of(scratch, &(tn_placed_mesh){mesh, TN_IDENTITY}, 1),
                   (float)tn_box_diagonal(tn_mesh_bounds(mesh, NULL)),
                   tn_new(arena, bool, mesh->face_count)};
    tn_parallel_for(scratch, (mesh->face_count + BATCH - 1) / BATCH, cull_batch, &job);
    tn_arena_free(scratch);
    return job.shown;
}

/* No part is left empty. */
static tn_mesh *selected(tn_arena *arena, const tn_mesh *mesh, const bool *kept) {
    tn_indices faces = {0};
    for (uint32_t face = 0; face < mesh->face_count; face++)
        if (kept[face])
            tn_push(arena, &faces, face);
    return faces.count ? tn_mesh_select(arena, mesh, faces.items, faces.count)
                       : tn_mesh_copy(arena, mesh);
}

tn_asset *tn_outside_of(tn_arena *arena, const tn_asset *shape, const tn_asset *before,
                        uint64_t most) {
    tn_asset *outer = tn_asset_fork(arena, shape);
    bool **kept = tn_new(arena, bool *, shape->parts.count);
    for (uint32_t i = 0; i < shape->parts.count; i++) {
        kept[i] = find_shown(arena, shape->parts.items[i].mesh);
        outer->parts.items[i].mesh = selected(arena, shape->parts.items[i].mesh, kept[i]);
    }
    uint64_t count = tn_asset_triangles(outer, 0),
             *uses = tn_new(arena, uint64_t, shape->parts.count);
    tn_placements placed = tn_asset_placements(arena, shape);
    for (uint32_t i = 0; i < placed.count; i++)
        uses[placed.items[i].part]++;
    for (uint32_t i = 0; i < shape->parts.count && before && count < most; i++) {
        const tn_mesh *mesh = shape->parts.items[i].mesh;
        const bool *showed = find_shown(arena, before->parts.items[i].mesh);
        for (uint32_t face = 0; face < mesh->face_count && count + uses[i] <= most; face++) {
            count += showed[face] && !kept[i][face] ? uses[i] : 0;
            kept[i][face] |= showed[face];
        }
        outer->parts.items[i].mesh = selected(arena, mesh, kept[i]);
    }
    return outer;
}
