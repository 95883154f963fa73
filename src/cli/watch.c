#include "cli/watch.h"

#include "base/file.h"
#include "base/guard.h"
#include "base/lookup.h"
#include "base/system.h"
#include "base/text.h"
#include "base/vec.h"
#include "base/watch.h"
#include "jobs/changes.h"

#define POLL_S 0.1
#define REST_PER_LOOK 10 /* so that polling a vast folder takes a tenth of a core at most */
#define CACHE_BYTES ((size_t)512 << 20)

typedef struct watcher {
    tn_arena *arena;      /* of the list, which lasts for one turn */
    tn_dependencies seen; /* as the turn found them */
    tn_written_set written;
    tn_invocation turn;
    bool (*job)(tn_invocation *call, tn_error *error);
} watcher;

static tn_dependency file_as_it_is(const char *path) {
    return (tn_dependency){TN_FILE_READ, path, .stamp = tn_file_stamp(path)};
}

/* The inputs are watched even if the turn fails before it reads them. */
static void start_list(watcher *self, const tn_request *request) {
    tn_arena_clear(self->arena);
    self->seen = (tn_dependencies){0};
    for (uint32_t i = 0; i < request->inputs.count; i++)
        tn_push(self->arena, &self->seen, file_as_it_is(request->inputs.items[i].value));
    if (tn_is_file(request->source))
        tn_push(self->arena, &self->seen, file_as_it_is(request->source));
}

/* Returns whether there is a file among them that was there to read. */
static bool add_dependencies(watcher *self, tn_dependencies found) {
    bool has_file = self->seen.count > 0;
    for (uint32_t i = 0; i < found.count; i++) {
        tn_dependency one = found.items[i];
        has_file |= one.stamp != 0;
        one.path = tn_string(self->arena, one.path);
        one.entries = tn_strings_copy(self->arena, one.entries);
        if (one.kind == TN_FILE_WRITTEN)
            tn_written_set_add(&self->written, one.path);
        else
            tn_push(self->arena, &self->seen, one);
    }
    return has_file;
}

/* Of them all, as they were or as they are `now`. A file goes by its stamp, and is not read. */
static tn_digest state_of(const watcher *self, bool now) {
    tn_arena *scratch = tn_arena_child(self->arena);
    tn_digest all = {0};
    for (uint32_t i = 0; i < self->seen.count; i++) {
        tn_dependency one = self->seen.items[i];
        bool is_file = one.kind == TN_FILE_READ;
        if (now)
            one = is_file ? file_as_it_is(one.path) : tn_look_again(scratch, one.kind, one.path);
        tn_digest state =
            is_file ? (tn_digest){.low = one.stamp} : tn_state_of(scratch, &one, &self->written);
        tn_digest_value(&all, state);
        tn_arena_clear(scratch);
    }
    tn_arena_free(scratch);
    return all;
}

/* Also waits for the files to keep still, so that one is not read while it is half saved. */
static void await_change(const watcher *self) {
    tn_digest last = state_of(self, false);
    for (bool changed = false;;) {
        double start = tn_thread_seconds();
        tn_digest now = state_of(self, true);
        if (changed && tn_same_digest(now, last))
            return;
        changed |= !tn_same_digest(now, last);
        last = now;
        double rest_s = REST_PER_LOOK * (tn_thread_seconds() - start);
        tn_sleep(TN_MAX(POLL_S, rest_s));
    }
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
    watcher self = {tn_arena_child(call->arena), .written = tn_map_new(call->arena, 0), .job = job};
    tn_context *lasting = lasting_context(call);
    for (bool first = true;; first = false) {
        tn_arena *owner = tn_arena_child(call->arena);
        self.turn = *call;
        self.turn.arena = tn_open_work(owner, call, lasting);
        tn_context_track(tn_context_of(self.turn.arena));
        start_list(&self, &call->request);
        bool ran = tn_guard(run_job, &self, error);
        if (!call->json)
            tn_complain_of_warnings(self.turn.arena);
        bool has_file =
            add_dependencies(&self, tn_context_dependencies(tn_context_of(self.turn.arena)));
        if (!ran && first && (error->kind == TN_ERROR_USAGE || !has_file))
            return false;
        if (first && !has_file)
            return tn_fail(error, TN_ERROR_USAGE, "--watch: this build reads no file to watch");
        if (!ran)
            tn_report_error(&self.turn, call->request.source, error);
        tn_complain(owner, "note", "watching for changes; Ctrl-C stops");
        tn_arena_free(owner);
        await_change(&self);
    }
}
