#include "pipeline/scenery.h"

#include "asset/layout.h"

const tn_asset *tn_with_scenery(tn_arena *arena, const tn_asset *asset, const tn_scenery *scenery) {
    const tn_asset *extra = scenery->asset;
    tn_asset *scene = tn_asset_fork(arena, asset);
    tn_mesh *mesh = tn_asset_flatten(arena, extra, 0);
    tn_mesh_transform(mesh, &scenery->placement);
    mesh->face_members = NULL;
    for (uint32_t face = 0; face < mesh->face_count; face++)
        mesh->face_materials[face] += scene->materials.count;
    for (uint32_t i = 0; i < extra->materials.count; i++) {
        tn_material material = extra->materials.items[i];
        for (int slot = 0; slot < TN_SLOT_COUNT; slot++)
            if (material.slots[slot].texture != TN_NONE)
                material.slots[slot].texture += scene->textures.count;
        tn_push(arena, &scene->materials, material);
    }
    for (uint32_t i = 0; i < extra->textures.count; i++)
        tn_push(arena, &scene->textures, extra->textures.items[i]);
    if (mesh->face_count)
        tn_asset_add_mesh(scene, extra->name, mesh);
    return scene;
}
