/* Polygon offsetting by winding numbers (Chen and McMains 2005). Each side is moved, the sides are
 * joined into one tangled loop, and what that winds round at least once is kept. */
#include "base/context.h"
#include "base/groups.h"
#include "base/random.h"
#include "curve/plan.h"

#define LONGEST_MITRE 3.0
#define JITTER_SHARE 1e-8 /* of the length: so that no two moved sides lie on one line */

/* A vertex of the tangled loop, or one side's passage through a crossing. */
typedef struct stop {
    tn_dvec2 point;
    uint32_t node; /* the two passages through a crossing share one */
} stop;

typedef struct tangle {
    tn_arena *arena;
    double jitter;
    tn_random random;
    TN_LIST(tn_dvec2) points;
    TN_LIST(stop) stops;
    TN_LIST(double) places; /* for each stop: its side's number, plus its share of the way along */
} tangle;

static tn_dvec2 level(tn_dvec3 point) {
    return tn_d2(point.x, point.y);
}

static void add_point(tangle *loop, tn_dvec2 point) {
    point.x += tn_random_between(&loop->random, -loop->jitter, loop->jitter);
    point.y += tn_random_between(&loop->random, -loop->jitter, loop->jitter);
    tn_push(loop->arena, &loop->points, point);
}

/* Where the moved sides overlap, the loop goes back through the corner. Where they part, it mitres.
 */
static void add_corner(tangle *loop, tn_dvec2 corner, tn_dvec2 in, tn_dvec2 out, double left) {
    tn_dvec2 before = tn_d2(-in.y, in.x), after = tn_d2(-out.y, out.x);
    double opening = 1 + tn_dot(in, out);
    bool overlap = tn_cross(in, out) * left > 0 && opening < 1.99999;
    if (!overlap && opening > 2 / (LONGEST_MITRE * LONGEST_MITRE)) {
        add_point(loop, tn_step(corner, tn_add(before, after), left / opening));
        return;
    }
    double beyond = overlap ? 0 : fabs(left);
    add_point(loop, tn_step(tn_step(corner, before, left), in, beyond));
    if (overlap)
        add_point(loop, corner);
    add_point(loop, tn_step(tn_step(corner, after, left), out, -beyond));
}

static tn_dvec2 point_at(const tangle *loop, uint32_t index) {
    return loop->points.items[index % loop->points.count];
}

static void add_stop(tangle *loop, stop next, double place) {
    tn_push(loop->arena, &loop->stops, next);
    tn_push(loop->arena, &loop->places, place);
}

static void find_stops(tangle *loop) {
    uint32_t count = loop->points.count;
    for (uint32_t i = 0; i < count; i++) {
        tn_dvec2 a = point_at(loop, i), along = tn_sub(point_at(loop, i + 1), a);
        add_stop(loop, (stop){a, loop->stops.count}, i);
        for (uint32_t k = i + 2; k < count - (i == 0); k++) {
            tn_dvec2 to = tn_sub(point_at(loop, k), a);
            tn_dvec2 other = tn_sub(point_at(loop, k + 1), point_at(loop, k));
            double own = tn_cross(to, other) / tn_cross(along, other);
            double its = tn_cross(to, along) / tn_cross(along, other);
            if (!(own > 0 && own < 1 && its > 0 && its < 1))
                continue;
            stop crossing = {tn_step(a, along, own), loop->stops.count};
            add_stop(loop, crossing, i + own);
            add_stop(loop, crossing, k + its);
        }
        tn_checkpoint(tn_context_of(loop->arena));
    }
}

/* Just to the right of a point on a side. */
static int winding_beside(const tangle *loop, uint32_t side, tn_dvec2 point) {
    tn_dvec2 way = tn_unit(tn_sub(point_at(loop, side + 1), point_at(loop, side)));
    int winding = 0;
    for (uint32_t i = 0; i < loop->points.count; i++) {
        tn_dvec2 a = tn_sub(point_at(loop, i), point), b = tn_sub(point_at(loop, i + 1), point);
        int rise = (tn_dot(b, way) > 0) - (tn_dot(a, way) > 0);
        winding += i != side && rise * tn_cross(a, b) > 0 ? rise : 0;
    }
    return winding;
}

/* For each node on the border of what is kept, the next one. */
static uint32_t *border_of(const tangle *loop) {
    uint32_t count = loop->stops.count, *next = tn_new_unset(loop->arena, count);
    const uint32_t *order = tn_order_by(loop->arena, loop->places.items, count);
    for (uint32_t i = 0; i < count; i++) {
        const stop *from = &loop->stops.items[order[i]];
        const stop *to = &loop->stops.items[order[(i + 1) % count]];
        if (winding_beside(loop, (uint32_t)loop->places.items[order[i]],
                           tn_lerp(from->point, to->point, 0.5)) == 0)
            next[from->node] = to->node;
        tn_checkpoint(tn_context_of(loop->arena));
    }
    return next;
}

tn_curves tn_curve_inset(tn_arena *arena, const tn_curve *curve, double distance) {
    tangle loop = {.arena = tn_arena_child(arena), .jitter = JITTER_SHARE * tn_curve_length(curve)};
    uint32_t count = curve->count, step = tn_curve_area(curve) > 0 ? 1 : count - 1;
    for (uint32_t i = 0, at = 0; i < count; i++, at = (at + step) % count) {
        tn_dvec2 corner = level(curve->points[at]);
        add_corner(&loop, corner,
                   tn_unit(tn_sub(corner, level(curve->points[(at + count - step) % count]))),
                   tn_unit(tn_sub(level(curve->points[(at + step) % count]), corner)), distance);
    }
    find_stops(&loop);
    uint32_t *next = border_of(&loop);
    tn_curves outlines = {0};
    for (uint32_t first = 0; first < loop.stops.count; first++) {
        TN_LIST(tn_dvec3) points = {0};
        for (uint32_t node = first, after; (after = next[node]) != TN_NONE; node = after) {
            tn_dvec2 at = loop.stops.items[node].point;
            tn_push(loop.arena, &points, tn_d3(at.x, at.y, curve->points[0].z));
            next[node] = TN_NONE;
        }
        if (points.count < 3)
            continue;
        tn_curve outline = tn_curve_measured(arena, points.items, points.count, true,
                                             (tn_ruler){.weld_m = 100 * loop.jitter});
        if (outline.count > 2 &&
            fabs(tn_curve_area(&outline)) > 100 * loop.jitter * tn_curve_length(&outline))
            tn_push(arena, &outlines, outline);
    }
    tn_arena_free(loop.arena);
    return outlines;
}
