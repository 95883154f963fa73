/* shape.model: a file from under the recipe's own folder, or one that the user gave. */
#include "recipe/bindings.h"
#include "recipe/model.h"

int tn_lua_shape_model(lua_State *lua) {
    tn_sandbox *sandbox = tn_sandbox_of(lua);
    tn_fields args = tn_fields_of(lua, 1, "shape.model", "file! up scale smooth open");
    uint32_t axes = tn_choice_field(args, "up", "z|y", TN_NONE);
    /* Other readers run scripts, or take memory that cannot be capped. */
    tn_input file = tn_file_field(args, "file", "glb|gltf|obj|ply|stl");
    if (!file.path)
        tn_field_fail(args, "file", "must be glTF, OBJ, PLY or STL, unless it is an input");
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
