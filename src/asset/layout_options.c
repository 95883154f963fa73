#include "asset/layout.h"

#define PARTS "keep|merge"

static bool set_parts(tn_arena *arena, void *data, const char *text, tn_error *error) {
    uint32_t choice = 0;
    bool read = tn_parse_choice(arena, text, PARTS, &choice, error);
    ((tn_layout_options *)data)->merge = choice == 1;
    return read;
}

static bool set_chunk_size(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    double *side_m = &((tn_layout_options *)data)->chunk_m;
    *side_m = 0;
    return tn_same_name("none", text) || tn_parse_real(text, 0.1, 1e6, side_m, error);
}

const tn_option tn_layout_option_table[] = {
    {"parts", PARTS, "a node for each part, or one mesh for each LOD", set_parts},
    {"chunk-size", "M|none", "merge the parts square by square, for a long asset", set_chunk_size},
    {0}};
