/* Automatic UV unwrapping, for meshes that have no texture UVs fit to bake on to. */
#pragma once

#include "uv/atlas.h"

/* Unwraps LOD0 of every part into one square, as UV set 0, and drops its tangents. Run it before
 * LODs are made. Fails, naming a size that would do, if the islands cannot fit. A scan has many
 * small islands, so keep min_island_px low. */
bool tn_unwrap_asset(tn_asset *asset, const tn_atlas_options *options, double *texels_per_m,
                     tn_error *error);
