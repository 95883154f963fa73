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

typedef struct tn_bvh {
    tn_bvh_node *nodes; /* NULL if there are no items */
    uint32_t *items;
} tn_bvh;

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

bool tn_bvh_next_in(tn_bvh_search *search, const tn_box *box);

/* Nearer leaves tend to come first, so lower `reach2`, a squared distance, as items are found. */
bool tn_bvh_next_near(tn_bvh_search *search, tn_dvec3 point, double reach2);
