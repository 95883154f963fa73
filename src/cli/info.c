#include "base/json.h"
#include "base/text.h"
#include "cli/commands.h"
#include "recipe/recipe.h"
#include "report/parameters.h"
#include "report/report.h"

static const char *type_name(tn_arena *arena, const tn_parameter *parameter) {
    return tn_split(arena, TN_PARAMETER_TYPES, '|').items[parameter->type];
}

static const char *allowed_values(tn_arena *arena, const tn_parameter *parameter) {
    if (parameter->choices)
        return parameter->choices;
    if (isinf(parameter->range.low) && isinf(parameter->range.high))
        return type_name(arena, parameter);
    return tn_format(arena, "%s %s", tn_range_text(arena, parameter->range), parameter->unit);
}

static void append_row(tn_buffer *out, const char *name, const char *second, const char *third,
                       const char *last) {
    tn_buffer row = {.arena = out->arena};
    tn_appendf(&row, "  %-22s %-9s %-24s %s", name, second, third, last);
    tn_appendf(out, "%s\n", tn_printable(out->arena, tn_buffer_text(&row)));
}

static void append_text(tn_buffer *out, const tn_recipe *recipe, tn_budgets budgets) {
    tn_arena *arena = out->arena;
    tn_appendf(out, "%s: %s\n\nParameters (--set NAME=VALUE), with defaults:\n",
               tn_printable(arena, recipe->name), tn_printable(arena, recipe->about));
    for (const tn_parameter *at = recipe->parameters.items;
         at < recipe->parameters.items + recipe->parameters.count; at++)
        append_row(out, at->name, at->fallback, allowed_values(arena, at), at->help);
    tn_append_text(out, recipe->inputs.count ? "\nInputs (--input NAME=FILE):\n" : "");
    for (uint32_t i = 0; i < recipe->inputs.count; i++)
        tn_appendf(out, "  %-22s %s\n", recipe->inputs.items[i].name,
                   tn_printable(arena, recipe->inputs.items[i].help));
    tn_append_text(out, budgets.count ? "\nBudgets, in order:\n" : "");
    for (uint32_t i = 0; i < budgets.count; i++) {
        const tn_measure_info *measure = tn_budget_measure(&budgets.items[i]);
        append_row(
            out, budgets.items[i].name, tn_format(arena, "exit %d", budgets.items[i].exit),
            tn_format(arena, "%s %s", tn_range_text(arena, budgets.items[i].limit), measure->unit),
            tn_group_names[measure->group]);
    }
    tn_append_text(out, recipe->falsifiers.count ? "\nFalsifiers (--falsify NAME):\n" : "");
    for (uint32_t i = 0; i < recipe->falsifiers.count; i++)
        append_row(out, recipe->falsifiers.items[i].name, "trips",
                   recipe->falsifiers.items[i].trips, recipe->falsifiers.items[i].help);
}

static void append_json(tn_buffer *out, const tn_recipe *recipe, tn_budgets budgets) {
    json_t *parameters = tn_parameters_json(out->arena, recipe->parameters);
    json_t *limits = json_array(), *falsifiers = json_array();
    for (uint32_t i = 0; i < budgets.count; i++) {
        const tn_budget *at = &budgets.items[i];
        tn_json_push(&limits,
                     json_pack("{sssssisss[oo]}", "name", at->name, "group",
                               tn_group_names[tn_budget_measure(at)->group], "exit", at->exit,
                               "unit", tn_budget_measure(at)->unit, "limit",
                               tn_json_figure(at->limit.low), tn_json_figure(at->limit.high)));
    }
    for (uint32_t i = 0; i < recipe->falsifiers.count; i++) {
        const tn_falsifier *at = &recipe->falsifiers.items[i];
        tn_json_push(&falsifiers,
                     json_pack("{ssssss}", "name", at->name, "trips", at->trips, "help", at->help));
    }
    json_t *inputs = json_array();
    for (uint32_t i = 0; i < recipe->inputs.count; i++)
        tn_json_push(&inputs, json_pack("{ssss}", "name", recipe->inputs.items[i].name, "help",
                                        recipe->inputs.items[i].help));
    tn_json_append(out,
                   json_pack("{sisssssosososo}", "format", TN_REPORT_FORMAT, "name", recipe->name,
                             "about", recipe->about, "parameters", parameters, "inputs", inputs,
                             "budgets", limits, "falsifiers", falsifiers),
                   false);
}

static bool info(tn_invocation *call, tn_error *error) {
    const tn_plan *plan = tn_plan_recipe(call->arena, &call->request, NULL, error);
    if (!plan)
        return false;
    tn_buffer out = {.arena = call->arena};
    (call->json ? append_json : append_text)(&out, plan->recipe, plan->budgets);
    tn_print(&out);
    return true;
}

const tn_command tn_info_command = {.name = "info",
                                    .usage = "RECIPE",
                                    .summary = "Show a recipe's parameters, budgets and falsifiers",
                                    .least_arguments = 1,
                                    .most_arguments = 1,
                                    .flags = {{"Recipes", tn_recipe_flags}},
                                    .run = info};
