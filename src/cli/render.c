#include "cli/commands.h"
#include "cli/written.h"
#include "jobs/plan.h"
#include "jobs/source.h"

static bool check_outputs(tn_arena *arena, tn_strings paths, tn_error *error) {
    if (!paths.count)
        return tn_fail(error, TN_ERROR_USAGE, "name the still to write, as in -o still.png");
    for (uint32_t i = 0; i < paths.count; i++) {
        tn_image_format format = tn_image_format_of(paths.items[i]);
        if (format == TN_IMAGE_UNKNOWN || format == TN_IMAGE_TGA)
            return tn_fail(error, TN_ERROR_USAGE, "%s: a still is a .png, .webp or .jpg file",
                           paths.items[i]);
        if (!tn_output_check(arena, paths.items[i], error))
            return false;
    }
    return true;
}

static bool render(tn_invocation *call, tn_error *error) {
    const tn_request *request = &call->request;
    tn_run run = tn_plan_run(call->arena, request, &(tn_destinations){.stills = request->outputs});
    if (!tn_plan_options(&run, (tn_settings){0}, request, error) ||
        !check_outputs(call->arena, request->outputs, error))
        return false;
    run.asset = tn_read_model(call->arena, request, request->source, false, error);
    return run.asset && tn_draw_stills(&run, error) &&
           tn_write_and_report(call, run.still_files, error);
}

const tn_command tn_render_command = {.name = "render",
                                      .usage = "FILE -o STILL",
                                      .summary = "Draw a still of any model file",
                                      .least_arguments = 1,
                                      .most_arguments = 1,
                                      .models_only = true,
                                      .flags = {{"Files", tn_output_flags},
                                                {NULL, tn_read_option_table},
                                                {"Stills", tn_still_option_table}},
                                      .run = render};
