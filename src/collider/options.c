#include "collider/options.h"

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

const tn_option tn_collider_option_table[] = {
    {"collider", TN_COLLIDER_MODES, "the collider's shapes (auto)", set_collider}, {0}};

const tn_option tn_fitting_option_table[] = {
    {"collider-shapes", "N", "the most shapes in a fitted collider (40)", set_shapes},
    {"collider-vertices", "N", "the most vertices in a fitted hull (32)", set_vertices},
    {"collider-tolerance", "M", "how far a shape may stand off (1/40 of the longest side)",
     set_tolerance},
    {0}};
