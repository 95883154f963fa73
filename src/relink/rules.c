#include "relink/rules.h"

#include "base/embedded.h"
#include "base/random.h"
#include "base/text.h"
#include "options/json_field.h"
#include "options/option.h"
#include "relink/words.h"

#include <string.h>

#define KEYWORD_LISTS \
    "emissive puddle transparent opaque atlas opaque_atlas variant shared plain_word helper"

typedef bool entry_fn(tn_rules *rules, const char *key, tn_field value);

const tn_ending *tn_ending_find(const tn_rules *rules, const char *text) {
    uint32_t index = tn_map_get(&rules->ending_index, tn_hash_text(text));
    return index == TN_NONE ? NULL : &rules->endings.items[index];
}

tn_label tn_label_of(tn_arena *arena, const char *name) {
    const char *stem = tn_substring(arena, name, tn_length_before_extension(name));
    return (tn_label){tn_folded(arena, stem), tn_phrase(arena, stem)};
}

/* `words` has a space before it. "hair" is in "hairs", but not in "chair". */
static bool has_words(const char *phrase, const char *words) {
    size_t length = strlen(words);
    for (const char *at = phrase; (at = strstr(at, words)); at++)
        if (at[length] == ' ' || (at[length] == 's' && at[length + 1] == ' '))
            return true;
    return false;
}

const char *tn_keyword_in(const tn_rules *rules, uint32_t list, tn_label label) {
    for (uint32_t i = 0; i < rules->keywords[list].count; i++) {
        const tn_keyword *keyword = &rules->keywords[list].items[i];
        if (keyword->match == TN_MATCH_WORDS  ? has_words(label.phrase, keyword->pattern)
            : keyword->match == TN_MATCH_FILE ? tn_equal(label.folded, keyword->pattern)
                                              : tn_glob_matches(keyword->pattern, label.folded))
            return keyword->written;
    }
    return NULL;
}

bool tn_word_is_keyword(const tn_rules *rules, uint32_t list, const char *word) {
    for (uint32_t i = 0; i < rules->keywords[list].count; i++) {
        const tn_keyword *keyword = &rules->keywords[list].items[i];
        if (keyword->match == TN_MATCH_WORDS ? tn_equal(keyword->pattern + 1, word)
                                             : tn_glob_matches(keyword->pattern, word))
            return true;
    }
    return false;
}

static bool read_entries(tn_rules *rules, tn_field object, entry_fn *read) {
    if (object.value && !json_is_object(object.value))
        return tn_field_refuse(object, "an object");
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)object.value, key, value) {
        if (!tn_same_name("comment", key) && !read(rules, key, tn_field_child(object, value, key)))
            return false;
    }
    return true;
}

/* One text may stand for a list of one. */
static bool read_texts(tn_field at, tn_strings *texts) {
    bool list = json_is_array(at.value);
    for (size_t i = 0; i < (list ? json_array_size(at.value) : 1); i++) {
        tn_field text = list ? tn_field_item(at, i) : at;
        if (!json_is_string(text.value) || !tn_words(at.arena, json_string_value(text.value)).count)
            return tn_field_refuse(text, "a text with a letter or a digit in it");
        tn_push(at.arena, texts, json_string_value(text.value));
    }
    return true;
}

/* Leaves `choice` alone if the field is absent. */
static bool read_choice(tn_field at, const char *what, tn_strings choices, uint32_t *choice) {
    if (!at.value)
        return true;
    if (!json_is_string(at.value))
        return tn_field_refuse(at,
                               tn_format(at.arena, "one of %s", tn_join(at.arena, choices, ", ")));
    *choice = tn_field_find_name(at, what, json_string_value(at.value), choices);
    return *choice != TN_NONE;
}

static tn_strings first_names(const char *const *names, uint32_t count) {
    return (tn_strings){(const char **)names, count, count};
}

static tn_ending *ending_for(tn_arena *arena, tn_rules *rules, const char *written) {
    const char *text = tn_join(arena, tn_words(arena, written), "");
    uint32_t *index = tn_map_slot(&rules->ending_index, tn_hash_text(text));
    if (*index == TN_NONE) {
        *index = rules->endings.count;
        tn_push(arena, &rules->endings,
                (tn_ending){.text = text, .meanings = {TN_ROLE_MASK}, .meaning_count = 1});
    }
    return &rules->endings.items[*index];
}

