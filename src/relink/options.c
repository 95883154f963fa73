#include "relink/options.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>

static bool set_textures(tn_arena *arena, void *given, const char *text, tn_error *error) {
    (void)arena;
    ((tn_relink_flags *)given)->textures = text;
    return tn_is_folder(text) || tn_fail(error, TN_ERROR_INPUT, "'%s' is not a folder", text);
}

static bool set_preset(tn_arena *arena, void *given, const char *text, tn_error *error) {
    uint32_t choice = 0;
    bool read = tn_parse_choice(arena, text, TN_PRESET_NAMES, &choice, error);
    ((tn_relink_flags *)given)->preset = tn_split(arena, TN_PRESET_NAMES, '|').items[choice];
    return read;
}

static bool set_rules(tn_arena *arena, void *given, const char *text, tn_error *error) {
    (void)arena, (void)error;
    ((tn_relink_flags *)given)->rules = text;
    return true;
}

static bool set_cleanup(tn_arena *arena, void *data, const char *text, tn_error *error) {
    tn_relink_flags *given = data;
    tn_strings steps = tn_split(arena, text, ',');
    given->has_cleanup = true;
    memset(given->cleanup, 0, sizeof given->cleanup);
    for (uint32_t i = 0, step = 0; i < steps.count; i++) {
        if (!tn_parse_choice(arena, steps.items[i], TN_CLEANUP_NAMES "|none", &step, error))
            return false;
        if (step < TN_CLEANUP_STEPS)
            given->cleanup[step] = true;
    }
    return true;
}

const tn_option tn_relink_option_table[] = {
    {"textures", "DIR", "find each material's maps among the images there", set_textures},
    {"preset", TN_PRESET_NAMES, "what their names and channels mean (common)", set_preset},
    {"rules", "FILE", "a JSON file that extends the preset", set_rules},
    {"cleanup", "STEPS|none", "which of scale,empty-nodes,lods,helpers,merge (the preset's)",
     set_cleanup},
    {0}};
