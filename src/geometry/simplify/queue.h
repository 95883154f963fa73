/* A priority queue in constant time: costs within about 4% share a level, which is served in
 * order of arrival. The level being served never falls. */
#pragma once

#include "base/arena.h"

#include <string.h>

enum {
    TN_LEVELS_TO_A_DOUBLING = 16,
    TN_QUEUE_LEVELS = 400 * TN_LEVELS_TO_A_DOUBLING /* for costs from 2^-260 to 2^140 */
};

typedef struct tn_queue {
    uint32_t *firsts, *lasts; /* of each level */
    uint32_t *nexts;          /* for each item, which may be in the queue only once */
    uint32_t level;
} tn_queue;

static inline tn_queue tn_queue_new(tn_arena *arena, size_t item_count) {
    return (tn_queue){tn_new_unset(arena, TN_QUEUE_LEVELS),
                      tn_new(arena, uint32_t, TN_QUEUE_LEVELS), tn_new(arena, uint32_t, item_count),
                      0};
}

/* The exponent and the first four bits of the fraction. */
static inline uint32_t tn_level_of(double cost) {
    uint64_t bits;
    cost = cost > 0x1p139 ? 0x1p139 : cost > 0x1p-260 ? cost : 0x1p-260;
    memcpy(&bits, &cost, sizeof bits);
    return (uint32_t)(bits >> 48) - (1023 - 260) * TN_LEVELS_TO_A_DOUBLING;
}

/* The least cost that is above a level. */
static inline double tn_cost_above(uint32_t level) {
    uint64_t bits = (uint64_t)(level + 1 + (1023 - 260) * TN_LEVELS_TO_A_DOUBLING) << 48;
    double cost;
    memcpy(&cost, &bits, sizeof cost);
    return cost;
}

/* An item beyond the last level is dropped. */
static inline void tn_queue_push(tn_queue *queue, uint32_t item, uint32_t level) {
    level = level > queue->level ? level : queue->level;
    if (level >= TN_QUEUE_LEVELS)
        return;
    *(queue->firsts[level] == TN_NONE ? &queue->firsts[level]
                                      : &queue->nexts[queue->lasts[level]]) = item;
    queue->lasts[level] = item;
    queue->nexts[item] = TN_NONE;
}

/* TN_NONE if it is empty, and then it starts again from level 0. */
static inline uint32_t tn_queue_pop(tn_queue *queue) {
    for (; queue->level < TN_QUEUE_LEVELS; queue->level++) {
        uint32_t item = queue->firsts[queue->level];
        if (item != TN_NONE) {
            queue->firsts[queue->level] = queue->nexts[item];
            return item;
        }
    }
    queue->level = 0;
    return TN_NONE;
}
