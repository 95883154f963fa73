/* The files that the user gives a recipe, and the ground that one of them may hold. A recipe can
 * open these and no others. */
#include "base/pool.h"
#include "base/text.h"
#include "formats/curves/curves.h"
#include "formats/ground.h"
#include "recipe/bindings.h"

void tn_lua_push_input(lua_State *lua, tn_input *input) {
    if (input->path)
        tn_lua_push_object(lua, "input", (const void *)&input, sizeof(tn_input *));
    else
        lua_pushboolean(lua, false);
}

static tn_input *input_of(lua_State *lua) {
    return *(tn_input **)luaL_checkudata(lua, 1, "input");
}

static tn_fields options_of(lua_State *lua, const char *what, const char *keys) {
    if (lua_isnoneornil(lua, 2)) {
        lua_settop(lua, 1);
        lua_newtable(lua);
    }
    return tn_fields_of(lua, 2, what, keys);
}

static int name(lua_State *lua) {
    lua_pushstring(lua, input_of(lua)->path);
    return 1;
}

/* How a file's coordinates became the recipe's. */
typedef struct placing {
    tn_curve_up up;
    tn_datum datum;
    double scale;
    tn_dvec3 origin;
} placing;

static tn_curve_options reading_options(tn_fields args, tn_curve_up up) {
    return (tn_curve_options){
        input_of(args.lua)->allowed_paths, up,
        .layers = tn_split(tn_lua_arena(args.lua), tn_text_field(args, "layers", ""), ',')};
}

static void push_keys(lua_State *lua, const tn_drawn_curves *drawn) {
    lua_createtable(lua, (int)drawn->curves.count, 0);
    for (uint32_t i = 0; i < drawn->curves.count; i++) {
        lua_pushfstring(lua, "%I", (lua_Integer)(drawn->keys[i] >> 1));
        lua_rawseti(lua, -2, i + 1);
    }
}

static int curves(lua_State *lua) {
    tn_fields args = options_of(lua, "input:curves", "up scale origin anchor layers");
    placing frame = {(tn_curve_up)tn_choice_field(args, "up", "auto|y|z", TN_CURVE_UP_AUTO),
                     .scale = tn_number_field(args, "scale", TN_LUA_RANGE(1e-9, 1e9), 1),
                     .origin = tn_point_field(args, "origin", tn_d3(0, 0, 0))};
    tn_curve_options options = reading_options(args, frame.up);
    tn_dvec3 anchor = tn_point_field(args, "anchor", tn_d3(0, 0, 0));
    options.anchor = tn_push_field(args, "anchor") ? &anchor : NULL;
    tn_drawn_curves drawn;
    tn_error error;
    if (!tn_curves_read(tn_lua_arena(lua), input_of(lua)->path, &options, &drawn, &error))
        tn_lua_reject(lua, &error);
    lua_createtable(lua, (int)drawn.curves.count, 0);
    for (uint32_t i = 0; i < drawn.curves.count; i++) {
        const tn_curve *curve = &drawn.curves.items[i];
        tn_sandbox_spend(tn_sandbox_of(lua), 64.0 * curve->count);
        for (uint32_t k = 0; k < curve->count; k++)
            curve->points[k] = tn_step(frame.origin, curve->points[k], frame.scale);
        tn_lua_push_curve(
            lua, tn_curve_through(tn_lua_arena(lua), curve->points, curve->count, curve->closed));
        lua_rawseti(lua, -2, i + 1);
    }
    input_of(lua)->curves = drawn.curves;
    frame.datum = drawn.datum;
    lua_createtable(lua, 0, 2);
    push_keys(lua, &drawn);
    lua_setfield(lua, -2, "keys");
    tn_lua_push_object(lua, "datum", &frame, sizeof frame);
    lua_setfield(lua, -2, "datum");
    return 2;
}

