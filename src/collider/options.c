#include "collider/options.h"

#include <string.h>

static bool set_collider(tn_arena *arena, void *data, const char *text, tn_error *error) {
    uint32_t choice = 0;
    bool read = tn_parse_choice(arena, text, TN_COLLIDER_MODES, &choice, error);
    ((tn_collider_options *)data)->mode = (tn_collider_mode)choice;
    return read;
}

static bool set_shapes(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_count(text, 1, 1024, &((tn_collider_options *)data)->max_shapes, error);
}

static bool set_vertices(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_count(text, 4, 255, &((tn_collider_options *)data)->max_vertices, error);
}

static bool set_tolerance(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_real(text, 1e-6, 1e5, &((tn_collider_options *)data)->tolerance_m, error);
}

static bool set_player(tn_arena *arena, void *data, const char *text, tn_error *error) {
    double size[2];
    if (!tn_parse_reals(arena, text, 2, size, error))
        return false;
    if (!(size[0] >= 0.01 && size[0] <= size[1] && size[1] <= 1000))
        return tn_fail(error, TN_ERROR_USAGE,
                       "expected a width of at least 0.01 and a height from that to 1000, not '%s'",
                       text);
    ((tn_collider_options *)data)->player = (tn_player){size[0], size[1]};
    return true;
}

static bool set_skip(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    tn_collider_options *options = data;
    size_t length = strlen(text);
    if (length >= sizeof options->skip)
        return tn_fail(error, TN_ERROR_USAGE,
                       "expected at most %zu bytes; use * to match many names",
                       sizeof options->skip - 1);
    memset(options->skip, 0, sizeof options->skip);
    memcpy(options->skip, text, length + 1);
    return true;
}

const tn_option tn_collider_option_table[] = {
    {"collider", TN_COLLIDER_MODES, "the collider's shapes (auto)", set_collider},
    {"collider-skip", "NAMES", "parts or materials to leave out, besides foliage", set_skip},
    {"player", "WIDTH,HEIGHT", "who must fit through the collider's openings (0.6,1.8)",
     set_player},
    {0}};

const tn_option tn_fitting_option_table[] = {
    {"collider-shapes", "N", "the most shapes in a fitted collider (40)", set_shapes},
    {"collider-vertices", "N", "the most vertices in a fitted hull (32)", set_vertices},
    {"collider-tolerance", "M", "how far a shape may stand off (by size, 0.06 to 0.3)",
     set_tolerance},
    {0}};
