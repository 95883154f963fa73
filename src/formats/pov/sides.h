/* Flat curves as straight sides with normals: the profiles of turned shapes, and the sections of
 * prisms. */
#pragma once

#include "base/list.h"
#include "base/vec.h"

enum {
    POV_SIDES_TO_A_TURN = 32, /* a chord then strays from its circle by 0.5% of the radius */
    POV_MAX_SIDES = 20000
};

/* The solid lies to its left, and its normals point to the right. */
typedef struct pov_side {
    tn_dvec2 from, to, from_normal, to_normal;
    bool hidden; /* it bounds the solid, but is not drawn */
} pov_side;

typedef TN_LIST(pov_side) pov_sides;

typedef enum pov_spline {
    POV_LINEAR,
    POV_QUADRATIC,
    POV_CUBIC,
    POV_BEZIER
} pov_spline;

/* Exact at the quarter turns, and the same a whole turn on, so that seams weld. */
tn_dvec2 tn_pov_on_circle(int step, int steps_to_a_turn);

/* These add nothing where a side would have no length. */
void tn_pov_add_side(tn_arena *arena, pov_sides *sides, pov_side side);
void tn_pov_add_line(tn_arena *arena, pov_sides *sides, tn_dvec2 from, tn_dvec2 to, bool hidden);

/* The curve through POV-Ray's list of points, with its control points. With `loops` it is closed,
 * and a new one starts after each point that closes one. */
pov_sides tn_pov_spline(tn_arena *arena, pov_spline kind, const tn_dvec2 *points, uint32_t count,
                        bool loops);

/* The profile of a `sor`, whose radius squared is a cubic spline in its height. */
pov_sides tn_pov_sor_profile(tn_arena *arena, const tn_dvec2 *points, uint32_t count);

/* The border of what closed loops hold by the even-odd rule, however they run, nest or cross. The
 * time grows with the square of their sides. False if those, cut where they cross, are more than
 * POV_MAX_SIDES. */
bool tn_pov_even_odd(tn_arena *arena, pov_sides loops, pov_sides *border);
