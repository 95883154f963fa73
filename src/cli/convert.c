#include "cli/commands.h"
#include "cli/written.h"

static bool convert(tn_invocation *call, tn_error *error) {
    tn_outputs written;
    return tn_run_convert(call->arena, &call->request, &written, error) &&
           tn_report_written(call, written);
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
