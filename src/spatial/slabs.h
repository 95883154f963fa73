/* Tighter bounds for a tree of long, slanting triangles, such as a fan, whose boxes all overlap. */
#pragma once

#include "spatial/surface.h"

/* One for each node of the surface's tree, or NULL if its boxes serve well enough. */
const tn_slab *tn_sliver_slabs(tn_arena *arena, const tn_surface *surface);
