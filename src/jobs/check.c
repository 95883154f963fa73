/* Judges models as they are. */
#include "base/file.h"
#include "base/path.h"
#include "jobs/judge.h"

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

bool tn_check_source(tn_arena *arena, const tn_plan *plan, const tn_opened *source,
                     tn_product *product, tn_error *error) {
    tn_stopwatch watch = tn_stopwatch_after(arena, plan, source);
    tn_evidence evidence = tn_evidence_of(plan, &(tn_made){.asset = source->asset});
    evidence.subject.file_bytes = source->file_bytes;
    return tn_judge(arena, plan, &evidence, &watch, product, error);
}

bool tn_run_check(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                  tn_verdict *verdict, tn_error *error) {
    const tn_plan *plan = tn_plan_check(arena, request, to, error);
    tn_opened source;
    tn_product product;
    if (!plan || !tn_open_source(arena, plan, false, &source, error) ||
        !tn_check_source(arena, plan, &source, &product, error))
        return false;
    *verdict = product.verdict;
    for (uint32_t i = 0; i < product.stills.count; i++)
        tn_push(arena, &verdict->written, product.stills.items[i].path);
    return tn_outputs_write(arena, product.stills, error);
}