static void push_marker(lua_State *lua, const tn_marker *marker, const placing *frame) {
    lua_createtable(lua, 0, 3);
    tn_lua_push_vec(lua, tn_step(frame->origin, marker->at, frame->scale));
    lua_setfield(lua, -2, "at");
    if (marker->width != 0) {
        lua_pushnumber(lua, marker->width * frame->scale);
        lua_setfield(lua, -2, "width");
    }
    lua_newtable(lua);
    for (uint32_t i = 0; i + 1 < marker->fields.count; i += 2) {
        lua_pushstring(lua, marker->fields.items[i + 1]);
        lua_setfield(lua, -2, marker->fields.items[i]);
    }
    lua_setfield(lua, -2, "fields");
}

static int markers(lua_State *lua) {
    tn_fields args = options_of(lua, "input:markers", "datum layers");
    const placing *frame =
        tn_push_field(args, "datum") ? luaL_testudata(lua, -1, "datum") : &(placing){.scale = 1};
    if (!frame)
        tn_field_fail(args, "datum", "must come from input:curves");
    tn_curve_options options = reading_options(args, frame->up);
    options.datum = tn_push_field(args, "datum") ? &frame->datum : NULL;
    tn_markers read;
    tn_error error;
    if (!tn_markers_read(tn_lua_arena(lua), input_of(lua)->path, &options, &read, &error))
        tn_lua_reject(lua, &error);
    lua_createtable(lua, (int)read.count, 0);
    for (uint32_t i = 0; i < read.count; i++) {
        tn_sandbox_spend(tn_sandbox_of(lua), 128.0 * (read.items[i].fields.count + 1));
        push_marker(lua, &read.items[i], frame);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

/* The file is read once, and the time that this takes is not counted as the recipe's. */
static int ground(lua_State *lua) {
    tn_input *input = input_of(lua);
    tn_fields args = options_of(lua, "input:ground", "size origin offset");
    tn_dvec3 size = tn_point_field(args, "size", tn_d3(1, 1, 1)),
             origin = tn_point_field(args, "origin", tn_d3(0, 0, 0));
    if (fmin(size.x, size.y) < TN_LUA_LEAST_M || size.z < 0)
        tn_field_fail(args, "size", "must be above 0 in x and y, and not below 0 in z");
    if (!input->ground) {
        double start = tn_work_seconds();
        tn_ground read;
        tn_error error;
        if (!tn_ground_read(tn_lua_arena(lua), input->path, input->allowed_paths, origin, size,
                            &read, &error))
            tn_lua_reject(lua, &error);
        input->ground = tn_copy(tn_lua_arena(lua), &read, 1);
        input->ground_origin = read.origin;
        tn_sandbox_of(lua)->deadline += tn_work_seconds() - start;
    }
    input->ground->origin = tn_add(input->ground->samples ? origin : input->ground_origin,
                                   tn_point_field(args, "offset", tn_d3(0, 0, 0)));
    input->ground->size = size;
    tn_lua_push_object(lua, "ground", input->ground, sizeof *input->ground);
    return 1;
}

static int drop(lua_State *lua) {
    const tn_ground *ground = luaL_checkudata(lua, 1, "ground");
    tn_dvec3 point = tn_lua_point(lua, 2, "ground:drop: the point");
    point.z += lua_toboolean(lua, 3) ? tn_lua_number(lua, 3, "ground:drop: the lift", TN_LUA_ANY)
                                     : INFINITY;
    point.z = tn_ground_below(ground, point);
    if (isnan(point.z))
        lua_pushnil(lua);
    else
        tn_lua_push_vec(lua, point);
    return 1;
}

static int bounds(lua_State *lua) {
    tn_box box = tn_ground_bounds(luaL_checkudata(lua, 1, "ground"));
    tn_lua_push_vec(lua, box.low);
    tn_lua_push_vec(lua, box.high);
    return 2;
}

void tn_lua_define_inputs(lua_State *lua) {
    tn_lua_define_type(
        lua, "input",
        (const luaL_Reg[]){
            {"name", name}, {"curves", curves}, {"markers", markers}, {"ground", ground}, {0}});
    tn_lua_define_type(lua, "datum", (const luaL_Reg[]){{0}});
    tn_lua_define_type(lua, "ground", (const luaL_Reg[]){{"drop", drop}, {"bounds", bounds}, {0}});
}
