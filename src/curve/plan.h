/* Curves as they are seen from above. Each result carries its heights along. */
#pragma once

#include "base/list.h"
#include "curve/curve.h"

typedef TN_LIST(tn_curve) tn_curves;

/* The same path with its distances measured on the level. A point within `weld_m` of the one before
 * it is dropped, and ends that near close the curve. One point may be all that is left. */
tn_curve tn_curve_in_plan(tn_arena *arena, const tn_curve *curve, double weld_m);

/* The points at which it turns by more than `radians`. The ends of an open curve are not corners.
 */
tn_indices tn_curve_corners(tn_arena *arena, const tn_curve *curve, double radians);

/* Moved to its left by `distance`, and mitred at its bends. Loops are not cut out. */
tn_curve tn_curve_offset(tn_arena *arena, const tn_curve *curve, double distance);

/* A closed curve's outline, moved inward, or outward if `distance` is negative, with its loops cut
 * out. It may part into several, or vanish. Each is level, and runs clockwise only round a hole. */
tn_curves tn_curve_inset(tn_arena *arena, const tn_curve *curve, double distance);

/* With this many segments, whose ends are evenly spaced along the curve. */
tn_curve tn_curve_resampled(tn_arena *arena, const tn_curve *curve, uint32_t segments);

/* The distance along it to the first of its points that are nearest to this one. */
double tn_curve_nearest(const tn_curve *curve, tn_dvec3 point);

/* The area inside it, as if it were closed: positive if it runs counter-clockwise. */
double tn_curve_area(const tn_curve *curve);

/* Replaces each with one of fewer points, which strays by at most this share of their bounds. */
void tn_thin_curves(tn_arena *arena, tn_curves curves, double share);
