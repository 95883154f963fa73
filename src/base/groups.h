/* Union-find, grouping by label, and sorting by key. */
#pragma once

#include "base/arena.h"

/* Disjoint sets (Tarjan 1975), as an array of parents. A set's root is its lowest item. */
uint32_t *tn_sets_new(tn_arena *arena, uint32_t count);

static inline uint32_t tn_sets_root(uint32_t *sets, uint32_t item) {
    while (sets[item] != item)
        item = sets[item] = sets[sets[item]];
    return item;
}

static inline void tn_sets_join(uint32_t *sets, uint32_t a, uint32_t b) {
    a = tn_sets_root(sets, a);
    b = tn_sets_root(sets, b);
    sets[a > b ? a : b] = a > b ? b : a;
}

/* Turns the parents into labels 0, 1, ... in order of first item. Returns the number of sets. */
uint32_t tn_sets_label(uint32_t *sets, uint32_t count);

/* Group g is items[starts[g]] up to items[starts[g + 1]], in rising order. */
typedef struct tn_groups {
    uint32_t count;
    uint32_t *starts, *items;
} tn_groups;

/* Groups the items 0 to item_count - 1. Those labelled TN_NONE are left out. */
tn_groups tn_group_by(tn_arena *arena, const uint32_t *labels, uint32_t item_count,
                      uint32_t label_count);

static inline uint32_t tn_group_size(const tn_groups *groups, uint32_t group) {
    return groups->starts[group + 1] - groups->starts[group];
}

static inline uint32_t *tn_group_items(const tn_groups *groups, uint32_t group) {
    return groups->items + groups->starts[group];
}

/* The indices of `keys` in rising order of key. Ties keep their order, so it is repeatable. */
uint32_t *tn_order_by(tn_arena *arena, const double *keys, uint32_t count);
