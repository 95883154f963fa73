#include "options/request.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

static tn_request *as_request(void *request) {
    return request;
}

static bool add_output(tn_arena *arena, void *request, const char *text, tn_error *error) {
    tn_push(arena, &as_request(request)->outputs, text);
    return *text || tn_fail(error, TN_ERROR_USAGE, "the file name is empty");
}

static bool add_setting(tn_arena *arena, tn_settings *settings, const char *text, tn_error *error) {
    const char *equals = strchr(text, '=');
    tn_strings name =
        tn_split(arena, tn_substring(arena, text, equals ? (size_t)(equals - text) : 0), '=');
    if (!equals || name.count != 1)
        return tn_fail(error, TN_ERROR_USAGE, "'%s' is not NAME=VALUE", text);
    tn_push(arena, settings, (tn_setting){name.items[0], equals + 1 + strspn(equals + 1, " ")});
    return true;
}

static bool add_parameter(tn_arena *arena, void *request, const char *text, tn_error *error) {
    return add_setting(arena, &as_request(request)->parameters, text, error);
}

static bool add_input(tn_arena *arena, void *request, const char *text, tn_error *error) {
    return add_setting(arena, &as_request(request)->inputs, text, error);
}

static bool set_falsifier(tn_arena *arena, void *request, const char *text, tn_error *error) {
    (void)arena;
    const char *earlier = as_request(request)->falsifier;
    as_request(request)->falsifier = text;
    return !earlier ||
           tn_fail(error, TN_ERROR_USAGE,
                   "'%s' and '%s' cannot be used together; take one at a time", earlier, text);
}

static bool set_budgets(tn_arena *arena, void *request, const char *text, tn_error *error) {
    (void)arena, (void)error;
    as_request(request)->budgets = text;
    return true;
}

static bool set_baseline(tn_arena *arena, void *request, const char *text, tn_error *error) {
    (void)arena;
    as_request(request)->write_budgets = text;
    return tn_path_has_extension(text, "json") ||
           tn_fail(error, TN_ERROR_USAGE, "'%s' does not end in .json", text);
}

static bool add_names(tn_arena *arena, tn_strings *list, const char *text, tn_error *error) {
    tn_strings names = tn_split(arena, text, ',');
    for (uint32_t i = 0; i < names.count; i++)
        tn_push(arena, list, names.items[i]);
    return names.count || tn_fail(error, TN_ERROR_USAGE, "name at least one budget or group");
}

static bool add_only(tn_arena *arena, void *request, const char *text, tn_error *error) {
    return add_names(arena, &as_request(request)->only, text, error);
}

static bool add_ignore(tn_arena *arena, void *request, const char *text, tn_error *error) {
    return add_names(arena, &as_request(request)->ignore, text, error);
}

static bool set_strict(tn_arena *arena, void *request, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_switch(text, &as_request(request)->strict, error);
}

static bool set_force(tn_arena *arena, void *request, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_switch(text, &as_request(request)->force, error);
}

const tn_option tn_output_flags[] = {
    {"output", "FILE", "or -o; repeatable, and the extension picks what is written", add_output},
    {0}};

const tn_option tn_recipe_flags[] = {
    {"set", "NAME=VALUE", "set a parameter; `tenon info` lists them", add_parameter},
    {"input", "NAME=FILE", "give a recipe a file, such as a path or a ground", add_input},
    {0}};

const tn_option tn_falsify_flags[] = {
    {"falsify", "NAME", "break the asset on purpose; --NAME for a shipped recipe", set_falsifier},
    {0}};

const tn_option tn_force_flags[] = {
    {"force", NULL, "write the asset although a budget failed", set_force}, {0}};

const tn_option tn_budget_flags[] = {
    {"budgets", "RECIPE|FILE.json", "judge by these budgets", set_budgets},
    {"only", "A,B", "measure only these budgets or groups", add_only},
    {"ignore", "A,B", "leave these budgets or groups out", add_ignore},
    {"strict", NULL, "fail on warnings too", set_strict},
    {0}};

const tn_option tn_baseline_flags[] = {
    {"write-budgets", "FILE.json",
     "record the figures and findings, to fail later on what gets worse", set_baseline},
    {0}};

bool tn_request_set(tn_arena *arena, tn_request *request, const tn_option *table,
                    const tn_option *option, const char *value, tn_error *error) {
    if (table == tn_output_flags || table == tn_recipe_flags || table == tn_falsify_flags ||
        table == tn_force_flags || table == tn_budget_flags || table == tn_baseline_flags)
        return tn_option_set(arena, option, request, value, error);
    tn_push(arena, &request->options, (tn_setting){option->name, value});
    return true;
}

bool tn_request_has(const tn_request *request, const char *option) {
    for (uint32_t i = 0; i < request->options.count; i++)
        if (tn_same_name(option, request->options.items[i].name))
            return true;
    return false;
}
