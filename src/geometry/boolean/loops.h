/* Triangulates what is left of a face that a boolean has cut. */
#pragma once

#include "base/list.h"
#include "base/vec.h"

typedef struct tn_loop_edge {
    uint32_t from, to; /* vertices */
    tn_dvec2 point;    /* of `from`, in units of the grid of crossings.h */
} tn_loop_edge;

/* The edges come in any order, and as many leave each vertex as reach it. They run
 * counter-clockwise round solid. Gives three vertices to a triangle. The triangles' border is
 * exactly those edges, even if they cross or enclose nothing. */
tn_indices tn_fill_loops(tn_arena *arena, const tn_loop_edge *edges, uint32_t count);
