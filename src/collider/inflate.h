/* Inflates a simplified hull. One of few vertices lies wholly inside a round piece; inflated, it
 * errs less, both ways. */
#pragma once

#include "mesh/mesh.h"

/* `capped` with each vertex moved out toward `fine`, the hull that it stands for, if they are more
 * than `enough` apart. Flat sides stay in their planes, and it stays within the bounds of `fine`.
 */
tn_mesh *tn_inflated_hull(tn_arena *arena, tn_mesh *capped, const tn_mesh *fine, double enough);

/* How far the furthest vertex of `fine` lies beyond the plane of a face of `capped`. */
double tn_hull_shortfall(const tn_mesh *capped, const tn_mesh *fine);
