/* Connected components of the items in a box tree. A branch that has become one component is passed
 * over whole, so items that crowd one place cost no more than items apart. */
#pragma once

#include "spatial/contact.h"

typedef struct tn_clusters {
    const tn_bvh *tree;
    uint32_t *sets;    /* disjoint sets of the items, which the caller may join too */
    uint32_t *members; /* for each node, one of its items once all are in one set; else TN_NONE */
} tn_clusters;

/* Each of the tree's `count` items starts by itself. */
tn_clusters tn_clusters_new(tn_arena *arena, const tn_bvh *tree, uint32_t count);

typedef bool tn_link_fn(void *data, uint32_t item, uint32_t other);

/* Offers `links` each item in or near the box that is not yet in the set of `item`, and joins
 * those that it accepts. */
void tn_clusters_join_near(tn_clusters *clusters, uint32_t item, tn_box box, tn_link_fn *links,
                           void *data);

/* Disjoint sets of the shells that touch, directly or through others. `tree` is tn_shell_tree's. */
uint32_t *tn_touching_sets(tn_arena *arena, const tn_shell *shells, uint32_t count,
                           const tn_bvh *tree, double tolerance);
