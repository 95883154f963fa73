/* Each hole is joined to its outline by a slit (Eberly 2002, "Triangulation by ear clipping"), and
 * flips then remove the slivers that ear clipping leaves (Lawson 1977). */
#include "geometry/region.h"

#include "base/groups.h"
#include "base/map.h"
#include "mesh/ear_clipping.h"

/* Positive if `c` is left of the line from `a` to `b`. */
static double leftness(tn_dvec2 a, tn_dvec2 b, tn_dvec2 c) {
    return tn_cross(tn_sub(b, a), tn_sub(c, a));
}

bool tn_outline_holds(const tn_outline *outline, tn_dvec2 point) {
    bool inside = false;
    for (uint32_t i = 0; i < outline->count; i++) {
        tn_dvec2 a = outline->points[i], b = outline->points[(i + 1) % outline->count];
        inside ^= (a.y > point.y) != (b.y > point.y) && (leftness(a, b, point) > 0) == (b.y > a.y);
    }
    return inside;
}

static bool sides_meet(tn_dvec2 a, tn_dvec2 b, tn_dvec2 c, tn_dvec2 d) {
    tn_dvec2 low = tn_max(tn_min(a, b), tn_min(c, d)), high = tn_min(tn_max(a, b), tn_max(c, d));
    return low.x <= high.x && low.y <= high.y && leftness(a, b, c) * leftness(a, b, d) <= 0 &&
           leftness(c, d, a) * leftness(c, d, b) <= 0;
}

bool tn_outlines_meet(const tn_outline *a, const tn_outline *b) {
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t k = 0; k < b->count; k++)
            if (sides_meet(a->points[i], a->points[(i + 1) % a->count], b->points[k],
                           b->points[(k + 1) % b->count]))
                return true;
    return false;
}

/* An outline with the holes that have been joined to it so far. */
typedef struct slit_ring {
    const tn_dvec2 *points; /* of the whole region */
    tn_indices order;
} slit_ring;

static tn_dvec2 ring_point(const slit_ring *ring, uint32_t place) {
    return ring->points[ring->order.items[place % ring->order.count]];
}

/* A slit's ends are on the ring twice, and only one of the two opens toward a given point. */
static bool opens_toward(const slit_ring *ring, uint32_t place, tn_dvec2 point) {
    tn_dvec2 before = ring_point(ring, place + ring->order.count - 1), at = ring_point(ring, place),
             after = ring_point(ring, place + 1);
    bool first = leftness(before, at, point) > 0, second = leftness(at, after, point) > 0;
    return leftness(before, at, after) > 0 ? first && second : first || second;
}

static uint32_t side_to_the_right(const slit_ring *ring, tn_dvec2 from) {
    uint32_t side = 0;
    double nearest = INFINITY;
    for (uint32_t i = 0; i < ring->order.count; i++) {
        tn_dvec2 a = ring_point(ring, i), b = ring_point(ring, i + 1);
        if (a.y > from.y || b.y < from.y || a.y == b.y)
            continue;
        double x = a.x + (b.x - a.x) * (from.y - a.y) / (b.y - a.y);
        if (x >= from.x && x < nearest) {
            nearest = x;
            side = i;
        }
    }
    return side;
}

/* A place on the ring that can be seen from a point inside it. */
static uint32_t visible_place(const slit_ring *ring, tn_dvec2 from) {
    uint32_t best = side_to_the_right(ring, from);
    tn_dvec2 a = ring_point(ring, best), b = ring_point(ring, best + 1);
    double upward = a.x > b.x ? -1 : 1, least_slope = INFINITY, least_run = INFINITY;
    for (uint32_t i = 0; i < ring->order.count; i++) {
        tn_dvec2 point = ring_point(ring, i);
        double run = point.x - from.x, slope = upward * (point.y - from.y) / run;
        if (run <= 0 || slope < 0 || leftness(a, b, point) < 0 || !opens_toward(ring, i, from))
            continue;
        if (slope < least_slope - 1e-9 || (slope < least_slope + 1e-9 && run < least_run)) {
            best = i;
            least_slope = slope;
            least_run = run;
        }
    }
    return best;
}

static uint32_t rightmost(const tn_outline *loop) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < loop->count; i++)
        best = loop->points[i].x > loop->points[best].x ? i : best;
    return best;
}

/* `first` is the index of the hole's first point. */
static void join_hole(tn_arena *arena, slit_ring *ring, const tn_outline *hole, uint32_t first) {
    uint32_t start = rightmost(hole), place = visible_place(ring, hole->points[start]);
    tn_reserve(arena, &ring->order, (size_t)hole->count + 2);
    uint32_t *at = ring->order.items + place;
    for (uint32_t i = ring->order.count - place; i-- > 0;)
        at[i + hole->count + 2] = at[i];
    for (uint32_t i = 0; i <= hole->count; i++)
        at[i + 1] = first + (start + i) % hole->count;
    ring->order.count += hole->count + 2;
}

static void clip_ears(tn_arena *arena, tn_arena *scratch, const slit_ring *ring,
                      tn_indices *triples) {
    uint32_t count = ring->order.count;
    if (count < 3)
        return;
    tn_dvec2 *outline = tn_new(scratch, tn_dvec2, count);
    uint32_t *places = tn_new(scratch, uint32_t, 3 * (size_t)count);
    for (uint32_t i = 0; i < count; i++)
        outline[i] = ring_point(ring, i);
    tn_triangulate_outline(scratch, outline, count, places);
    for (uint32_t i = 0; i < 3 * (count - 2); i++)
        tn_push(arena, triples, ring->order.items[places[i]]);
}

