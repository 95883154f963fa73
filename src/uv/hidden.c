#include "uv/hidden.h"

#include "asset/collidable.h"
#include "base/parallel.h"
#include "mesh/attribute.h"
#include "spatial/hemisphere.h"
#include "spatial/rays.h"

enum {
    MAX_VANTAGES = 32, /* of a part that is placed many times */
    RAYS_PER_TRIANGLE = 48,
    ESCAPES_OF_SEEN = 2 /* one may slip through a chink */
};

#define LEAST_HIDDEN_SHARE 0.25 /* of a chart, to be worth another island */

static bool is_solid(const tn_asset *asset, const tn_mesh *mesh, uint32_t face) {
    uint32_t index = tn_face_value(mesh->face_materials, face);
    const tn_material *material = index == TN_NONE ? NULL : &asset->materials.items[index];
    return !material || (material->alpha_mode == TN_ALPHA_OPAQUE && !material->double_sided &&
                         !tn_has_layer(material, TN_LAYER_TRANSMISSION));
}

static const tn_mesh *solid_faces(tn_arena *arena, const tn_asset *asset, const tn_mesh *mesh) {
    tn_indices faces = {0};
    for (uint32_t face = 0; face < mesh->face_count; face++)
        if (is_solid(asset, mesh, face))
            tn_push(arena, &faces, face);
    return faces.count == mesh->face_count ? mesh
                                           : tn_mesh_select(arena, mesh, faces.items, faces.count);
}

/* A placement, and all that is rigid with it. */
typedef struct vantage {
    tn_transform world;
    const tn_scene *scene;
} vantage;

typedef TN_LIST(vantage) vantages;

typedef struct looking {
    tn_asset *asset;
    const vantages *of_part;
    double density;
} looking;

/* Rays start all over the triangle, by a low-discrepancy sequence (Roberts 2018). */
static bool is_seen(const tn_scene *scene, const tn_vec3 corners[3]) {
    tn_vec3 normal = tn_cross(tn_sub(corners[1], corners[0]), tn_sub(corners[2], corners[0]));
    normal = tn_scale(normal, 1 / tn_length(normal));
    for (int i = 0, escapes = 0; i < RAYS_PER_TRIANGLE; i++) {
        float n = (float)i + 0.5F;
        tn_vec2 at = tn_v2(fmodf(n * 0.754878F, 1), fmodf(n * 0.569840F, 1));
        at = at.x + at.y > 1 ? tn_v2(1 - at.x, 1 - at.y) : at;
        tn_vec3 way = tn_cosine_direction(tn_v2(fmodf(n * 0.414214F, 1), fmodf(n * 0.618034F, 1)));
        tn_ray ray = {tn_lifted(tn_blend(corners[0], corners[1], corners[2], at), normal, 1e-5F),
                      tn_about(normal, way), INFINITY};
        if (tn_finite(normal) && !tn_blocked(scene, &ray) && ++escapes == ESCAPES_OF_SEEN)
            return true;
    }
    return false;
}

static void mark_seen(const tn_mesh *mesh, tn_triangles triangles, const vantage *from,
                      bool *seen) {
    bool mirrored = tn_determinant(&from->world) < 0;
    for (uint32_t i = 0; i < triangles.count; i++) {
        if (seen[triangles.faces[i]])
            continue;
        tn_vec3 corners[3];
        for (uint32_t k = 0; k < 3; k++)
            corners[mirrored ? 2 - k : k] = tn_narrow(tn_transform_point(
                &from->world, tn_corner_position(mesh, triangles.corners[3 * i + k])));
        seen[triangles.faces[i]] = is_seen(from->scene, corners);
    }
}

static bool *seen_faces(tn_arena *arena, const tn_asset *asset, const tn_mesh *mesh, vantages all) {
    tn_triangles triangles = tn_triangulate(arena, mesh);
    bool *seen = tn_new(arena, bool, mesh->face_count);
    for (uint32_t face = 0; face < mesh->face_count; face++)
        seen[face] = !is_solid(asset, mesh, face);
    uint32_t tried = TN_MIN(all.count, (uint32_t)MAX_VANTAGES);
    for (uint64_t i = 0; i < tried; i++)
        mark_seen(mesh, triangles, &all.items[i * all.count / tried], seen);
    return seen;
}

