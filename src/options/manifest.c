#include "options/manifest.h"

#include "base/file_name.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "options/json_field.h"
#include "options/option.h"

#include <math.h>
#include <string.h>

/* Flags that would make one variant several builds, or that have a key of their own. */
#define NOT_OPTIONS "out-dir split watch output set input json quiet threads"

/* Flags that are the same for a whole kit, and what they are unless the manifest says. */
#define KIT_OPTIONS "texture-size texel-density maps"
#define KIT_DEFAULTS "--texture-size=2048 --maps=color,normal,orm"
#define KIT_NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

enum {
    MAX_KIT_NAME = 64
};

typedef struct axis {
    const char *name;
    tn_strings values;
} axis;

typedef struct job {
    tn_field at;
    TN_LIST(axis) axes; /* the first is the source */
    tn_strings flags, outputs;
    const char *kit;
} job;

typedef struct reader {
    tn_variants *variants;
    const char *folder; /* that its paths start from */
    tn_strings flags;   /* that every job has */
    tn_map outputs;     /* by path_key, to the variant */
    const char *kit;    /* NULL if there is none */
    tn_strings kit_flags;
    uint32_t kit_props;
} reader;

/* Text, a number or a switch as it would be typed. A list, such as a colour, gets commas. */
static bool read_word(tn_field at, const char **word) {
    if (json_is_array(at.value)) {
        tn_strings pieces = {0};
        for (size_t i = 0; i < json_array_size(at.value); i++) {
            const char *piece = NULL;
            if (!read_word(tn_field_item(at, i), &piece))
                return false;
            tn_push(at.arena, &pieces, piece);
        }
        *word = tn_join(at.arena, pieces, ",");
    } else if (json_is_number(at.value)) {
        *word = tn_format(at.arena, "%.15g", json_number_value(at.value));
    } else if (json_is_boolean(at.value)) {
        *word = json_is_true(at.value) ? "true" : "false";
    } else {
        *word = json_string_value(at.value);
    }
    return *word || tn_field_refuse(at, "text, a number, true or false");
}

/* One value, or a list of them. */
static bool read_words(tn_field at, tn_strings *words) {
    bool list = json_is_array(at.value);
    for (size_t i = 0; i < (list ? json_array_size(at.value) : 1); i++) {
        const char *word = NULL;
        if (!read_word(list ? tn_field_item(at, i) : at, &word))
            return false;
        tn_push(at.arena, words, word);
    }
    return words->count || tn_field_refuse(at, "at least one value");
}

static bool refuse_count(tn_field at) {
    return tn_fail(at.error, TN_ERROR_LIMIT, "%s: a manifest may have at most %d variants",
                   at.place, TN_MAX_VARIANTS);
}

static bool read_range(tn_field at, tn_strings *values) {
    double from = NAN, to = NAN, step = 1;
    if (!tn_field_has_only_keys(at, "from to step") ||
        !tn_field_number(tn_field_member(at, "from"), &from) ||
        !tn_field_number(tn_field_member(at, "to"), &to) ||
        !tn_field_number(tn_field_member(at, "step"), &step))
        return false;
    if (!(from <= to && step > 0))
        return tn_field_refuse(at, "\"from\", a \"to\" that is no less, and a \"step\" above 0");
    double steps = (to - from) / step + 1e-9; /* so that 0.1 + 0.2 reaches 0.3 */
    if (!(steps < TN_MAX_VARIANTS))
        return refuse_count(at);
    for (uint32_t i = 0; i <= (uint32_t)steps; i++)
        tn_push(at.arena, values, tn_format(at.arena, "%.12g", from + i * step));
    return true;
}

static bool is_object_or_absent(tn_field at) {
    return !at.value || json_is_object(at.value) || tn_field_refuse(at, "an object");
}

static bool read_grid(tn_field at, job *into) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)at.value, key, value) {
        axis next = {key, {0}};
        tn_field values = tn_field_child(at, value, key);
        if (!(json_is_object(value) ? read_range : read_words)(values, &next.values))
            return false;
        tn_push(at.arena, &into->axes, next);
    }
    return is_object_or_absent(at);
}

static bool is_option(tn_field at, const char *name) {
    tn_strings refused = tn_split(at.arena, NOT_OPTIONS, ' ');
    for (uint32_t i = 0; i < refused.count; i++)
        if (tn_same_name(refused.items[i], name))
            return tn_fail(at.error, TN_ERROR_INPUT, "%s: it is not an option of a job", at.place);
    return !strchr(name, '=') || tn_field_refuse(at, "a name without '='");
}

/* Appends `prefix` NAME=VALUE for each member. */
static bool read_flags(tn_field at, const char *prefix, tn_strings *flags) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)at.value, key, value) {
        tn_field member = tn_field_child(at, value, key);
        const char *name = key + strspn(key, "-"), *word = NULL;
        if (json_is_null(value) || tn_same_name("comment", key))
            continue;
        if ((tn_equal(prefix, "--") && !is_option(member, name)) || !read_word(member, &word))
            return false;
        tn_push(at.arena, flags, tn_format(at.arena, "%s%s=%s", prefix, name, word));
    }
    return is_object_or_absent(at);
}

