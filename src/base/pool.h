/* A thread pool. Its threads start on demand, and last as long as the outermost context. */
#pragma once

#include "base/arena.h"

typedef struct tn_pool tn_pool;

/* Work that several threads may join, and that returns when there is none left to begin. */
typedef struct tn_task {
    void (*work)(void *data);
    void *data;
    uint32_t wanted;    /* helpers that could still be of use */
    uint32_t most_busy; /* no helper joins while so many threads are at work */

    /* The pool's own, which start at zero. */
    uint32_t helping;
    double helped_s; /* the helpers' processor time */
    bool awaited;
    struct tn_task *older;
} tn_task;

tn_pool *tn_pool_of(tn_context *context);

/* Does the task, with whichever cores are idle or become so before it ends. While the caller waits
 * for the last of them, its own core is free for other tasks. */
void tn_pool_run(tn_pool *pool, tn_task *task);

/* The processor time of this thread and of the helpers in its finished tasks. Neither a busy
 * machine nor the number of threads changes it much. */
double tn_work_seconds(void);
