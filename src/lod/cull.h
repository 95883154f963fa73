/* Removes the faces of a proxy that nobody can see, so that they take no triangles and no texels.
 */
#pragma once

#include "asset/asset.h"

/* A fork of an asset of triangles, with those that can be seen from outside their own part, from
 * either side. `before` is the same faces in other places, or NULL. Those that showed there are
 * kept too, for as long as the fork places no more than `most` triangles. */
tn_asset *tn_outside_of(tn_arena *arena, const tn_asset *shape, const tn_asset *before,
                        uint64_t most);
