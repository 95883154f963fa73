/* A chart as an indexed 2D mesh, to relax and measure: one point wherever corners are sewn. */
#pragma once

#include "geometry/unwrap/charting.h"

typedef struct tn_uv_patch_triangle {
    uint32_t points[3];
    tn_dvec2 rest[3]; /* its true shape, laid flat */
    double area;
    bool thin;
} tn_uv_patch_triangle;

typedef struct tn_uv_patch {
    tn_charting *charting;
    tn_indices corners; /* the charting's; charting->slots has the point of each */
    tn_dvec2 *points;
    bool *pinned;
    tn_uv_patch_triangle *triangles;
    uint32_t point_count, triangle_count;
} tn_uv_patch;

/* No side of these faces may be sewn to any other face. A point starts at the mean of its corners.
 */
tn_uv_patch tn_uv_patch_of(tn_arena *arena, tn_charting *charting, tn_indices faces);

/* Copies the points to the charting's corners. */
void tn_uv_patch_store(const tn_uv_patch *patch);

/* Infinite if a triangle is turned over, or crushed or stretched beyond use. */
tn_distortion tn_uv_patch_distortion(const tn_uv_patch *patch);

/* Moves the points that are not pinned, to bring each triangle nearer its true shape. */
void tn_uv_patch_relax(tn_arena *scratch, tn_uv_patch *patch, int steps);
