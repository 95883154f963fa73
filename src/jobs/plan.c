#include "jobs/plan.h"

#include "base/system.h"
#include "base/text.h"
#include "jobs/atlas_view.h"

tn_run tn_plan_run(tn_arena *arena, const tn_request *request, const tn_destinations *to) {
    tn_run run = {.arena = arena,
                  .asset_paths = to->assets,
                  .still_paths = to->stills,
                  .writing.share_textures = to->share_textures,
                  .strict = request->strict,
                  .verdict.source = request->source,
                  .stage_start = tn_seconds()};
    for (uint32_t i = 0; i < to->documents.count; i++)
        run.wants_gallery |= to->documents.items[i].format->has_pictures;
    return run;
}

bool tn_plan_options(tn_run *run, tn_settings defaults, const tn_request *request,
                     tn_error *error) {
    static const char *const aiming[] = {"camera", "look-at", "zoom"};
    run->options = tn_options_defaults();
    run->still = tn_still_defaults();
    const tn_settings layers[] = {defaults, request->options};
    for (size_t i = 0; i < TN_COUNT(layers); i++)
        if (!tn_settings_apply(run->arena, layers[i], tn_build_options, &run->options, error) ||
            !tn_settings_apply(run->arena, layers[i], tn_still_option_table, &run->still, error) ||
            !tn_settings_apply(run->arena, layers[i], tn_write_option_table, &run->writing, error))
            return false;
    if (run->writing.target == TN_TARGET_GODOT && !tn_request_has(request, "lods"))
        run->options.lod_count = 0; /* Godot makes its own, and imports none */
    run->dress_set = run->still.view == TN_VIEW_ATLAS ? tn_with_atlas_display : NULL;
    run->judge_framing = true;
    for (size_t i = 0; i < TN_COUNT(aiming); i++)
        run->judge_framing &= !tn_request_has(request, aiming[i]);
    return true;
}

static bool is_named(const tn_budget *budget, tn_strings names) {
    for (uint32_t i = 0; i < names.count; i++)
        if (tn_same_name(budget->name, names.items[i]) ||
            tn_same_name(tn_group_names[tn_budget_measure(budget)->group], names.items[i]))
            return true;
    return false;
}

static bool check_names(tn_arena *arena, tn_budgets budgets, const char *flag, tn_strings names,
                        tn_error *error) {
    tn_strings known = {0};
    for (int group = 0; group < TN_GROUP_COUNT; group++)
        tn_push(arena, &known, tn_group_names[group]);
    for (uint32_t i = 0; i < budgets.count; i++)
        tn_push(arena, &known, budgets.items[i].name);
    for (uint32_t i = 0; i < names.count; i++) {
        bool found = false;
        for (uint32_t k = 0; k < known.count; k++)
            found |= tn_same_name(known.items[k], names.items[i]);
        if (!found)
            return tn_fail(error, TN_ERROR_USAGE, "%s: unknown budget or group '%s'%s", flag,
                           names.items[i], tn_suggestion(arena, names.items[i], known));
    }
    return true;
}

bool tn_plan_budgets(tn_run *run, const tn_request *request, tn_error *error) {
    if (!check_names(run->arena, run->budgets, "--only", request->only, error) ||
        !check_names(run->arena, run->budgets, "--ignore", request->ignore, error))
        return false;
    tn_budgets kept = {0};
    for (const tn_budget *budget = run->budgets.items;
         budget < run->budgets.items + run->budgets.count; budget++)
        if ((request->only.count == 0 || is_named(budget, request->only)) &&
            !is_named(budget, request->ignore))
            tn_push(run->arena, &kept, *budget);
    run->budgets = kept;
    return true;
}
