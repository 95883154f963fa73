#include "base/pool.h"

#include "base/context.h"
#include "base/system.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    STACK_BYTES = 8 << 20
};

typedef struct helper {
    tn_pool *pool;
    pthread_t thread;
    pthread_cond_t wake;
    tn_task *task; /* NULL while it is idle */
    struct helper *older, *next_idle;
} helper;

struct tn_pool {
    tn_lock lock; /* guards the pool, its helpers and their tasks' counts */
    pthread_cond_t task_done;
    helper *newest, *idle;
    tn_task *open; /* the newest of those that helpers may still join */
    uint32_t busy; /* threads at work, with the one that entered the library */
    bool closing;
};

static _Thread_local double helped_s;

double tn_work_seconds(void) {
    return tn_thread_seconds() + helped_s;
}

static void staff(tn_pool *pool);

static void *serve(void *data) {
    helper *self = data;
    tn_pool *pool = self->pool;
    tn_lock_take(&pool->lock);
    while (!pool->closing) {
        tn_task *task = self->task;
        if (!task) {
            pthread_cond_wait(&self->wake, &pool->lock);
            continue;
        }
        tn_lock_give(&pool->lock);
        double start = tn_work_seconds();
        task->work(task->data);
        double spent = tn_work_seconds() - start;
        tn_lock_take(&pool->lock);
        task->helped_s += spent;
        self->task = NULL;
        self->next_idle = pool->idle;
        pool->idle = self;
        task->wanted = 0;
        if (--task->helping == 0 && task->awaited) {
            pthread_cond_broadcast(&pool->task_done); /* its caller takes over this core */
        } else {
            pool->busy--;
            staff(pool);
        }
    }
    tn_lock_give(&pool->lock);
    return NULL;
}

/* Under the lock, so the memory is not an arena's. NULL if the system refuses. */
static helper *new_helper(tn_pool *pool) {
    helper *made = malloc(sizeof *made);
    if (!made)
        return NULL;
    *made = (helper){pool, .wake = PTHREAD_COND_INITIALIZER, .older = pool->newest};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started = pthread_create(&made->thread, &attributes, serve, made) == 0;
    pthread_attr_destroy(&attributes);
    if (started)
        return pool->newest = made;
    free(made);
    return NULL;
}

static void close_pool(void *data) {
    tn_pool *pool = data;
    tn_lock_take(&pool->lock);
    pool->closing = true;
    for (helper *at = pool->newest; at; at = at->older)
        pthread_cond_signal(&at->wake);
    tn_lock_give(&pool->lock);
    for (helper *at = pool->newest, *older; at; at = older) {
        older = at->older;
        pthread_join(at->thread, NULL);
        free(at);
    }
}

static void *open_pool(tn_arena *arena) {
    tn_pool *pool = tn_new(arena, tn_pool, 1);
    *pool = (tn_pool){TN_LOCK_FREE, PTHREAD_COND_INITIALIZER, .busy = 1};
    tn_arena_defer(arena, close_pool, pool);
    return pool;
}

tn_pool *tn_pool_of(tn_context *context) {
    return tn_context_shared(context, open_pool);
}

/* Sets idle threads to open tasks, the newest first. Under the lock. */
static void staff(tn_pool *pool) {
    for (tn_task *task = pool->open; task; task = task->older) {
        while (task->wanted && pool->busy < task->most_busy) {
            helper *chosen = pool->idle ? pool->idle : new_helper(pool);
            if (!chosen)
                return;
            pool->idle = chosen->next_idle;
            pool->busy++;
            task->wanted--;
            task->helping++;
            chosen->task = task;
            pthread_cond_signal(&chosen->wake);
        }
    }
}

static void open_task(tn_pool *pool, tn_task *task) {
    tn_lock_take(&pool->lock);
    task->older = pool->open;
    pool->open = task;
    staff(pool);
    tn_lock_give(&pool->lock);
}

static void close_task(tn_pool *pool, tn_task *task) {
    tn_lock_take(&pool->lock);
    tn_task **link = &pool->open;
    while (*link != task)
        link = &(*link)->older;
    *link = task->older;
    if (task->helping) {
        task->awaited = true;
        pool->busy--;
        staff(pool);
        while (task->helping)
            pthread_cond_wait(&pool->task_done, &pool->lock);
    }
    tn_lock_give(&pool->lock);
}

void tn_pool_run(tn_pool *pool, tn_task *task) {
    bool shared = task->wanted > 0;
    if (shared)
        open_task(pool, task);
    task->work(task->data);
    if (shared)
        close_task(pool, task);
    helped_s += task->helped_s;
}
