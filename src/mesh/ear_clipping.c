/* Meisters 1975, "Polygons have ears". The corners that may block an ear are kept in a k-d tree
 * (Bentley 1975), and a large polygon's ears are taken from a queue (Held 2001, "FIST"). */
#include "mesh/ear_clipping.h"

#include "base/context.h"
#include "base/random.h"

enum {
    LEAF_POINTS = 8
};

typedef struct rectangle {
    tn_dvec2 low, high;
} rectangle;

/* A node of the implicit tree: its children are 2 * index and 2 * index + 1, with half each. */
typedef struct subtree {
    size_t index;
    tn_dvec2 *points;
    uint32_t count;
} subtree;

typedef struct ring {
    const tn_dvec2 *points;
    uint32_t *previous, *next, remaining;
    uint32_t *triples; /* where the next triangle goes */
    subtree reflex;    /* only these can lie inside an ear */
    rectangle *bounds; /* of each node */
} ring;

/* Positive to the left. Points that are in line but for rounding count as in line, or they would
 * make an ear with no area. */
static double turn(tn_dvec2 a, tn_dvec2 b, tn_dvec2 c) {
    double area = tn_cross(tn_sub(b, a), tn_sub(c, b));
    return fabs(area) > 1e-9 * tn_length2(tn_sub(b, a)) ? area : 0;
}

static subtree lower_half(subtree node) {
    return (subtree){2 * node.index, node.points, node.count / 2};
}

static subtree upper_half(subtree node) {
    return (subtree){2 * node.index + 1, node.points + node.count / 2, node.count - node.count / 2};
}

static rectangle bounds_of(const tn_dvec2 *points, uint32_t count) {
    rectangle bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < count; i++)
        bounds = (rectangle){tn_min(bounds.low, points[i]), tn_max(bounds.high, points[i])};
    return bounds;
}

/* Puts the lower half along an axis first (Hoare 1961, "Find"). */
static void split_at_median(subtree node, int axis) {
    tn_dvec2 *points = node.points;
    tn_random random = {node.index};
    for (int64_t low = 0, high = node.count - 1, middle = node.count / 2; low < high;) {
        double pivot =
            tn_axis(points[low + tn_random_below(&random, (uint32_t)(high - low))], axis);
        int64_t i = low, j = high;
        while (i <= j) {
            while (tn_axis(points[i], axis) < pivot)
                i++;
            while (tn_axis(points[j], axis) > pivot)
                j--;
            if (i <= j) {
                tn_dvec2 moved = points[i];
                points[i++] = points[j];
                points[j--] = moved;
            }
        }
        low = j < middle ? i : low;
        high = middle < i ? j : high;
    }
}

static void build_tree(rectangle *bounds, subtree node) {
    bounds[node.index] = bounds_of(node.points, node.count);
    if (node.count <= LEAF_POINTS)
        return;
    tn_dvec2 size = tn_sub(bounds[node.index].high, bounds[node.index].low);
    split_at_median(node, size.y > size.x);
    build_tree(bounds, lower_half(node));
    build_tree(bounds, upper_half(node));
}

typedef struct ear {
    tn_dvec2 a, b, c;
    rectangle bounds;
} ear;

static bool is_right_of(rectangle box, tn_dvec2 from, tn_dvec2 to) {
    tn_dvec2 leftmost = {to.y > from.y ? box.low.x : box.high.x,
                         to.x > from.x ? box.high.y : box.low.y};
    return turn(from, to, leftmost) < 0;
}

static bool misses(const ear *at, rectangle box) {
    return box.low.x > at->bounds.high.x || box.high.x < at->bounds.low.x ||
           box.low.y > at->bounds.high.y || box.high.y < at->bounds.low.y ||
           is_right_of(box, at->c, at->a) || is_right_of(box, at->a, at->b) ||
           is_right_of(box, at->b, at->c);
}

