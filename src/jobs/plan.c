#include "jobs/plan.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "jobs/budgets.h"

bool tn_means_recipe(tn_arena *arena, const char *source) {
    return tn_is_recipe(arena, source) ||
           (!*tn_path_extension(source) && !tn_real_path(arena, source));
}

/* With its files, and the options for reading, which a recipe needs before it can give defaults. */
static tn_plan *start_plan(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                           tn_error *error) {
    tn_plan *plan = tn_plan_new(arena);
    plan->source = request->source;
    plan->outputs = request->outputs;
    plan->strict = request->strict;
    plan->force = request->force;
    plan->catalog = request->catalog;
    if (to) {
        plan->model_paths = to->assets;
        plan->still_paths = to->stills;
        plan->writing.share_textures = to->share_textures;
        plan->writing.side_tags = to->side_tags;
        for (uint32_t i = 0; i < to->documents.count; i++)
            plan->wants_pictures |= to->documents.items[i].format->has_pictures;
    }
    return tn_plan_apply(arena, plan, TN_PHASE_READING, request->options, error) ? plan : NULL;
}

/* Proxies and cards have textures of their own, so in a kit only the user can ask for them. A model
 * is always baked anew, as it is when it is reduced. */
static void join_kit(tn_plan *plan, const tn_recipe *recipe, const tn_request *request) {
    plan->writing.kit = request->kit;
    plan->writing.share_textures = true;
    if (!tn_request_has(request, "lod-method"))
        plan->lods.reduction.method = TN_LOD_COLLAPSE;
    if (plan->lods.cards && !tn_request_has(request, "lods")) {
        plan->lods.cards = false;
        plan->lods.count--;
    }
    if (!recipe && !plan->model.triangles)
        plan->model.triangles = TN_MAX_PLACED_TRIANGLES;
}

/* The defaults of `recipe`, which may be NULL, and then the request's other options. */
static bool finish_options(tn_arena *arena, tn_plan *plan, const tn_recipe *recipe,
                           const tn_request *request, tn_error *error) {
    const tn_settings layers[] = {recipe ? recipe->options : (tn_settings){0}, request->options};
    for (size_t i = 0; i < TN_COUNT(layers); i++)
        if (!tn_plan_apply(arena, plan, TN_PHASE_STEPS, layers[i], error) ||
            !tn_plan_apply(arena, plan, TN_PHASE_WRITING, layers[i], error))
            return false;
    if (request->kit)
        join_kit(plan, recipe, request);
    plan->bake.size_px = plan->uv.texture_px;
    plan->lods.reduction.keeps_parts =
        plan->layout.merge ? plan->layout.chunk_m > 0 : tn_request_has(request, "parts");
    plan->model.reduction = plan->lods.reduction;
    plan->lods.reduction.keeps_parts |=
        plan->writing.target == TN_TARGET_UNREAL; /* LODs are by mesh */
    tn_settle_write_options(tn_context_of(arena), &plan->writing);
    if (plan->writing.target == TN_TARGET_GODOT && !tn_request_has(request, "lods"))
        plan->lods.count = 0; /* Godot makes its own, and imports none */
    plan->names_target = tn_request_has(request, "target");
    plan->judges_framing = !tn_request_has(request, "camera") &&
                           !tn_request_has(request, "look-at") && !tn_request_has(request, "zoom");
    return true;
}

static tn_recipe *load_recipe(tn_arena *arena, const tn_plan *plan, const char *source,
                              const tn_request *request, tn_error *error) {
    tn_recipe *recipe = tn_recipe_load(arena, source, error);
    if (!recipe)
        return NULL;
    for (uint32_t i = 0; i < recipe->inputs.count; i++)
        recipe->inputs.items[i].allowed_paths = plan->reading.allowed_paths;
    bool set = tn_recipe_set_inputs(recipe, request->inputs, error) &&
               tn_recipe_set_parameters(recipe, request->parameters, error);
    return set ? recipe : NULL;
}

static bool take_recipe_budgets(tn_plan *plan, tn_recipe *recipe, tn_error *error) {
    return tn_recipe_budgets(recipe, &plan->lods, plan->collider.mode, &plan->budgets, error);
}

static bool borrows_from_recipe(const tn_request *request) {
    return request->budgets && !tn_path_has_extension(request->budgets, "json");
}

/* For a source without budgets of its own: those that --budgets names, or the standard ones. */
static bool borrow_budgets(tn_arena *arena, tn_plan *plan, const tn_request *request, bool building,
                           tn_error *error) {
    if (borrows_from_recipe(request)) {
        tn_recipe *lender = load_recipe(arena, plan, request->budgets, request, error);
        return lender && take_recipe_budgets(plan, lender, error);
    }
    if (!plan->recipe && request->parameters.count)
        return tn_fail(error, TN_ERROR_USAGE, "--set is for a recipe, and %s is a model",
                       request->source);
    return tn_take_standard_budgets(arena, plan, request, building, error);
}

