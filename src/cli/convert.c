#include "base/path.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/written.h"
#include "jobs/relink.h"
#include "pipeline/file_options.h"

static bool check_outputs(tn_arena *arena, tn_strings paths, tn_error *error) {
    if (!paths.count)
        return tn_fail(error, TN_ERROR_USAGE, "name the file to write, as in -o model.glb");
    for (uint32_t i = 0; i < paths.count; i++)
        if (!tn_can_encode(arena, paths.items[i], error) ||
            !tn_output_check(arena, paths.items[i], error))
            return false;
    return true;
}

/* From glTF's layouts to glTF, meshes named as LODs and colliders stay as they are unless a target
 * is given. Any other format would draw them all on top of each other. */
static bool keeps_layout(const tn_request *request) {
    if (tn_request_has(request, "target"))
        return false;
    for (uint32_t i = 0; i < request->outputs.count; i++)
        if (!tn_path_has_extension(request->outputs.items[i], "glb") &&
            !tn_path_has_extension(request->outputs.items[i], "gltf"))
            return false;
    return true;
}

static bool convert(tn_invocation *call, tn_error *error) {
    tn_arena *arena = call->arena;
    const tn_request *request = &call->request;
    tn_read_options reading = {.ignore_names = keeps_layout(request)};
    tn_write_options writing = {.keep_order = true};
    if (!tn_settings_apply(arena, request->options, tn_read_option_table, &reading, error) ||
        !tn_settings_apply(arena, request->options, tn_write_option_table, &writing, error) ||
        !check_outputs(arena, request->outputs, error))
        return false;
    const tn_asset *asset = tn_read_source(arena, request, reading, error);
    if (!asset)
        return false;
    tn_outputs files = {0};
    for (uint32_t i = 0; i < request->outputs.count; i++)
        if (!tn_asset_encode(arena, asset, request->outputs.items[i], &writing, &files, error))
            return false;
    return tn_write_and_report(call, files, error);
}

const tn_command tn_convert_command = {.name = "convert",
                                       .usage = "FILE -o OUT",
                                       .summary = "Change a model's format, and nothing else",
                                       .least_arguments = 1,
                                       .most_arguments = 1,
                                       .models_only = true,
                                       .flags = {{"Files", tn_output_flags},
                                                 {NULL, tn_read_option_table},
                                                 {NULL, tn_write_option_table},
                                                 {"Materials", tn_relink_option_table}},
                                       .run = convert};
