#include "cli/commands.h"
#include "cli/written.h"
#include "formats/pov/rebuild.h"

#define LAYOUTS "objects|single"

static bool set_layout(tn_arena *arena, void *options, const char *text, tn_error *error) {
    uint32_t choice = 0;
    bool read = tn_parse_choice(arena, text, LAYOUTS, &choice, error);
    ((tn_rebuild_options *)options)->single = choice == 1;
    return read;
}

static bool set_absolute(tn_arena *arena, void *options, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_switch(text, &((tn_rebuild_options *)options)->absolute, error);
}

static bool allow_path(tn_arena *arena, void *options, const char *text, tn_error *error) {
    (void)error;
    tn_push(arena, &((tn_rebuild_options *)options)->allowed_paths, text);
    return true;
}

static const tn_option flags[] = {
    {"layout", LAYOUTS, "a file for each mesh, or all in the .comp (objects)", set_layout},
    {"absolute", NULL, "include those files by their whole paths", set_absolute},
    {"allow-path", "PATH", "let the tree use files there, outside its own folder", allow_path},
    {0}};

static bool rebuild(tn_invocation *call, tn_error *error) {
    tn_outputs files = {0};
    for (uint32_t i = 0; i < call->arguments.count; i++)
        if (!tn_pov_rebuild(call->arena, call->arguments.items[i], call->own, &files, error))
            return false;
    return tn_outputs_write(call->arena, files, error) && tn_report_written(call, files);
}

const tn_command tn_pov_rebuild_command = {.name = "pov-rebuild",
                                           .usage = "FILE...",
                                           .summary = "Join the part files of a Povanim tree",
                                           .least_arguments = 1,
                                           .most_arguments = UINT32_MAX,
                                           .flags = {{"Files", flags}},
                                           .own_flags = flags,
                                           .own_size = sizeof(tn_rebuild_options),
                                           .run = rebuild};
