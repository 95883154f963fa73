/* Catmull-Clark subdivision surfaces, with creases. */
#pragma once

#include "mesh/mesh.h"

/* Quads, with positions alone. `sharpness` is for each corner's side: the levels for which it stays
 * a crease, which need not be whole. Open edges always do. */
tn_mesh *tn_mesh_subdivided(tn_arena *arena, const tn_mesh *cage, const float *sharpness,
                            uint32_t levels);
