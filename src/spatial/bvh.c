/* Top-down, split at the middle of the longest axis: quick to build, and good enough to search. */
#include "spatial/bvh.h"

#include <float.h>

enum {
    LEAF_ITEMS = 4,
    HALVING_DEPTH = 38
}; /* halving from here on bounds the depth by 70 */

typedef struct entry {
    tn_vec3 low, high;
    uint32_t item;
} entry;

typedef struct builder {
    entry *entries;
    tn_bvh_node *nodes;
    uint32_t node_count;
} builder;

/* Rounds to floats without losing any of the box. */
static entry enclose(tn_box box, uint32_t item) {
    tn_dvec3 far = tn_max(tn_scale(box.low, -1), box.high);
    tn_dvec3 slack = tn_scale(far, FLT_EPSILON);
    return (entry){tn_narrow(tn_sub(box.low, slack)), tn_narrow(tn_add(box.high, slack)), item};
}

/* Returns how many entries come before the split. */
static uint32_t partition(entry *entries, uint32_t count) {
    tn_vec3 low = tn_add(entries[0].low, entries[0].high), high = low; /* of twice the centres */
    for (uint32_t i = 1; i < count; i++) {
        tn_vec3 center = tn_add(entries[i].low, entries[i].high);
        low = tn_min(low, center);
        high = tn_max(high, center);
    }
    tn_vec3 spread = tn_sub(high, low);
    int axis = spread.x >= spread.y && spread.x >= spread.z ? 0 : spread.y >= spread.z ? 1 : 2;
    float middle = tn_axis(tn_lerp(low, high, 0.5F), axis);
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        entry moved = entries[i];
        entries[i] = entries[before];
        entries[before] = moved;
        before += tn_axis(moved.low, axis) + tn_axis(moved.high, axis) < middle;
    }
    return before == 0 || before == count ? count / 2 : before;
}

static void build(builder *tree, tn_bvh_node *node, uint32_t first, uint32_t count, int depth) {
    entry *entries = tree->entries + first;
    if (count <= LEAF_ITEMS) {
        *node = (tn_bvh_node){entries[0].low, entries[0].high, first, count};
        for (uint32_t i = 1; i < count; i++) {
            node->low = tn_min(node->low, entries[i].low);
            node->high = tn_max(node->high, entries[i].high);
        }
        return;
    }
    uint32_t before = depth < HALVING_DEPTH ? partition(entries, count) : count / 2;
    uint32_t child = tree->node_count;
    tn_bvh_node *children = tree->nodes + child;
    tree->node_count += 2;
    build(tree, &children[0], first, before, depth + 1);
    build(tree, &children[1], first + before, count - before, depth + 1);
    *node = (tn_bvh_node){tn_min(children[0].low, children[1].low),
                          tn_max(children[0].high, children[1].high), child, 0};
}

tn_bvh tn_bvh_build(tn_arena *arena, const tn_box *boxes, uint32_t count) {
    tn_arena *scratch = tn_arena_child(arena);
    builder tree = {tn_new(scratch, entry, count), tn_new(scratch, tn_bvh_node, 2 * (size_t)count),
                    1};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (tn_finite(boxes[i].low) && tn_finite(boxes[i].high))
            tree.entries[kept++] = enclose(boxes[i], i);
    tn_bvh built = {NULL, tn_new(arena, uint32_t, kept), .count = kept};
    if (kept) {
        build(&tree, tree.nodes, 0, kept, 0);
        built.nodes = tn_copy(arena, tree.nodes, tree.node_count);
        built.node_count = tree.node_count;
    }
    for (uint32_t i = 0; i < kept; i++)
        built.items[i] = tree.entries[i].item;
    tn_arena_free(scratch);
    return built;
}

static uint32_t first_place(const tn_bvh *tree, uint32_t node) {
    while (tree->nodes[node].count == 0)
        node = tree->nodes[node].first;
    return tree->nodes[node].first;
}

tn_bvh_search tn_bvh_start_at(const tn_bvh *tree, uint32_t place) {
    tn_bvh_search search = tn_bvh_start(tree);
    for (uint32_t node = 0; tree->nodes[node].count == 0;) {
        uint32_t first = tree->nodes[node].first, second = place >= first_place(tree, first + 1);
        search.stack[search.depth - 1] = first + !second;
        search.stack[search.depth++] = node = first + second;
    }
    return search;
}

static void enter(tn_bvh_search *search, const tn_bvh_node *node, bool second_child_first) {
    if (node->count) {
        search->next = node->first;
        search->end = node->first + node->count;
    } else {
        search->stack[search->depth++] = node->first + !second_child_first;
        search->stack[search->depth++] = node->first + second_child_first;
    }
}

static bool yield(tn_bvh_search *search) {
    if (search->next == search->end)
        return false;
    search->item = search->tree->items[search->next++];
    return true;
}

bool tn_bvh_next_in(tn_bvh_search *search, const tn_box *box) {
    while (search->next == search->end && search->depth) {
        const tn_bvh_node *node = &search->tree->nodes[search->stack[--search->depth]];
        if (tn_boxes_overlap(tn_bvh_node_box(node), *box))
            enter(search, node, false);
    }
    return yield(search);
}

bool tn_bvh_next_near(tn_bvh_search *search, tn_dvec3 point, double reach2) {
    const tn_bvh_node *nodes = search->tree->nodes;
    while (search->next == search->end && search->depth) {
        uint32_t index = search->stack[--search->depth];
        const tn_bvh_node *node = &nodes[index];
        if (tn_box_distance2(tn_bvh_node_box(node), point) > reach2 ||
            tn_bvh_slab_is_beyond(search->tree, index, point, reach2))
            continue;
        enter(search, node,
              node->count == 0 &&
                  tn_box_distance2(tn_bvh_node_box(&nodes[node->first + 1]), point) <
                      tn_box_distance2(tn_bvh_node_box(&nodes[node->first]), point));
    }
    return yield(search);
}
