/* Finds the faces of a proxy that nobody can see, which need take no triangles and no texels. */
#pragma once

#include "mesh/mesh.h"

/* Sets `shown` for each triangle of the mesh that can be seen from outside it, from either side.
 * Those that are set already stay so. */
void tn_mark_shown(tn_arena *arena, const tn_mesh *mesh, bool *shown);
