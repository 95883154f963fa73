/* Shrink-wrapping: one closed surface over the outside of many shells. */
#pragma once

#include "spatial/surface.h"

/* Fine triangles that lie on the surface wherever it can be reached from outside, and bridge every
 * gap narrower than about 1 + 2 * `closing` cells. The cells are enlarged if there would be too
 * many. An underside that is open counts as closed. */
tn_mesh *tn_skin_of(tn_arena *arena, const tn_surface *surface, double cell, uint32_t closing);
