#include "bake/bake.h"

#include "base/text.h"

static bool set_maps(tn_arena *arena, void *data, const char *text, tn_error *error) {
    tn_bake_options *options = data;
    tn_strings names = tn_split(arena, text, ',');
    options->maps = 0;
    for (uint32_t i = 0, choice; i < names.count; i++) {
        if (!tn_parse_choice(arena, names.items[i], "color|normal|orm|none", &choice, error))
            return false;
        options->maps |= 1U << choice;
    }
    if (names.count == 0 || (names.count > 1 && options->maps > TN_MAP_ALL))
        return tn_fail(error, TN_ERROR_USAGE, "list some of color, normal and orm, or say none");
    options->maps &= TN_MAP_ALL;
    return true;
}

const tn_option tn_bake_option_table[] = {
    {"maps", "color,normal,orm|none", "which textures to bake (all)", set_maps}, {0}};
