/* Shapes that are built dense and baked down: isosurfaces and subdivision surfaces. */
#pragma once

#include "shape/shape.h"

enum {
    TN_MAX_SUBDIVIDED_QUADS = 500000
};

/* The game mesh is `dense` decimated to about `triangles` and unwrapped, and the high mesh is
 * `dense` itself, which must have normals and last as long as the shape. */
tn_shape tn_dense_shape(tn_arena *arena, const tn_mesh *dense, uint32_t triangles);

typedef struct tn_subdivision {
    uint32_t levels, triangles;
    double crease_radians; /* edges that bend by more are creases */
    const tn_dvec3 *edges; /* and so are those on these segments, two points to each */
    uint32_t edge_count;
    float sharpness; /* the levels for which a crease stays sharp */
} tn_subdivision;

/* Fails if it would be too dense, or if one of `edges` is on no edge of the shape. */
bool tn_subdivide_shape(tn_arena *arena, tn_shape *shape, const tn_subdivision *how,
                        tn_error *error);
