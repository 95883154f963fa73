/* The hull is Andrew's monotone chain (1979), and the least rectangle has a side on it (Freeman and
 * Shapira 1975). */
#include "geometry/hull2d.h"

#include <stdlib.h>

enum {
    MOST_AXES_TRIED = 128
};

/* The share of the rectangle that other axes must save. */
static const double WORTH_TURNING = 0.005;

static int by_x_then_y(const void *left, const void *right) {
    const tn_dvec2 *a = left, *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static uint32_t extend_chain(tn_dvec2 *hull, uint32_t count, uint32_t fixed, tn_dvec2 point) {
    while (count > fixed &&
           tn_cross(tn_sub(hull[count - 1], hull[count - 2]), tn_sub(point, hull[count - 2])) <= 0)
        count--;
    hull[count] = point;
    return count + 1;
}

tn_dvec2 *tn_convex_hull2d(tn_arena *arena, tn_dvec2 *points, uint32_t point_count,
                           uint32_t *count) {
    tn_dvec2 *hull = tn_new(arena, tn_dvec2, 2 * (size_t)point_count);
    qsort(points, point_count, sizeof *points, by_x_then_y);
    *count = 0;
    for (uint32_t i = 0; i < point_count; i++)
        *count = extend_chain(hull, *count, 1, points[i]);
    for (uint32_t i = point_count, lower = *count; i > 1; i--)
        *count = extend_chain(hull, *count, lower, points[i - 2]);
    return hull;
}

static tn_enclosure rectangle_along(tn_dvec2 axis, const tn_dvec2 *points, uint32_t count) {
    tn_dvec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        tn_dvec2 point = tn_turned(points[i], tn_d2(axis.x, -axis.y));
        low = tn_min(low, point);
        high = tn_max(high, point);
    }
    return (tn_enclosure){axis, low, tn_sub(high, low), 0};
}

static tn_enclosure least_rectangle(const tn_dvec2 *hull, uint32_t count) {
    tn_enclosure best = rectangle_along(tn_d2(1, 0), hull, count);
    double least = best.size.x * best.size.y * (1 - WORTH_TURNING);
    for (uint32_t i = 0; i + 1 < count; i += 1 + count / MOST_AXES_TRIED) {
        if (tn_same(hull[i], hull[i + 1]))
            continue;
        tn_enclosure tried = rectangle_along(tn_unit(tn_sub(hull[i + 1], hull[i])), hull, count);
        if (tried.size.x * tried.size.y < least) {
            least = tried.size.x * tried.size.y;
            best = tried;
        }
    }
    if (best.size.x < best.size.y)
        best = rectangle_along(tn_d2(-best.axis.y, best.axis.x), hull, count);
    return best;
}

tn_enclosure tn_enclose(tn_arena *scratch, tn_dvec2 *points, uint32_t count) {
    uint32_t hull_count;
    const tn_dvec2 *hull = tn_convex_hull2d(scratch, points, count, &hull_count);
    tn_enclosure found = least_rectangle(hull, hull_count);
    for (uint32_t i = 2; i < hull_count; i++)
        found.hull_area += tn_cross(tn_sub(hull[i - 1], hull[0]), tn_sub(hull[i], hull[0])) / 2;
    return found;
}
