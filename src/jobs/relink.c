/* Rebuilds a scene's materials from a folder of images, and reports on them. */
#include "jobs/jobs.h"

/* Also notes which of the work the outputs call for. */
static bool check_outputs(tn_arena *arena, const tn_plan *plan, tn_relink_options *options,
                          tn_error *error) {
    options->repack.plan_only = true;
    for (uint32_t i = 0; i < plan->outputs.count; i++) {
        const char *path = plan->outputs.items[i];
        tn_materials_writer *report = tn_materials_writer_for(path);
        if (!report && (!plan->source || options->names_only))
            return tn_fail(error, TN_ERROR_USAGE,
                           "%s: %s, only a report can be written: .txt, .json, .csv or .html", path,
                           options->names_only ? "with --names-only" : "without a model");
        if ((!report && !tn_can_encode(arena, path, error)) || !tn_output_check(arena, path, error))
            return false;
        options->repack.plan_only &= report != NULL;
        options->repack.swatches |= report == tn_materials_page;
    }
    return true;
}

static tn_strings models_among(tn_arena *arena, tn_strings paths) {
    tn_strings models = {0};
    for (uint32_t i = 0; i < paths.count; i++)
        if (!tn_materials_writer_for(paths.items[i]))
            tn_push(arena, &models, paths.items[i]);
    return models;
}

static void add_reports(tn_arena *arena, tn_strings paths, const tn_materials_report *report,
                        tn_outputs *files) {
    for (uint32_t i = 0; i < paths.count; i++) {
        tn_materials_writer *write = tn_materials_writer_for(paths.items[i]);
        tn_buffer text = {.arena = arena};
        if (!write)
            continue;
        write(&text, report);
        tn_push(arena, files, (tn_output){.path = paths.items[i], .bytes = tn_buffer_bytes(&text)});
    }
}

bool tn_run_relink(tn_arena *arena, const tn_request *request, bool names_only,
                   tn_materials_report *report, tn_error *error) {
    tn_destinations to = {.assets = models_among(arena, request->outputs)};
    const tn_plan *plan = tn_plan_files(arena, request, NULL, &to, error);
    tn_relink_options options = {.names_only = names_only};
    if (!plan || !check_outputs(arena, plan, &options, error))
        return false;
    tn_read_options reading = plan->reading;
    reading.ignore_losses = plan->outputs.count == 0;
    tn_asset *asset;
    tn_relinked *relinked = tn_new(arena, tn_relinked, 1);
    tn_outputs files = {0};
    if (!tn_read_relinked(arena, plan, reading, options, &asset, relinked, error) ||
        !tn_convert_asset(arena, plan, asset, &files, error))
        return false;
    /* The reports come last, so that they have the writers' warnings. */
    *report = (tn_materials_report){.source = plan->source,
                                    .relinked = relinked,
                                    .notes = tn_context_warnings(tn_context_of(arena))};
    add_reports(arena, plan->outputs, report, &files);
    for (uint32_t i = 0; i < files.count; i++)
        tn_push(arena, &report->written, files.items[i].path);
    return files.count == 0 || tn_outputs_write(arena, files, error);
}
