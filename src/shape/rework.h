/* A shape that is cut or warped has its high mesh reworked in the same way, by the same code. */
#pragma once

#include "shape/shape.h"

/* Changes a high mesh, which is in the shape's frame and has its cavity as an attribute.
 * It may work in place. */
typedef tn_mesh *tn_rework_fn(tn_arena *arena, tn_mesh *high, const void *how);

typedef struct tn_rework {
    tn_rework_fn *apply;
    const void *how; /* must last as long as the shape */
    double stretch;  /* multiplies the distance between the two meshes */
    double strays_m; /* and this is added to it */
} tn_rework;

/* `shape` with another game mesh, and a high mesh to match. */
tn_shape tn_reworked_shape(tn_arena *arena, const tn_shape *shape, tn_mesh *mesh, tn_rework rework);

/* Gives a shape that has no high mesh its game mesh as one, so that a warp can add detail to it. */
void tn_supply_high_mesh(tn_shape *shape);

/* Each corner becomes a vertex. */
tn_high_mesh tn_mesh_as_high(tn_arena *arena, const tn_mesh *mesh, double reach_m);
