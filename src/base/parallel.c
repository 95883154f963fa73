#include "base/parallel.h"

#include "base/context.h"
#include "base/guard.h"
#include "base/pool.h"
#include "base/vec.h"

#include <stdatomic.h>

typedef struct loop {
    tn_arena *arena;
    const char *stage;
    size_t count;
    tn_item_fn *item;
    void *data;
    atomic_size_t next;
    atomic_bool failed;
    tn_error error; /* of the first thread to fail */
} loop;

static bool take_items(void *data, tn_error *error) {
    (void)error;
    loop *job = data;
    tn_context *context = tn_context_of(job->arena);
    tn_worker worker = {tn_arena_child(job->arena), tn_arena_child(job->arena)};
    for (size_t i; !job->failed && (i = atomic_fetch_add(&job->next, 1)) < job->count;) {
        if (job->stage)
            tn_progress(context, job->stage, (double)i / (double)job->count);
        tn_checkpoint(context);
        job->item(job->data, i, &worker);
        tn_arena_clear(worker.scratch);
    }
    tn_arena_free(worker.scratch);
    return true;
}

static void work(void *data) {
    loop *job = data;
    tn_error error;
    if (!tn_guard(take_items, job, &error) && !atomic_exchange(&job->failed, true))
        job->error = error;
}

void tn_parallel_stage(tn_arena *arena, const char *stage, size_t count, tn_item_fn *item,
                       void *data) {
    loop job = {.arena = arena, .stage = stage, .count = count, .item = item, .data = data};
    tn_context *context = tn_context_of(arena);
    uint32_t threads = tn_context_threads(context);
    tn_task task = {work, &job, .wanted = count ? (uint32_t)TN_MIN(count, threads) - 1 : 0,
                    .most_busy = threads};
    tn_pool_run(tn_pool_of(context), &task);
    if (job.failed)
        tn_abandon(job.error.kind, "%s", job.error.message);
}

void tn_parallel_for(tn_arena *arena, size_t count, tn_item_fn *item, void *data) {
    tn_parallel_stage(arena, NULL, count, item, data);
}
