/* Ear clipping with a slit to each hole (Eberly 2002). Short ears go first, which keeps both the
 * triangles and the searches small. Unlike geometry/region.c, it must take any loops at all. */
#include "geometry/boolean/loops.h"

#include "base/context.h"
#include "base/groups.h"
#include "base/map.h"
#include "spatial/bvh.h"

#define NEAR_SHARE 1e-4 /* of the face's size: how far a loop may poke through another */
#define ROUNDING 0.01   /* in units of the grid */

enum {
    FEW_NODES = 24
};

typedef struct node {
    tn_dvec2 point;
    uint32_t vertex, previous, next;
    bool waits; /* it is on a hole that is not yet joined */
    bool gone;
} node;

typedef struct polygon {
    tn_arena *arena;
    node *nodes;
    uint32_t count;
    double size;
    tn_bvh tree; /* of the nodes, if there are many */
    tn_indices triples;
} polygon;

static double leftness(tn_dvec2 a, tn_dvec2 b, tn_dvec2 c) {
    return tn_cross(tn_sub(b, a), tn_sub(c, a));
}

static void chain(node *nodes, uint32_t from, uint32_t to) {
    nodes[from].next = to;
    nodes[to].previous = from;
}

static void link_edges(polygon *face, const tn_loop_edge *edges) {
    tn_map leaving = tn_map_new(face->arena, face->count);
    uint32_t *others = tn_new(face->arena, uint32_t, face->count);
    for (uint32_t i = 0; i < face->count; i++) {
        uint32_t *first = tn_map_slot(&leaving, edges[i].from);
        others[i] = *first == TN_NONE ? i : *first;
        *first = i;
        face->nodes[i] = (node){.point = edges[i].point, .vertex = edges[i].from};
        face->size = fmax(face->size, tn_distance(edges[i].point, edges[0].point));
    }
    for (uint32_t i = 0; i < face->count; i++) {
        uint32_t *first = tn_map_slot(&leaving, edges[i].to);
        chain(face->nodes, i, *first);
        *first = others[*first];
    }
}

static bool opens_toward(const node *nodes, const node *at, tn_dvec2 point) {
    tn_dvec2 before = nodes[at->previous].point, after = nodes[at->next].point;
    bool first = leftness(before, at->point, point) > 0,
         second = leftness(at->point, after, point) > 0;
    return leftness(before, at->point, after) > 0 ? first && second : first || second;
}

/* The start of the nearest rising edge to the right of a point, or TN_NONE. */
static uint32_t edge_to_the_right(const polygon *face, tn_dvec2 from) {
    uint32_t found = TN_NONE;
    double nearest = INFINITY;
    for (uint32_t i = 0; i < face->count; i++) {
        tn_dvec2 a = face->nodes[i].point, b = face->nodes[face->nodes[i].next].point;
        if (a.y > from.y || b.y <= from.y || face->nodes[i].waits)
            continue;
        double run = a.x + (b.x - a.x) * (from.y - a.y) / (b.y - a.y) - from.x;
        if (run > -NEAR_SHARE * face->size && fabs(run) < nearest) {
            nearest = fabs(run);
            found = i;
        }
    }
    return found;
}

/* A node that a point can see, given the edge to its right. */
static uint32_t visible_node(const polygon *face, uint32_t edge, tn_dvec2 from) {
    const node *nodes = face->nodes;
    tn_dvec2 a = nodes[edge].point, b = nodes[nodes[edge].next].point;
    uint32_t best = a.x > b.x ? edge : nodes[edge].next;
    double upward = best == edge ? -1 : 1;
    for (uint32_t i = 0; i < face->count; i++) {
        tn_dvec2 point = nodes[i].point;
        if (point.x > from.x && upward * (point.y - from.y) >= 0 && !nodes[i].waits &&
            upward * leftness(from, point, nodes[best].point) >= 0 && leftness(a, b, point) >= 0 &&
            opens_toward(nodes, &nodes[i], from))
            best = i;
    }
    return best;
}

static void set_waiting(node *nodes, uint32_t first, bool waits) {
    for (uint32_t i = first; nodes[i].waits != waits; i = nodes[i].next)
        nodes[i].waits = waits;
}

static void join_hole(polygon *face, uint32_t start) {
    node *nodes = face->nodes;
    uint32_t edge = edge_to_the_right(face, nodes[start].point);
    uint32_t seen = edge == TN_NONE ? TN_NONE : visible_node(face, edge, nodes[start].point);
    set_waiting(nodes, start, false);
    if (seen == TN_NONE)
        return;
    uint32_t start_again = face->count++, seen_again = face->count++;
    nodes[start_again] = nodes[start];
    nodes[seen_again] = nodes[seen];
    chain(nodes, nodes[start].previous, start_again);
    chain(nodes, seen_again, nodes[seen].next);
    chain(nodes, start_again, seen_again);
    chain(nodes, seen, start);
}

static double loop_area(const node *nodes, uint32_t first) {
    double area = 0;
    for (uint32_t i = nodes[first].next; i != first; i = nodes[i].next)
        area += leftness(nodes[first].point, nodes[i].point, nodes[nodes[i].next].point);
    return area;
}

