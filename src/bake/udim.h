/* UDIM tiles: UVs that lie in several unit squares, each with textures of its own. */
#pragma once

#include "asset/asset.h"

enum {
    TN_MAX_UDIM_TILES = 32
};

typedef struct tn_udim_tile {
    tn_vec2 corner;   /* its least UV */
    const char *name; /* the asset's, with the tile's number if there are several */
} tn_udim_tile;

typedef struct tn_udim {
    TN_LIST(tn_udim_tile) tiles;
    tn_indices material_tiles; /* for each material; TN_NONE if no face has it */
} tn_udim;

/* Finds the tiles of UV set 0, and gives each its own copies of the materials, since a glTF
 * material has one texture to a slot. UVs that run from square to square are no tiles: then there
 * is only the first, and a warning. Every face needs a material, and it is changed in place. */
bool tn_split_udim(tn_arena *arena, tn_asset *asset, tn_udim *udim, tn_error *error);
