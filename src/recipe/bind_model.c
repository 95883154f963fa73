/* shape.model: a file from under the recipe's own folder, or one that the user gave. */
#include "recipe/bindings.h"
#include "recipe/model.h"

/* Gives the sandbox the model's textures and materials, and the faces their numbers there. */
static void adopt_looks(lua_State *lua, const tn_asset *looks, tn_mesh *mesh) {
    tn_sandbox *sandbox = tn_sandbox_of(lua);
    uint32_t first_texture = sandbox->textures.count, first_material = sandbox->materials.count;
    for (uint32_t i = 0; i < looks->textures.count; i++) {
        tn_texture *texture = &looks->textures.items[i];
        tn_sandbox_spend(sandbox, (double)(texture->file.size + sizeof *texture));
        texture->id = 0;
        tn_push(sandbox->arena, &sandbox->textures, texture);
    }
    for (uint32_t i = 0; i <= looks->materials.count; i++) {
        tn_material material =
            i < looks->materials.count ? looks->materials.items[i] : tn_material_defaults("model");
        tn_sandbox_spend(sandbox, sizeof material);
        material.id = 0;
        material.varies = false;
        for (tn_texture_use *use = material.slots; use < material.slots + TN_SLOT_COUNT; use++) {
            use->texture += use->texture == TN_NONE ? 0 : first_texture;
            use->id = 0;
        }
        tn_push(sandbox->arena, &sandbox->materials, tn_copy(sandbox->arena, &material, 1));
    }
    const uint32_t *own = mesh->face_materials;
    mesh->face_materials = tn_new(sandbox->arena, uint32_t, mesh->face_count);
    for (uint32_t face = 0; face < mesh->face_count; face++)
        mesh->face_materials[face] =
            first_material + TN_MIN(tn_face_value(own, face), looks->materials.count);
}

int tn_lua_shape_model(lua_State *lua) {
    tn_sandbox *sandbox = tn_sandbox_of(lua);
    tn_fields args = tn_fields_of(lua, 1, "shape.model", "file! up scale smooth open materials");
    uint32_t axes = tn_choice_field(args, "up", "z|y", TN_NONE);
    /* Other readers run scripts, or take memory that cannot be capped. */
    tn_input file = tn_file_field(args, "file", "glb|gltf|obj|ply|stl");
    if (!file.path)
        tn_field_fail(args, "file", "must be glTF, OBJ, PLY or STL, unless it is an input");
    bool keeps_looks = tn_switch_field(args, "materials", false);
    tn_model_plan plan = {.path = file.path,
                          .reading = {.override_axes = axes != TN_NONE,
                                      .axes = axes == 1 ? TN_Y_UP : TN_Z_UP,
                                      .allowed_paths = file.allowed_paths,
                                      .ignore_losses = true,
                                      .skip_images = !keeps_looks},
                          .shaping.scale =
                              tn_number_field(args, "scale", TN_LUA_RANGE(1e-6, 1e6), 1),
                          .shaping.smooth_radians =
                              tn_number_field(args, "smooth", TN_LUA_RANGE(0, 180), -1) * TN_DEGREE,
                          .shaping.may_be_open = tn_switch_field(args, "open", false),
                          .shaping.keeps_looks = keeps_looks,
                          .memory_bytes = TN_RECIPE_BYTES - sandbox->bytes_used + 1};
    tn_shape shape;
    const tn_asset *looks;
    tn_error error;
    if (!tn_model_shape(sandbox->arena, &plan, &shape, &looks, &error))
        tn_lua_fail(lua, "shape.model: %s", error.message);
    tn_lua_spend_on_corners(lua, shape.mesh->corner_count);
    tn_lua_check_in_bounds(lua, &shape);
    if (looks)
        adopt_looks(lua, looks, shape.mesh);
    return tn_lua_push_shape(lua, shape);
}