/* Numbers the charts from 0, apart for each member. */
static uint32_t *distinct_charts(tn_arena *arena, tn_arena *scratch, const tn_mesh *mesh) {
    uint32_t *charts = tn_new(arena, uint32_t, mesh->face_count), count = 0;
    const uint32_t *own = tn_charts_of(mesh);
    tn_map numbers = tn_map_new(scratch, 64);
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        uint32_t *number =
            tn_map_slot(&numbers, tn_pair_key(tn_face_value(mesh->face_members, face),
                                              tn_face_value(own, face)));
        charts[face] = *number = *number == TN_NONE ? count++ : *number;
    }
    return charts;
}

static void shrink_part(void *data, size_t index, const tn_worker *worker) {
    const looking *job = data;
    tn_part *part = &job->asset->parts.items[index];
    if (!part->mesh->uvs[0])
        return;
    const bool *seen = seen_faces(worker->scratch, job->asset, part->mesh, job->of_part[index]);
    tn_mesh *mesh = part->mesh = tn_copy(worker->results, part->mesh, 1);
    uint32_t *charts = distinct_charts(worker->results, worker->scratch, mesh);
    double *surplus = tn_new(worker->scratch, double, mesh->face_count); /* of hidden area */
    for (uint32_t face = 0; face < mesh->face_count; face++)
        surplus[charts[face]] +=
            tn_length(tn_face_area_vector(mesh, face)) * (!seen[face] - LEAST_HIDDEN_SHARE);
    mesh->uvs[0] = tn_copy(worker->results, mesh->uvs[0], mesh->corner_count);
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        bool shrinks = !seen[face] && surplus[charts[face]] > 0;
        charts[face] = 2 * charts[face] + shrinks;
        for (uint32_t c = mesh->face_starts[face]; shrinks && c < mesh->face_starts[face + 1]; c++)
            mesh->uvs[0][c] = tn_scale(mesh->uvs[0][c], (float)job->density);
    }
    tn_set_charts(worker->results, mesh, charts);
}

typedef struct rigid_body {
    TN_LIST(tn_placed_mesh) pieces;
    const tn_scene *scene;
} rigid_body;

static const vantages *vantages_of_parts(tn_arena *arena, const tn_asset *asset) {
    const tn_mesh **solids = tn_new(arena, const tn_mesh *, asset->parts.count);
    for (uint32_t i = 0; i < asset->parts.count; i++)
        solids[i] = solid_faces(arena, asset, asset->parts.items[i].mesh);
    tn_placements all = tn_asset_placements(arena, asset);
    rigid_body *bodies = tn_new(arena, rigid_body, asset->nodes.count + 1);
    for (const tn_placement *at = all.items; at < all.items + all.count; at++)
        tn_push(arena, &bodies[tn_carrier_of(asset, at->node)].pieces,
                (tn_placed_mesh){solids[at->part], at->world});
    vantages *of_part = tn_new(arena, vantages, asset->parts.count);
    for (const tn_placement *at = all.items; at < all.items + all.count; at++) {
        rigid_body *body = &bodies[tn_carrier_of(asset, at->node)];
        if (!body->scene)
            body->scene = tn_scene_of(arena, body->pieces.items, body->pieces.count);
        tn_push(arena, &of_part[at->part], (vantage){at->world, body->scene});
    }
    return of_part;
}

void tn_shrink_hidden_charts(tn_asset *asset, double density) {
    tn_arena *scratch = tn_arena_child(asset->arena);
    looking job = {asset, vantages_of_parts(scratch, asset), density};
    tn_parallel_for(asset->arena, asset->parts.count, shrink_part, &job);
    tn_arena_free(scratch);
}
