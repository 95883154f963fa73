/* A thread pool. Its threads start on demand, and last as long as the outermost context. */
#pragma once

#include "base/arena.h"

typedef struct tn_pool tn_pool;

/* Work that any number of threads may join. Start with `helping` at 0. */
typedef struct tn_task {
    void (*work)(void *data);
    void *data;
    uint32_t helping;
} tn_task;

tn_pool *tn_pool_of(tn_context *context);

/* Sets one more thread to the task, unless `most_busy` are at work or none can be started. */
bool tn_pool_add_helper(tn_pool *pool, tn_task *task, uint32_t most_busy);

/* Returns when the task's helpers have. Meanwhile the caller's core is free for other tasks. */
void tn_pool_wait(tn_pool *pool, tn_task *task);
