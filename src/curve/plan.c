#include "curve/plan.h"

#define LONGEST_MITRE 4.0 /* times the offset */

tn_curve tn_curve_in_plan(tn_arena *arena, const tn_curve *curve, double weld_m) {
    return tn_curve_measured(arena, curve->points, curve->count, curve->closed,
                             (tn_ruler){weld_m, .level = true});
}

/* The level directions of the segments that arrive at a point and that leave it. */
static void headings_at(const tn_curve *curve, uint32_t index, tn_dvec2 headings[2]) {
    uint32_t before = index > 0 ? index - 1 : curve->closed ? curve->count - 1 : 0;
    for (int i = 0; i < 2; i++) {
        tn_dvec3 heading = tn_curve_heading(curve, i ? index : before);
        headings[i] = tn_unit(tn_d2(heading.x, heading.y));
    }
}

tn_indices tn_curve_corners(tn_arena *arena, const tn_curve *curve, double radians) {
    const double rounding = 1e-6; /* so that all corners of a regular polygon are judged alike */
    tn_indices corners = {0};
    for (uint32_t i = 0; i < curve->count; i++) {
        tn_dvec2 way[2];
        headings_at(curve, i, way);
        if (atan2(fabs(tn_cross(way[0], way[1])), tn_dot(way[0], way[1])) > radians + rounding)
            tn_push(arena, &corners, i);
    }
    return corners;
}

tn_curve tn_curve_offset(tn_arena *arena, const tn_curve *curve, double distance) {
    tn_dvec3 *points = tn_new(arena, tn_dvec3, curve->count);
    for (uint32_t i = 0; i < curve->count; i++) {
        tn_dvec2 way[2];
        headings_at(curve, i, way);
        tn_dvec2 middle = tn_unit(tn_add(way[0], way[1]));
        double reach = distance / fmax(tn_dot(middle, way[1]), 1 / LONGEST_MITRE);
        points[i] = tn_step(curve->points[i], tn_d3(-middle.y, middle.x, 0), reach);
    }
    return tn_curve_through(arena, points, curve->count, curve->closed);
}

tn_curve tn_curve_resampled(tn_arena *arena, const tn_curve *curve, uint32_t segments) {
    uint32_t count = segments + !curve->closed;
    tn_dvec3 *points = tn_new(arena, tn_dvec3, count);
    for (uint32_t i = 0; i < count; i++)
        points[i] = tn_curve_at(curve, tn_curve_length(curve) * i / segments).point;
    return tn_curve_through(arena, points, count, curve->closed);
}

double tn_curve_nearest(const tn_curve *curve, tn_dvec3 point) {
    double least = INFINITY, distance = 0;
    for (uint32_t i = 0; i < tn_curve_segments(curve); i++) {
        tn_dvec3 from = curve->points[i], to = curve->points[(i + 1) % curve->count];
        tn_dvec2 way = {to.x - from.x, to.y - from.y}, out = {point.x - from.x, point.y - from.y};
        double share = fmin(fmax(tn_dot(out, way) / tn_length2(way), 0), 1);
        double gap2 = tn_length2(tn_step(out, way, -share));
        if (gap2 < least) {
            least = gap2;
            distance =
                curve->distances[i] + share * (curve->distances[i + 1] - curve->distances[i]);
        }
    }
    return distance;
}

double tn_curve_area(const tn_curve *curve) {
    double twice = 0;
    for (uint32_t i = 1; i + 1 < curve->count; i++)
        twice += tn_area_vector(curve->points[0], curve->points[i], curve->points[i + 1]).z;
    return twice / 2;
}
