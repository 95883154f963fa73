/* The steps of tn_deliverable. Each changes a fork, and copies any mesh before it changes that. */
#pragma once

#include "formats/delivery/delivery.h"

void tn_merge_like_materials(tn_asset *asset);
void tn_rename_for_godot(tn_asset *asset);
bool tn_store_textures(tn_asset *asset, const tn_write_options *options, bool for_gltf,
                       tn_error *error);

/* Rounds positions, UVs and colours to grids of powers of two, which compress well. */
void tn_quantize(tn_asset *asset, bool finely);

/* Level 0 is the part's own mesh. */
static inline tn_mesh **mesh_slot(tn_part *part, uint32_t level) {
    return level ? &part->lods.items[level - 1].mesh : &part->mesh;
}

/* Gives each part shallow copies of its meshes and their strokes, and returns them all. */
typedef TN_LIST(tn_mesh *) tn_own_meshes;
tn_own_meshes tn_take_meshes(tn_asset *asset);
