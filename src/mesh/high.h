/* A high-poly mesh that is only baked from, laid out as the ray tracer wants it. */
#pragma once

#include "base/arena.h"
#include "base/vec.h"

typedef struct tn_high_mesh {
    uint32_t vertex_count, triangle_count;
    tn_vec3 *positions;  /* with one spare at the end, since Embree reads 16 bytes at a time */
    tn_vec3 *normals;    /* for each vertex */
    tn_vec3 *grain;      /* as in tn_mesh; a rope's strands each have their own. May be NULL */
    uint32_t *triangles; /* three vertices to each */
    double reach_m;      /* it lies no further than this from the game mesh, in or out */
    float *cavity;       /* for each vertex: 0 in the open, 1 deep in a groove. May be NULL */

    /* Without triangles, the vertices are strips, one after another, each this many rows of this
     * many columns. The ray tracer takes these in several times faster. */
    uint32_t strip_rows, strip_columns;

    /* In place of any vertices: gives the normal to bake at a point of the game mesh. */
    tn_vec3 (*shade)(const void *shading, tn_vec3 position, tn_vec3 normal);
    const void *shading;
} tn_high_mesh;

/* Makes a shape's high mesh, with no detail much finer than `detail_m`, the size of a texel. */
typedef tn_high_mesh tn_high_fn(tn_arena *arena, const void *shape, double detail_m);
