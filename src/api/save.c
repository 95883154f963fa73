/* One output of a job: a model, a still or a report. */
#include "api/job.h"
#include "formats/delivery/delivery.h"
#include "pipeline/gallery.h"

static bool encode_model(tn_arena *arena, const tn_job *job, const tn_plan *plan, tn_outputs *files,
                         tn_error *error) {
    if (job->state != TN_JOB_BUILT)
        return tn_convert_asset(arena, plan, job->source.asset, files, error);
    const char *path = plan->model_paths.items[0];
    const tn_outcome *failure = tn_first_failure(&job->product.verdict);
    if (failure && !plan->force)
        return tn_fail(error, TN_ERROR_BUDGET,
                       "%s was not written, because the budget '%s' failed; the option 'force' "
                       "writes it anyway",
                       path, failure->budget->name);
    return tn_deliver(arena, job->product.asset, path, &plan->writing, files, error);
}

static bool encode_still(tn_arena *arena, const tn_job *job, const tn_plan *plan, tn_outputs *files,
                         tn_error *error) {
    tn_evidence evidence = {.subject.asset = tn_job_asset(job)};
    bool drawn = tn_render_asset(arena, plan, &evidence, error);
    *files = evidence.stills;
    return drawn;
}

/* Pictures are drawn into the findings, so the page gets a copy of those. */
static tn_verdict copy_of(tn_arena *arena, const tn_verdict *verdict) {
    tn_verdict copy = *verdict;
    copy.outcomes.items = tn_copy(arena, copy.outcomes.items, copy.outcomes.count);
    for (tn_outcome *at = copy.outcomes.items; at < copy.outcomes.items + copy.outcomes.count; at++)
        at->findings.items = tn_copy(arena, at->findings.items, at->findings.count);
    return copy;
}

static bool encode_report(tn_arena *arena, const tn_job *job, tn_documents documents,
                          tn_outputs *files, tn_error *error) {
    if (!job->report)
        return tn_fail(error, TN_ERROR_USAGE, "%s: there is no report before a check or a build",
                       documents.items[0].path);
    tn_verdict verdict = copy_of(arena, &job->product.verdict);
    if (documents.items[0].format->has_pictures)
        tn_fill_gallery(arena, tn_job_asset(job), &verdict);
    tn_documents_add(documents, &verdict);
    tn_documents_finish(arena, documents, files);
    return true;
}

static bool save(tn_call *call, tn_error *error) {
    const tn_job *job = call->job;
    tn_request request = job->request;
    request.outputs = (tn_strings){&call->name, 1, 1};
    tn_arena *scratch = tn_arena_child(call->arena);
    tn_destinations to;
    if (!tn_require(call->name, "path", error) || !tn_job_has_prop(job, error) ||
        !tn_sort_outputs(scratch, &request, &to, error))
        return false;
    const tn_plan *plan = tn_plan_files(scratch, &request, tn_job_recipe(job), &to, error);
    tn_outputs files = {0};
    bool saved = plan &&
                 (to.assets.count   ? encode_model(scratch, job, plan, &files, error)
                  : to.stills.count ? encode_still(scratch, job, plan, &files, error)
                                    : encode_report(scratch, job, to.documents, &files, error)) &&
                 tn_outputs_write(scratch, files, error);
    tn_arena_free(scratch);
    return saved;
}

bool tn_job_save(tn_job *job, const char *path, tn_error *error) {
    return tn_enter(save, &(tn_call){job, .name = path}, error);
}