static bool read_endings(tn_rules *rules, const char *key, tn_field at) {
    uint32_t role =
        tn_field_find_name(at, "role", key, first_names(tn_role_names, TN_ROLE_COUNT + 1));
    tn_strings texts = {0};
    if (role == TN_NONE || !read_texts(at, &texts))
        return false;
    for (uint32_t i = 0; i < texts.count; i++) {
        tn_ending *ending = ending_for(at.arena, rules, texts.items[i]);
        if (ending->layer != rules->layers)
            ending->meaning_count = 0;
        if (ending->meaning_count == TN_MAX_MEANINGS)
            return tn_field_refuse(at, tn_format(at.arena, "'%s' under at most %d roles",
                                                 texts.items[i], TN_MAX_MEANINGS));
        ending->layer = rules->layers;
        ending->meanings[ending->meaning_count++] = (tn_image_role)role;
    }
    return true;
}

static bool read_channels(tn_rules *rules, const char *key, tn_field at) {
    size_t count = json_array_size(at.value);
    if (count != 3 && count != 4)
        return tn_field_refuse(at, "a list of roles for red, green, blue and perhaps alpha");
    tn_ending *ending = ending_for(at.arena, rules, key);
    ending->has_channels = true;
    for (size_t i = 0; i < 4; i++) {
        uint32_t role = TN_ROLE_NONE;
        if (!read_choice(tn_field_item(at, i), "role",
                         first_names(tn_role_names, TN_ROLE_COUNT + 1), &role))
            return false;
        ending->channels[i] = (tn_image_role)role;
    }
    return true;
}

static tn_keyword keyword_of(tn_arena *arena, const char *written) {
    tn_label label = tn_label_of(arena, written);
    if (strpbrk(written, "*?"))
        return (tn_keyword){written, label.folded, TN_MATCH_GLOB};
    if (written[tn_length_before_extension(written)])
        return (tn_keyword){written, label.folded, TN_MATCH_FILE};
    return (tn_keyword){written, tn_substring(arena, label.phrase, strlen(label.phrase) - 1),
                        TN_MATCH_WORDS};
}

static bool read_keywords(tn_rules *rules, const char *key, tn_field at) {
    uint32_t list = tn_field_find_name(at, "list", key, tn_split(at.arena, KEYWORD_LISTS, ' '));
    tn_strings texts = {0};
    if (list == TN_NONE || !read_texts(at, &texts))
        return false;
    for (uint32_t i = 0; i < texts.count; i++)
        tn_push(at.arena, &rules->keywords[list], keyword_of(at.arena, texts.items[i]));
    return true;
}

static bool read_cleanup(tn_rules *rules, const char *key, tn_field at) {
    uint32_t step = tn_field_find_name(at, "step", key, tn_split(at.arena, TN_CLEANUP_NAMES, '|'));
    if (step == TN_NONE)
        return false;
    rules->cleanup[step] = !json_is_false(at.value);
    if (step != TN_CLEAN_SCALE || json_is_false(at.value))
        return json_is_boolean(at.value) || tn_field_refuse(at, "true or false");
    return (tn_field_number(at, &rules->scale) && rules->scale >= 1e-6 && rules->scale <= 1e6) ||
           tn_field_refuse(at, "a number from 0.000001 to 1000000");
}

static bool read_override_map(tn_rules *rules, const char *key, tn_field at) {
    uint32_t role = tn_field_find_name(at, "role", key, first_names(tn_role_names, TN_ROLE_COUNT));
    if (role == TN_NONE)
        return false;
    tn_last(&rules->overrides)->maps[role] =
        json_is_string(at.value) ? json_string_value(at.value) : "";
    return json_is_string(at.value) || json_is_null(at.value) ||
           tn_field_refuse(at, "a file's name, or null for no map");
}