/* What `{name}` stands for in an output; NULL if the job has no such axis. */
static const char *placeholder(const job *self, const char *const *chosen, const char *name) {
    tn_arena *arena = self->at.arena;
    tn_strings names = {0};
    for (uint32_t i = 0; i < self->axes.count; i++)
        tn_push(arena, &names, self->axes.items[i].name);
    uint32_t index =
        tn_field_find_name(tn_field_member(self->at, "outputs"), "{name}", name, names);
    if (index == TN_NONE)
        return NULL;
    char *text = tn_string(arena, index ? chosen[index] : tn_path_stem(arena, chosen[0]));
    for (char *at = text; *at; at++)
        if (strchr("/\\:*?\"<>|", *at))
            *at = '_';
    return text;
}

static const char *fill_in(const job *self, const char *const *chosen, const char *pattern) {
    tn_buffer path = {.arena = self->at.arena};
    for (const char *at = pattern; *at; at++) {
        const char *end = *at == '{' ? strchr(at, '}') : NULL;
        if (!end) {
            tn_append(&path, at, 1);
            continue;
        }
        const char *text =
            placeholder(self, chosen, tn_substring(path.arena, at + 1, (size_t)(end - at - 1)));
        if (!text)
            return NULL;
        tn_append_text(&path, text);
        at = end;
    }
    return tn_buffer_text(&path);
}

static uint64_t path_key(const reader *state, const char *path) {
    tn_arena *arena = state->outputs.arena;
    return tn_path_key(arena, tn_path_join(arena, state->folder, path));
}

static bool add_outputs(reader *state, const job *self, const char *const *chosen,
                        tn_variant *variant) {
    tn_arena *arena = self->at.arena;
    for (uint32_t i = 0; i < self->outputs.count; i++) {
        const char *path = fill_in(self, chosen, self->outputs.items[i]);
        if (!path)
            return false;
        uint32_t *owner = tn_map_slot(&state->outputs, path_key(state, path));
        if (*owner < state->variants->count)
            return tn_fail(self->at.error, TN_ERROR_INPUT,
                           "%s: '%s' and '%s' would both write %s; put each {name} of the grid "
                           "in the output",
                           self->at.place, state->variants->items[*owner].label, variant->label,
                           path);
        *owner = state->variants->count;
        tn_push(arena, &variant->outputs, path);
        tn_push(arena, &variant->words, tn_format(arena, "--output=%s", path));
    }
    return true;
}

/* `number` counts through the grid, with the last axis fastest. */
static bool add_variant(reader *state, const job *self, uint32_t number) {
    tn_arena *arena = self->at.arena;
    const char **chosen = tn_new(arena, const char *, self->axes.count);
    for (uint32_t i = self->axes.count; i-- > 0; number /= self->axes.items[i].values.count)
        chosen[i] = self->axes.items[i].values.items[number % self->axes.items[i].values.count];
    tn_variant variant = {self->at.place, chosen[0], .kit = self->kit};
    for (uint32_t i = 0; i < self->flags.count; i++)
        tn_push(arena, &variant.words, self->flags.items[i]);
    for (uint32_t i = 1; i < self->axes.count; i++) {
        const char *name = self->axes.items[i].name;
        variant.label = tn_format(arena, "%s %s=%s", variant.label, name, chosen[i]);
        tn_push(arena, &variant.words, tn_format(arena, "--set=%s=%s", name, chosen[i]));
    }
    if (!add_outputs(state, self, chosen, &variant))
        return false;
    tn_push(arena, &variant.words, "--");
    tn_push(arena, &variant.words, chosen[0]);
    tn_push(arena, state->variants, variant);
    return true;
}

static void add_words(tn_arena *arena, tn_strings *words, tn_strings more) {
    for (uint32_t i = 0; i < more.count; i++)
        tn_push(arena, words, more.items[i]);
}

static bool read_kit(reader *state, tn_field at) {
    if (!at.value)
        return true;
    if (!is_object_or_absent(at) || !tn_field_has_only_keys(at, "name " KIT_OPTIONS))
        return false;
    const char *name = state->kit = json_string_value(tn_field_member(at, "name").value);
    if (!name || !*name || name[strspn(name, KIT_NAME_LETTERS)] || strlen(name) > MAX_KIT_NAME)
        return tn_field_refuse(tn_field_member(at, "name"),
                               tn_format(at.arena,
                                         "a name for its texture files, of up to %d ASCII letters, "
                                         "digits, '-' and '_'",
                                         MAX_KIT_NAME));
    if (tn_field_member(at, "texture-size").value && tn_field_member(at, "texel-density").value)
        return tn_field_refuse(at, "\"texture-size\" or \"texel-density\", but not both");
    tn_strings options = tn_split(at.arena, KIT_OPTIONS, ' ');
    for (uint32_t i = 0; i < options.count; i++) {
        tn_field option = tn_field_member(at, options.items[i]);
        const char *word = NULL;
        if (option.value && !read_word(option, &word))
            return false;
        if (word)
            tn_push(at.arena, &state->kit_flags,
                    tn_format(at.arena, "--%s=%s", options.items[i], word));
    }
    tn_push(at.arena, &state->kit_flags, "--mapping=atlas");
    return true;
}