/* From right to left, so that no slit crosses a hole that is yet to be joined. */
static void join_holes(polygon *face) {
    node *nodes = face->nodes;
    bool *seen = tn_new(face->arena, bool, face->count);
    tn_indices holes = {0};
    TN_LIST(double) leftward = {0};
    for (uint32_t first = 0; first < face->count; first++) {
        if (seen[first])
            continue;
        uint32_t rightmost = first;
        for (uint32_t i = first; !seen[i]; i = nodes[i].next) {
            seen[i] = true;
            rightmost = nodes[i].point.x > nodes[rightmost].point.x ? i : rightmost;
        }
        if (loop_area(nodes, first) < 0) {
            set_waiting(nodes, first, true);
            tn_push(face->arena, &holes, rightmost);
            tn_push(face->arena, &leftward, -nodes[rightmost].point.x);
        }
    }
    const uint32_t *order = holes.count ? tn_order_by(face->arena, leftward.items, holes.count) : 0;
    for (uint32_t i = 0; i < holes.count; i++) {
        join_hole(face, holes.items[order[i]]);
        tn_checkpoint(tn_context_of(face->arena));
    }
}

static bool segments_cross(tn_dvec2 a, tn_dvec2 b, tn_dvec2 c, tn_dvec2 d) {
    return leftness(a, b, c) * leftness(a, b, d) < 0 && leftness(c, d, a) * leftness(c, d, b) < 0;
}

/* Whether a node is in the ear, or has poked through it and out of its far side. */
static bool blocks(const node *nodes, const node *other, const node *tip) {
    const node *before = &nodes[tip->previous], *after = &nodes[tip->next];
    if (other->gone || other->vertex == tip->vertex || other->vertex == before->vertex ||
        other->vertex == after->vertex)
        return false;
    tn_dvec2 a = before->point, b = tip->point, c = after->point, p = other->point;
    /* Crossings on one edge are in line but for rounding, and must not pass for outside. */
    if (leftness(c, a, p) < -ROUNDING * (fabs(a.x - c.x) + fabs(a.y - c.y)))
        return false;
    return (leftness(a, b, p) >= 0 && leftness(b, c, p) >= 0) ||
           segments_cross(a, c, p, nodes[other->next].point) ||
           segments_cross(a, c, p, nodes[other->previous].point);
}

static tn_dvec3 lifted(tn_dvec2 point) {
    return tn_d3(point.x, point.y, 0);
}

static bool is_ear(const polygon *face, const node *tip) {
    const node *nodes = face->nodes;
    tn_dvec2 a = nodes[tip->previous].point, b = tip->point, c = nodes[tip->next].point;
    if (!(leftness(a, b, c) > ROUNDING * (tn_distance(a, b) + tn_distance(b, c))))
        return false;
    if (!face->tree.nodes) {
        for (uint32_t i = nodes[tip->next].next; i != tip->previous; i = nodes[i].next)
            if (blocks(nodes, &nodes[i], tip))
                return false;
        return true;
    }
    tn_box box = {lifted(tn_min(a, tn_min(b, c))), lifted(tn_max(a, tn_max(b, c)))};
    box = tn_box_padded(box, NEAR_SHARE * face->size);
    for (tn_bvh_search s = tn_bvh_start(&face->tree); tn_bvh_next_in(&s, &box);)
        if (blocks(nodes, &nodes[s.item], tip))
            return false;
    return true;
}

/* Returns the node before it. */
static uint32_t clip(polygon *face, uint32_t tip) {
    node *nodes = face->nodes;
    tn_push(face->arena, &face->triples, nodes[nodes[tip].previous].vertex);
    tn_push(face->arena, &face->triples, nodes[tip].vertex);
    tn_push(face->arena, &face->triples, nodes[nodes[tip].next].vertex);
    nodes[tip].gone = true;
    chain(nodes, nodes[tip].previous, nodes[tip].next);
    return nodes[tip].previous;
}

/* The tip whose triangle is smallest, and so does least harm when none is an ear. */
static uint32_t slightest_tip(const node *nodes, uint32_t tip, uint32_t left) {
    uint32_t best = tip;
    for (double least = INFINITY; left-- > 0; tip = nodes[tip].next) {
        double area = fabs(leftness(nodes[nodes[tip].previous].point, nodes[tip].point,
                                    nodes[nodes[tip].next].point));
        best = area < least ? tip : best;
        least = fmin(least, area);
    }
    return best;
}

static void clip_loop(polygon *face, uint32_t tip) {
    node *nodes = face->nodes;
    uint32_t left = 1;
    for (uint32_t i = nodes[tip].next; i != tip; i = nodes[i].next)
        left++;
    double longest = face->size / left;
    while (left > 3) {
        uint32_t before = left;
        for (uint32_t untried = left; untried > 0 && left > 3; untried--) {
            const node *at = &nodes[tip];
            if (tn_distance(nodes[at->previous].point, nodes[at->next].point) <= longest &&
                is_ear(face, at)) {
                tip = clip(face, tip);
                left--;
                untried++;
            } else {
                tip = at->next;
            }
        }
        if (left == before && longest >= 2 * face->size)
            tip = clip(face, slightest_tip(nodes, tip, left--));
        longest *= 2;
        tn_checkpoint(tn_context_of(face->arena));
    }
    tip = left == 3 ? clip(face, tip) : tip;
    nodes[tip].gone = nodes[nodes[tip].next].gone = true;
}

tn_indices tn_fill_loops(tn_arena *arena, const tn_loop_edge *edges, uint32_t count) {
    polygon face = {
        .arena = arena, .nodes = tn_new(arena, node, 2 * (size_t)count), .count = count};
    link_edges(&face, edges);
    join_holes(&face);
    if (face.count > FEW_NODES) {
        tn_box *boxes = tn_new(arena, tn_box, face.count);
        for (uint32_t i = 0; i < face.count; i++)
            boxes[i].low = boxes[i].high = lifted(face.nodes[i].point);
        face.tree = tn_bvh_build(arena, boxes, face.count);
    }
    for (uint32_t i = 0; i < face.count; i++)
        if (!face.nodes[i].gone)
            clip_loop(&face, i);
    return face.triples;
}
