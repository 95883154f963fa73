/* One output of a job: a model, a still or a report. */
#include "api/job.h"
#include "jobs/ground_view.h"
#include "jobs/plan.h"
#include "pipeline/gallery.h"

static bool encode_model(const tn_job *job, tn_run *run, tn_outputs *files, tn_error *error) {
    const char *path = run->asset_paths.items[0];
    bool built = job->state == TN_JOB_BUILT;
    const tn_outcome *failure = built ? tn_first_failure(&job->run.verdict) : NULL;
    if (failure && !job->request.force)
        return tn_fail(error, TN_ERROR_BUDGET,
                       "%s was not written, because the budget '%s' failed; the option 'force' "
                       "writes it anyway",
                       path, failure->budget->name);
    run->writing.keep_order = !built;
    return tn_asset_encode(run->arena, run->asset, path, &run->writing, files, error);
}

static bool encode_still(const tn_job *job, tn_run *run, tn_outputs *files, tn_error *error) {
    bool drawn =
        (!job->recipe || tn_draw_on_ground(run, job->recipe, error)) && tn_draw_stills(run, error);
    *files = run->still_files;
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

static bool encode_report(const tn_job *job, tn_run *run, tn_documents documents, tn_outputs *files,
                          tn_error *error) {
    if (!job->report)
        return tn_fail(error, TN_ERROR_USAGE, "%s: there is no report before a check or a build",
                       documents.items[0].path);
    run->verdict = copy_of(run->arena, &job->run.verdict);
    if (run->wants_gallery)
        tn_fill_gallery(run);
    tn_documents_add(documents, &run->verdict);
    tn_documents_finish(run->arena, documents, files);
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
    tn_run run = tn_plan_run(scratch, &request, &to);
    run.asset = job->asset;
    tn_outputs files = {0};
    bool saved = tn_plan_options(&run, job->recipe ? job->recipe->options : (tn_settings){0},
                                 &request, error) &&
                 (to.assets.count   ? encode_model(job, &run, &files, error)
                  : to.stills.count ? encode_still(job, &run, &files, error)
                                    : encode_report(job, &run, to.documents, &files, error)) &&
                 tn_outputs_write(scratch, files, error);
    tn_arena_free(scratch);
    return saved;
}

bool tn_job_save(tn_job *job, const char *path, tn_error *error) {
    return tn_enter(save, &(tn_call){job, .name = path}, error);
}
