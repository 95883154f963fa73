#include "formats/pov/sides.h"

#include "base/context.h"
#include "base/groups.h"

#define END_SHARE 1e-9 /* of a side: a crossing this near its end is at the end */

#define GRID_BITS 28 /* below the largest coordinate: finer than a float, coarser than rounding */

enum {
    SOR_STEPS = 8 /* to a segment */
};

tn_dvec2 tn_pov_on_circle(int step, int steps_to_a_turn) {
    int quarter = steps_to_a_turn / 4, at = (step + steps_to_a_turn) % steps_to_a_turn;
    double angle = TN_TAU * (at % quarter) / steps_to_a_turn;
    tn_dvec2 point = {cos(angle), sin(angle)};
    for (; at >= quarter; at -= quarter)
        point = tn_d2(-point.y, point.x);
    return point;
}

static tn_dvec2 right_of(tn_dvec2 way) {
    return tn_unit(tn_d2(way.y, -way.x));
}

void tn_pov_add_side(tn_arena *arena, pov_sides *sides, pov_side side) {
    if (!tn_same(side.from, side.to))
        tn_push(arena, sides, side);
}

void tn_pov_add_line(tn_arena *arena, pov_sides *sides, tn_dvec2 from, tn_dvec2 to, bool hidden) {
    tn_dvec2 normal = right_of(tn_sub(to, from));
    tn_pov_add_side(arena, sides, (pov_side){from, to, normal, normal, hidden});
}

/* A side of a smooth curve. Where the curve has no tangent, the side's own direction serves. */
static void add_chord(tn_arena *arena, pov_sides *sides, const tn_dvec2 points[2],
                      const tn_dvec2 tangents[2]) {
    tn_dvec2 chord = tn_sub(points[1], points[0]), normals[2];
    for (int k = 0; k < 2; k++)
        normals[k] = right_of(tn_dot(tangents[k], chord) > 0 ? tangents[k] : chord);
    tn_pov_add_side(arena, sides, (pov_side){points[0], points[1], normals[0], normals[1], false});
}

/* By de Casteljau's algorithm. */
static tn_dvec2 on_bezier(const tn_dvec2 hull[4], double t, tn_dvec2 *tangent) {
    tn_dvec2 middle = tn_lerp(hull[1], hull[2], t);
    tn_dvec2 early = tn_lerp(tn_lerp(hull[0], hull[1], t), middle, t);
    tn_dvec2 late = tn_lerp(middle, tn_lerp(hull[2], hull[3], t), t);
    *tangent = tn_sub(late, early);
    return t == 1 ? hull[3] : tn_lerp(early, late, t);
}

/* How far the control polygon turns, in radians. The curve turns no further. */
static double turning(const tn_dvec2 hull[4]) {
    tn_dvec2 way = {0};
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        tn_dvec2 leg = tn_sub(hull[i + 1], hull[i]);
        if (tn_length2(way) > 0 && tn_length2(leg) > 0)
            sum += atan2(fabs(tn_cross(way, leg)), tn_dot(way, leg));
        way = tn_length2(leg) > 0 ? leg : way;
    }
    return sum;
}

static void add_bezier(tn_arena *arena, pov_sides *sides, const tn_dvec2 hull[4]) {
    int steps = (int)fmax(1, ceil(turning(hull) * POV_SIDES_TO_A_TURN / TN_TAU - 1e-3));
    for (int i = 0; i < steps; i++) {
        tn_dvec2 points[2], tangents[2];
        for (int k = 0; k < 2; k++)
            points[k] = on_bezier(hull, (double)(i + k) / steps, &tangents[k]);
        add_chord(arena, sides, points, tangents);
    }
}

/* The Bezier points of the segment whose own points start at `at`. */
static void hull_of(pov_spline kind, const tn_dvec2 *at, tn_dvec2 hull[4]) {
    if (kind == POV_BEZIER || kind == POV_LINEAR) {
        for (int i = 0; i < 4; i++)
            hull[i] = at[kind == POV_BEZIER ? i : i / 2];
        return;
    }
    hull[0] = at[1];
    hull[1] = tn_step(at[1], tn_sub(at[2], at[0]), 1.0 / 6);
    hull[2] = kind == POV_CUBIC ? tn_step(at[2], tn_sub(at[3], at[1]), -1.0 / 6)
                                : tn_step(hull[1], tn_sub(at[2], at[1]), 1.0 / 3);
    hull[3] = at[2];
}

