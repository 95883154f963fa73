#include "formats/formats.h"

#define UP_AXES "y|z|y-left"
#define TARGETS "generic|unity|godot|unreal"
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
    bool read = tn_parse_choice(arena, text, TARGETS, &choice, error);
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

const tn_option tn_read_option_table[] = {
    {"up", UP_AXES, "the source's up axis, if it is not its format's", set_up},
    {"allow-path", "PATH", "let a model use files there, outside its own folder", allow_path},
    {0}};

const tn_option tn_uv_set_option_table[] = {
    {"lightmap-set", "N", "this UV set is for the lightmap, whatever it holds", set_lightmap_set},
    {0}};

const tn_option tn_write_option_table[] = {
    {"target", TARGETS, "how LODs and colliders are laid out (generic)", set_target},
    {"instancing", NULL, "glTF: write repeats with EXT_mesh_gpu_instancing", set_instancing},
    {"layout", LAYOUTS, "POV-Ray: how meshes are spread over files (single)", set_layout},
    {0}};
