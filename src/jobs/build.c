#include "base/context.h"
#include "jobs/ground_view.h"
#include "jobs/jobs.h"
#include "jobs/plan.h"
#include "jobs/source.h"

static bool make_recipe(tn_run *run, const tn_request *request, tn_error *error) {
    const tn_recipe *recipe = tn_open_recipe(run, request, error);
    return recipe && tn_make_from_recipe(run, error) && tn_draw_on_ground(run, recipe, error);
}

bool tn_make_model(tn_run *run, const tn_request *request, tn_error *error) {
    if (request->falsifier &&
        !tn_find_general_falsifier(run->arena, request->falsifier, &run->sabotage, error))
        return false;
    if (!tn_settings_apply(run->arena, request->options, tn_model_option_table, &run->model,
                           error) ||
        !tn_open_model(run, request, true, error))
        return false;
    run->high =
        run->model.high ? tn_read_model(run->arena, request, run->model.high, false, error) : NULL;
    if (run->model.high && !run->high)
        return false;
    if (run->asset->had_motion && !request->force)
        return tn_fail(
            error, TN_ERROR_INPUT,
            "%s: it has skins, morphs or animation, which would be lost; --force builds it anyway",
            request->source);
    if (tn_make_from_model(run, error))
        return true;
    tn_error_locate(error, "%s", request->source);
    return false;
}

/* Writes the stills and reports, and the asset if it is sound or forced. */
static bool deliver(tn_run *run, const tn_request *request, tn_documents documents,
                    tn_error *error) {
    tn_arena *arena = run->arena;
    tn_verdict *verdict = &run->verdict;
    tn_outputs files = verdict->exit == 0 || request->force ? run->asset_files : (tn_outputs){0};
    if (files.count < run->asset_files.count)
        tn_warn(tn_context_of(arena),
                "%s was not written, because a budget failed; --force writes it anyway",
                run->asset_paths.items[0]);
    for (uint32_t i = 0; i < run->still_files.count; i++)
        tn_push(arena, &files, run->still_files.items[i]);
    for (uint32_t i = 0; i < files.count + documents.count; i++)
        tn_push(arena, &verdict->written,
                i < files.count ? files.items[i].path : documents.items[i - files.count].path);
    verdict->notes = tn_context_warnings(tn_context_of(arena));
    tn_documents_add(documents, verdict);
    tn_documents_finish(arena, documents, &files);
    return tn_outputs_write(arena, files, error);
}

static bool build(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                  tn_documents own, tn_verdict *verdict, tn_error *error) {
    tn_run run = tn_plan_run(arena, request, to);
    run.judge_export = true;
    bool recipe = tn_means_recipe(arena, request->source);
    bool ran = (recipe ? make_recipe : tn_make_model)(&run, request, error) &&
               tn_judge(&run, error) && deliver(&run, request, own, error);
    *verdict = run.verdict;
    return ran;
}

bool tn_build_into(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                   tn_verdict *verdict, tn_error *error) {
    return build(arena, request, to, (tn_documents){0}, verdict, error);
}

bool tn_run_build(tn_arena *arena, const tn_request *request, tn_verdict *verdict,
                  tn_error *error) {
    tn_destinations to;
    return tn_sort_outputs(arena, request, &to, error) &&
           build(arena, request, &to, to.documents, verdict, error);
}