static uint32_t next_side(uint32_t side) {
    return side % 3 == 2 ? side - 2 : side + 1;
}

static double angle_at(tn_dvec2 tip, tn_dvec2 a, tn_dvec2 b) {
    return atan2(fabs(leftness(tip, a, b)), tn_dot(tn_sub(a, tip), tn_sub(b, tip)));
}

/* Whether the triangles a b c and b a d would be plumper on their other diagonal. */
static bool wants_flip(tn_dvec2 a, tn_dvec2 b, tn_dvec2 c, tn_dvec2 d) {
    return leftness(c, a, d) > 0 && leftness(d, b, c) > 0 &&
           angle_at(c, a, b) + angle_at(d, a, b) > TN_PI + 1e-3;
}

/* For each side of each triangle, the side that runs the other way along it, or TN_NONE. */
static uint32_t *find_twins(tn_arena *scratch, tn_indices triples) {
    tn_map sides = tn_map_new(scratch, triples.count);
    uint32_t *twins = tn_new_unset(scratch, triples.count);
    for (uint32_t side = 0; side < triples.count; side++) {
        uint32_t from = triples.items[side], to = triples.items[next_side(side)];
        uint32_t twin = tn_map_get(&sides, tn_pair_key(to, from));
        *tn_map_slot(&sides, tn_pair_key(from, to)) = side;
        if (twin != TN_NONE && twins[twin] == TN_NONE) {
            twins[twin] = side;
            twins[side] = twin;
        }
    }
    return twins;
}

static void pair_sides(uint32_t *twins, uint32_t side, uint32_t twin) {
    twins[side] = twin;
    if (twin != TN_NONE)
        twins[twin] = side;
}

static void flip_slivers(tn_arena *scratch, const tn_dvec2 *points, tn_indices triples) {
    uint32_t *twins = find_twins(scratch, triples), *at = triples.items;
    tn_indices unsure = {tn_sets_new(scratch, triples.count), triples.count, triples.count};
    /* The bound is for loops that cross themselves, on which flips need not end. */
    for (uint32_t flips = 0; unsure.count && flips < 256 * triples.count;) {
        uint32_t ab = unsure.items[--unsure.count], ba = twins[ab];
        if (ba == TN_NONE)
            continue;
        uint32_t bc = next_side(ab), ca = next_side(bc), ad = next_side(ba), db = next_side(ad);
        if (!wants_flip(points[at[ab]], points[at[bc]], points[at[ca]], points[at[db]]))
            continue;
        uint32_t beyond_ca = twins[ca], beyond_db = twins[db];
        at[ab] = at[db];
        at[ba] = at[ca];
        pair_sides(twins, ab, beyond_db);
        pair_sides(twins, ba, beyond_ca);
        pair_sides(twins, ca, db);
        const uint32_t rim[] = {ab, bc, ba, ad};
        for (size_t i = 0; i < TN_COUNT(rim); i++)
            tn_push(scratch, &unsure, rim[i]);
        flips++;
    }
}

/* The smallest solid loop round a hole, or TN_NONE. */
static uint32_t loop_round(const tn_outline *loops, const double *areas, uint32_t count,
                           uint32_t hole) {
    uint32_t best = TN_NONE;
    for (uint32_t i = 0; i < count; i++)
        if (areas[i] > -areas[hole] && (best == TN_NONE || areas[i] < areas[best]) &&
            tn_outline_holds(&loops[i], loops[hole].points[0]))
            best = i;
    return best;
}

tn_indices tn_triangulate_region(tn_arena *arena, const tn_outline *loops, uint32_t count) {
    tn_arena *scratch = tn_arena_child(arena);
    TN_LIST(tn_dvec2) points = {0};
    uint32_t *firsts = tn_new(scratch, uint32_t, count);
    double *areas = tn_new(scratch, double, count), *leftward = tn_new(scratch, double, count);
    slit_ring *rings = tn_new(scratch, slit_ring, count);
    for (uint32_t i = 0; i < count; i++) {
        firsts[i] = points.count;
        areas[i] = tn_outline_area(&loops[i]);
        leftward[i] = -loops[i].points[rightmost(&loops[i])].x;
        for (uint32_t k = 0; k < loops[i].count; k++) {
            if (areas[i] >= 0)
                tn_push(scratch, &rings[i].order, points.count);
            tn_push(scratch, &points, loops[i].points[k]);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        rings[i].points = points.items;

    /* From right to left, so that no slit crosses a hole that is yet to be joined. */
    const uint32_t *turns = tn_order_by(scratch, leftward, count);
    for (const uint32_t *loop = turns; loop < turns + count; loop++) {
        uint32_t round = areas[*loop] < 0 ? loop_round(loops, areas, count, *loop) : TN_NONE;
        if (round != TN_NONE)
            join_hole(scratch, &rings[round], &loops[*loop], firsts[*loop]);
    }
    tn_indices triples = {0};
    for (uint32_t i = 0; i < count; i++)
        clip_ears(arena, scratch, &rings[i], &triples);
    flip_slivers(scratch, points.items, triples);
    tn_arena_free(scratch);
    return triples;
}
