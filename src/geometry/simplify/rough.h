/* Quick decimation by half-edge collapses, to thin a dense mesh before the careful simplifier. */
#pragma once

#include "mesh/mesh.h"

/* `mesh` is manifold and all triangles. The result has its topology, its borders and some of its
 * vertices, but no attributes. No triangle is folded over or made a sliver, so it may stop above
 * `wanted` triangles. */
tn_mesh *tn_roughly_decimated(tn_arena *arena, const tn_mesh *mesh, size_t wanted);
