#include "base/context.h"
#include "base/file.h"
#include "base/path.h"
#include "jobs/jobs.h"
#include "jobs/plan.h"
#include "jobs/source.h"

static bool is_model(tn_strings extensions, const char *path) {
    for (uint32_t i = 0; i < extensions.count; i++)
        if (tn_path_has_extension(path, extensions.items[i]))
            return !tn_path_has_extension(path, "inc"); /* a piece of a POV-Ray scene */
    return false;
}

bool tn_gather_models(tn_arena *arena, tn_strings arguments, tn_strings *paths, tn_error *error) {
    tn_strings extensions = tn_readable_extensions(arena);
    for (uint32_t i = 0; i < arguments.count; i++) {
        const char *argument = arguments.items[i];
        uint32_t before = paths->count;
        tn_strings found = {0};
        if (!tn_is_folder(argument))
            tn_push(arena, paths, argument);
        else if (!tn_folder_walk(arena, argument, &found, error))
            return false;
        for (uint32_t k = 0; k < found.count; k++)
            if (is_model(extensions, found.items[k]))
                tn_push(arena, paths, tn_path_join(arena, argument, found.items[k]));
        if (paths->count == before)
            return tn_fail(error, TN_ERROR_INPUT, "%s: the folder holds no model files", argument);
    }
    return true;
}

bool tn_run_check(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                  tn_verdict *verdict, tn_error *error) {
    tn_run run = tn_plan_run(arena, request, to);
    if (!tn_open_model(&run, request, false, error) || !tn_judge(&run, error))
        return false;
    run.verdict.written = run.still_paths;
    run.verdict.notes = tn_context_warnings(tn_context_of(arena));
    *verdict = run.verdict;
    return tn_outputs_write(arena, run.still_files, error);
}
