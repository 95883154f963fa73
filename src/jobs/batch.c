#include "jobs/batch.h"

#include "base/context.h"
#include "base/file.h"
#include "base/guard.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"
#include "jobs/jobs.h"
#include "jobs/kit.h"
#include "jobs/stamp.h"
#include "report/report.h"

typedef struct batch {
    tn_context *context;
    const tn_batch_item *items;
    tn_batch_summary *summary;
    const tn_map *reserved;
    tn_file_set spared;
    tn_written_set written;
    tn_indices kit; /* the items that are in it */
} batch;

/* One piece of work on one item, in a context of its own so that memory does not pile up. */
typedef struct turn {
    const batch *whole;
    const tn_batch_item *item;
    tn_context *context;
    tn_batch_row *row;
    tn_arena *results;
} turn;

static void keep_row(const turn *self, tn_batch_row row) {
    tn_arena *arena = self->results;
    *self->row = (tn_batch_row){.label = self->row->label,
                                .verdict = tn_string(arena, row.verdict),
                                .still = row.still ? tn_string(arena, row.still) : NULL,
                                .exit = row.exit,
                                .built = row.built,
                                .read = tn_strings_copy(arena, row.read),
                                .written = tn_strings_copy(arena, row.written)};
}

static bool recall(void *data, tn_error *error) {
    (void)error;
    const turn *self = data;
    tn_batch_row row = {0};
    if (tn_stamp_recall(tn_context_arena(self->context), self->item->stamp, &self->whole->written,
                        &row))
        keep_row(self, row);
    return true;
}

static bool make_folders(tn_arena *arena, const tn_request *request, tn_error *error) {
    for (uint32_t i = 0; i < request->outputs.count; i++)
        if (!tn_make_folder(arena, tn_path_folder(arena, request->outputs.items[i]), error))
            return false;
    return true;
}

static tn_batch_row row_of(tn_arena *arena, const tn_verdict *verdict, tn_strings stills,
                           tn_strings read) {
    bool has_still = stills.count && tn_strings_find(verdict->written, stills.items[0]) != TN_NONE;
    return (tn_batch_row){.verdict = tn_verdict_text(arena, verdict),
                          .still = has_still ? stills.items[0] : NULL,
                          .exit = verdict->exit,
                          .built = true,
                          .read = read,
                          .written = verdict->written};
}

static bool build(void *data, tn_error *error) {
    const turn *self = data;
    tn_arena *arena = tn_context_arena(self->context);
    const tn_request *request = &self->item->request;
    tn_destinations to;
    tn_verdict verdict;
    if (!make_folders(arena, request, error) || !tn_sort_outputs(arena, request, &to, error) ||
        !tn_run_build(arena, request, &verdict, error))
        return false;
    keep_row(self, row_of(arena, &verdict, to.stills, tn_context_inputs(self->context)));
    return tn_stamp_write(arena, self->item->stamp, self->row,
                          tn_context_dependencies(self->context), error);
}

static turn turn_of(const batch *whole, size_t index, tn_arena *results) {
    return (turn){whole, &whole->items[index], NULL, &whole->summary->rows.items[index], results};
}

/* The first prop's stamp holds what the whole kit depends on, so it is written last. */
static bool build_kit(void *data, tn_error *error) {
    const turn *self = data;
    tn_arena *arena = tn_context_arena(self->context);
    tn_indices kit = self->whole->kit;
    tn_kit_prop *props = tn_new(arena, tn_kit_prop, kit.count);
    for (uint32_t i = 0; i < kit.count; i++) {
        turn own = turn_of(self->whole, kit.items[i], self->results);
        props[i] = (tn_kit_prop){&own.item->request, .label = own.row->label};
        if (!make_folders(arena, props[i].request, error))
            return false;
    }
    const tn_kit_prop *unsound = NULL;
    if (!tn_run_kit(arena, props, kit.count, &unsound, error))
        return false;
    tn_dependencies dependencies = tn_context_dependencies(self->context);
    dependencies.items = tn_copy(arena, dependencies.items, dependencies.count); /* stamps add */
    for (uint32_t i = kit.count; i-- > 0;) {
        turn own = turn_of(self->whole, kit.items[i], self->results);
        tn_batch_row row = row_of(arena, &props[i].verdict, props[i].stills, props[i].read);
        if (unsound && row.exit == 0) {
            row.exit = unsound->verdict.exit;
            row.verdict = tn_format(arena, "Not written, because %s in its kit is not sound.",
                                    unsound->label);
        }
        keep_row(&own, row);
        if (!tn_stamp_write(arena, own.item->stamp, own.row,
                            i ? (tn_dependencies){0} : dependencies, error))
            return false;
    }
    return true;
}

