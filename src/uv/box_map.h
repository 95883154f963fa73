/* Box mapping: texture UVs for tiling materials. */
#pragma once

#include "asset/asset.h"

/* Rewrites UV set 0, in tiles `tile_m` wide, by projecting each face along the axis of its grain
 * that it most faces. So u follows the grain, even round a bend. No face is mirrored, and each
 * member shows a different part of the tile. The meshes need grain and members. */
void tn_box_map(tn_asset *asset, double tile_m);