static bool refuse_model_options(const tn_request *request, tn_error *error) {
    for (uint32_t i = 0; i < request->options.count; i++) {
        const char *name = request->options.items[i].name;
        for (const tn_option_group *group = tn_option_groups; group->table; group++)
            if (group->models_only && tn_option_find(group->table, name) &&
                !tn_equal(name, "triangles"))
                return tn_fail(
                    error, TN_ERROR_USAGE,
                    "--%s is for a model, and %s is a recipe; see `tenon info` for its parameters",
                    name, request->source);
    }
    return true;
}

static bool find_falsifier(tn_arena *arena, tn_plan *plan, const char *name, tn_error *error) {
    tn_sabotage general;
    if (!name)
        return true;
    if (plan->recipe)
        plan->falsifier = tn_recipe_falsifier(plan->recipe, name, error);
    else if (tn_find_general_falsifier(arena, name, &general, error))
        plan->falsifier = &tn_general_falsifiers[general];
    return plan->falsifier != NULL;
}

static tn_digest digest_request(const tn_request *request) {
    const tn_settings lists[] = {request->parameters, request->inputs};
    tn_digest digest = {0};
    tn_digest_text(&digest, request->source);
    tn_digest_text(&digest, request->falsifier);
    for (const tn_settings *list = lists; list < lists + TN_COUNT(lists); list++) {
        tn_digest_value(&digest, list->count);
        for (uint32_t i = 0; i < list->count; i++) {
            tn_digest_text(&digest, list->items[i].name);
            tn_digest_text(&digest, list->items[i].value);
        }
    }
    return digest;
}

tn_plan *tn_plan_files(tn_arena *arena, const tn_request *request, tn_recipe *recipe,
                       const tn_destinations *to, tn_error *error) {
    tn_plan *plan = start_plan(arena, request, to, error);
    if (!plan || !finish_options(arena, plan, recipe, request, error))
        return NULL;
    plan->recipe = recipe;
    return plan;
}

tn_plan *tn_plan_shapes(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                        tn_error *error) {
    if (tn_is_recipe(arena, request->source) && !refuse_model_options(request, error))
        return NULL;
    tn_plan *plan = start_plan(arena, request, to, error);
    if (!plan)
        return NULL;
    plan->recipe = load_recipe(arena, plan, request->source, request, error);
    plan->recipe_key = digest_request(request);
    plan->builds_on_zero = request->inputs.count == 0;
    return plan->recipe && finish_options(arena, plan, plan->recipe, request, error) ? plan : NULL;
}

tn_plan *tn_plan_recipe(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                        tn_error *error) {
    tn_plan *plan = tn_plan_shapes(arena, request, to, error);
    bool planned = plan && (request->budgets || take_recipe_budgets(plan, plan->recipe, error));
    return planned ? plan : NULL;
}

/* Whether the user counts even a standoff that no player could feel. */
static bool insists_on_collider_fit(const tn_plan *plan) {
    for (uint32_t i = 0; i < plan->budgets.count; i++) {
        tn_budget *budget = &plan->budgets.items[i];
        if (tn_find_check((tn_budgets){budget, 1, 1}, TN_MEASURE_collider_excess) &&
            (plan->strict || !budget->warns || !budget->lenient))
            return true;
    }
    return false;
}

const tn_plan *tn_plan_build(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                             tn_error *error) {
    tn_plan *plan = request->source_is_mesh || !tn_means_recipe(arena, request->source)
                        ? tn_plan_files(arena, request, NULL, to, error)
                        : tn_plan_recipe(arena, request, to, error);
    bool planned = plan && find_falsifier(arena, plan, request->falsifier, error) &&
                   (plan->budgets.count || borrow_budgets(arena, plan, request, true, error));
    if (!planned)
        return NULL;
    plan->collider.to_scale = insists_on_collider_fit(plan);
    return tn_filter_budgets(arena, &plan->budgets, request, error) ? plan : NULL;
}

/* A model that is checked against a recipe is taken to have been built with its defaults. */
const tn_plan *tn_plan_check(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                             tn_error *error) {
    tn_plan *plan = start_plan(arena, request, to, error);
    if (!plan)
        return NULL;
    tn_recipe *lender = borrows_from_recipe(request)
                            ? load_recipe(arena, plan, request->budgets, request, error)
                            : NULL;
    bool planned = (lender || !borrows_from_recipe(request)) &&
                   finish_options(arena, plan, lender, request, error) &&
                   (lender ? take_recipe_budgets(plan, lender, error)
                           : borrow_budgets(arena, plan, request, false, error)) &&
                   tn_filter_budgets(arena, &plan->budgets, request, error);
    return planned ? plan : NULL;
}
