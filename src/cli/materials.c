#include "base/file.h"
#include "cli/commands.h"
#include "cli/series.h"
#include "jobs/relink.h"

typedef struct materials_flags {
    const char *folder;
    bool names_only, strict;
} materials_flags;

static bool set_names_only(tn_arena *arena, void *flags, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_switch(text, &((materials_flags *)flags)->names_only, error);
}

static bool set_strict(tn_arena *arena, void *flags, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_switch(text, &((materials_flags *)flags)->strict, error);
}

static bool set_folder(tn_arena *arena, void *flags, const char *text, tn_error *error) {
    (void)arena;
    ((materials_flags *)flags)->folder = text;
    return *text || tn_fail(error, TN_ERROR_USAGE, "the folder's name is empty");
}

static const tn_option own_flags[] = {
    {"names-only", NULL, "match by name, and open no image", set_names_only},
    {"strict", NULL, "fail if a material is magenta or untextured", set_strict},
    {"out-dir", "DIR", "one output for each model of a folder, sharing textures", set_folder},
    {0}};

static void print_report(tn_invocation *call, const tn_materials_report *report) {
    tn_buffer out = {.arena = tn_arena_child(call->arena)};
    if (call->json || !call->quiet)
        (call->json ? tn_materials_json : tn_materials_text)(&out, report);
    tn_print(&out);
    tn_arena_free(out.arena);
    call->exit = call->exit ? call->exit : report->exit;
}

static bool relink_member(tn_arena *work, tn_series *series, const tn_request *request,
                          tn_error *error) {
    tn_materials_report report;
    if (!tn_run_relink(work, series->user, request, &report, error))
        return false;
    print_report(series->call, &report);
    return true;
}

/* A project's folder holds its images too. */
static bool relink_many(tn_invocation *call, tn_relink_run *run, tn_error *error) {
    tn_request *request = &call->request;
    if (!tn_request_has(request, "textures") && call->arguments.count == 1 &&
        tn_is_folder(request->source))
        tn_push(call->arena, &request->options, (tn_setting){"textures", request->source});
    tn_strings sources = {0};
    tn_series series = {.call = call, .user = run};
    tn_materials_report report;
    if (!tn_pack_sources(call->arena, run->pack, call->arguments, &sources, error) ||
        !tn_share_catalog(call->arena, request, error) ||
        !tn_run_series(&series, sources, relink_member, error) ||
        !tn_finish_relink_run(run, request, call->exit, &report, error))
        return false;
    print_report(call, &report);
    return true;
}

static bool materials(tn_invocation *call, tn_error *error) {
    const materials_flags *flags = call->own;
    const char *source = call->request.source;
    bool many = flags->folder || call->arguments.count > 1 || (source && tn_is_folder(source));
    tn_pack pack = {flags->folder, .top = source, .arena = call->arena};
    tn_relink_run run = {call->arena, flags->names_only, .pack = many ? &pack : NULL};
    call->request.strict = flags->strict;
    if (!tn_start_relink_run(&run, &call->request, error))
        return false;
    if (many)
        return relink_many(call, &run, error);
    tn_materials_report report;
    if (!tn_run_relink(call->arena, &run, &call->request, &report, error))
        return false;
    print_report(call, &report);
    return true;
}

const tn_command tn_materials_command = {.name = "materials",
                                         .usage = "[FILE|FOLDER]... --textures DIR",
                                         .summary =
                                             "Rebuild a scene's materials from a folder of images",
                                         .most_arguments = TN_NONE,
                                         .models_only = true,
                                         .flags = {{"Materials", tn_relink_option_table},
                                                   {NULL, own_flags},
                                                   {"Files", tn_output_flags},
                                                   {NULL, tn_force_flags},
                                                   {NULL, tn_read_option_table},
                                                   {NULL, tn_write_option_table}},
                                         .own_flags = own_flags,
                                         .own_size = sizeof(materials_flags),
                                         .run = materials};
