#include "base/text.h"
#include "formats/formats.h"

#define UP_AXES "y|z|y-left"
#define FORMATS "png|jpeg|webp"
#define COMPRESSIONS "none|meshopt"
#define MERGING "keep|merge"
#define LAYOUTS "single|objects|parts"

static bool set_up(tn_arena *arena, void *data, const char *text, tn_error *error) {
    tn_read_options *options = data;
    uint32_t choice = 0;
    options->override_axes = tn_parse_choice(arena, text, UP_AXES, &choice, error);
    options->axes = (const tn_axes[]){TN_Y_UP, TN_Z_UP, TN_Y_UP_LEFT_HANDED}[choice];
    return options->override_axes;
}

static bool allow_path(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)error;
    tn_push(arena, &((tn_read_options *)data)->allowed_paths, text);
    return true;
}

static bool set_lightmap_set(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_count(text, 1, TN_UV_SETS - 1, &((tn_read_options *)data)->lightmap_set, error);
}

static bool set_target(tn_arena *arena, void *data, const char *text, tn_error *error) {
    uint32_t choice = 0;
    bool read = tn_parse_choice(arena, text, TN_TARGETS, &choice, error);
    ((tn_write_options *)data)->target = (tn_target)choice;
    return read;
}

static bool set_layout(tn_arena *arena, void *data, const char *text, tn_error *error) {
    uint32_t choice = 0;
    bool read = tn_parse_choice(arena, text, LAYOUTS, &choice, error);
    ((tn_write_options *)data)->pov_layout = (tn_pov_layout)choice;
    return read;
}

static bool set_instancing(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_switch(text, &((tn_write_options *)data)->gpu_instancing, error);
}

static bool parse_wish(tn_arena *arena, const char *text, const char *no_or_yes, tn_wish *wish,
                       tn_error *error) {
    uint32_t choice = 0;
    bool read = tn_parse_choice(arena, text, no_or_yes, &choice, error);
    *wish = choice ? TN_YES : TN_NO;
    return read;
}

static bool set_compress(tn_arena *arena, void *data, const char *text, tn_error *error) {
    return parse_wish(arena, text, COMPRESSIONS, &((tn_write_options *)data)->compress, error);
}

static bool set_materials(tn_arena *arena, void *data, const char *text, tn_error *error) {
    return parse_wish(arena, text, MERGING, &((tn_write_options *)data)->merge_materials, error);
}

static bool set_texture_format(tn_arena *arena, void *data, const char *text, tn_error *error) {
    uint32_t choice = 0;
    bool read = tn_parse_choice(arena, tn_equal_any_case(text, "jpg") ? "jpeg" : text, FORMATS,
                                &choice, error);
    ((tn_write_options *)data)->texture_format = (tn_image_format)(TN_IMAGE_PNG + choice);
    return read;
}

static bool set_max_texture(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_count(text, 1, TN_MAX_IMAGE_SIDE, &((tn_write_options *)data)->max_texture_px,
                          error);
}

const tn_option tn_read_option_table[] = {
    {"up", UP_AXES, "the source's up axis, if it is not its format's", set_up},
    {"allow-path", "PATH", "let a model use files there, outside its own folder", allow_path},
    {0}};

const tn_option tn_uv_set_option_table[] = {
    {"lightmap-set", "N", "this UV set is for the lightmap, whatever it holds", set_lightmap_set},
    {0}};

const tn_option tn_write_option_table[] = {
    {"target", TN_TARGETS, "the engine that the file is for (generic)", set_target},
    {"compress", COMPRESSIONS, "glTF: quantise and compress meshes (none)", set_compress},
    {"texture-format", FORMATS, "how textures are stored (as they are; png if baked)",
     set_texture_format},
    {"max-texture", "PX", "scale down any texture with a longer side", set_max_texture},
    {"materials", MERGING, "make one of materials that differ only in name (keep)", set_materials},
    {"instancing", NULL, "glTF: write repeats with EXT_mesh_gpu_instancing", set_instancing},
    {"layout", LAYOUTS, "POV-Ray: how meshes are spread over files (single)", set_layout},
    {0}};
