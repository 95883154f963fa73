/* The parts of the `tenon` module. Bindings only translate: the work is done on lower floors. */
#pragma once

#include "recipe/fields.h"
#include "recipe/recipe.h"
#include "shape/shape.h"
#include "spatial/room.h"

/* Each adds its functions to the table on top of the stack. */
void tn_lua_open_curves(lua_State *lua);
void tn_lua_open_shapes(lua_State *lua);
void tn_lua_open_fields(lua_State *lua);
void tn_lua_open_budgets(lua_State *lua);
void tn_lua_open_materials(lua_State *lua);
void tn_lua_open_rooms(lua_State *lua);

/* Each registers a kind of object. */
void tn_lua_define_shape(lua_State *lua);
void tn_lua_define_shell(lua_State *lua);
void tn_lua_define_prop(lua_State *lua);
void tn_lua_define_inputs(lua_State *lua);

/* Pushes false if the user gave no file for it. */
void tn_lua_push_input(lua_State *lua, tn_input *input);

/* Stops the recipe for a fault in what the user gave it. The error is shown with no line of Lua. */
_Noreturn void tn_lua_reject(lua_State *lua, const tn_error *error);

/* From the keys origin, x and y; and for a block, size too. */
tn_transform tn_lua_rigid_frame(tn_fields args);
tn_block tn_lua_block(lua_State *lua, int index, const char *what);

/* A curve, or a list of points. */
tn_curve tn_lua_curve(lua_State *lua, int index, const char *what);
void tn_lua_push_curve(lua_State *lua, tn_curve curve);

/* Reads a material's table. */
tn_material tn_lua_material(lua_State *lua, int index);

typedef struct tn_style {
    const tn_material *material; /* NULL if not set */
    uint32_t collider;           /* a tn_collider_kind, or TN_NONE if not set */
} tn_style;

#define TN_NO_STYLE ((tn_style){NULL, TN_NONE})

/* Reads {material =, collider =}, or a material alone. One table always gives one material. */
tn_style tn_lua_style(lua_State *lua, int index, const char *what);

/* What a shape's `face_materials` holds for a face of this material: its place in the sandbox. */
uint32_t tn_lua_material_number(lua_State *lua, const tn_material *material);

/* What Lua calls a shape: one or more solids, each of which becomes a member. */
typedef struct tn_solid {
    tn_shape shape;
    tn_style style;
} tn_solid;

typedef TN_LIST(tn_solid) tn_solids;

/* A shape, or a list of them. */
tn_solids tn_lua_solids(lua_State *lua, int index, const char *what);
void tn_lua_push_solids(lua_State *lua, tn_solids solids);

/* Returns 1, for the binding to return. */
int tn_lua_push_shape(lua_State *lua, tn_shape shape);

/* The solids of a method's own shape, in a list that the method may change. */
tn_solids tn_lua_copy_of_self(lua_State *lua);

/* Raises an error if the shape has gone too far from the origin. */
void tn_lua_check_in_bounds(lua_State *lua, const tn_shape *shape);

/* In bind_model.c and bind_rework.c. */
int tn_lua_shape_model(lua_State *lua);
int tn_lua_shape_cut(lua_State *lua);
int tn_lua_shape_bent(lua_State *lua);
int tn_lua_shape_tapered(lua_State *lua);
int tn_lua_shape_roughened(lua_State *lua);
int tn_lua_shape_pushed(lua_State *lua);
int tn_lua_shape_grained(lua_State *lua);

/* In bind_combine.c. */
int tn_lua_shape_union(lua_State *lua);
int tn_lua_shape_subtract(lua_State *lua);
int tn_lua_shape_intersect(lua_State *lua);
int tn_lua_shape_beveled(lua_State *lua);
int tn_lua_shape_thickened(lua_State *lua);

/* In bind_freeform.c and bind_scatter.c. */
int tn_lua_shape_mesh(lua_State *lua);
int tn_lua_shape_card(lua_State *lua);
int tn_lua_shape_subdivided(lua_State *lua);
int tn_lua_shape_scatter(lua_State *lua);

/* In bind_drawing.c. */
int tn_lua_shape_text(lua_State *lua);
int tn_lua_shape_svg(lua_State *lua);
int tn_lua_shape_decal(lua_State *lua);

/* An input, or a path under the recipe's own folder. The latter must have one of `extensions`, as
 * "obj|stl", unless that is NULL; otherwise the result has no path. */
tn_input tn_file_field(tn_fields args, const char *key, const char *extensions);

/* Such a file's bytes, or its pixels as 8-bit RGBA. Each is read once. */
tn_bytes tn_bytes_field(tn_fields args, const char *key);
tn_image tn_picture_field(tn_fields args, const char *key);

/* A colour that is not a pattern. `fallback` is a grey. */
tn_vec3 tn_color_field(tn_fields args, const char *key, double fallback);

/* A number, or one for each axis. */
tn_transform tn_lua_scaling(lua_State *lua, int index, const char *what);

/* From the key `seed` and the recipe's own. */
uint64_t tn_seed_field(tn_fields args);

/* The key `triangles`, for the game mesh of a dense one. */
static inline uint32_t tn_triangles_field(tn_fields args) {
    return tn_count_field(args, "triangles", TN_LUA_RANGE(4, 100000), 2000);
}

typedef TN_LIST(tn_dvec2) tn_scales;

/* The list under the key `scales`: numbers, or with `pairs` also {x, y}. */
tn_scales tn_scales_field(tn_fields args, bool pairs);

/* Counts a mesh against the recipe's memory, and looks at the clock, once for each solid. */
static inline void tn_lua_spend_on_corners(lua_State *lua, double corners) {
    tn_lua_check_time(lua);
    tn_sandbox_spend(tn_sandbox_of(lua), 100 * corners + 1024);
}

/* Pushes the `prop` that a recipe's build function adds its parts to. */
void tn_lua_push_prop(lua_State *lua, tn_asset *asset, uint64_t seed);

/* Completes a check of `measure.custom`, whose function the audit then calls. */
void tn_read_script(tn_fields args, tn_check *check);

/* Reads the list that a recipe's budgets function returned. */
tn_budgets tn_lua_budgets(lua_State *lua, int list);
