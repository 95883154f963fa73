#include "report/materials.h"
#include "cli/commands.h"
#include "jobs/relink.h"
#include "pipeline/file_options.h"

static bool set_names_only(tn_arena *arena, void *options, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_switch(text, &((tn_relink_options *)options)->names_only, error);
}

static const tn_option own_flags[] = {
    {"names-only", NULL, "match by name, and open no image", set_names_only}, {0}};

/* Also notes which of the work the outputs call for. */
static bool check_outputs(const tn_invocation *call, tn_relink_options *options, tn_error *error) {
    options->repack.plan_only = true;
    for (uint32_t i = 0; i < call->request.outputs.count; i++) {
        const char *path = call->request.outputs.items[i];
        tn_materials_writer *report = tn_materials_writer_for(path);
        if (!report && (!call->request.source || options->names_only))
            return tn_fail(error, TN_ERROR_USAGE,
                           "%s: %s, only a report can be written: .txt, .json, .csv or .html", path,
                           options->names_only ? "with --names-only" : "without a model");
        if ((!report && !tn_can_encode(call->arena, path, error)) ||
            !tn_output_check(call->arena, path, error))
            return false;
        options->repack.plan_only &= report != NULL;
        options->repack.swatches |= report == tn_materials_page;
    }
    return true;
}

/* The reports come last, so that they have the writers' warnings. */
static bool encode(const tn_invocation *call, const tn_asset *asset, tn_materials_report *report,
                   tn_outputs *files, tn_error *error) {
    tn_arena *arena = call->arena;
    tn_strings paths = call->request.outputs;
    tn_write_options writing = {.keep_order = true};
    if (!tn_settings_apply(arena, call->request.options, tn_write_option_table, &writing, error))
        return false;
    for (uint32_t i = 0; i < paths.count; i++)
        if (!tn_materials_writer_for(paths.items[i]) &&
            !tn_asset_encode(arena, asset, paths.items[i], &writing, files, error))
            return false;
    report->notes = tn_context_warnings(tn_context_of(arena));
    for (uint32_t i = 0; i < paths.count; i++) {
        tn_materials_writer *write = tn_materials_writer_for(paths.items[i]);
        tn_buffer text = {.arena = arena};
        if (!write)
            continue;
        write(&text, report);
        tn_push(arena, files, (tn_output){.path = paths.items[i], .bytes = tn_buffer_bytes(&text)});
    }
    return true;
}

static bool materials(tn_invocation *call, tn_error *error) {
    tn_arena *arena = call->arena;
    const tn_request *request = &call->request;
    tn_relink_options options = {0};
    tn_read_options reading = {.ignore_losses = !request->outputs.count};
    tn_asset *asset;
    tn_relinked relinked;
    tn_materials_report report = {.source = request->source, .relinked = &relinked};
    tn_outputs files = {0};
    if (!tn_settings_apply(arena, request->options, own_flags, &options, error) ||
        !tn_settings_apply(arena, request->options, tn_read_option_table, &reading, error) ||
        !check_outputs(call, &options, error) ||
        !tn_read_relinked(arena, request, reading, &options, &asset, &relinked, error) ||
        !encode(call, asset, &report, &files, error) ||
        (files.count && !tn_outputs_write(arena, files, error)))
        return false;
    for (uint32_t i = 0; i < files.count; i++)
        tn_push(arena, &report.written, files.items[i].path);
    tn_buffer out = {.arena = arena};
    if (call->json || !call->quiet)
        (call->json ? tn_materials_json : tn_materials_text)(&out, &report);
    tn_print(&out);
    return true;
}

const tn_command tn_materials_command = {.name = "materials",
                                         .usage = "[FILE] --textures DIR",
                                         .summary =
                                             "Rebuild a scene's materials from a folder of images",
                                         .most_arguments = 1,
                                         .models_only = true,
                                         .flags = {{"Materials", tn_relink_option_table},
                                                   {NULL, own_flags},
                                                   {"Files", tn_output_flags},
                                                   {NULL, tn_read_option_table},
                                                   {NULL, tn_write_option_table}},
                                         .run = materials};
