/* Carries a mesh's attributes over to new triangles that lie on its faces. */
#pragma once

#include "geometry/halfedge.h"

/* Labels each region of `source` that is flat, and over which every attribute is linear, with one
 * of its triangles. Only regions with a triangle that is `wanted` are merged. `linked` is the same
 * mesh as half-edges. */
uint32_t *tn_linear_regions(tn_arena *arena, const tn_mesh *source, const tn_halfedges *linked,
                            const bool *wanted, double tolerance);

/* A point's barycentric weights in the plane of a triangle of the mesh. */
tn_vec3 tn_weights_in(const tn_mesh *mesh, uint32_t triangle, tn_dvec3 point);

/* The live triangles as a mesh. Each takes its attributes from the plane of the triangle of
 * `source` that it is labelled with. */
tn_mesh *tn_resampled_mesh(tn_arena *arena, const tn_halfedges *edited, const tn_mesh *source);
