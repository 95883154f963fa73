/* Options, parameters and inputs, through the tables that the command's flags use. */
#include "api/job.h"
#include "base/text.h"
#include "jobs/relink.h"

typedef struct option_group {
    const tn_option *table;
    size_t struct_size;  /* of what the table sets; 0 if that is the request */
    tn_job_state latest; /* after which it would have no effect */
} option_group;

static const option_group groups[] = {
    {tn_read_option_table, sizeof(tn_read_options), TN_JOB_EMPTY},
    {tn_relink_option_table, sizeof(tn_relink_flags), TN_JOB_EMPTY},
    {tn_model_option_table, sizeof(tn_model_options), TN_JOB_HAS_MODEL},
    {tn_build_options, sizeof(tn_options), TN_JOB_HAS_MODEL},
    {tn_budget_flags, 0, TN_JOB_HAS_MODEL},
    {tn_falsify_flags, 0, TN_JOB_HAS_MODEL},
    {tn_force_flags, 0, TN_JOB_SPOILT},
    {tn_write_option_table, sizeof(tn_write_options), TN_JOB_SPOILT},
    {tn_still_option_table, sizeof(tn_still_options), TN_JOB_SPOILT}};

static bool is_in_time(const tn_call *call, tn_job_state latest, tn_error *error) {
    const tn_job *job = call->job;
    return job->state <= latest ||
           tn_fail(error, TN_ERROR_USAGE, "'%s' must be set before %s", call->name,
                   latest == TN_JOB_EMPTY || job->recipe ? "the job has its source" : "the build");
}

static const option_group *find_group(tn_arena *arena, const char *name, tn_error *error) {
    tn_strings known = {0};
    for (const option_group *group = groups; group < groups + TN_COUNT(groups); group++) {
        if (tn_option_find(group->table, name))
            return group;
        for (const tn_option *option = group->table; option->name; option++)
            tn_push(arena, &known, option->name);
    }
    tn_error_set(error, TN_ERROR_USAGE, "unknown option '%s'%s", name,
                 tn_suggestion(arena, name, known));
    return NULL;
}

static bool has_arguments(const tn_call *call, tn_error *error) {
    return tn_require(call->name, "name", error) && tn_require(call->value, "value", error);
}

/* The value is tried on a copy, so that a wrong one is refused now and changes nothing. */
static bool set_option(tn_call *call, tn_error *error) {
    tn_arena *arena = tn_context_arena(call->job->context);
    const option_group *group =
        has_arguments(call, error) ? find_group(call->arena, call->name, error) : NULL;
    if (!group || !is_in_time(call, group->latest, error))
        return false;
    const tn_option *option = tn_option_find(group->table, call->name);
    const char *value = tn_string(arena, call->value);
    void *trial = group->struct_size ? tn_allocate(call->arena, 1, group->struct_size)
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
