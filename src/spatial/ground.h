/* Terrain to drop points on to: a mesh, or a height map. Safe to query from any thread. */
#pragma once

#include "spatial/surface.h"

typedef struct tn_ground {
    tn_dvec3 origin;         /* of the surface's frame, or the grid's corner of least x, y and z */
    tn_surface surface;      /* if there are no samples */
    const uint16_t *samples; /* at least 2 by 2, the row of greatest y first */
    uint32_t columns, rows;
    tn_dvec3 size; /* from the first sample to the last, and from 0 to 65535 */
} tn_ground;

/* The height of the highest ground that is straight below a point, whose z may be infinite. NaN if
 * there is none. */
double tn_ground_below(const tn_ground *ground, tn_dvec3 point);

tn_box tn_ground_bounds(const tn_ground *ground);
