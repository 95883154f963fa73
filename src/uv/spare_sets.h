/* Tells a lightmap from the other things that a spare UV set may hold, such as wind or masks. */
#pragma once

#include "asset/asset.h"
#include "base/error.h"

/* Marks as data each set that no material samples and that is not recognisably a lightmap. A set
 * that is `asked` for is the lightmap regardless, and fails if a material samples it; 0 for none.
 */
bool tn_sort_uv_sets(tn_asset *asset, uint32_t asked, tn_error *error);
