#include "cli/commands.h"
#include "cli/written.h"

static bool render(tn_invocation *call, tn_error *error) {
    tn_outputs written;
    return tn_run_render(call->arena, &call->request, call->arguments, call->own, &written,
                         error) &&
           tn_report_written(call, written);
}

const tn_command tn_render_command = {.name = "render",
                                      .usage = "FILE... -o STILL",
                                      .summary =
                                          "Draw a still of any model file, or of several together",
                                      .least_arguments = 1,
                                      .most_arguments = UINT32_MAX,
                                      .models_only = true,
                                      .flags = {{"Files", tn_output_flags},
                                                {NULL, tn_read_option_table},
                                                {"Stills", tn_still_option_table},
                                                {"Several files", tn_arrangement_flags}},
                                      .own_flags = tn_arrangement_flags,
                                      .own_size = sizeof(tn_arrangement),
                                      .run = render};
