#include "lod/lod.h"

#include "base/text.h"

static bool read_ratios(tn_lod_options *options, tn_strings words, tn_error *error) {
    for (uint32_t i = 0; i < words.count; i++) {
        if (tn_equal_any_case(words.items[i], "cards"))
            return tn_fail(error, TN_ERROR_USAGE,
                           "only the last level can be cards, as in 0.5,0.22,cards");
        if (!tn_parse_real(words.items[i], 0.001, 0.99, &options->ratios[i], error))
            return false;
        if (i > 0 && options->ratios[i] >= options->ratios[i - 1])
            return tn_fail(error, TN_ERROR_USAGE,
                           "each ratio must be below the one before, as in 0.5,0.22");
    }
    return true;
}

static bool set_lods(tn_arena *arena, void *data, const char *text, tn_error *error) {
    tn_lod_options *options = data;
    tn_strings words =
        tn_equal_any_case(text, "none") ? (tn_strings){0} : tn_split(arena, text, ',');
    if (words.count > TN_MAX_LODS)
        return tn_fail(error, TN_ERROR_USAGE, "%u levels are too many; the limit is %d",
                       words.count, TN_MAX_LODS);
    options->count = words.count;
    options->cards = words.count && tn_equal_any_case(*tn_last(&words), "cards");
    words.count -= options->cards;
    options->chosen = words.count == 1 && tn_equal_any_case(words.items[0], "auto");
    options->count = options->chosen ? TN_MAX_LODS : options->count;
    for (uint32_t i = 0; i < TN_MAX_LODS; i++)
        options->ratios[i] =
            options->chosen && i + options->cards < TN_MAX_LODS ? 0.5 * pow(0.4, i) : 0;
    return options->chosen || read_ratios(options, words, error);
}

static bool set_method(tn_arena *arena, void *data, const char *text, tn_error *error) {
    uint32_t choice = 0;
    bool read = tn_parse_choice(arena, text, TN_LOD_METHODS, &choice, error);
    ((tn_lod_options *)data)->reduction.method = (tn_lod_method)choice;
    return read;
}

const tn_option tn_lod_option_table[] = {
    {"lods", "0.5,0.22|auto|none", "each LOD's share of the triangles; may end in ,cards",
     set_lods},
    {"lod-method", TN_LOD_METHODS, "decimate, or bake on to a new skin (auto)", set_method},
    {0}};
