/* Tells a lightmap from the other things that a spare UV set may hold, such as wind or masks. */
#pragma once

#include "asset/asset.h"

/* A bit for each set that no material samples and that is not recognisably a lightmap. */
uint32_t tn_find_data_uv_sets(tn_arena *arena, const tn_asset *asset);
