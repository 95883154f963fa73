#include "jobs/batch.h"

#include "base/context.h"
#include "base/file.h"
#include "base/guard.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"
#include "jobs/jobs.h"
#include "jobs/stamp.h"
#include "report/report.h"

typedef struct batch {
    tn_context *context;
    const tn_batch_item *items;
    tn_batch_summary *summary;
    tn_file_set spared;
} batch;

/* One piece of work on one item, in a context of its own so that memory does not pile up. */
typedef struct turn {
    const batch *whole;
    const tn_batch_item *item;
    tn_context *context;
    tn_batch_row *row;
    tn_arena *results;
} turn;

static tn_strings copy_texts(tn_arena *arena, tn_strings texts) {
    tn_strings copy = {0};
    for (uint32_t i = 0; i < texts.count; i++)
        tn_push(arena, &copy, tn_string(arena, texts.items[i]));
    return copy;
}

static void keep_row(const turn *self, tn_batch_row row) {
    tn_arena *arena = self->results;
    *self->row = (tn_batch_row){.label = self->row->label,
                                .verdict = tn_string(arena, row.verdict),
                                .still = row.still ? tn_string(arena, row.still) : NULL,
                                .exit = row.exit,
                                .built = row.built,
                                .read = copy_texts(arena, row.read),
                                .written = copy_texts(arena, row.written)};
}

static bool recall(void *data, tn_error *error) {
    (void)error;
    const turn *self = data;
    tn_batch_row row = {0};
    if (tn_stamp_recall(tn_context_arena(self->context), self->item->stamp, &row))
        keep_row(self, row);
    return true;
}

static bool build(void *data, tn_error *error) {
    const turn *self = data;
    tn_arena *arena = tn_context_arena(self->context);
    const tn_request *request = &self->item->request;
    for (uint32_t i = 0; i < request->outputs.count; i++)
        if (!tn_make_folder(arena, tn_path_folder(arena, request->outputs.items[i]), error))
            return false;
    tn_context_spare(self->context, &self->whole->spared);
    tn_destinations to;
    tn_verdict verdict;
    if (!tn_sort_outputs(arena, request, &to, error) ||
        !tn_run_build(arena, request, &verdict, error))
        return false;
    bool has_still =
        to.stills.count && tn_strings_find(verdict.written, to.stills.items[0]) != TN_NONE;
    keep_row(self, (tn_batch_row){.verdict = tn_verdict_text(arena, &verdict),
                                  .still = has_still ? to.stills.items[0] : NULL,
                                  .exit = verdict.exit,
                                  .built = true,
                                  .read = tn_context_inputs(self->context),
                                  .written = verdict.written});
    return tn_stamp_write(arena, self->item->stamp, self->row, error);
}

static void pass_on_cancellation(void *user, const char *stage, double share) {
    (void)stage, (void)share;
    const turn *self = user;
    if (tn_cancelled(self->whole->context))
        tn_cancel(self->context);
}

static void take_turn(turn *self, tn_work *work, uint32_t threads) {
    self->context = tn_context_create(
        (tn_context_options){.threads = threads, .progress = pass_on_cancellation, .user = self});
    if (!self->context)
        tn_abandon(TN_ERROR_LIMIT, "out of memory");
    tn_error error;
    bool ran = tn_guard(work, self, &error);
    tn_context_destroy(self->context);
    if (!ran)
        keep_row(self, (tn_batch_row){
                           .verdict = error.message, .exit = tn_exit_for(&error), .built = true});
}

static void run_item(void *data, size_t index, const tn_worker *worker) {
    const batch *whole = data;
    turn self = {whole, &whole->items[index], NULL, &whole->summary->rows.items[index],
                 worker->results};
    take_turn(&self, recall, 1);
    if (!self.row->verdict)
        take_turn(&self, build,
                  TN_MAX(1, tn_context_threads(whole->context) / whole->summary->rows.count));
}

static void spare_named_files(tn_file_set *spared, const tn_request *request) {
    tn_strings paths = {0};
    tn_push(spared->arena, &paths, request->source);
    if (request->budgets)
        tn_push(spared->arena, &paths, request->budgets);
    for (uint32_t i = 0; i < request->inputs.count; i++)
        tn_push(spared->arena, &paths, request->inputs.items[i].value);
    for (uint32_t i = 0; i < request->options.count; i++)
        if (tn_same_name("high", request->options.items[i].name) ||
            tn_same_name("rules", request->options.items[i].name))
            tn_push(spared->arena, &paths, request->options.items[i].value);
    tn_file_set_add(spared, paths);
}

void tn_run_batch(tn_arena *arena, const tn_batch_item *items, tn_batch_summary *summary,
                  const char *keep) {
    batch whole = {tn_context_of(arena), items, summary, tn_map_new(arena, 0)};
    tn_file_set_add(&whole.spared, (tn_strings){&keep, 1, 1});
    for (uint32_t i = 0; i < summary->rows.count; i++)
        spare_named_files(&whole.spared, &items[i].request);
    tn_parallel_stage(arena, "batch", summary->rows.count, run_item, &whole);
}
