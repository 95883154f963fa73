#include "jobs/prove.h"

#include "base/context.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/random.h"
#include "base/system.h"
#include "base/text.h"
#include "jobs/jobs.h"
#include "recipe/recipe.h"
#include "report/report.h"

/* A value from the parameter's range, often at one of its ends; NULL to leave the default. */
static const char *random_value(tn_arena *arena, const tn_parameter *parameter, tn_random *random) {
    tn_range range = parameter->range;
    uint32_t luck = tn_random_below(random, 8);
    if (luck >= 6 || (luck >= 3 && tn_equal(parameter->fallback, "auto")))
        return NULL;
    if (parameter->type == TN_PARAMETER_BOOLEAN)
        return tn_random_below(random, 2) ? "true" : "false";
    if (parameter->choices) {
        tn_strings choices = tn_split(arena, parameter->choices, '|');
        return choices.items[tn_random_below(random, choices.count)];
    }
    if (parameter->type == TN_PARAMETER_COLOR || parameter->type == TN_PARAMETER_STRING ||
        !isfinite(range.high - range.low))
        return NULL;
    if (luck < 2 && !tn_equal(parameter->name, "seed"))
        return tn_format(arena, "%.15g", luck ? range.high : range.low);
    double value = tn_random_between(random, range.low, range.high);
    value = parameter->type == TN_PARAMETER_INTEGER ? round(value) : round(value * 1e4) / 1e4;
    return tn_format(arena, "%.15g", TN_CLAMP(value, range.low, range.high));
}

static tn_settings random_parameters(tn_arena *arena, const tn_recipe *recipe, tn_settings fixed,
                                     uint32_t index) {
    tn_settings settings = {tn_copy(arena, fixed.items, fixed.count), fixed.count, fixed.count};
    for (const tn_parameter *at = recipe->parameters.items;
         at < recipe->parameters.items + recipe->parameters.count; at++) {
        tn_random random = {tn_hash_pair(tn_hash_text(at->name), index)};
        const char *value = random_value(arena, at, &random);
        for (uint32_t i = 0; i < fixed.count; i++)
            value = tn_same_name(at->name, fixed.items[i].name) ? NULL : value;
        if (value)
            tn_push(arena, &settings, (tn_setting){at->name, value});
    }
    return settings;
}

static const tn_outcome *outcome_named(const tn_verdict *verdict, const char *name) {
    for (uint32_t i = 0; i < verdict->outcomes.count; i++)
        if (tn_equal(verdict->outcomes.items[i].budget->name, name))
            return &verdict->outcomes.items[i];
    return NULL;
}

static void record(tn_arena *arena, tn_trial *trial, const tn_verdict *verdict) {
    const tn_outcome *failure = tn_first_failure(verdict);
    const tn_outcome *expected =
        trial->falsifier ? outcome_named(verdict, trial->falsifier->trips) : NULL;
    trial->exit = verdict->exit;
    trial->first_failure = failure ? tn_string(arena, failure->budget->name) : NULL;
    if (failure && failure->findings.count)
        trial->detail = tn_finding_text(arena, verdict, &failure->findings.items[0]);
    if (trial->falsifier && !expected)
        trial->detail = trial->may_lack ? "this variant has no such budget"
                                        : "the recipe has no budget of that name";
    /* A budget that only warns is tripped by any finding, so long as nothing fails. */
    bool tripped = expected && (failure ? failure == expected : expected->findings.count > 0);
    bool skipped = expected ? expected->status == TN_SKIP : trial->falsifier && trial->may_lack;
    trial->status = skipped ? TN_SKIP : (trial->falsifier ? tripped : !failure) ? TN_PASS : TN_FAIL;
}

