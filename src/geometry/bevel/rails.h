/* Draws the faces back from the edges that are to be beveled. */
#pragma once

#include "geometry/bevel/bevel.h"
#include "geometry/halfedge.h"

/* The beveled edges part the fan round a vertex into sectors. Each sector has its own place for
 * the vertex, on the rail that the bevel runs up to. */
typedef struct tn_rails {
    tn_halfedges mesh; /* each triangle is labelled with one of the source's */
    const tn_mesh *source;
    const tn_bevel *bevel;
    tn_dvec3 *normals; /* of the source's triangles */
    tn_dvec3 *points;  /* for each side: where its start goes */
    double *scales;    /* of the width, for each of the source's vertices */
} tn_rails;

bool tn_side_is_beveled(const tn_rails *rails, uint32_t side);

/* The first beveled side after this one round its vertex, which may be itself; else TN_NONE. */
uint32_t tn_next_beveled(const tn_rails *rails, uint32_t side);

/* Sets `mesh` and `points`. Triangles that these would turn over are flipped or collapsed out of
 * the way, and failing that their scales are lowered. False if the source is open. */
bool tn_lay_rails(tn_arena *arena, tn_rails *rails);
