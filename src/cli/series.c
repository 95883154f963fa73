#include "cli/series.h"

#include "base/file.h"
#include "base/guard.h"
#include "base/text.h"
#include "report/groups.h"
#include "report/report.h"

void tn_print_verdict(const tn_invocation *call, const tn_verdict *verdict, bool brief) {
    tn_buffer out = {.arena = tn_arena_child(call->arena)};
    if (call->json)
        tn_report_json(&out, verdict);
    else
        tn_report_text(&out, verdict, brief || call->quiet);
    if (!call->json)
        tn_append_lines(&out, "Wrote ", verdict->written);
    tn_append_text(&out, brief && !call->json ? "\n" : "");
    tn_print(&out);
    tn_arena_free(out.arena);
}

static void keep_first_exit(tn_series *series, int exit) {
    if (series->call->exit == 0)
        series->call->exit = exit;
}

void tn_series_report(void *series, const tn_verdict *verdict) {
    tn_series *self = series;
    bool trouble = false;
    for (uint32_t i = 0; i < verdict->outcomes.count; i++)
        trouble |= tn_is_trouble(&verdict->outcomes.items[i]);
    if (trouble || !self->only_trouble || self->call->json)
        tn_print_verdict(self->call, verdict, self->many);
    tn_summary_add(self->call->arena, &self->summary, verdict);
    tn_documents_add(self->documents, verdict);
    keep_first_exit(self, verdict->exit);
}

typedef struct turn {
    tn_series *series;
    tn_source_fn *handle;
    tn_request request;
    tn_arena *work;
} turn;

static bool run_turn(void *data, tn_error *error) {
    const turn *job = data;
    return job->handle(job->work, job->series, &job->request, error);
}

/* Returns false only for wrong usage, which would be wrong for the rest too. */
static bool take_turn(tn_series *series, const char *source, tn_source_fn *handle,
                      tn_file_set *spared, tn_error *error) {
    tn_invocation *call = series->call;
    tn_arena *owner = tn_arena_child(call->arena);
    turn job = {series, handle, call->request,
                tn_open_work(owner, call, tn_context_of(call->arena))};
    job.request.source = source;
    tn_context_spare(tn_context_of(job.work), spared);
    bool ran = tn_guard(run_turn, &job, error);
    if (!call->json)
        tn_complain_of_warnings(job.work);
    tn_file_set_add(spared, tn_context_inputs(tn_context_of(job.work)));
    tn_context_adopt_inputs(tn_context_of(call->arena), tn_context_of(job.work));
    if (!ran && error->kind != TN_ERROR_USAGE) {
        tn_report_error(call, source, error);
        tn_documents_add_error(series->documents, source, tn_exit_for(error), error->message);
        tn_summary_add_error(&series->summary);
        keep_first_exit(series, tn_exit_for(error));
    }
    tn_arena_free(owner);
    return ran || error->kind != TN_ERROR_USAGE;
}

bool tn_run_series(tn_series *series, tn_strings sources, tn_source_fn *handle, tn_error *error) {
    tn_invocation *call = series->call;
    tn_file_set spared = tn_map_new(call->arena, sources.count);
    tn_file_set_add(&spared, sources);
    for (uint32_t i = 0; i < sources.count; i++)
        if (!take_turn(series, sources.items[i], handle, &spared, error))
            return false;
    tn_outputs files = {0};
    tn_documents_finish(call->arena, series->documents, &files);
    if (!tn_outputs_write(call->arena, files, error))
        return false;
    tn_buffer out = {.arena = call->arena};
    if (series->many && !call->json)
        tn_summary_text(&out, &series->summary);
    for (uint32_t i = 0; i < files.count && !call->json; i++)
        tn_appendf(&out, "Wrote %s\n", tn_printable(call->arena, files.items[i].path));
    tn_print(&out);
    return true;
}
