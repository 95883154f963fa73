/* The padding between UV islands. */
#pragma once

#include "mesh/mesh.h"

/* Islands that are nearer than this share a texel, even in a lightmap of 2048 px. */
#define TN_TOUCHING_UV (1.0 / 2048)

/* The least distance between two islands that do not overlap, in UV units; `reach` if none are
 * nearer. `face` gets a face on the rim of one. */
double tn_uv_gap(tn_arena *arena, const tn_mesh *mesh, const tn_vec2 *uvs, double reach,
                 uint32_t *face);