static void pass_on_cancellation(void *user, const char *stage, double share) {
    (void)stage, (void)share;
    const turn *self = user;
    if (tn_cancelled(self->whole->context))
        tn_cancel(self->context);
}

/* A failure goes into the turn's row. A kit's props report no progress, so they learn of
 * cancellation through the batch's context. */
static bool take_turn(turn *self, tn_work *work, uint32_t threads) {
    self->context = tn_context_create(
        (tn_context_options){.threads = threads,
                             .progress = pass_on_cancellation,
                             .user = self,
                             .parent = work == build_kit ? self->whole->context : NULL});
    if (!self->context)
        tn_abandon(TN_ERROR_LIMIT, "out of memory");
    tn_context_spare(self->context, &self->whole->spared);
    tn_context_reserve(self->context, self->whole->reserved, self->item->owner);
    if (work != recall)
        tn_context_track(self->context);
    tn_error error;
    bool ran = tn_guard(work, self, &error);
    tn_context_destroy(self->context);
    if (!ran)
        keep_row(self, (tn_batch_row){
                           .verdict = error.message, .exit = tn_exit_for(&error), .built = true});
    return ran;
}

static void run_item(void *data, size_t index, const tn_worker *worker) {
    const batch *whole = data;
    turn self = turn_of(whole, index, worker->results);
    take_turn(&self, recall, 1);
    uint32_t apart = whole->summary->rows.count - whole->kit.count;
    if (!self.row->verdict && !self.item->request.kit)
        take_turn(&self, build, TN_MAX(1, tn_context_threads(whole->context) / apart));
}

/* Once its rows have been recalled. It is up to date only if they all were. */
static void run_kit(tn_arena *arena, const batch *whole) {
    bool recalled = true;
    for (uint32_t i = 0; i < whole->kit.count; i++)
        recalled &= whole->summary->rows.items[whole->kit.items[i]].verdict != NULL;
    if (recalled)
        return;
    turn first = turn_of(whole, whole->kit.items[0], arena);
    if (take_turn(&first, build_kit, tn_context_threads(whole->context)))
        return;
    tn_checkpoint(whole->context);
    for (uint32_t i = 1; i < whole->kit.count; i++) {
        turn other = turn_of(whole, whole->kit.items[i], arena);
        keep_row(&other, *first.row);
    }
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

/* Only a build with a folder of textures looks through a folder. */
static void gather_written(tn_arena *arena, batch *whole) {
    uint32_t count = whole->summary->rows.count;
    bool needed = false;
    for (uint32_t i = 0; i < count; i++)
        needed |= tn_request_has(&whole->items[i].request, "textures");
    for (uint32_t i = 0; needed && i < count; i++) {
        tn_arena *scratch = tn_arena_child(arena);
        tn_strings outputs = tn_stamp_outputs(scratch, whole->items[i].stamp);
        for (uint32_t k = 0; k < outputs.count; k++)
            tn_written_set_add(&whole->written, outputs.items[k]);
        tn_arena_free(scratch);
    }
}

void tn_run_batch(tn_arena *arena, const tn_batch_item *items, tn_batch_summary *summary,
                  const char *keep, const tn_map *reserved) {
    batch whole = {
        tn_context_of(arena),           items, summary, reserved, .spared = tn_map_new(arena, 0),
        .written = tn_map_new(arena, 0)};
    tn_file_set_add(&whole.spared, (tn_strings){&keep, 1, 1});
    for (uint32_t i = 0; i < summary->rows.count; i++) {
        spare_named_files(&whole.spared, &items[i].request);
        if (items[i].request.kit)
            tn_push(arena, &whole.kit, i);
    }
    gather_written(arena, &whole);
    tn_parallel_stage(arena, "batch", summary->rows.count, run_item, &whole);
    run_kit(arena, &whole);
}
