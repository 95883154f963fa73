/* A build: plan, steps, evidence, verdict and files. */
#include "jobs/judge.h"

/* The model, with the sculpt that --high names. */
static const tn_asset *model_to_build(tn_arena *arena, const tn_plan *plan, const tn_asset *model,
                                      tn_error *error) {
    tn_asset *asset = tn_asset_fork(arena, model);
    tn_read_options reading = plan->reading;
    reading.ignore_losses = true;
    asset->sculpt =
        plan->model.high ? tn_asset_read(arena, plan->model.high, &reading, error) : NULL;
    return plan->model.high && !asset->sculpt ? NULL : asset;
}

bool tn_judge_made(tn_arena *arena, const tn_plan *plan, const tn_asset *source,
                   const tn_made *made, tn_stopwatch *watch, tn_product *product, tn_error *error) {
    tn_evidence evidence = tn_evidence_of(plan, made);
    if (!plan->recipe)
        tn_add_source(arena, plan, source, &evidence);
    return tn_add_exports(arena, plan, &evidence, error) &&
           tn_judge(arena, plan, &evidence, watch, product, error);
}

bool tn_build_source(tn_arena *arena, const tn_plan *plan, const tn_opened *source,
                     tn_product *product, tn_error *error) {
    tn_stopwatch watch = tn_stopwatch_after(arena, plan, source);
    const tn_asset *asset =
        plan->recipe ? source->asset : model_to_build(arena, plan, source->asset, error);
    tn_made made;
    if (!asset)
        return false;
    if (!tn_make(arena, plan, asset, NULL, &watch, &made, error)) {
        if (!plan->recipe)
            tn_error_locate(error, "%s", plan->source);
        return false;
    }
    return tn_judge_made(arena, plan, asset, &made, &watch, product, error);
}

tn_outputs tn_files_of(tn_arena *arena, tn_product *product, bool with_models,
                       tn_documents documents) {
    tn_verdict *verdict = &product->verdict;
    tn_outputs files = with_models ? product->models : (tn_outputs){0};
    for (uint32_t i = 0; i < product->stills.count; i++)
        tn_push(arena, &files, product->stills.items[i]);
    for (uint32_t i = 0; i < files.count + documents.count; i++)
        tn_push(arena, &verdict->written,
                i < files.count ? files.items[i].path : documents.items[i - files.count].path);
    verdict->notes = tn_context_warnings(tn_context_of(arena));
    tn_documents_add(documents, verdict);
    tn_documents_finish(arena, documents, &files);
    return files;
}

/* Writes the stills and reports, and the models if they are sound or forced. */
static bool deliver(tn_arena *arena, const tn_plan *plan, tn_product *product,
                    tn_documents documents, tn_error *error) {
    bool with_models = product->verdict.exit == 0 || plan->force;
    if (!with_models && product->models.count)
        tn_warn(tn_context_of(arena),
                "%s was not written, because a budget failed; --force writes it anyway",
                plan->model_paths.items[0]);
    return tn_outputs_write(arena, tn_files_of(arena, product, with_models, documents), error);
}

static bool build(tn_arena *arena, const tn_plan *plan, const tn_asset *object,
                  tn_documents documents, tn_verdict *verdict, tn_error *error) {
    tn_opened source = {.asset = object};
    tn_product product;
    if (!plan || (!object && !tn_open_source(arena, plan, true, &source, error)) ||
        !tn_build_source(arena, plan, &source, &product, error) ||
        !deliver(arena, plan, &product, documents, error))
        return false;
    *verdict = product.verdict;
    return true;
}

bool tn_build_into(tn_arena *arena, const tn_request *request, const tn_asset *object,
                   const tn_destinations *to, tn_verdict *verdict, tn_error *error) {
    return build(arena, tn_plan_build(arena, request, to, error), object, (tn_documents){0},
                 verdict, error);
}

bool tn_run_build(tn_arena *arena, const tn_request *request, tn_verdict *verdict,
                  tn_error *error) {
    tn_destinations to;
    return tn_sort_outputs(arena, request, &to, error) &&
           build(arena, tn_plan_build(arena, request, &to, error), NULL, to.documents, verdict,
                 error);
}
