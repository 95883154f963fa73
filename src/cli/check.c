#include "cli/commands.h"
#include "cli/series.h"

static bool check_file(tn_arena *work, tn_series *series, const tn_request *request,
                       tn_error *error) {
    tn_verdict verdict;
    if (!tn_run_check(work, request, series->user, &verdict, error))
        return false;
    tn_series_report(series, &verdict);
    return true;
}

static bool check(tn_invocation *call, tn_error *error) {
    const tn_request *request = &call->request;
    tn_destinations to;
    tn_strings paths = {0};
    if (!tn_sort_outputs(call->arena, request, &to, error) ||
        !tn_gather_models(call->arena, call->arguments, &paths, error))
        return false;
    if (to.assets.count)
        return tn_fail(error, TN_ERROR_USAGE,
                       "%s: check writes reports and stills; for a model, use `tenon convert` or "
                       "`tenon build`",
                       to.assets.items[0]);
    if (to.stills.count && paths.count > 1)
        return tn_fail(error, TN_ERROR_USAGE,
                       "%s: a still shows one file; for several, write an .html report",
                       to.stills.items[0]);
    if (request->write_budgets &&
        (request->budgets || request->only.count || request->ignore.count))
        return tn_fail(error, TN_ERROR_USAGE,
                       "--write-budgets records all the standard budgets, so it cannot go with "
                       "--budgets, --only or --ignore");
    tn_series series = {.call = call,
                        .documents = to.documents,
                        .many = paths.count > 1,
                        .only_trouble = paths.count > 1,
                        .user = &to};
    return tn_run_series(&series, paths, check_file, error);
}

const tn_command tn_check_command = {.name = "check",
                                     .usage = "FILE|FOLDER...",
                                     .summary = "Audit models as they are",
                                     .least_arguments = 1,
                                     .most_arguments = TN_NONE,
                                     .models_only = true,
                                     .flags = {{"Reports", tn_output_flags},
                                               {NULL, tn_baseline_flags},
                                               {"Budgets", tn_budget_flags},
                                               {NULL, tn_recipe_flags},
                                               {"Reading", tn_read_option_table},
                                               {NULL, tn_uv_set_option_table},
                                               {"Stills", tn_still_option_table}},
                                     .run = check};
