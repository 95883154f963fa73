/* Where two closed meshes pass through each other, by exact predicates. */
#pragma once

#include "geometry/halfedge.h"

/* An edge of one operand through a triangle of the other. */
typedef struct tn_crossing {
    uint32_t side; /* the lower of the edge's two */
    uint32_t triangle;
    int32_t step; /* the change in winding number along the side: 1 going in, -1 coming out */
    double share; /* of the way along the side */
} tn_crossing;

typedef struct tn_crossings {
    TN_LIST(tn_crossing) list; /* in order of side, and then of share */
    tn_dvec3 *points;          /* each vertex as the predicates saw it, in units of their grid */
    int32_t *windings;         /* for each vertex: of the other operand round it */
} tn_crossings;

/* The second operand's triangles are those from `split` on. Every face is first moved out along its
 * normal: by `margins[0]` in the first operand and `margins[1]` in the second. Two triangles then
 * share either no crossing or exactly two. False if there are more than `most`. */
bool tn_find_crossings(tn_arena *arena, const tn_halfedges *mesh, uint32_t split,
                       const double margins[2], uint32_t most, tn_crossings *found);
