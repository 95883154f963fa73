#include "jobs/source.h"

#include "base/context.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "budget/budget_file.h"
#include "jobs/plan.h"
#include "jobs/relink.h"

/* With no limit, so that they are measured for a budget file that is being written. */
static const tn_amendment *figures_to_record(tn_arena *arena) {
    tn_amendment *amendments = tn_new(arena, tn_amendment, tn_standard_count);
    for (uint32_t i = 0; i < tn_standard_count; i++)
        if (tn_standards[i].level == TN_LEVEL_OFF && tn_standards[i].measure != TN_MEASURE_size)
            amendments[i] = (tn_amendment){.has_limit = true, .limit = TN_ANY_VALUE};
    return amendments;
}

static bool take_standard_budgets(tn_run *run, const tn_request *request, bool building,
                                  tn_error *error) {
    const tn_amendment *amendments = request->write_budgets ? figures_to_record(run->arena) : NULL;
    if (request->budgets) {
        tn_budget_file file;
        bool matched;
        if (!tn_budget_file_read(run->arena, request->budgets, &file, error))
            return false;
        amendments = tn_budget_file_amendments(run->arena, &file, request->source, &matched);
        run->strict |= file.strict;
        if (!matched)
            tn_warn(tn_context_of(run->arena),
                    "%s: no rule in %s matches it, so only the standard budgets apply",
                    request->source, request->budgets);
    }
    run->subject.as_found = true;
    run->budgets = tn_standard_budgets(run->arena, amendments, building);
    return true;
}

static tn_recipe *load_recipe(tn_arena *arena, const char *source, const tn_request *request,
                              tn_error *error) {
    tn_recipe *recipe = tn_recipe_load(arena, source, error);
    tn_read_options reading = {0};
    if (!recipe ||
        !tn_settings_apply(arena, request->options, tn_read_option_table, &reading, error))
        return NULL;
    for (uint32_t i = 0; i < recipe->inputs.count; i++)
        recipe->inputs.items[i].allowed_paths = reading.allowed_paths;
    return tn_recipe_set_inputs(recipe, request->inputs, error) &&
                   tn_recipe_set_parameters(recipe, request->parameters, error)
               ? recipe
               : NULL;
}

/* Sets the run's budgets from --budgets, which names a recipe or a budget file, or to the standard
 * ones. Then applies --only and --ignore. */
static bool borrow_budgets(tn_run *run, const tn_request *request, bool building, tn_error *error) {
    bool from_recipe = request->budgets && !tn_path_has_extension(request->budgets, "json");
    bool source_is_recipe = tn_is_recipe(run->arena, request->source);
    if (!from_recipe && !source_is_recipe && request->parameters.count)
        return tn_fail(error, TN_ERROR_USAGE, "--set is for a recipe, and %s is a model",
                       request->source);
    if (!from_recipe)
        return take_standard_budgets(run, request, building, error) &&
               tn_plan_budgets(run, request, error);
    tn_recipe *recipe = load_recipe(run->arena, request->budgets, request, error);
    return recipe && (building || tn_plan_options(run, recipe->options, request, error)) &&
           tn_recipe_budgets(recipe, &run->options, &run->budgets, error) &&
           tn_plan_budgets(run, request, error);
}

uint64_t tn_bytes_read_since(tn_arena *arena, uint32_t first_input) {
    tn_strings inputs = tn_context_inputs(tn_context_of(arena));
    uint64_t bytes = 0;
    for (uint32_t i = first_input; i < inputs.count; i++)
        if (tn_strings_find(inputs, inputs.items[i]) == i)
            bytes += tn_file_size(inputs.items[i]);
    return bytes;
}

tn_asset *tn_read_model(tn_arena *arena, const tn_request *request, const char *path,
                        bool warn_of_losses, tn_error *error) {
    tn_read_options reading = {.ignore_losses = !warn_of_losses};
    if (!tn_settings_apply(arena, request->options, tn_read_option_table, &reading, error))
        return NULL;
    return path == request->source ? tn_read_source(arena, request, reading, error)
                                   : tn_asset_read(arena, path, &reading, error);
}

bool tn_open_model(tn_run *run, const tn_request *request, bool building, tn_error *error) {
    if (!tn_plan_options(run, (tn_settings){0}, request, error) ||
        !borrow_budgets(run, request, building, error))
        return false;
    uint32_t first_input = tn_context_inputs(tn_context_of(run->arena)).count;
    run->asset = request->object
                     ? request->object
                     : tn_read_model(run->arena, request, request->source, building, error);
    run->subject.file_bytes = tn_bytes_read_since(run->arena, first_input);
    tn_end_stage(run, "read");
    return run->asset != NULL;
}

bool tn_means_recipe(tn_arena *arena, const char *source) {
    return tn_is_recipe(arena, source) ||
           (!*tn_path_extension(source) && !tn_real_path(arena, source));
}

static bool refuse_model_options(const tn_request *request, tn_error *error) {
    for (uint32_t i = 0; i < request->options.count; i++) {
        const char *name = request->options.items[i].name;
        if (tn_option_find(tn_model_option_table, name) ||
            tn_option_find(tn_relink_option_table, name))
            return tn_fail(
                error, TN_ERROR_USAGE,
                "--%s is for a model, and %s is a recipe; see `tenon info` for its parameters",
                name, request->source);
    }
    return true;
}

const tn_recipe *tn_open_recipe(tn_run *run, const tn_request *request, tn_error *error) {
    tn_recipe *recipe = load_recipe(run->arena, request->source, request, error);
    if (!recipe || !tn_plan_options(run, recipe->options, request, error) ||
        !refuse_model_options(request, error))
        return NULL;
    const tn_falsifier *falsifier =
        request->falsifier ? tn_recipe_falsifier(recipe, request->falsifier, error) : NULL;
    if (request->falsifier && !falsifier)
        return NULL;
    run->sabotage = falsifier ? falsifier->sabotage : TN_SABOTAGE_NONE;
    /* The budgets are taken first, so that nothing that the build does can reach them. */
    if (!request->budgets && !tn_recipe_budgets(recipe, &run->options, &run->budgets, error))
        return NULL;
    if (run->budgets.count ? !tn_plan_budgets(run, request, error)
                           : !borrow_budgets(run, request, true, error))
        return NULL;
    run->asset = tn_recipe_build(recipe, falsifier, error);
    tn_end_stage(run, "build");
    return run->asset ? recipe : NULL;
}
