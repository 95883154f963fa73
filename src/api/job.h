/* The job behind the public header's handle, and the way that its functions run. */
#pragma once

#include "jobs/jobs.h"

/* In the order that a job goes through them. */
typedef enum tn_job_state {
    TN_JOB_EMPTY,
    TN_JOB_GATHERING, /* it has meshes from arrays, and may get more */
    TN_JOB_HAS_MODEL,
    TN_JOB_HAS_RECIPE, /* whose build has already taken the options */
    TN_JOB_BUILT
} tn_job_state;

struct tn_job {
    tn_context *lasting; /* has the threads, the cache and the cap, and outlives a reset */
    tn_context *context;
    tn_context_options options; /* of `context` */

    /* A reset zeroes all from here on. */
    tn_job_state state;
    bool failed; /* its latest build did */
    tn_request request;
    tn_asset *gathered; /* from arrays; it is then the source's asset */
    tn_opened source;
    const tn_plan *plan; /* of the latest load, check or build; NULL before one */
    tn_product product;  /* of the latest check or build */
    const tn_report_data *report;
};

static inline tn_recipe *tn_job_recipe(const tn_job *job) {
    return job->plan ? job->plan->recipe : NULL;
}

static inline const tn_asset *tn_job_asset(const tn_job *job) {
    return job->state == TN_JOB_BUILT ? job->product.asset : job->source.asset;
}

/* The arguments of one public function. */
typedef struct tn_call {
    tn_job *job;
    const char *name, *value;
    const tn_mesh_data *mesh;
    const tn_prop_data *prop; /* a result */
    tn_arena *arena;          /* the call's own: freed if it fails, and otherwise the job's */
} tn_call;

typedef bool tn_call_fn(tn_call *call, tn_error *error);

/* Runs `body` under a guard. `error` may be NULL. */
bool tn_enter(tn_call_fn *body, tn_call *call, tn_error *error);

/* Fails unless the job has something to work on. */
bool tn_job_has_prop(const tn_job *job, tn_error *error);

/* A usage error if the argument is NULL. */
bool tn_require(const void *argument, const char *name, tn_error *error);

/* Copies a caller's struct, which starts with its own size and may come from an older header, over
 * our defaults. `first_size` is that of the first release. */
bool tn_adopt(void *ours, size_t our_size, size_t first_size, const void *theirs, tn_error *error);

/* The size of a struct that ends with `field`. */
#define TN_SIZE_THROUGH(type, field) (offsetof(type, field) + sizeof((type *)0)->field)