static bool leaves_textures_to_kit(tn_field options) {
    tn_strings names = tn_split(options.arena, KIT_OPTIONS " mapping", ' ');
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)options.value, key, value) {
        for (uint32_t i = 0; i < names.count && !json_is_null(value); i++)
            if (tn_same_name(names.items[i], key + strspn(key, "-")))
                return tn_fail(options.error, TN_ERROR_INPUT,
                               "%s: the kit settles this for all its props; give the job "
                               "\"kit\": false to build it apart",
                               tn_field_child(options, value, key).place);
    }
    return true;
}

/* The flags that come before the job's own. It is in the manifest's kit unless it says not. */
static bool start_flags(const reader *state, job *self) {
    tn_arena *arena = self->at.arena;
    tn_field joins = tn_field_member(self->at, "kit");
    if (joins.value && !json_is_boolean(joins.value))
        return tn_field_refuse(joins, "true or false; the kit is named at the top of the manifest");
    if (json_is_true(joins.value) && !state->kit)
        return tn_fail(joins.error, TN_ERROR_INPUT, "%s: the manifest has no \"kit\" at its top",
                       joins.place);
    self->kit = json_is_false(joins.value) ? NULL : state->kit;
    if (self->kit)
        self->flags = tn_split(arena, KIT_DEFAULTS, ' ');
    add_words(arena, &self->flags, state->flags);
    if (self->kit)
        add_words(arena, &self->flags, state->kit_flags);
    return !self->kit || leaves_textures_to_kit(tn_field_member(self->at, "options"));
}

static bool read_job(reader *state, tn_field at) {
    job self = {.at = at};
    axis sources = {"source", {0}};
    tn_field outputs = tn_field_member(at, "outputs");
    if (!tn_field_has_only_keys(at, "source set inputs grid options outputs kit") ||
        !start_flags(state, &self) || !read_words(tn_field_member(at, "source"), &sources.values))
        return false;
    tn_push(at.arena, &self.axes, sources);
    if (!read_grid(tn_field_member(at, "grid"), &self) ||
        !read_flags(tn_field_member(at, "options"), "--", &self.flags) ||
        !read_flags(tn_field_member(at, "set"), "--set=", &self.flags) ||
        !read_flags(tn_field_member(at, "inputs"), "--input=", &self.flags) ||
        (outputs.value && !read_words(outputs, &self.outputs)))
        return false;
    double count = 1;
    for (uint32_t i = 0; i < self.axes.count; i++)
        count *= self.axes.items[i].values.count;
    if (state->variants->count + count > TN_MAX_VARIANTS)
        return refuse_count(at);
    state->kit_props += self.kit ? (uint32_t)count : 0;
    if (state->kit_props > TN_MAX_KIT_PROPS)
        return tn_fail(at.error, TN_ERROR_LIMIT, "%s: a kit may have at most %d variants", at.place,
                       TN_MAX_KIT_PROPS);
    for (uint32_t i = 0; i < (uint32_t)count; i++)
        if (!add_variant(state, &self, i))
            return false;
    return true;
}

/* Variants run in no set order, so one cannot feed another. */
static bool sources_are_not_outputs(const reader *state, tn_error *error) {
    for (uint32_t i = 0; i < state->variants->count; i++) {
        const tn_variant *variant = &state->variants->items[i];
        const char *source = *tn_last(&variant->words);
        if (tn_map_get(&state->outputs, path_key(state, source)) != TN_NONE)
            return tn_fail(error, TN_ERROR_INPUT, "%s: the source %s is also an output",
                           variant->place, source);
    }
    return true;
}

bool tn_manifest_read(tn_arena *arena, const char *path, tn_variants *variants, tn_error *error) {
    tn_field top = {arena, tn_json_read(arena, path, error), tn_format(arena, "%s:", path), error};
    reader state = {variants, tn_path_folder(arena, path), .outputs = tn_map_new(arena, 64)};
    if (!top.value || !tn_field_check_top(top, 1, "format options kit jobs") ||
        !read_kit(&state, tn_field_member(top, "kit")) ||
        !read_flags(tn_field_member(top, "options"), "--", &state.flags))
        return false;
    tn_field jobs = tn_field_member(top, "jobs");
    if (json_array_size(jobs.value) == 0)
        return tn_field_refuse(jobs, "a list of at least one job");
    for (size_t i = 0; i < json_array_size(jobs.value); i++)
        if (!read_job(&state, tn_field_item(jobs, i)))
            return false;
    return sources_are_not_outputs(&state, error);
}
