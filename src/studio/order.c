/* An order is what the page wants built: a source, flags as pairs of name and value, and the text
 * of any files that it has not saved. The command's own tables parse the flags. */
#include "base/text.h"
#include "pipeline/plan.h"
#include "studio/server.h"

#include <string.h>

/* The page shows those that have a title. */
static const struct {
    const char *title;
    const tn_option *table;
    bool models_only;
} groups[] = {{"Mesh", tn_model_option_table, true},
              {"Reading", tn_read_option_table, true},
              {"Reading", tn_uv_set_option_table, true},
              {"Materials", tn_relink_option_table, true},
              {"Textures", tn_uv_option_table, false},
              {"Textures", tn_bake_option_table, false},
              {"Textures", tn_lightmap_option_table, false},
              {"LODs", tn_lod_option_table, false},
              {"Collider", tn_collider_option_table, false},
              {"Collider", tn_fitting_option_table, false},
              {"Layout", tn_layout_option_table, false},
              {"File", tn_write_option_table, false},
              {NULL, tn_recipe_flags, false},
              {NULL, tn_output_flags, false},
              {NULL, tn_force_flags, false}};

json_t *tn_flag_groups_json(void) {
    json_t *flags = json_array();
    for (size_t i = 0; i < TN_COUNT(groups); i++)
        for (const tn_option *flag = groups[i].table; groups[i].title && flag->name; flag++)
            tn_json_push(&flags, json_pack("{ss ss? ss ss sb}", "name", flag->name, "usage",
                                           flag->value, "help", flag->help, "group",
                                           groups[i].title, "modelsOnly", groups[i].models_only));
    return flags;
}

static bool takes_path(const tn_option *flag) {
    return flag->value && (tn_equal(flag->value, "FILE") || tn_equal(flag->value, "DIR") ||
                           tn_equal(flag->value, "PATH"));
}

static bool take_flag(tn_arena *arena, tn_setting flag, tn_request *request, tn_error *error) {
    for (size_t i = 0; i < TN_COUNT(groups); i++) {
        const tn_option *option = tn_option_find(groups[i].table, flag.name);
        if (option)
            return (!takes_path(option) || tn_confine(arena, flag.value, error)) &&
                   tn_request_set(arena, request, groups[i].table, option, flag.value, error);
    }
    return tn_fail(error, TN_ERROR_USAGE, "the studio has no flag '--%s'", flag.name);
}

static bool read_pairs(const tn_exchange *exchange, const char *key, tn_settings *pairs,
                       tn_error *error) {
    const json_t *list = json_object_get(exchange->asked, key);
    *pairs = (tn_settings){0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        tn_setting pair;
        if (json_unpack(json_array_get(list, i), "[ss!]", &pair.name, &pair.value) != 0)
            return tn_fail(error, TN_ERROR_USAGE, "each of '%s' must be two strings", key);
        tn_push(exchange->arena, pairs, pair);
    }
    return true;
}

static bool take_unsaved(tn_exchange *exchange, tn_error *error) {
    tn_settings texts;
    tn_outputs files = {0};
    if (!read_pairs(exchange, "unsaved", &texts, error))
        return false;
    for (const tn_setting *at = texts.items; at < texts.items + texts.count; at++)
        tn_push(exchange->arena, &files,
                (tn_output){at->name, {(const uint8_t *)at->value, strlen(at->value)}, false});
    tn_context_set_unsaved(tn_context_of(exchange->arena), files);
    return true;
}

bool tn_read_order(tn_exchange *exchange, tn_request *request, tn_error *error) {
    tn_arena *arena = exchange->arena;
    *request = (tn_request){.source = tn_asked_text(exchange, "source")};
    tn_settings flags;
    if (!tn_confine(arena, request->source, error) || !read_pairs(exchange, "flags", &flags, error))
        return false;
    for (uint32_t i = 0; i < flags.count; i++)
        if (!take_flag(arena, flags.items[i], request, error))
            return false;
    for (uint32_t i = 0; i < request->inputs.count; i++)
        if (!tn_confine(arena, request->inputs.items[i].value, error))
            return false;
    return take_unsaved(exchange, error);
}

static bool is_switch(const char *name) {
    for (size_t i = 0; i < TN_COUNT(groups); i++)
        if (tn_option_find(groups[i].table, name))
            return !tn_option_find(groups[i].table, name)->value;
    return false;
}

static void append_flag(tn_buffer *line, tn_setting flag) {
    tn_arena *arena = line->arena;
    const char *name = tn_shell_word(arena, flag.name), *value = tn_shell_word(arena, flag.value);
    if (is_switch(flag.name) && tn_equal(flag.value, "true"))
        tn_appendf(line, " --%s", name);
    else if (is_switch(flag.name) || *flag.value == '-')
        tn_appendf(line, " --%s=%s", name, value);
    else if (tn_equal(flag.name, "output"))
        tn_appendf(line, " -o %s", value);
    else
        tn_appendf(line, " --%s %s", name, value);
}

bool tn_command_route(tn_exchange *exchange, tn_error *error) {
    tn_request request;
    tn_settings flags;
    if (!tn_read_order(exchange, &request, error) || !read_pairs(exchange, "flags", &flags, error))
        return false;
    tn_buffer line = {.arena = exchange->arena};
    const char *source = tn_shell_word(exchange->arena, request.source);
    bool like_a_flag = *request.source == '-';
    tn_appendf(&line, "tenon build%s%s", like_a_flag ? "" : " ", like_a_flag ? "" : source);
    for (uint32_t i = 0; i < flags.count; i++)
        append_flag(&line, flags.items[i]);
    if (like_a_flag)
        tn_appendf(&line, " -- %s", source);
    tn_answer(exchange, "command", tn_json_text(tn_buffer_text(&line)));
    return true;
}
