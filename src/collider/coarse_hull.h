/* A small convex hull in a few microseconds, for the thousands that a search compares. */
#pragma once

#include "base/arena.h"
#include "spatial/triangle.h"

enum {
    TN_COARSE_HULL_VERTICES = 48
};

typedef struct tn_coarse_hull {
    uint32_t vertex_count, face_count;
    tn_dvec3 vertices[TN_COARSE_HULL_VERTICES];
    uint8_t faces[2 * TN_COARSE_HULL_VERTICES][3];
    double volume, area;
} tn_coarse_hull;

static inline tn_triangle tn_coarse_face(const tn_coarse_hull *hull, uint32_t face) {
    const uint8_t *at = hull->faces[face];
    return (tn_triangle){{hull->vertices[at[0]], hull->vertices[at[1]], hull->vertices[at[2]]}};
}

/* The hull of the `most` points that matter most, of one or more. Each is first moved by up to
 * `jitter`, which is above 0, so that no four lie on a plane. */
void tn_find_coarse_hull(tn_arena *scratch, tn_coarse_hull *hull, const tn_dvec3 *points,
                         uint32_t count, uint32_t most, double jitter);
