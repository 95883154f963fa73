#include "asset/own_looks.h"

#include "mesh/attribute.h"

/* As an attribute, the mark goes wherever the mesh does. */
#define MARK "own_looks"

void tn_keep_own_looks(tn_arena *arena, tn_mesh *mesh) {
    tn_mesh_set_attribute(arena, mesh,
                          (tn_attribute){MARK, TN_PER_FACE, TN_NEAREST, 1,
                                         tn_new(arena, uint32_t, mesh->face_count)});
}

bool tn_has_own_looks(const tn_mesh *mesh) {
    return tn_attribute_values(mesh, MARK) != NULL;
}

tn_asset *tn_without_own_looks(tn_arena *arena, const tn_asset *asset) {
    tn_asset *rest = tn_asset_fork_parts(arena, asset);
    uint32_t hidden = 0;
    for (tn_part *part = rest->parts.items; part < rest->parts.items + rest->parts.count; part++) {
        if (!tn_has_own_looks(part->mesh))
            continue;
        part->mesh = tn_mesh_new(arena, 0, 0, 0);
        hidden++;
    }
    return hidden && hidden == rest->parts.count ? NULL : rest;
}

void tn_restore_own_looks(tn_asset *asset, const tn_asset *original) {
    for (uint32_t i = 0; i < original->parts.count; i++) {
        tn_mesh *mesh = original->parts.items[i].mesh;
        if (!tn_has_own_looks(mesh))
            continue;
        asset->parts.items[i].mesh = mesh;
        for (uint32_t face = 0; face < mesh->face_count; face++) {
            uint32_t material = mesh->face_materials[face];
            asset->materials.items[material] = original->materials.items[material];
        }
    }
}
