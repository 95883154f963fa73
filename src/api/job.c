/* A job's life, and the way into it. */
#include "api/job.h"

#include "base/guard.h"

#include <stdlib.h>
#include <string.h>

void tn_job_config_init(tn_job_config *config, size_t size) {
    memset(config, 0, size);
    config->struct_size = size;
}

bool tn_adopt(void *ours, size_t our_size, size_t first_size, const void *theirs, tn_error *error) {
    size_t size = *(const size_t *)theirs;
    if (size < first_size)
        return tn_fail(error, TN_ERROR_USAGE,
                       "struct_size is %zu; start from tn_job_defaults() or tn_mesh_defaults()",
                       size);
    memcpy(ours, theirs, TN_MIN(size, our_size));
    return true;
}

bool tn_require(const void *argument, const char *name, tn_error *error) {
    return argument || tn_fail(error, TN_ERROR_USAGE, "`%s` is NULL", name);
}

tn_job *tn_job_create(const tn_job_config *config, tn_error *error) {
    tn_error ignored;
    error = error ? error : &ignored;
    tn_job_config own = tn_job_defaults();
    if (config && !tn_adopt(&own, sizeof own, TN_SIZE_THROUGH(tn_job_config, user), config, error))
        return NULL;
    tn_job *job = calloc(1, sizeof *job);
    uint32_t threads = TN_MIN(own.threads, TN_MAX_THREADS);
    if (job)
        job->lasting = tn_context_create(
            (tn_context_options){threads, own.memory_cap_bytes, .cache_bytes = own.cache_bytes});
    if (job && job->lasting) {
        job->options = (tn_context_options){threads, .progress = own.progress, .user = own.user,
                                            .parent = job->lasting};
        if (tn_job_reset(job, error))
            return job;
    }
    tn_job_destroy(job);
    tn_error_set(error, TN_ERROR_LIMIT, "out of memory");
    return NULL;
}

bool tn_job_reset(tn_job *job, tn_error *error) {
    tn_error ignored;
    error = error ? error : &ignored;
    if (!tn_require(job, "job", error))
        return false;
    tn_context *fresh = tn_context_create(job->options);
    if (!fresh)
        return tn_fail(error, TN_ERROR_LIMIT, "out of memory");
    if (job->context)
        tn_context_destroy(job->context);
    job->context = fresh;
    memset(&job->state, 0, sizeof *job - offsetof(tn_job, state));
    tn_resume(job->lasting);
    return true;
}

void tn_job_destroy(tn_job *job) {
    if (job && job->context)
        tn_context_destroy(job->context);
    if (job && job->lasting)
        tn_context_destroy(job->lasting);
    free(job);
}

void tn_job_cancel(tn_job *job) {
    if (job)
        tn_cancel(job->lasting);
}

typedef struct entry {
    tn_call_fn *body;
    tn_call *call;
} entry;

static bool run_call(void *data, tn_error *error) {
    const entry *self = data;
    tn_context *context = self->call->job->context;
    tn_checkpoint(context);
    self->call->arena = tn_arena_child(tn_context_arena(context));
    return self->body(self->call, error);
}

bool tn_enter(tn_call_fn *body, tn_call *call, tn_error *error) {
    tn_error failure;
    if (tn_require(call->job, "job", &failure) &&
        tn_guard(run_call, &(entry){body, call}, &failure))
        return true;
    if (call->arena)
        tn_arena_free(call->arena);
    if (error)
        *error = failure;
    return false;
}

bool tn_job_has_prop(const tn_job *job, tn_error *error) {
    if (job->failed)
        return tn_fail(error, TN_ERROR_USAGE, "the job's build failed, so it has no prop");
    return job->state != TN_JOB_EMPTY ||
           tn_fail(error, TN_ERROR_USAGE, "the job is empty; load a source or add a mesh first");
}

const tn_report_data *tn_job_report(const tn_job *job) {
    return job ? job->report : NULL;
}

const char *tn_job_note(const tn_job *job, uint32_t index) {
    tn_strings notes = job ? tn_context_warnings(job->context) : (tn_strings){0};
    return index < notes.count ? notes.items[index] : NULL;
}
