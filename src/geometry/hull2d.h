/* The convex hull and the least bounding rectangle of points in a plane. */
#pragma once

#include "base/arena.h"
#include "base/vec.h"

/* `point` turned by the angle of the unit vector `turn`. */
static inline tn_dvec2 tn_turned(tn_dvec2 point, tn_dvec2 turn) {
    return tn_d2(point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x);
}

/* Counter-clockwise, with the first point again at the end. Sorts the points. */
tn_dvec2 *tn_convex_hull2d(tn_arena *arena, tn_dvec2 *points, uint32_t point_count,
                           uint32_t *count);

typedef struct tn_enclosure {
    tn_dvec2 axis;      /* along the rectangle's longer side */
    tn_dvec2 low, size; /* of the rectangle, with x along that axis */
    double hull_area;
} tn_enclosure;

/* Sorts the points, of which there is at least one. The axes that they came with are kept unless
 * others are clearly better. */
tn_enclosure tn_enclose(tn_arena *scratch, tn_dvec2 *points, uint32_t count);