pov_sides tn_pov_spline(tn_arena *arena, pov_spline kind, const tn_dvec2 *points, uint32_t count,
                        bool loops) {
    uint32_t span = kind == POV_LINEAR ? 2 : kind == POV_QUADRATIC ? 3 : 4;
    pov_sides sides = {0};
    tn_dvec2 start = {0}, end = {0}, hull[4];
    bool under_way = false;
    for (uint32_t i = 0; i + span <= count; i += kind == POV_BEZIER || !under_way ? span : 1) {
        hull_of(kind, points + i, hull);
        if (under_way)
            tn_pov_add_line(arena, &sides, end, hull[0], !loops);
        else
            start = hull[0];
        add_bezier(arena, &sides, hull);
        end = hull[3];
        under_way = !loops || !tn_same(end, start) || (!sides.count && kind != POV_BEZIER);
    }
    if (loops)
        tn_pov_add_line(arena, &sides, end, start, false);
    return sides;
}

/* On the segment from at[1] to at[2]. */
static tn_dvec2 on_sor(const tn_dvec2 *at, double t, tn_dvec2 *tangent) {
    double rise = at[2].y - at[1].y;
    tn_dvec2 hull[4], slope;
    for (int end = 0; end < 2; end++) {
        tn_dvec2 point = at[1 + end], across = tn_sub(at[2 + end], at[end]);
        tn_dvec2 way = {across.y == 0 ? 0 : 2 * point.x * across.x / across.y, 1};
        tn_dvec2 squared = {point.x * point.x, point.y};
        hull[end ? 3 : 0] = squared;
        hull[end ? 2 : 1] = tn_step(squared, way, end ? -rise / 3 : rise / 3);
    }
    tn_dvec2 point = on_bezier(hull, t, &slope);
    point.x = sqrt(fmax(point.x, 0));
    *tangent = tn_d2(slope.x, 2 * point.x * slope.y);
    return point;
}

pov_sides tn_pov_sor_profile(tn_arena *arena, const tn_dvec2 *points, uint32_t count) {
    pov_sides sides = {0};
    for (uint32_t first = 0; first + 4 <= count; first++) {
        for (int i = 0; i < SOR_STEPS; i++) {
            tn_dvec2 ends[2], tangents[2];
            for (int k = 0; k < 2; k++)
                ends[k] = on_sor(points + first, (double)(i + k) / SOR_STEPS, &tangents[k]);
            add_chord(arena, &sides, ends, tangents);
        }
    }
    return sides;
}

static double share_of(const pov_side *side, tn_dvec2 point) {
    tn_dvec2 way = tn_sub(side->to, side->from);
    return tn_dot(tn_sub(point, side->from), way) / tn_length2(way);
}

static bool is_amid(const pov_side *side, tn_dvec2 point) {
    tn_dvec2 way = tn_sub(side->to, side->from);
    return fabs(tn_cross(way, tn_sub(point, side->from))) <= END_SHARE * tn_length2(way) &&
           fabs(share_of(side, point) - 0.5) < 0.5 - END_SHARE;
}

/* Whether they cross away from their ends. */
static bool find_crossing(const pov_side *a, const pov_side *b, tn_dvec2 *point) {
    tn_dvec2 along = tn_sub(a->to, a->from), other = tn_sub(b->to, b->from);
    tn_dvec2 gap = tn_sub(b->from, a->from);
    double turn = tn_cross(along, other), share = tn_cross(gap, other) / turn;
    *point = tn_step(a->from, along, share);
    return fabs(share - 0.5) < 0.5 - END_SHARE &&
           fabs(tn_cross(gap, along) / turn - 0.5) < 0.5 - END_SHARE;
}

static double grid_for(pov_sides sides) {
    double reach = 0;
    for (uint32_t i = 0; i < sides.count; i++)
        reach = fmax(reach, tn_length(sides.items[i].from));
    return reach > 0 ? ldexp(1, ilogb(reach) - GRID_BITS) : 1;
}

