#include "lod/lod.h"

#include "base/text.h"

static bool set_lods(tn_arena *arena, void *data, const char *text, tn_error *error) {
    tn_lod_options *options = data;
    tn_strings ratios =
        tn_equal_any_case(text, "none") ? (tn_strings){0} : tn_split(arena, text, ',');
    if (ratios.count > TN_MAX_LODS)
        return tn_fail(error, TN_ERROR_USAGE, "%u levels are too many; the limit is %d",
                       ratios.count, TN_MAX_LODS);
    for (uint32_t i = 0; i < ratios.count; i++) {
        if (!tn_parse_real(ratios.items[i], 0.001, 0.99, &options->ratios[i], error))
            return false;
        if (i > 0 && options->ratios[i] >= options->ratios[i - 1])
            return tn_fail(error, TN_ERROR_USAGE,
                           "each ratio must be below the one before, as in 0.5,0.22");
    }
    options->count = ratios.count;
    return true;
}

const tn_option tn_lod_option_table[] = {
    {"lods", "0.5,0.22|none", "each LOD's share of the triangles", set_lods}, {0}};
