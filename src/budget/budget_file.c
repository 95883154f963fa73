#include "budget/budget_file.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "options/json_field.h"
#include "options/option.h"

#include <string.h>

static uint32_t find_standard(tn_field at, const char *name) {
    tn_strings names = {0};
    for (uint32_t i = 0; i < tn_standard_count; i++)
        tn_push(at.arena, &names, tn_standards[i].name);
    return tn_field_find_name(at, "budget", name, names);
}

static bool read_level(tn_field at, tn_amendment *amendment) {
    if (!at.value)
        return true;
    if (!json_is_string(at.value))
        return tn_field_refuse(at, "\"off\", \"warn\" or \"fail\"");
    uint32_t level = tn_field_find_name(at, "level", json_string_value(at.value),
                                        tn_split(at.arena, TN_LEVEL_NAMES, '|'));
    amendment->has_level = level != TN_NONE;
    amendment->level = amendment->has_level ? (tn_level)level : TN_LEVEL_OFF;
    return amendment->has_level;
}

/* A number is the most allowed, a word is a level, and an object may give both and a least. */
static bool read_limit(tn_field at, tn_amendment *amendment) {
    amendment->limit = TN_ANY_VALUE;
    double ignored;
    if (json_is_string(at.value) && !tn_scan_number(json_string_value(at.value), &ignored))
        return read_level(at, amendment);
    bool read = !json_is_object(at.value)
                    ? tn_field_number(at, &amendment->limit.high)
                    : tn_field_has_only_keys(at, "min max level") &&
                          tn_field_number(tn_field_member(at, "min"), &amendment->limit.low) &&
                          tn_field_number(tn_field_member(at, "max"), &amendment->limit.high) &&
                          read_level(tn_field_member(at, "level"), amendment);
    amendment->has_limit = isfinite(amendment->limit.low) || isfinite(amendment->limit.high);
    return read && (amendment->limit.low <= amendment->limit.high ||
                    tn_field_refuse(at, "a min that is not above the max"));
}

static bool read_limits(tn_field limits, tn_amendment *amendments) {
    if (limits.value && !json_is_object(limits.value))
        return tn_field_refuse(limits, "an object with a key for each budget");
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)limits.value, key, value) {
        uint32_t standard = find_standard(limits, key);
        if (standard == TN_NONE ||
            (!json_is_null(value) &&
             !read_limit(tn_field_child(limits, value, key), &amendments[standard])))
            return false;
    }
    return true;
}

static bool read_known(tn_field at, tn_amendment *amendments) {
    if (!tn_field_has_only_keys(at, "budget part count value"))
        return false;
    tn_field budget = tn_field_member(at, "budget"), part = tn_field_member(at, "part");
    if (!json_is_string(budget.value))
        return tn_field_refuse(budget, "a budget's name");
    if (part.value && !json_is_string(part.value))
        return tn_field_refuse(part, "a part's name");
    uint32_t standard = find_standard(budget, json_string_value(budget.value));
    double count = TN_NONE, value = NAN;
    if (standard == TN_NONE || !tn_field_number(tn_field_member(at, "count"), &count) ||
        !tn_field_number(tn_field_member(at, "value"), &value))
        return false;
    if (count < 1 || count > TN_NONE || count != floor(count))
        return tn_field_refuse(tn_field_member(at, "count"), "a whole number above 0");
    tn_push(at.arena, &amendments[standard].known,
            (tn_known){json_string_value(part.value), (uint32_t)count, value});
    return true;
}

/* Caseless and with forward slashes, so that a file written on any system means the same. */
static const char *folded(tn_arena *arena, const char *path) {
    char *plain = tn_caseless(arena, path);
    for (char *at = plain; (at = strchr(at, '\\'));)
        *at = '/';
    return plain;
}

static bool read_patterns(tn_field files, tn_strings *patterns) {
    bool list = json_is_array(files.value);
    for (size_t i = 0; i < (list ? json_array_size(files.value) : 1); i++) {
        tn_field pattern = list ? tn_field_item(files, i) : files;
        if (pattern.value && !json_is_string(pattern.value))
            return tn_field_refuse(pattern, "a pattern such as \"props/*.glb\"");
        tn_push(files.arena, patterns,
                pattern.value ? folded(files.arena, json_string_value(pattern.value)) : "*");
    }
    return true;
}

