/* Loading, checking and building. A call changes the job only once nothing more can fail. */
#include "api/job.h"
#include "api/results.h"
#include "base/text.h"

static bool load(tn_call *call, tn_error *error) {
    tn_job *job = call->job;
    if (!tn_require(call->name, "source", error))
        return false;
    if (job->state != TN_JOB_EMPTY)
        return tn_fail(error, TN_ERROR_USAGE, "%s: the job already has its source, %s", call->name,
                       job->request.source);
    tn_request request = job->request;
    request.source = tn_string(call->arena, call->name);
    const tn_plan *plan = tn_means_recipe(call->arena, request.source)
                              ? tn_plan_build(call->arena, &request, NULL, error)
                              : tn_plan_files(call->arena, &request, NULL, NULL, error);
    tn_opened source;
    if (!plan || !tn_open_source(call->arena, plan, true, &source, error))
        return false;
    request.source_is_mesh = !plan->recipe;
    job->state = plan->recipe ? TN_JOB_HAS_RECIPE : TN_JOB_HAS_MODEL;
    job->request = request;
    job->source = source;
    job->plan = plan;
    return true;
}

static void keep(const tn_call *call, const tn_plan *plan, const tn_product *product,
                 tn_job_state state) {
    tn_job *job = call->job;
    job->report = tn_describe_verdict(call->arena, &product->verdict);
    job->plan = plan;
    job->product = *product;
    job->state = state;
}

static bool is_unbuilt(const tn_job *job, tn_error *error) {
    return job->state != TN_JOB_BUILT ||
           tn_fail(error, TN_ERROR_USAGE, "%s: it is already built and audited",
                   job->request.source);
}

static bool check(tn_call *call, tn_error *error) {
    const tn_job *job = call->job;
    if (!tn_job_has_prop(job, error) || !is_unbuilt(job, error))
        return false;
    if (tn_job_recipe(job))
        return tn_fail(error, TN_ERROR_USAGE, "%s: a recipe is audited by building it",
                       job->request.source);
    const tn_plan *plan = tn_plan_check(call->arena, &job->request, NULL, error);
    tn_product product;
    if (!plan || !tn_check_source(call->arena, plan, &job->source, &product, error))
        return false;
    keep(call, plan, &product, TN_JOB_HAS_MODEL);
    return true;
}

static bool build(tn_call *call, tn_error *error) {
    tn_job *job = call->job;
    job->failed = false;
    if (!tn_job_has_prop(job, error) || !is_unbuilt(job, error))
        return false;
    job->failed = true; /* until it is done, since the work may be abandoned */
    const tn_plan *plan =
        tn_job_recipe(job) ? job->plan : tn_plan_build(call->arena, &job->request, NULL, error);
    tn_product product;
    if (!plan || !tn_build_source(call->arena, plan, &job->source, &product, error))
        return false;
    keep(call, plan, &product, TN_JOB_BUILT);
    job->failed = false;
    return true;
}

static bool describe(tn_call *call, tn_error *error) {
    if (tn_job_has_prop(call->job, error))
        call->prop = tn_describe_asset(call->arena, tn_job_asset(call->job));
    return call->prop != NULL;
}

bool tn_job_load(tn_job *job, const char *source, tn_error *error) {
    return tn_enter(load, &(tn_call){job, .name = source}, error);
}

bool tn_job_check(tn_job *job, tn_error *error) {
    return tn_enter(check, &(tn_call){.job = job}, error);
}

bool tn_job_build(tn_job *job, tn_error *error) {
    return tn_enter(build, &(tn_call){.job = job}, error);
}

const tn_prop_data *tn_job_prop(tn_job *job, tn_error *error) {
    tn_call call = {.job = job};
    return tn_enter(describe, &call, error) ? call.prop : NULL;
}