static bool read_override(tn_rules *rules, const char *key, tn_field at) {
    uint32_t kind = TN_KIND_UNDECIDED;
    if (!tn_field_has_only_keys(at, "kind maps") ||
        !read_choice(tn_field_member(at, "kind"), "kind",
                     first_names(tn_kind_names, TN_KIND_UNDECIDED), &kind))
        return false;
    tn_push(at.arena, &rules->overrides,
            (tn_override){.material = tn_folded(at.arena, key),
                          .place = at.place,
                          .kind = (tn_material_kind)kind});
    return read_entries(rules, tn_field_member(at, "maps"), read_override_map);
}

static bool read_conventions(tn_rules *rules, tn_field top) {
    static const tn_image_role alphas[] = {TN_ROLE_OPACITY, TN_ROLE_METALLIC, TN_ROLE_GLOSS,
                                           TN_ROLE_NONE};
    uint32_t alpha = TN_NONE, green = rules->green;
    if (!read_choice(tn_field_member(top, "color_alpha"), "role",
                     tn_split(top.arena, "opacity metallic gloss none", ' '), &alpha) ||
        !read_choice(tn_field_member(top, "normals"), "convention",
                     tn_split(top.arena, "auto opengl directx", ' '), &green))
        return false;
    rules->color_alpha = alpha == TN_NONE ? rules->color_alpha : alphas[alpha];
    rules->green = (tn_green)green;
    tn_field files = tn_field_member(top, "material_files");
    rules->material_files = files.value ? json_is_true(files.value) : rules->material_files;
    return !files.value || json_is_boolean(files.value) || tn_field_refuse(files, "true or false");
}

static tn_field open_preset(tn_arena *arena, const char *name, tn_error *error) {
    const tn_embedded_file *file =
        tn_embedded_find(tn_format(arena, "src/relink/presets/%s.json", name));
    json_t *value = tn_json_parse(arena, file->bytes, name, error);
    return (tn_field){arena, value, tn_format(arena, "%s:", name), error};
}

/* Reads the preset that the file extends, and then the file. `base` is the preset if the file
 * names none, or if it is `forced`. */
static bool read_layer(tn_rules *rules, tn_field top, const char *base, bool forced) {
    if (!json_is_object(top.value))
        return tn_fail(top.error, TN_ERROR_INPUT, "%s expected an object with \"format\"",
                       top.place);
    tn_strings presets = tn_split(top.arena, TN_PRESET_NAMES, '|');
    uint32_t named = TN_NONE;
    if (!tn_field_check_top(
            top, TN_RULES_FORMAT,
            "format preset endings channels keywords color_alpha normals cleanup materials "
            "material_files") ||
        !read_choice(tn_field_member(top, "preset"), "preset", presets, &named))
        return false;
    base = forced || named == TN_NONE ? base : presets.items[named];
    if (base && !read_layer(rules, open_preset(top.arena, base, top.error), NULL, false))
        return false;
    rules->layers++;
    return read_entries(rules, tn_field_member(top, "endings"), read_endings) &&
           read_entries(rules, tn_field_member(top, "channels"), read_channels) &&
           read_entries(rules, tn_field_member(top, "keywords"), read_keywords) &&
           read_entries(rules, tn_field_member(top, "cleanup"), read_cleanup) &&
           read_entries(rules, tn_field_member(top, "materials"), read_override) &&
           read_conventions(rules, top);
}

const tn_rules *tn_rules_load(tn_arena *arena, const char *preset, const char *path,
                              tn_error *error) {
    tn_rules *rules = tn_new(arena, tn_rules, 1);
    *rules = (tn_rules){.ending_index = tn_map_new(arena, 256),
                        .color_alpha = TN_ROLE_OPACITY,
                        .material_files = true,
                        .scale = 1};
    const char *base = preset ? preset : "common";
    tn_field top = path ? (tn_field){arena, tn_json_read(arena, path, error),
                                     tn_format(arena, "%s:", path), error}
                        : open_preset(arena, base, error);
    if ((path && !top.value) || !read_layer(rules, top, path ? base : NULL, path && preset))
        return NULL;
    for (tn_ending *at = rules->endings.items; at < rules->endings.items + rules->endings.count;
         at++)
        at->weak =
            strlen(at->text) == 1 || tn_word_is_keyword(rules, TN_KEYWORDS_PLAIN_WORD, at->text);
    return rules;
}