static bool read_rule(tn_field at, tn_budget_rule *rule) {
    rule->amendments = tn_new(at.arena, tn_amendment, tn_standard_count);
    if (!tn_field_has_only_keys(at, "files limits accept") ||
        !read_patterns(tn_field_member(at, "files"), &rule->patterns) ||
        !read_limits(tn_field_member(at, "limits"), rule->amendments))
        return false;
    tn_field accept = tn_field_member(at, "accept");
    if (accept.value && !json_is_array(accept.value))
        return tn_field_refuse(accept, "a list");
    for (size_t i = 0; i < json_array_size(accept.value); i++)
        if (!read_known(tn_field_item(accept, i), rule->amendments))
            return false;
    return true;
}

bool tn_budget_file_read(tn_arena *arena, const char *path, tn_budget_file *file, tn_error *error) {
    tn_field top = {arena, tn_json_read(arena, path, error), tn_format(arena, "%s:", path), error};
    if (!top.value)
        return false;
    if (!json_is_object(top.value))
        return tn_fail(error, TN_ERROR_INPUT,
                       "%s: expected an object with \"format\" and \"rules\"", path);
    tn_field strict = tn_field_member(top, "strict"), rules = tn_field_member(top, "rules");
    if (!tn_field_check_top(top, TN_BUDGET_FILE_FORMAT, "format strict rules $schema"))
        return false;
    if (strict.value && !json_is_boolean(strict.value))
        return tn_field_refuse(strict, "true or false");
    if (!json_is_array(rules.value))
        return tn_field_refuse(rules, "a list");
    *file = (tn_budget_file){.path = path, .strict = json_is_true(strict.value)};
    for (size_t i = 0; i < json_array_size(rules.value); i++) {
        tn_push(arena, &file->rules, (tn_budget_rule){0});
        if (!read_rule(tn_field_item(rules, i), tn_last(&file->rules)))
            return false;
    }
    return true;
}

const char *tn_budget_file_key(tn_arena *arena, const char *file_path, const char *model_path) {
    const char *from = tn_real_path(arena, tn_path_folder(arena, file_path)),
               *to = tn_real_path(arena, tn_path_folder(arena, model_path));
    tn_strings up = tn_split(arena, from ? from : "", '/'),
               down = tn_split(arena, to ? to : "", '/');
    uint32_t shared = 0;
    while (shared < up.count && shared < down.count &&
           tn_equal(up.items[shared], down.items[shared]))
        shared++;
    tn_buffer key = {.arena = arena};
    tn_append_text(&key, "./");
    for (uint32_t i = shared; i < up.count; i++)
        tn_append_text(&key, "../");
    for (uint32_t i = shared; i < down.count; i++)
        tn_appendf(&key, "%s/", down.items[i]);
    tn_append_text(&key, tn_path_name(model_path));
    return tn_buffer_text(&key);
}

/* A pattern with no slash is for the name alone. */
static bool matches(const char *pattern, const char *key) {
    if (!strchr(pattern, '/'))
        return tn_glob_matches(pattern, tn_path_name(key));
    return tn_glob_matches(pattern, strncmp(pattern, "./", 2) == 0 ? key : key + 2);
}

static void amend(tn_arena *arena, tn_amendment *sum, const tn_amendment *later) {
    if (later->has_limit || later->has_level) {
        sum->has_level = later->has_level;
        sum->level = later->level;
    }
    sum->limit = later->has_limit ? later->limit : sum->limit;
    sum->has_limit |= later->has_limit;
    for (uint32_t i = 0; i < later->known.count; i++)
        tn_push(arena, &sum->known, later->known.items[i]);
}

const tn_amendment *tn_budget_file_amendments(tn_arena *arena, const tn_budget_file *file,
                                              const char *model_path, bool *matched) {
    tn_amendment *sum = tn_new(arena, tn_amendment, tn_standard_count);
    const char *key = folded(arena, tn_budget_file_key(arena, file->path, model_path));
    *matched = false;
    for (const tn_budget_rule *rule = file->rules.items;
         rule < file->rules.items + file->rules.count; rule++) {
        bool applies = false;
        for (uint32_t i = 0; i < rule->patterns.count; i++)
            applies |= matches(rule->patterns.items[i], key);
        for (uint32_t i = 0; i < tn_standard_count && applies; i++)
            amend(arena, &sum[i], &rule->amendments[i]);
        *matched |= applies;
    }
    return sum;
}
