/* Polyline simplification (Douglas and Peucker 1973). */
#include "base/context.h"
#include "curve/plan.h"

static double distance_from(tn_dvec3 a, tn_dvec3 b, tn_dvec3 point) {
    tn_dvec3 along = tn_sub(b, a);
    double share = tn_length2(along) > 0 ? tn_dot(tn_sub(point, a), along) / tn_length2(along) : 0;
    return tn_distance(tn_step(a, along, TN_CLAMP(share, 0, 1)), point);
}

/* `ends` stacks the points that are kept but not yet reached. */
static tn_curve thinned(tn_arena *arena, const tn_curve *curve, double tolerance) {
    const tn_dvec3 *points = curve->points;
    TN_LIST(tn_dvec3) kept = {0};
    tn_indices ends = {0};
    tn_push(arena, &kept, points[0]);
    tn_push(arena, &ends, curve->count - 1);
    for (uint32_t start = 0; ends.count;) {
        uint32_t end = *tn_last(&ends), furthest = TN_NONE;
        double most = tolerance;
        for (uint32_t i = start + 1; i < end; i++) {
            double distance = distance_from(points[start], points[end], points[i]);
            furthest = distance > most ? i : furthest;
            most = fmax(most, distance);
        }
        if (furthest != TN_NONE) {
            tn_push(arena, &ends, furthest);
            continue;
        }
        tn_push(arena, &kept, points[end]);
        start = ends.items[--ends.count];
        tn_checkpoint(tn_context_of(arena));
    }
    return tn_curve_through(arena, kept.items, kept.count, curve->closed);
}

void tn_thin_curves(tn_arena *arena, tn_curves curves, double share) {
    tn_box bounds = TN_EMPTY_BOX;
    for (uint32_t i = 0; i < curves.count; i++)
        for (uint32_t k = 0; k < curves.items[i].count; k++)
            bounds = tn_box_with(bounds, curves.items[i].points[k]);
    for (uint32_t i = 0; i < curves.count; i++)
        curves.items[i] = thinned(
            arena, &curves.items[i],
            fmin(share * tn_box_diagonal(bounds), 0.01 * tn_curve_length(&curves.items[i])));
}
