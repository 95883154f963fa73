/* Finds faces that overlap in UV space. The audit has a test of its own. */
#pragma once

#include "mesh/mesh.h"

/* For each face, whether it shares more than a rounding error of area with another triangle.
 * NULL if none does. Mirrored triangles count, and those with no area do not. */
const bool *tn_uv_overlaps(tn_arena *arena, const tn_mesh *mesh, const tn_vec2 *uvs);
