/* shape.model: a file from under the recipe's own folder, or one that the user gave. */
#include "base/file.h"
#include "base/path.h"
#include "recipe/bindings.h"
#include "recipe/model.h"

/* Other readers run scripts, or take memory that cannot be capped. */
static bool suits_a_stranger(const char *path) {
    static const char *const extensions[] = {"glb", "gltf", "obj", "ply", "stl"};
    for (size_t i = 0; i < TN_COUNT(extensions); i++)
        if (tn_path_has_extension(path, extensions[i]))
            return true;
    return false;
}

/* A file outside gets the same answer whether or not it exists. */
static const char *own_file(tn_fields args) {
    tn_sandbox *sandbox = tn_sandbox_of(args.lua);
    const char *name = tn_text_field(args, "file", "");
    tn_sandbox_spend(sandbox, 16384); /* for the paths made here */
    const char *path = sandbox->folder ? tn_path_join(sandbox->arena, sandbox->folder, name) : NULL;
    if (!path || !tn_is_inside(sandbox->arena, path, sandbox->folder))
        tn_field_fail(args, "file",
                      "is '%.200s', and there is no such file under the recipe's own folder", name);
    if (!suits_a_stranger(name))
        tn_field_fail(args, "file", "must be glTF, OBJ, PLY or STL, unless it is an input");
    return path;
}

static tn_input file_field(tn_fields args) {
    tn_push_field(args, "file");
    tn_input *const *input = luaL_testudata(args.lua, -1, "input");
    if (lua_isboolean(args.lua, -1))
        tn_field_fail(args, "file", "is an input that was not given; use --input NAME=FILE");
    return input ? **input : (tn_input){.path = own_file(args)};
}

int tn_lua_shape_model(lua_State *lua) {
    tn_sandbox *sandbox = tn_sandbox_of(lua);
    tn_fields args = tn_fields_of(lua, 1, "shape.model", "file! up scale smooth open");
    uint32_t axes = tn_choice_field(args, "up", "z|y", TN_NONE);
    tn_input file = file_field(args);
    tn_model_plan plan = {.path = file.path,
                          .reading = {.override_axes = axes != TN_NONE,
                                      .axes = axes == 1 ? TN_Y_UP : TN_Z_UP,
                                      .allowed_paths = file.allowed_paths,
                                      .ignore_losses = true,
                                      .skip_images = true},
                          .shaping.scale =
                              tn_number_field(args, "scale", TN_LUA_RANGE(1e-6, 1e6), 1),
                          .shaping.smooth_radians =
                              tn_number_field(args, "smooth", TN_LUA_RANGE(0, 180), -1) * TN_DEGREE,
                          .shaping.may_be_open = tn_switch_field(args, "open", false),
                          .memory_bytes = TN_RECIPE_BYTES - sandbox->bytes_used + 1};
    tn_shape shape;
    tn_error error;
    if (!tn_model_shape(sandbox->arena, &plan, &shape, &error))
        tn_lua_fail(lua, "shape.model: %s", error.message);
    tn_lua_spend_on_corners(lua, shape.mesh->corner_count);
    tn_lua_check_in_bounds(lua, &shape);
    return tn_lua_push_shape(lua, shape);
}
