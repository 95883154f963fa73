/* Terrain as scenery: the ground, sampled on a grid round the asset. */
#include "pipeline/scenery.h"

enum {
    SIDE = 193 /* samples */
};

#define MARGIN 0.08 /* of the asset's diagonal */

/* A sample that is off the ground has no finite height. */
static tn_vec3 *sampled(tn_arena *arena, const tn_asset *asset, const tn_ground *ground) {
    tn_box bounds = tn_asset_bounds(asset), whole = tn_ground_bounds(ground);
    tn_box near = tn_box_padded(bounds, MARGIN * tn_box_diagonal(bounds));
    tn_dvec3 low = tn_max(tn_add(near.low, asset->origin), whole.low),
             size = tn_sub(tn_min(tn_add(near.high, asset->origin), whole.high), low);
    tn_vec3 *samples = tn_new(arena, tn_vec3, SIDE * SIDE);
    for (uint32_t row = 0; row < SIDE; row++) {
        for (uint32_t column = 0; column < SIDE; column++) {
            tn_dvec3 at = {low.x + size.x * column / (SIDE - 1), low.y + size.y * row / (SIDE - 1),
                           bounds.high.z + asset->origin.z};
            at.z = tn_ground_below(ground, at);
            if (isnan(at.z))
                at.z = tn_ground_below(ground, tn_d3(at.x, at.y, INFINITY));
            samples[row * SIDE + column] = tn_narrow(tn_sub(at, asset->origin));
        }
    }
    return samples;
}

static tn_vec3 normal_at(const tn_vec3 *samples, uint32_t index) {
    uint32_t column = index % SIDE, row = index / SIDE;
    tn_vec3 east = tn_sub(samples[index + (column + 1 < SIDE)], samples[index - (column > 0)]);
    tn_vec3 north = tn_sub(samples[index + (row + 1 < SIDE ? SIDE : 0U)],
                           samples[index - (row > 0 ? SIDE : 0U)]);
    tn_vec3 normal = tn_cross(east, north);
    return tn_finite(normal) ? tn_unit(normal) : tn_v3(0, 0, 1);
}

static tn_mesh *mesh_of(tn_arena *arena, const tn_vec3 *samples) {
    tn_indices corners = {0};
    for (uint32_t i = 0; i < SIDE * (SIDE - 1); i++) {
        const uint32_t two[] = {i, i + 1, i + SIDE + 1, i, i + SIDE + 1, i + SIDE};
        bool whole = i % SIDE + 1 < SIDE;
        for (int k = 0; k < 6 && whole; k++)
            whole = tn_finite(samples[two[k]]);
        for (int k = 0; k < 6 && whole; k++)
            tn_push(arena, &corners, two[k]);
    }
    tn_mesh *mesh = tn_mesh_new(arena, corners.count, corners.count / 3, corners.count);
    mesh->normals = tn_new(arena, tn_vec3, corners.count);
    mesh->face_materials = tn_new(arena, uint32_t, mesh->face_count);
    uint32_t *vertices = tn_new_unset(arena, (size_t)SIDE * SIDE);
    mesh->vertex_count = 0;
    for (uint32_t c = 0; c < corners.count; c++) {
        uint32_t sample = corners.items[c];
        if (vertices[sample] == TN_NONE)
            mesh->positions[vertices[sample] = mesh->vertex_count++] = samples[sample];
        mesh->corner_vertices[c] = vertices[sample];
        mesh->normals[c] = normal_at(samples, sample);
    }
    return mesh;
}

tn_scenery tn_ground_scenery(tn_arena *arena, const tn_asset *asset, const tn_ground *ground) {
    tn_asset *terrain = tn_asset_new(arena, "ground");
    tn_asset_add_mesh(terrain, "ground", mesh_of(arena, sampled(arena, asset, ground)));
    tn_push(arena, &terrain->materials, tn_material_defaults("ground"));
    terrain->materials.items[0].color = tn_v4(0.075F, 0.1F, 0.05F, 1);
    return (tn_scenery){terrain, TN_IDENTITY, .fills_frame = true};
}
