#include "options/options.h"

#include "base/text.h"

tn_options tn_options_defaults(void) {
    return (tn_options){.texture_px = 1024,
                        .maps = TN_MAP_ALL,
                        .texture_format = TN_IMAGE_PNG,
                        .tile_m = 1,
                        .lightmap = TN_LIGHTMAP_AUTO,
                        .lod_count = 2,
                        .lod_ratios = {0.5, 0.22}};
}

static bool set_texture_size(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    tn_options *options = data;
    options->texels_per_m = 0;
    return tn_parse_count(text, TN_MIN_TEXTURE_PX, TN_MAX_TEXTURE_PX, &options->texture_px, error);
}

static bool set_texel_density(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_real(text, 1, 100000, &((tn_options *)data)->texels_per_m, error);
}

static bool set_maps(tn_arena *arena, void *data, const char *text, tn_error *error) {
    tn_options *options = data;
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

static bool set_texture_format(tn_arena *arena, void *data, const char *text, tn_error *error) {
    uint32_t choice;
    if (!tn_parse_choice(arena, tn_equal_any_case(text, "jpg") ? "jpeg" : text, "png|jpeg|webp",
                         &choice, error))
        return false;
    ((tn_options *)data)->texture_format = (tn_image_format)(TN_IMAGE_PNG + choice);
    return true;
}

static bool set_mapping(tn_arena *arena, void *data, const char *text, tn_error *error) {
    uint32_t choice = 0;
    bool read = tn_parse_choice(arena, text, "atlas|box", &choice, error);
    ((tn_options *)data)->box_mapping = choice == 1;
    return read;
}

static bool set_tile_size(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_real(text, 0.01, 100, &((tn_options *)data)->tile_m, error);
}

static bool set_lightmap(tn_arena *arena, void *data, const char *text, tn_error *error) {
    tn_options *options = data;
    double number;
    uint32_t choice = TN_LIGHTMAP_SIZED;
    options->lightmap_px = 0;
    bool read = tn_scan_number(text, &number)
                    ? tn_parse_count(text, TN_MIN_TEXTURE_PX, TN_MAX_TEXTURE_PX,
                                     &options->lightmap_px, error)
                    : tn_parse_choice(arena, text, "none|auto", &choice, error);
    options->lightmap = (tn_lightmap_mode)choice;
    return read;
}

static bool set_lods(tn_arena *arena, void *data, const char *text, tn_error *error) {
    tn_options *options = data;
    tn_strings ratios =
        tn_equal_any_case(text, "none") ? (tn_strings){0} : tn_split(arena, text, ',');
    if (ratios.count > TN_MAX_LODS)
        return tn_fail(error, TN_ERROR_USAGE, "%u levels are too many; the limit is %d",
                       ratios.count, TN_MAX_LODS);
    for (uint32_t i = 0; i < ratios.count; i++) {
        if (!tn_parse_real(ratios.items[i], 0.001, 0.99, &options->lod_ratios[i], error))
            return false;
        if (i > 0 && options->lod_ratios[i] >= options->lod_ratios[i - 1])
            return tn_fail(error, TN_ERROR_USAGE,
                           "each ratio must be below the one before, as in 0.5,0.22");
    }
    options->lod_count = ratios.count;
    return true;
}

#define COLLIDERS "auto|boxes|hulls|none"
#define PARTS "keep|merge"

static bool set_collider(tn_arena *arena, void *data, const char *text, tn_error *error) {
    uint32_t choice = 0;
    bool read = tn_parse_choice(arena, text, COLLIDERS, &choice, error);
    ((tn_options *)data)->collider = (tn_collider_mode)choice;
    return read;
}

static bool set_parts(tn_arena *arena, void *data, const char *text, tn_error *error) {
    uint32_t choice = 0;
    bool read = tn_parse_choice(arena, text, PARTS, &choice, error);
    ((tn_options *)data)->merge_parts = choice == 1;
    return read;
}

static bool set_chunk_size(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    double *side_m = &((tn_options *)data)->chunk_m;
    *side_m = 0;
    return tn_same_name("none", text) || tn_parse_real(text, 0.1, 1e6, side_m, error);
}

const tn_option tn_build_options[] = {
    {"texture-size", "PX", "side of the baked textures (1024)", set_texture_size},
    {"texel-density", "PX_PER_M", "bake at this density, and pick the size to suit",
     set_texel_density},
    {"maps", "color,normal,orm|none", "which textures to bake (all)", set_maps},
    {"texture-format", "png|jpeg|webp", "how they are stored (png)", set_texture_format},
    {"mapping", "atlas|box", "a recipe's textures: one unique atlas, or tiles (atlas)",
     set_mapping},
    {"tile-size", "M", "side of a tile, for box mapping (1)", set_tile_size},
    {"lightmap", "PX|auto|none", "add lightmap UVs for this size (auto)", set_lightmap},
    {"lods", "0.5,0.22|none", "each LOD's share of the triangles", set_lods},
    {"collider", COLLIDERS, "the collider's shapes (auto)", set_collider},
    {"parts", PARTS, "a node for each part, or one mesh for each LOD", set_parts},
    {"chunk-size", "M|none", "merge the parts square by square, for a long asset", set_chunk_size},
    {0}};
