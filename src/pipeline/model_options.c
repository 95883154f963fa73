#include "pipeline/model_options.h"

#define PIVOTS "keep|ground|center"

/* Defines a setter that has no use for the arena, from an expression in `options` and `text`. */
#define SETTER(name, parse)                                                            \
    static bool name(tn_arena *arena, void *data, const char *text, tn_error *error) { \
        (void)arena, (void)error;                                                      \
        tn_model_options *options = data;                                              \
        return parse;                                                                  \
    }

static bool sized_once(const tn_model_options *options, tn_error *error) {
    return options->scale == 0 || options->height_m == 0 ||
           tn_fail(error, TN_ERROR_USAGE, "--scale and --height both set the size; give one");
}

SETTER(set_triangles, tn_parse_count(text, 4, 50000000, &options->triangles, error))
SETTER(set_high, (options->high = text) != NULL)
SETTER(set_scale,
       tn_parse_real(text, 1e-6, 1e6, &options->scale, error) && sized_once(options, error))
SETTER(set_height,
       tn_parse_real(text, 1e-4, 1e5, &options->height_m, error) && sized_once(options, error))
SETTER(set_repair, tn_parse_switch(text, &options->repair, error))

static bool set_pivot(tn_arena *arena, void *data, const char *text, tn_error *error) {
    uint32_t choice = 0;
    bool read = tn_parse_choice(arena, text, PIVOTS, &choice, error);
    ((tn_model_options *)data)->pivot = (tn_pivot)choice;
    return read;
}

const tn_option tn_model_option_table[] = {
    {"triangles", "N", "reduce to N, unwrap, and bake from the original", set_triangles},
    {"high", "FILE", "bake normals and occlusion from this sculpt", set_high},
    {"scale", "F", "multiply the size", set_scale},
    {"height", "M", "scale to this height", set_height},
    {"pivot", PIVOTS, "where the origin goes (keep)", set_pivot},
    {"repair", NULL, "weld, drop faces with no area, turn shells right side out", set_repair},
    {0}};
