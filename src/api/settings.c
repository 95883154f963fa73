/* Options, parameters and inputs, through the tables that the command's flags use. */
#include "api/job.h"
#include "base/text.h"

/* The options that set the request itself, and not the plan. */
static const tn_option_group request_groups[] = {{tn_budget_flags, .phase = TN_PHASE_STEPS},
                                                 {tn_falsify_flags, .phase = TN_PHASE_STEPS},
                                                 {tn_force_flags, .phase = TN_PHASE_WRITING},
                                                 {0}};

/* For each phase, the state after which an option would have no effect. */
static const tn_job_state latest_states[] = {TN_JOB_EMPTY, TN_JOB_HAS_MODEL, TN_JOB_BUILT};

static bool is_in_time(const tn_call *call, tn_job_state latest, tn_error *error) {
    const tn_job *job = call->job;
    return job->state <= latest ||
           tn_fail(error, TN_ERROR_USAGE, "'%s' must be set before %s", call->name,
                   latest == TN_JOB_EMPTY || tn_job_recipe(job) ? "the job has its source"
                                                                : "the build");
}

/* Adds the names that it passes to `known`. */
static const tn_option_group *find_group(tn_arena *arena, const tn_option_group *group,
                                         const char *name, tn_strings *known) {
    for (; group->table && !tn_option_find(group->table, name); group++)
        for (const tn_option *option = group->table; option->name; option++)
            tn_push(arena, known, option->name);
    return group->table ? group : NULL;
}

static bool has_arguments(const tn_call *call, tn_error *error) {
    return tn_require(call->name, "name", error) && tn_require(call->value, "value", error);
}

/* The value is tried on a copy, so that a wrong one is refused now and changes nothing. */
static bool set_option(tn_call *call, tn_error *error) {
    if (!has_arguments(call, error))
        return false;
    tn_strings known = {0};
    const tn_option_group *of_plan = find_group(call->arena, tn_option_groups, call->name, &known);
    const tn_option_group *group =
        of_plan ? of_plan : find_group(call->arena, request_groups, call->name, &known);
    if (!group)
        return tn_fail(error, TN_ERROR_USAGE, "unknown option '%s'%s", call->name,
                       tn_suggestion(call->arena, call->name, known));
    if (!is_in_time(call, latest_states[group->phase], error))
        return false;
    tn_arena *arena = tn_context_arena(call->job->context);
    const tn_option *option = tn_option_find(group->table, call->name);
    const char *value = tn_string(arena, call->value);
    void *trial = of_plan ? (void *)((char *)tn_plan_new(call->arena) + group->offset)
                          : &(tn_request){.falsifier = call->job->request.falsifier};
    return tn_option_set(call->arena, option, trial, value, error) &&
           tn_request_set(arena, &call->job->request, group->table, option, value, error);
}

/* A model may have these too, for the recipe that it borrows its budgets from. */
static bool add_setting(const tn_call *call, tn_settings *settings, tn_error *error) {
    if (!has_arguments(call, error) || !is_in_time(call, TN_JOB_HAS_MODEL, error))
        return false;
    tn_arena *arena = tn_context_arena(call->job->context);
    tn_push(arena, settings,
            (tn_setting){tn_string(arena, call->name), tn_string(arena, call->value)});
    return true;
}

static bool set_parameter(tn_call *call, tn_error *error) {
    return add_setting(call, &call->job->request.parameters, error);
}

static bool set_input(tn_call *call, tn_error *error) {
    return add_setting(call, &call->job->request.inputs, error);
}

bool tn_job_set_option(tn_job *job, const char *name, const char *value, tn_error *error) {
    return tn_enter(set_option, &(tn_call){job, name, .value = value}, error);
}

bool tn_job_set_parameter(tn_job *job, const char *name, const char *value, tn_error *error) {
    return tn_enter(set_parameter, &(tn_call){job, name, .value = value}, error);
}

bool tn_job_set_input(tn_job *job, const char *name, const char *path, tn_error *error) {
    return tn_enter(set_input, &(tn_call){job, name, .value = path}, error);
}
