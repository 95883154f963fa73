/* Reduces LOD0 itself, for a mesh that will be unwrapped and baked anew. */
#pragma once

#include "lod/lod.h"

/* A fork that places at most `triangles`, or with a warning as few as it can. UV seams do not hold
 * it back. Unless the method is to collapse, a pile of parts may be merged, and a part may become a
 * skin, which has positions and one material alone. */
tn_asset *tn_reduced_asset(tn_arena *arena, const tn_asset *asset, uint64_t triangles,
                           tn_reduction how);
