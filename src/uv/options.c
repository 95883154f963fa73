#include "uv/options.h"

#include "base/text.h"
#include "uv/lightmap.h"

tn_uv_options tn_uv_defaults(void) {
    return (tn_uv_options){.texture_px = 1024, .tile_m = 1, .hidden_density = 1};
}

static bool set_texture_size(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    tn_uv_options *options = data;
    options->texels_per_m = 0;
    return tn_parse_count(text, TN_MIN_TEXTURE_PX, TN_MAX_TEXTURE_PX, &options->texture_px, error);
}

static bool set_texel_density(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_real(text, 1, 100000, &((tn_uv_options *)data)->texels_per_m, error);
}

static bool set_mapping(tn_arena *arena, void *data, const char *text, tn_error *error) {
    uint32_t choice = 0;
    bool read = tn_parse_choice(arena, text, "atlas|box", &choice, error);
    ((tn_uv_options *)data)->mapping = (tn_mapping)choice;
    return read;
}

static bool set_tile_size(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_real(text, 0.01, 100, &((tn_uv_options *)data)->tile_m, error);
}

static bool set_hidden_density(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_real(text, 0.05, 1, &((tn_uv_options *)data)->hidden_density, error);
}

static bool set_lightmap(tn_arena *arena, void *data, const char *text, tn_error *error) {
    tn_lightmap_options *options = data;
    double number;
    uint32_t choice = TN_LIGHTMAP_SIZED;
    options->size_px = 0;
    bool read =
        tn_scan_number(text, &number)
            ? tn_parse_count(text, TN_MIN_TEXTURE_PX, TN_MAX_TEXTURE_PX, &options->size_px, error)
            : tn_parse_choice(arena, text, "none|auto", &choice, error);
    options->mode = (tn_lightmap_mode)choice;
    return read;
}

const tn_option tn_uv_option_table[] = {
    {"texture-size", "PX", "side of the baked textures (1024)", set_texture_size},
    {"texel-density", "PX_PER_M", "bake at this density, and pick the size to suit",
     set_texel_density},
    {"hidden-density", "SHARE", "a recipe's atlas: texel density where nobody sees (1)",
     set_hidden_density},
    {"mapping", "atlas|box", "a recipe's textures: one unique atlas, or tiles (atlas)",
     set_mapping},
    {"tile-size", "M", "side of a tile, for box mapping (1)", set_tile_size},
    {0}};

const tn_option tn_lightmap_option_table[] = {
    {"lightmap", "PX|auto|none", "add lightmap UVs for this size (auto)", set_lightmap}, {0}};
