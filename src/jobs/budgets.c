#include "jobs/budgets.h"

#include "base/context.h"
#include "base/text.h"
#include "budget/budget_file.h"

/* With no limit, so that they are measured for a budget file that is being written. */
static const tn_amendment *figures_to_record(tn_arena *arena) {
    tn_amendment *amendments = tn_new(arena, tn_amendment, tn_standard_count);
    for (uint32_t i = 0; i < tn_standard_count; i++)
        if (tn_standards[i].level == TN_LEVEL_OFF && tn_standards[i].measure != TN_MEASURE_size)
            amendments[i] = (tn_amendment){.has_limit = true, .limit = TN_ANY_VALUE};
    return amendments;
}

bool tn_take_standard_budgets(tn_arena *arena, tn_plan *plan, const tn_request *request,
                              bool building, tn_error *error) {
    const tn_amendment *amendments = request->write_budgets ? figures_to_record(arena) : NULL;
    if (request->budgets) {
        tn_budget_file file;
        bool matched;
        if (!tn_budget_file_read(arena, request->budgets, &file, error))
            return false;
        amendments = tn_budget_file_amendments(arena, &file, request->source, &matched);
        plan->strict |= file.strict;
        if (!matched)
            tn_warn(tn_context_of(arena),
                    "%s: no rule in %s matches it, so only the standard budgets apply",
                    request->source, request->budgets);
    }
    plan->as_found = true;
    plan->budgets = tn_standard_budgets(arena, amendments, building);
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

bool tn_filter_budgets(tn_arena *arena, tn_budgets *budgets, const tn_request *request,
                       tn_error *error) {
    if (!check_names(arena, *budgets, "--only", request->only, error) ||
        !check_names(arena, *budgets, "--ignore", request->ignore, error))
        return false;
    tn_budgets kept = {0};
    for (const tn_budget *budget = budgets->items; budget < budgets->items + budgets->count;
         budget++)
        if ((request->only.count == 0 || is_named(budget, request->only)) &&
            !is_named(budget, request->ignore))
            tn_push(arena, &kept, *budget);
    *budgets = kept;
    return true;
}
