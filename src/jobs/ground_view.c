#include "jobs/ground_view.h"

#include "base/list.h"
#include "spatial/ground.h"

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

static tn_mesh *mesh_of(tn_arena *arena, const tn_vec3 *samples, uint32_t material) {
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
        mesh->face_materials[c / 3] = material;
    }
    return mesh;
}

/* A fork of the asset, with the ground round it as one more part. Overhangs are left out. */
static tn_asset *with_ground(tn_arena *arena, const tn_asset *asset, const tn_ground *ground) {
    tn_asset *scene = tn_asset_fork(arena, asset);
    tn_mesh *mesh = mesh_of(arena, sampled(arena, asset, ground), scene->materials.count);
    tn_material turf = tn_material_defaults("ground");
    turf.color = tn_v4(0.075F, 0.1F, 0.05F, 1);
    tn_push(arena, &scene->materials, turf);
    if (mesh->face_count)
        tn_asset_add_mesh(scene, "ground", mesh);
    return scene;
}

bool tn_draw_on_ground(tn_run *run, const tn_recipe *recipe, tn_error *error) {
    const tn_ground *ground = NULL;
    for (uint32_t i = 0; i < recipe->inputs.count && !ground; i++)
        ground = recipe->inputs.items[i].ground;
    tn_view view = run->still.view;
    if (!ground || run->still_paths.count == 0 ||
        (view != TN_VIEW_BEAUTY && view != TN_VIEW_CLAY && view != TN_VIEW_TOP))
        return true;
    tn_run scene = {.arena = run->arena,
                    .still = run->still,
                    .still_paths = run->still_paths,
                    .asset = with_ground(run->arena, run->asset, ground)};
    bool drawn = tn_draw_stills(&scene, error);
    run->still_files = scene.still_files;
    run->still_paths.count = 0;
    tn_end_stage(run, "render");
    return drawn;
}
