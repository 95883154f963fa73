#include "jobs/relink.h"

#include "base/text.h"
#include "budget/standard.h"

bool tn_start_relink_run(tn_relink_run *run, const tn_request *request, tn_error *error) {
    tn_arena *arena = run->arena;
    const char *why_not = run->names_only   ? "with --names-only"
                          : request->source ? NULL
                                            : "without a model";
    for (uint32_t i = 0; i < request->outputs.count; i++) {
        const char *path = request->outputs.items[i];
        const tn_materials_format *format = tn_materials_format_for(path);
        if (!format && why_not)
            return tn_fail(error, TN_ERROR_USAGE,
                           "%s: %s, only a report can be written: .txt, .json, .csv or .html", path,
                           why_not);
        if ((!format && !tn_can_encode(arena, path, error)) || !tn_output_check(arena, path, error))
            return false;
        if (format)
            tn_push(arena, &run->reports, (tn_report_file){format, path, {.arena = arena}});
        else
            tn_push(arena, &run->models, path);
        if (format && format->open)
            format->open(&tn_last(&run->reports)->text);
    }
    if (!run->pack)
        return true;
    run->pack->to.assets = run->models;
    if (run->pack->folder && why_not)
        return tn_fail(error, TN_ERROR_USAGE, "--out-dir: %s, no model can be written", why_not);
    return run->pack->folder || !run->models.count ||
           tn_fail(error, TN_ERROR_USAGE, "%s: for several models, name a folder with --out-dir",
                   run->models.items[0]);
}

static void add_to_reports(tn_relink_run *run, const tn_materials_report *report) {
    for (uint32_t i = 0; i < run->reports.count; i++)
        run->reports.items[i].format->add(&run->reports.items[i].text, report);
}

/* Adds the last report to the report files, and writes those with the models in `files`. */
static bool write_all(tn_arena *arena, tn_relink_run *run, tn_outputs files,
                      tn_materials_report *report, tn_error *error) {
    add_to_reports(run, report);
    for (uint32_t i = 0; i < run->reports.count && !report->is_one_of_many; i++) {
        tn_report_file *file = &run->reports.items[i];
        if (file->format->close)
            file->format->close(&file->text);
        tn_push(arena, &files,
                (tn_output){.path = file->path, .bytes = tn_buffer_bytes(&file->text)});
    }
    for (uint32_t i = 0; i < files.count; i++)
        tn_push(arena, &report->written, files.items[i].path);
    return files.count == 0 || tn_outputs_write(arena, files, error);
}

static void note_uses(tn_relink_run *run, const tn_relinked *relinked) {
    if (!run->in_use)
        run->in_use = tn_new(run->arena, bool, relinked->folder->own_count);
    for (uint32_t i = 0; i < relinked->folder->own_count; i++)
        run->in_use[i] |= relinked->in_use[i];
    tn_tally_materials(&run->tally, relinked);
}

static tn_strings unused_images(const tn_relink_run *run, const tn_folder *folder) {
    tn_strings unused = {0};
    for (uint32_t i = 0; i < folder->own_count; i++)
        if (!run->in_use || !run->in_use[i])
            tn_push(run->arena, &unused, folder->files.items[i].path);
    return unused;
}

/* A finding here is the audit's missing-textures. */
static int exit_for_findings(void) {
    const tn_standard *standard = tn_standards;
    while (standard->measure != TN_MEASURE_missing_textures)
        standard++;
    return standard->exit;
}

static bool relink(tn_arena *arena, tn_relink_run *run, const tn_request *request,
                   tn_materials_report *report, tn_outputs *files, tn_error *error) {
    tn_destinations to = run->pack && run->pack->folder
                             ? tn_pack_destinations(arena, run->pack, request->source)
                             : (tn_destinations){.assets = run->models};
    const tn_plan *plan = tn_plan_files(arena, request, NULL, &to, error);
    if (!plan)
        return false;
    tn_relink_options options = {.names_only = run->names_only,
                                 .repack.plan_only = !to.assets.count};
    for (uint32_t i = 0; i < run->reports.count; i++)
        options.repack.swatches |= run->reports.items[i].format == &tn_materials_page;
    tn_read_options reading = plan->reading;
    reading.ignore_losses = !to.assets.count && (run->pack || !run->reports.count);
    tn_asset *asset;
    if (!tn_read_relinked(arena, plan, reading, options, &asset, &report->relinked, error))
        return false;
    report->source = plan->source ? plan->source : report->relinked.folder->path;
    tn_tally_materials(&report->tally, &report->relinked);
    if (plan->strict && report->tally.magenta + report->tally.untextured)
        report->exit = exit_for_findings();
    note_uses(run, &report->relinked);
    report->unused = run->pack ? report->unused : unused_images(run, report->relinked.folder);
    return (report->exit && !plan->force) || tn_convert_asset(arena, plan, asset, files, error);
}

bool tn_run_relink(tn_arena *arena, tn_relink_run *run, const tn_request *request,
                   tn_materials_report *report, tn_error *error) {
    tn_outputs files = {0};
    *report = (tn_materials_report){.is_one_of_many = run->pack};
    run->tally.models += run->pack != NULL;
    bool done = relink(arena, run, request, report, &files, error);
    report->notes = tn_context_warnings(tn_context_of(arena)); /* with the writers' */
    if (done && write_all(arena, run, files, report, error))
        return true;
    add_to_reports(run, &(tn_materials_report){.source = request->source,
                                               .is_one_of_many = true,
                                               .exit = tn_exit_for(error),
                                               .error = error->message});
    return false;
}

bool tn_finish_relink_run(tn_relink_run *run, const tn_request *request, int exit,
                          tn_materials_report *report, tn_error *error) {
    const tn_folder *folder = request->catalog->folder;
    tn_warn_of_unused_rules(request->catalog);
    *report = (tn_materials_report){.source = folder->path,
                                    .tally = run->tally,
                                    .unused = unused_images(run, folder),
                                    .notes = tn_context_warnings(tn_context_of(run->arena)),
                                    .exit = exit};
    return write_all(run->arena, run, (tn_outputs){0}, report, error);
}
