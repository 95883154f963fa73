/* Distance queries on a vertical segment, which is the axis of an upright capsule. */
#pragma once

#include "spatial/surface.h"

typedef struct tn_upright {
    tn_dvec3 foot; /* its lower end */
    double length;
} tn_upright;

static inline tn_box tn_upright_bounds(tn_upright axis) {
    return (tn_box){axis.foot, tn_add(axis.foot, tn_d3(0, 0, axis.length))};
}

/* The point of the segment that is nearest to `point`. */
static inline tn_dvec3 tn_nearest_on_upright(tn_upright axis, tn_dvec3 point) {
    return tn_d3(axis.foot.x, axis.foot.y,
                 TN_CLAMP(point.z, axis.foot.z, axis.foot.z + axis.length));
}

/* The point of the triangle that is nearest to the segment. Its `triangle` is 0. */
tn_nearest tn_triangle_near_upright(const tn_triangle *triangle, tn_upright axis);

/* As tn_surface_nearest, for a segment. */
tn_nearest tn_surface_near_upright(const tn_surface *surface, tn_upright axis, double reach);
