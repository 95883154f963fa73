#include "spatial/clusters.h"

#include "base/context.h"
#include "base/groups.h"

tn_clusters tn_clusters_new(tn_arena *arena, const tn_bvh *tree, uint32_t count) {
    return (tn_clusters){tree, tn_sets_new(arena, count), tn_new_unset(arena, tree->node_count)};
}

typedef struct joining {
    tn_clusters *clusters;
    uint32_t item;
    tn_box box;
    tn_link_fn *links;
    void *data;
} joining;

static bool are_joined(const tn_clusters *clusters, uint32_t a, uint32_t b) {
    return a != TN_NONE && b != TN_NONE &&
           tn_sets_root(clusters->sets, a) == tn_sets_root(clusters->sets, b);
}

/* Returns one of the leaf's items if they are now all in one set, or TN_NONE. */
static uint32_t join_leaf(const joining *job, const tn_bvh_node *leaf) {
    const uint32_t *items = job->clusters->tree->items + leaf->first;
    for (uint32_t i = 0; i < leaf->count; i++)
        if (!are_joined(job->clusters, job->item, items[i]) &&
            job->links(job->data, job->item, items[i]))
            tn_sets_join(job->clusters->sets, job->item, items[i]);
    for (uint32_t i = 1; i < leaf->count; i++)
        if (!are_joined(job->clusters, items[0], items[i]))
            return TN_NONE;
    return items[0];
}

static void join_branch(const joining *job, uint32_t index) {
    const tn_bvh_node *node = &job->clusters->tree->nodes[index];
    uint32_t *members = job->clusters->members;
    if (!tn_boxes_overlap(tn_bvh_node_box(node), job->box) ||
        are_joined(job->clusters, job->item, members[index]))
        return;
    if (node->count) {
        members[index] = join_leaf(job, node);
        return;
    }
    join_branch(job, node->first);
    join_branch(job, node->first + 1);
    if (are_joined(job->clusters, members[node->first], members[node->first + 1]))
        members[index] = members[node->first];
}

void tn_clusters_join_near(tn_clusters *clusters, uint32_t item, tn_box box, tn_link_fn *links,
                           void *data) {
    if (clusters->tree->nodes)
        join_branch(&(joining){clusters, item, box, links, data}, 0);
}

typedef struct contact_test {
    const tn_shell *shells;
    double tolerance;
} contact_test;

static bool touches_later(void *data, uint32_t shell, uint32_t other) {
    const contact_test *test = data;
    tn_dvec3 where;
    return other > shell &&
           tn_shells_touch(&test->shells[shell], &test->shells[other], test->tolerance, &where);
}

uint32_t *tn_touching_sets(tn_arena *arena, const tn_shell *shells, uint32_t count,
                           const tn_bvh *tree, double tolerance) {
    tn_clusters clusters = tn_clusters_new(arena, tree, count);
    contact_test test = {shells, tolerance};
    for (uint32_t shell = 0; shell < count; shell++) {
        tn_clusters_join_near(&clusters, shell, tn_box_padded(shells[shell].bounds, tolerance),
                              touches_later, &test);
        tn_checkpoint(tn_context_of(arena));
    }
    return clusters.sets;
}