/* So that sides which meet at a point agree on it, however many they are. */
static tn_dvec2 snapped(tn_dvec2 point, double grid) {
    return tn_d2(round(point.x / grid) * grid, round(point.y / grid) * grid);
}

/* Adds a side in pieces, cut wherever another crosses it or starts on it. */
static void add_pieces(tn_arena *arena, tn_arena *scratch, pov_sides loops, uint32_t index,
                       double grid, pov_sides *pieces) {
    const pov_side *whole = &loops.items[index];
    TN_LIST(tn_dvec2) cuts = {0};
    for (uint32_t i = 0; i < loops.count; i++) {
        tn_dvec2 point = loops.items[i].from;
        /* In one order, so that both sides are cut at the very same point. */
        if (is_amid(whole, point) ||
            find_crossing(&loops.items[TN_MIN(i, index)], &loops.items[TN_MAX(i, index)], &point))
            tn_push(scratch, &cuts, point);
    }
    tn_push(scratch, &cuts, whole->to);
    double *shares = tn_new(scratch, double, cuts.count);
    for (uint32_t i = 0; i < cuts.count; i++)
        shares[i] = share_of(whole, cuts.items[i]);
    const uint32_t *order = tn_order_by(scratch, shares, cuts.count);
    pov_side piece = *whole;
    piece.from = snapped(whole->from, grid);
    for (uint32_t i = 0; i < cuts.count; i++) {
        piece.to = snapped(cuts.items[order[i]], grid);
        piece.to_normal = tn_unit(tn_lerp(whole->from_normal, whole->to_normal, shares[order[i]]));
        tn_pov_add_side(arena, pieces, piece);
        piece.from = piece.to;
        piece.from_normal = piece.to_normal;
    }
}

static bool coincide(const pov_side *a, const pov_side *b) {
    return (tn_same(a->from, b->from) && tn_same(a->to, b->to)) ||
           (tn_same(a->from, b->to) && tn_same(a->to, b->from));
}

/* 1 if the solid is to the left of a piece, by a ray from its middle, and -1 if it is to the right.
 * Pieces that coincide cancel in pairs, and give 0. */
static int solid_side(pov_sides pieces, uint32_t index) {
    const pov_side *own = &pieces.items[index];
    tn_dvec2 middle = tn_lerp(own->from, own->to, 0.5), way = tn_sub(own->to, own->from);
    bool inside = false, odd = false;
    for (uint32_t i = 0; i < pieces.count; i++) {
        tn_dvec2 a = tn_sub(pieces.items[i].from, middle), b = tn_sub(pieces.items[i].to, middle);
        bool ahead = tn_dot(a, way) > 0;
        if (!coincide(own, &pieces.items[i]))
            inside ^= ahead != (tn_dot(b, way) > 0) && (tn_cross(a, b) > 0) == ahead;
        else if (i < index)
            return 0;
        else
            odd = !odd;
    }
    return !odd ? 0 : inside ? 1 : -1;
}

bool tn_pov_even_odd(tn_arena *arena, pov_sides loops, pov_sides *border) {
    tn_arena *scratch = tn_arena_child(arena);
    pov_sides pieces = {0};
    double grid = grid_for(loops);
    bool fits = loops.count <= POV_MAX_SIDES;
    for (uint32_t i = 0; fits && i < loops.count; i++) {
        add_pieces(arena, scratch, loops, i, grid, &pieces);
        tn_arena_clear(scratch);
        fits = pieces.count <= POV_MAX_SIDES;
    }
    tn_arena_free(scratch);
    *border = (pov_sides){0};
    for (uint32_t i = 0; fits && i < pieces.count; i++) {
        tn_checkpoint(tn_context_of(arena));
        pov_side at = pieces.items[i];
        int side = solid_side(pieces, i);
        if (side < 0)
            at = (pov_side){at.to, at.from, tn_scale(at.to_normal, -1),
                            tn_scale(at.from_normal, -1), at.hidden};
        if (side)
            tn_push(arena, border, at);
    }
    return fits;
}
