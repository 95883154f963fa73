/* Signed distance fields, as trees of primitives and operations. A field is negative inside. */
#pragma once

#include "base/error.h"
#include "geometry/boolean/boolean.h"
#include "pattern/pattern.h"

enum {
    TN_MAX_FIELD_NODES = 512,
    TN_MAX_FIELD_CELLS = 512,       /* along the longest side */
    TN_MAX_FIELD_VERTICES = 1000000 /* of the dense mesh */
};

/* A field never changes, and must not outlive those that it is made from. */
typedef struct tn_field tn_field;

/* Two spheres and the cone that is tangent to both. With equal ends, a sphere. */
const tn_field *tn_capsule_field(tn_arena *arena, const tn_dvec3 ends[2], const double radii[2]);

/* These are centred on the origin, about Z. `rounding` is the radius of their edges. */
const tn_field *tn_box_field(tn_arena *arena, tn_dvec3 size, double rounding);
const tn_field *tn_cylinder_field(tn_arena *arena, double radius, double length, double rounding);
const tn_field *tn_torus_field(tn_arena *arena, double radius, double tube_radius);

/* Of a closed mesh, which must last. */
const tn_field *tn_mesh_field(tn_arena *arena, const tn_mesh *mesh);

/* `blend` is how far from the seam the two flow into each other; 0 for a sharp one. */
const tn_field *tn_combined_field(tn_arena *arena, const tn_field *a, const tn_field *b,
                                  tn_boolean_kind kind, double blend);

const tn_field *tn_offset_field(tn_arena *arena, const tn_field *field, double outward);
const tn_field *tn_moved_field(tn_arena *arena, const tn_field *field, const tn_transform *by);

/* Outward by `depth` times the pattern's bump, which is kept within -1 and 1. */
const tn_field *tn_displaced_field(tn_arena *arena, const tn_field *field,
                                   const tn_pattern *pattern, double depth);

/* Holds all that is inside, and may be larger. */
tn_box tn_field_bounds(const tn_field *field);

/* Its primitives and operations, each counted as often as it is used. */
uint32_t tn_field_size(const tn_field *field);

/* The most that displacements move its surface. */
double tn_field_relief(const tn_field *field);

typedef struct tn_field_batch {
    float x[TN_BATCH], y[TN_BATCH], z[TN_BATCH];
} tn_field_batch;

/* With a footprint of 0, displacements are left out. No value then changes faster than distance
 * does. Otherwise, detail finer than the footprint is. */
void tn_sample_field(tn_arena *scratch, const tn_field *field, const tn_field_batch *points,
                     float footprint_m, float *distances);

/* The surface as closed, manifold triangles with normals, on a grid of `cells` along the longest
 * side. Fails if it is empty or too dense. */
tn_mesh *tn_isosurface(tn_arena *arena, const tn_field *field, uint32_t cells, tn_error *error);