static bool try_build(tn_arena *arena, tn_request request, const tn_trial *trial,
                      tn_verdict *verdict, tn_error *error) {
    request.parameters = trial->parameters;
    request.falsifier = trial->falsifier ? trial->falsifier->name : NULL;
    tn_destinations to = {0};
    if (trial->draws_still) {
        tn_push(arena, &to.stills, tn_path_join(arena, tn_temporary_folder(), "tenon-proof.png"));
        uint32_t count = request.options.count;
        request.options = (tn_settings){tn_copy(arena, request.options.items, count), count, count};
        tn_push(arena, &request.options, (tn_setting){"samples", "1"});
    }
    const tn_plan *plan = tn_plan_build(arena, &request, &to, error);
    tn_opened source;
    tn_product product;
    if (!plan || !tn_open_source(arena, plan, true, &source, error) ||
        !tn_build_source(arena, plan, &source, &product, error))
        return false;
    *verdict = product.verdict;
    return true;
}

static bool judges_still(const tn_outcome *outcome) {
    return outcome && tn_budget_measure(outcome->budget)->group == TN_GROUP_STILL;
}

typedef struct proving {
    const tn_request *request;
    tn_trial *trials;
} proving;

static void run_trial(void *data, size_t index, const tn_worker *worker) {
    const proving *job = data;
    tn_trial *trial = &job->trials[index];
    tn_verdict verdict;
    tn_error error;
    if (try_build(worker->scratch, *job->request, trial, &verdict, &error)) {
        record(worker->results, trial, &verdict);
        return;
    }
    trial->status = error.kind == TN_ERROR_USAGE && !trial->falsifier ? TN_SKIP : TN_FAIL;
    trial->exit = tn_exit_for(&error);
    trial->detail = tn_string(worker->results, error.message);
}

static tn_strings untested_budgets(tn_arena *arena, const tn_verdict *sound,
                                   tn_falsifiers falsifiers) {
    tn_strings tripped = {0}, untested = {0};
    for (uint32_t i = 0; i < falsifiers.count; i++)
        tn_push(arena, &tripped, falsifiers.items[i].trips);
    for (uint32_t i = 0; i < sound->outcomes.count; i++)
        if (!sound->outcomes.items[i].budget->standard &&
            tn_strings_find(tripped, sound->outcomes.items[i].budget->name) == TN_NONE)
            tn_push(arena, &untested, sound->outcomes.items[i].budget->name);
    return untested;
}

bool tn_run_prove(tn_arena *arena, const tn_request *request, uint32_t sweep_count, tn_proof *proof,
                  tn_error *error) {
    const tn_plan *plan = tn_plan_recipe(arena, request, NULL, error);
    if (!plan)
        return false;
    const tn_recipe *recipe = plan->recipe;
    tn_trial first = {.parameters = request->parameters,
                      .draws_still = tn_find_check(plan->budgets, TN_MEASURE_framing) != NULL};
    tn_verdict sound;
    if (!try_build(arena, *request, &first, &sound, error))
        return false;
    *proof = (tn_proof){.sweep_count = sweep_count,
                        .untested = untested_budgets(arena, &sound, recipe->falsifiers)};
    tn_push(arena, &proof->trials, first);
    record(arena, &proof->trials.items[0], &sound);
    for (uint32_t i = 0; i < recipe->falsifiers.count; i++)
        tn_push(arena, &proof->trials,
                (tn_trial){.falsifier = &recipe->falsifiers.items[i],
                           .parameters = request->parameters,
                           .may_lack = request->parameters.count || request->inputs.count,
                           .draws_still = judges_still(
                               outcome_named(&sound, recipe->falsifiers.items[i].trips))});
    for (uint32_t i = 0; i < sweep_count; i++)
        tn_push(arena, &proof->trials,
                (tn_trial){.parameters = random_parameters(arena, recipe, request->parameters, i)});
    /* Only the sound build's notes are about the prop that was asked for. */
    uint32_t sound_notes = tn_context_warnings(tn_context_of(arena)).count;
    tn_parallel_stage(arena, "prove", proof->trials.count - 1, run_trial,
                      &(proving){request, proof->trials.items + 1});
    tn_context_forget_warnings(tn_context_of(arena), sound_notes);
    for (uint32_t i = proof->trials.count; i-- > 0;)
        if (proof->trials.items[i].status == TN_FAIL)
            proof->exit = proof->trials.items[i].falsifier ? TN_FIRST_BUDGET_EXIT
                                                           : proof->trials.items[i].exit;
    return true;
}
