#include "cli/watch.h"

#include "base/file.h"
#include "base/guard.h"
#include "base/random.h"
#include "base/text.h"
#include "base/watch.h"

#define POLL_S 0.1
#define CACHE_BYTES ((size_t)512 << 20)

typedef struct watcher {
    tn_arena *arena;
    tn_strings paths;
    uint64_t stamp; /* of them all, as they were before the last turn read them */
    tn_invocation turn;
    bool (*job)(tn_invocation *call, tn_error *error);
} watcher;

static void add_path(watcher *self, const char *path, uint64_t stamp) {
    if (tn_strings_find(self->paths, path) != TN_NONE)
        return;
    tn_push(self->arena, &self->paths, tn_string(self->arena, path));
    self->stamp = tn_hash_pair(self->stamp, stamp);
}

static uint64_t stamp_now(const watcher *self) {
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < self->paths.count; i++)
        stamp = tn_hash_pair(stamp, tn_file_stamp(self->paths.items[i]));
    return stamp;
}

/* Also waits for the files to keep still, so that one is not read while it is half saved. */
static void await_change(watcher *self) {
    while (stamp_now(self) == self->stamp)
        tn_sleep(POLL_S);
    do {
        self->stamp = stamp_now(self);
        tn_sleep(POLL_S);
    } while (stamp_now(self) != self->stamp);
}

static bool run_job(void *data, tn_error *error) {
    watcher *self = data;
    return self->job(&self->turn, error);
}

static void destroy_context(void *context) {
    tn_context_destroy(context);
}

/* Holds the threads, the ray tracer's device and the cache from turn to turn. */
static tn_context *lasting_context(const tn_invocation *call) {
    tn_context *context =
        tn_context_create((tn_context_options){call->threads, .cache_bytes = CACHE_BYTES});
    if (!context)
        tn_abandon(TN_ERROR_LIMIT, "out of memory");
    tn_arena_defer(call->arena, destroy_context, context);
    return context;
}

bool tn_watch(const tn_invocation *call, bool (*job)(tn_invocation *call, tn_error *error),
              tn_error *error) {
    watcher self = {.arena = call->arena, .job = job};
    if (tn_is_file(call->request.source))
        add_path(&self, call->request.source, tn_file_stamp(call->request.source));
    for (uint32_t i = 0; i < call->request.inputs.count; i++)
        add_path(&self, call->request.inputs.items[i].value,
                 tn_file_stamp(call->request.inputs.items[i].value));
    tn_context *lasting = lasting_context(call);
    for (bool first = true;; first = false) {
        tn_arena *owner = tn_arena_child(call->arena);
        self.turn = *call;
        self.turn.arena = tn_open_work(owner, call, lasting);
        bool ran = tn_guard(run_job, &self, error);
        if (!call->json)
            tn_complain_of_warnings(self.turn.arena);
        tn_strings read = tn_context_inputs(tn_context_of(self.turn.arena));
        for (uint32_t i = 0; i < read.count; i++)
            add_path(&self, read.items[i],
                     tn_context_input_stamp(tn_context_of(self.turn.arena), i));
        if (!ran && first && (error->kind == TN_ERROR_USAGE || self.paths.count == 0))
            return false;
        if (self.paths.count == 0)
            return tn_fail(error, TN_ERROR_USAGE, "--watch: this build reads no file to watch");
        if (!ran)
            tn_report_error(&self.turn, call->request.source, error);
        tn_complain(owner, "note", "watching for changes; Ctrl-C stops");
        tn_arena_free(owner);
        await_change(&self);
    }
}
