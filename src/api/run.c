/* Loading, checking and building. A step changes the job only once nothing more can fail. */
#include "api/job.h"
#include "api/results.h"
#include "base/system.h"
#include "base/text.h"
#include "jobs/jobs.h"
#include "jobs/plan.h"
#include "jobs/source.h"

static tn_run new_run(const tn_call *call, const tn_request *request) {
    return tn_plan_run(call->arena, request, &(tn_destinations){0});
}

static bool load(tn_call *call, tn_error *error) {
    tn_job *job = call->job;
    if (!tn_require(call->name, "source", error))
        return false;
    if (job->state != TN_JOB_EMPTY)
        return tn_fail(error, TN_ERROR_USAGE, "%s: the job already has its source, %s", call->name,
                       job->request.source);
    tn_request request = job->request;
    request.source = tn_string(call->arena, call->name);
    tn_run run = new_run(call, &request);
    uint32_t first_input = tn_context_inputs(job->context).count;
    const tn_recipe *recipe = NULL;
    if (tn_means_recipe(call->arena, request.source))
        recipe = tn_open_recipe(&run, &request, error);
    else
        run.asset = tn_read_model(call->arena, &request, request.source, true, error);
    if (!run.asset)
        return false;
    job->file_bytes = tn_bytes_read_since(call->arena, first_input);
    job->state = recipe ? TN_JOB_HAS_RECIPE : TN_JOB_HAS_MODEL;
    job->request = request;
    job->recipe = recipe;
    job->asset = run.asset;
    job->run = run;
    return true;
}

static bool judge(const tn_call *call, tn_run *run, tn_error *error) {
    if (!tn_judge(run, error))
        return false;
    run->verdict.notes = tn_context_warnings(call->job->context);
    call->job->report = tn_describe_verdict(call->arena, &run->verdict);
    call->job->run = *run;
    return true;
}

static bool is_unbuilt(const tn_job *job, tn_error *error) {
    return tn_job_has_prop(job, error) &&
           (job->state != TN_JOB_BUILT ||
            tn_fail(error, TN_ERROR_USAGE, "%s: it is already built and audited",
                    job->request.source));
}

static bool check(tn_call *call, tn_error *error) {
    tn_job *job = call->job;
    if (!is_unbuilt(job, error))
        return false;
    if (job->recipe)
        return tn_fail(error, TN_ERROR_USAGE, "%s: a recipe is audited by building it",
                       job->request.source);
    tn_request request = job->request;
    request.object = job->asset;
    tn_run run = new_run(call, &request);
    if (!tn_open_model(&run, &request, false, error))
        return false;
    run.subject.file_bytes = job->file_bytes;
    if (!judge(call, &run, error))
        return false;
    job->state = TN_JOB_HAS_MODEL;
    return true;
}

/* The stages change the asset in place, so the job is spoilt until they have all run. */
static bool build(tn_call *call, tn_error *error) {
    tn_job *job = call->job;
    if (!is_unbuilt(job, error))
        return false;
    tn_request request = job->request;
    request.object = job->asset;
    tn_run run = job->recipe ? job->run : new_run(call, &request);
    run.judge_export = true;
    run.stage_start = tn_seconds();
    job->state = TN_JOB_SPOILT;
    bool made =
        job->recipe ? tn_make_from_recipe(&run, error) : tn_make_model(&run, &request, error);
    if (!made || !judge(call, &run, error))
        return false;
    job->asset = run.asset;
    job->state = TN_JOB_BUILT;
    return true;
}

static bool describe(tn_call *call, tn_error *error) {
    if (tn_job_has_prop(call->job, error))
        call->prop = tn_describe_asset(call->arena, call->job->asset);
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
