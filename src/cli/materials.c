#include "report/materials.h"
#include "cli/commands.h"

static bool set_names_only(tn_arena *arena, void *names_only, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_switch(text, names_only, error);
}

static const tn_option own_flags[] = {
    {"names-only", NULL, "match by name, and open no image", set_names_only}, {0}};

static bool materials(tn_invocation *call, tn_error *error) {
    tn_materials_report report;
    if (!tn_run_relink(call->arena, &call->request, *(const bool *)call->own, &report, error))
        return false;
    tn_buffer out = {.arena = call->arena};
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
                                         .own_flags = own_flags,
                                         .own_size = sizeof(bool),
                                         .run = materials};
