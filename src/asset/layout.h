/* What the exported meshes are: the parts as placed, or merged. */
#pragma once

#include "asset/asset.h"
#include "options/option.h"

/* Zero is the default of each. */
typedef struct tn_layout_options {
    bool merge;
    double chunk_m; /* merged parts are cut into squares of this side; 0 for one mesh */
} tn_layout_options;

extern const tn_option tn_layout_option_table[];

/* Every placement's mesh at one LOD level, as one mesh in the asset's frame. */
tn_mesh *tn_asset_flatten(tn_arena *arena, const tn_asset *asset, uint32_t level);

/* A fork of the asset with one part, named after it, in place of all that is static, and one for
 * each node that moves. Skinned and morphed parts stay as they are, and so do the nodes that hold
 * more than geometry. Each face remembers its origin. LODs are merged level by level. */
tn_asset *tn_asset_merged(tn_arena *arena, const tn_asset *asset);

/* The same, with a static part for each square of `side_m` that holds the middle of a placement. */
tn_asset *tn_asset_chunked(tn_arena *arena, const tn_asset *asset, double side_m);
