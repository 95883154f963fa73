/* A loop over all cores. For the same bytes at any thread count, each item must write only its
 * own results and take its random seed from its index. */
#pragma once

#include "base/arena.h"

typedef struct tn_worker {
    tn_arena *scratch; /* cleared after each item */
    tn_arena *results; /* this thread's own; lives as long as the loop's arena */
} tn_worker;

typedef void tn_item_fn(void *data, size_t index, const tn_worker *worker);

/* Calls `item` for each index below `count`, handed out in order, so put the longest first. An
 * item should be worth ten microseconds or more: a row, not a texel. Loops nest, and an inner one
 * uses whichever cores are idle, or become so while it runs. */
void tn_parallel_for(tn_arena *arena, size_t count, tn_item_fn *item, void *data);

/* The same, reporting the share of items done as the progress of `stage`. */
void tn_parallel_stage(tn_arena *arena, const char *stage, size_t count, tn_item_fn *item,
                       void *data);