static bool holds(const ear *at, tn_dvec2 p) {
    return turn(at->c, at->a, p) >= 0 && turn(at->a, at->b, p) >= 0 && turn(at->b, at->c, p) >= 0 &&
           !tn_same(p, at->a) && !tn_same(p, at->b) && !tn_same(p, at->c);
}

static bool holds_any(const ear *at, const rectangle *bounds, subtree node) {
    if (node.count > LEAF_POINTS)
        return !misses(at, bounds[node.index]) &&
               (holds_any(at, bounds, lower_half(node)) || holds_any(at, bounds, upper_half(node)));
    for (uint32_t i = 0; i < node.count; i++)
        if (holds(at, node.points[i]))
            return true;
    return false;
}

static bool is_ear(const ring *outline, uint32_t tip) {
    tn_dvec2 a = outline->points[outline->previous[tip]], b = outline->points[tip],
             c = outline->points[outline->next[tip]];
    return turn(a, b, c) > 0 && !holds_any(&(ear){a, b, c, bounds_of((tn_dvec2[]){a, b, c}, 3)},
                                           outline->bounds, outline->reflex);
}

/* Returns the corner after it. */
static uint32_t clip(ring *outline, uint32_t tip) {
    uint32_t before = outline->previous[tip], after = outline->next[tip];
    *outline->triples++ = before;
    *outline->triples++ = tip;
    *outline->triples++ = after;
    outline->next[before] = after;
    outline->previous[after] = before;
    outline->remaining--;
    return after;
}

/* Tries every corner, and again whenever it loses a neighbour. It then goes to the back of the
 * queue, so each lap takes every other corner. Returns a corner that is left. */
static uint32_t clip_evenly(tn_arena *scratch, ring *outline) {
    uint32_t count = outline->remaining, left = 0;
    uint32_t *queue = tn_new(scratch, uint32_t, 3 * (size_t)count);
    size_t *turns = tn_new(scratch, size_t, count), end = 0; /* each corner's last place in it */
    for (uint32_t i = 0; i < count; i++)
        queue[turns[i] = end++] = i;
    for (size_t at = 0; at < end && outline->remaining > 3; at++) {
        uint32_t tip = queue[at], before = outline->previous[tip];
        if (turns[tip] != at || !is_ear(outline, tip))
            continue;
        left = clip(outline, tip);
        queue[turns[before] = end++] = before;
        queue[turns[left] = end++] = left;
        tn_checkpoint(tn_context_of(scratch));
    }
    return left;
}

/* Walks round from `tip`. Once a whole lap finds no ear the outline is tangled, and the rest of it
 * is clipped as it comes. */
static void clip_in_order(tn_arena *scratch, ring *outline, uint32_t tip) {
    for (bool tangled = false; outline->remaining >= 3; tip = clip(outline, tip)) {
        for (uint32_t tried = 0; !tangled && outline->remaining > 3 && !is_ear(outline, tip);) {
            tip = outline->next[tip];
            tangled = ++tried == outline->remaining;
        }
        tn_checkpoint(tn_context_of(scratch));
    }
}

void tn_triangulate_outline(tn_arena *scratch, const tn_dvec2 *outline, uint32_t count,
                            uint32_t *triples) {
    ring left = {outline, tn_new(scratch, uint32_t, count), tn_new(scratch, uint32_t, count), count,
                 .reflex = {1, tn_new(scratch, tn_dvec2, count), 0}};
    left.triples = triples;
    for (uint32_t i = 0; i < count; i++) {
        left.previous[i] = (i + count - 1) % count;
        left.next[i] = (i + 1) % count;
        if (turn(outline[left.previous[i]], outline[i], outline[left.next[i]]) <= 0 &&
            tn_finite(outline[i]))
            left.reflex.points[left.reflex.count++] = outline[i];
    }
    left.bounds = tn_new(scratch, rectangle, 2 + 4 * (size_t)left.reflex.count / LEAF_POINTS);
    build_tree(left.bounds, left.reflex);
    clip_in_order(scratch, &left, count > TN_MOST_FANNED_CORNERS ? clip_evenly(scratch, &left) : 1);
}
