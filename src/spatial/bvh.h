/* A bounding volume hierarchy, for the exact overlap and nearness queries that a ray tracer does
 * not offer. */
#pragma once

#include "base/arena.h"
#include "base/box.h"

typedef struct tn_bvh_node {
    tn_vec3 low, high;
    uint32_t first,
        count; /* a leaf's items; with a count of 0, `first` is the first of two children */
} tn_bvh_node;

/* The space between two parallel planes. */
typedef struct tn_slab {
    tn_dvec3 normal;
    double low, high;
} tn_slab;

/* The distance from a point to the slab; negative inside. */
static inline double tn_slab_gap(const tn_slab *slab, tn_dvec3 point) {
    double height = tn_dot(slab->normal, point);
    return TN_MAX(slab->low - height, height - slab->high);
}

typedef struct tn_bvh {
    tn_bvh_node *nodes; /* NULL if there are no items */
    uint32_t *items;
    uint32_t count, node_count; /* a node comes before its children */
    const tn_slab *slabs; /* NULL, or a second bound for each node, for searches near a point */
} tn_bvh;

static inline bool tn_bvh_slab_is_beyond(const tn_bvh *tree, uint32_t node, tn_dvec3 point,
                                         double reach2) {
    double gap = tree->slabs ? tn_slab_gap(&tree->slabs[node], point) : 0;
    return gap > 0 && gap * gap > reach2;
}

static inline tn_box tn_bvh_node_box(const tn_bvh_node *node) {
    return (tn_box){tn_widen(node->low), tn_widen(node->high)};
}

/* The squared distance between a node's box and another; 0 if they overlap. */
static inline double tn_bvh_node_distance2(const tn_bvh_node *node, tn_box box) {
    tn_dvec3 gap =
        tn_max(tn_sub(tn_widen(node->low), box.high), tn_sub(box.low, tn_widen(node->high)));
    return tn_length2(tn_max(gap, tn_d3(0, 0, 0)));
}

/* Empty and non-finite boxes are left out. */
tn_bvh tn_bvh_build(tn_arena *arena, const tn_box *boxes, uint32_t count);

/* A search yields every item that qualifies and a few near them, in a repeatable order:
 *     for (tn_bvh_search s = tn_bvh_start(&tree); tn_bvh_next_in(&s, &box);) use(s.item); */
typedef struct tn_bvh_search {
    const tn_bvh *tree;
    uint32_t item;
    uint32_t next, end, depth;
    uint32_t stack[72];
} tn_bvh_search;

static inline tn_bvh_search tn_bvh_start(const tn_bvh *tree) {
    tn_bvh_search search; /* not zeroed, which would cost more than a short search */
    search.tree = tree;
    search.item = search.next = search.end = search.stack[0] = 0;
    search.depth = tree->nodes != NULL;
    return search;
}

/* Starts with the leaf that holds items[place], and works outward. Searches that stop early then
 * each see their own neighbours, and not all the same few items. */
tn_bvh_search tn_bvh_start_at(const tn_bvh *tree, uint32_t place);

bool tn_bvh_next_in(tn_bvh_search *search, const tn_box *box);

/* Nearer leaves tend to come first, so lower `reach2`, a squared distance, as items are found. */
bool tn_bvh_next_near(tn_bvh_search *search, tn_dvec3 point, double reach2);
