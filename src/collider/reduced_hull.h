/* Simplifies a convex hull by greedy insertion: the vertex that is furthest outside goes in next.
 */
#pragma once

#include "mesh/mesh.h"

/* A hull on the fewest of `fine`'s vertices that leave the rest within `enough` of it, and on no
 * more than `most`. `missed` gets how far outside the furthest is. */
tn_mesh *tn_reduced_hull(tn_arena *arena, const tn_mesh *fine, uint32_t most, double enough,
                         double *missed);
