/* tenon.field, and the methods of a signed distance field. */
#include "geometry/field/field.h"
#include "recipe/bind_pattern.h"
#include "recipe/bindings.h"
#include "shape/dense.h"

#define ORIGIN tn_d3(0, 0, 0)

static int push_field(lua_State *lua, const tn_field *field) {
    tn_box bounds = tn_field_bounds(field);
    tn_sandbox_spend(tn_sandbox_of(lua), 1024);
    if (tn_field_size(field) > TN_MAX_FIELD_NODES)
        tn_lua_fail(lua, "a field may have at most %d primitives and operations",
                    TN_MAX_FIELD_NODES);
    if (!(tn_length(bounds.low) + tn_length(bounds.high) < 4 * TN_LUA_MOST_M) ||
        tn_box_diagonal(bounds) < TN_LUA_LEAST_M)
        tn_lua_fail(lua, "a field must be from %g to %g m in size", TN_LUA_LEAST_M, TN_LUA_MOST_M);
    tn_lua_push_object(lua, "field", &field, sizeof field);
    return 1;
}

static int push_placed(lua_State *lua, const tn_field *field, tn_dvec3 center, tn_dvec3 axis) {
    tn_transform about = tn_frame(center, axis, tn_perpendicular(axis));
    return push_field(lua, tn_moved_field(tn_lua_arena(lua), field,
                                          &(tn_transform){about.y, about.z, about.x, center}));
}

static int sphere(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 1, "field.sphere", "radius! center");
    tn_dvec3 center = tn_point_field(args, "center", ORIGIN);
    double radius = tn_number_field(args, "radius", TN_LUA_LENGTH, 0);
    return push_field(lua, tn_capsule_field(tn_lua_arena(lua), (tn_dvec3[]){center, center},
                                            (double[]){radius, radius}));
}

static int capsule(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 1, "field.capsule", "from! to! radius! end_radius");
    tn_dvec3 ends[] = {tn_point_field(args, "from", ORIGIN), tn_point_field(args, "to", ORIGIN)};
    double radius = tn_number_field(args, "radius", TN_LUA_LENGTH, 0);
    double end = tn_number_field(args, "end_radius", TN_LUA_RANGE(0, TN_LUA_MOST_M), radius);
    return push_field(lua, tn_capsule_field(tn_lua_arena(lua), ends, (double[]){radius, end}));
}

static int box(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 1, "field.box", "size! center fillet");
    tn_dvec3 size = tn_point_field(args, "size", ORIGIN);
    double shortest = fmin(size.x, fmin(size.y, size.z));
    if (shortest < TN_LUA_LEAST_M)
        tn_field_fail(args, "size", "must be above 0 on all three axes");
    double fillet = tn_number_field(args, "fillet", TN_LUA_RANGE(0, shortest / 2), 0);
    tn_transform place = tn_translation(tn_point_field(args, "center", ORIGIN));
    tn_arena *arena = tn_lua_arena(lua);
    return push_field(lua, tn_moved_field(arena, tn_box_field(arena, size, fillet), &place));
}

static int cylinder(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 1, "field.cylinder", "from! to! radius! fillet");
    tn_dvec3 from = tn_point_field(args, "from", ORIGIN), to = tn_point_field(args, "to", ORIGIN);
    double radius = tn_number_field(args, "radius", TN_LUA_LENGTH, 0),
           length = tn_distance(from, to);
    if (length < TN_LUA_LEAST_M)
        tn_field_fail(args, "to", "is the same point as 'from'");
    double fillet = tn_number_field(args, "fillet", TN_LUA_RANGE(0, fmin(radius, length / 2)), 0);
    return push_placed(lua, tn_cylinder_field(tn_lua_arena(lua), radius, length, fillet),
                       tn_lerp(from, to, 0.5), tn_sub(to, from));
}

static int torus(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 1, "field.torus", "radius! tube! center axis");
    double radius = tn_number_field(args, "radius", TN_LUA_LENGTH, 0);
    double tube = tn_number_field(args, "tube", TN_LUA_LENGTH, 0);
    tn_dvec3 center = tn_point_field(args, "center", ORIGIN);
    return push_placed(lua, tn_torus_field(tn_lua_arena(lua), radius, tube), center,
                       tn_direction_field(args, "axis", tn_d3(0, 0, 1)));
}

/* A field, or the field of a shape. */
static const tn_field *field_at(lua_State *lua, int index, const char *what) {
    const tn_field *const *given = luaL_testudata(lua, index, "field");
    if (given)
        return *given;
    if (!luaL_testudata(lua, index, "shape"))
        tn_lua_fail(lua, "%s needs a field or a shape, not %s", what, luaL_typename(lua, index));
    tn_solids solids = tn_lua_solids(lua, index, what);
    const tn_field *all = NULL;
    for (const tn_solid *at = solids.items; at < solids.items + solids.count; at++) {
        if (at->shape.open)
            tn_lua_fail(lua, "%s: an open shape has no inside; thicken it first", what);
        tn_lua_spend_on_corners(lua, at->shape.mesh->corner_count / 2.0);
        const tn_field *own = tn_mesh_field(tn_lua_arena(lua), at->shape.mesh);
        all = all ? tn_combined_field(tn_lua_arena(lua), all, own, TN_UNION, 0) : own;
    }
    return all;
}

static int of(lua_State *lua) {
    return push_field(lua, field_at(lua, 1, "field.of"));
}

static const tn_field *self(lua_State *lua) {
    return *(const tn_field **)luaL_checkudata(lua, 1, "field");
}

static int combined(lua_State *lua, const char *what, tn_boolean_kind kind) {
    const tn_field *field = self(lua);
    double blend = lua_isnoneornil(lua, 3) ? 0
                                           : tn_number_field(tn_fields_of(lua, 3, what, "blend"),
                                                             "blend", TN_LUA_RANGE(0, 1e6), 0);
    if (!lua_istable(lua, 2))
        return push_field(
            lua, tn_combined_field(tn_lua_arena(lua), field, field_at(lua, 2, what), kind, blend));
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(lua, 2); i++, lua_pop(lua, 2)) {
        lua_rawgeti(lua, 2, i);
        field = tn_combined_field(tn_lua_arena(lua), field, field_at(lua, lua_gettop(lua), what),
                                  kind, blend);
        push_field(lua, field);
    }
    return push_field(lua, field);
}

static int united(lua_State *lua) {
    return combined(lua, "field:union", TN_UNION);
}

static int subtracted(lua_State *lua) {
    return combined(lua, "field:subtract", TN_SUBTRACT);
}

static int intersected(lua_State *lua) {
    return combined(lua, "field:intersect", TN_INTERSECT);
}

static int offset(lua_State *lua) {
    double distance = tn_lua_number(lua, 2, "field:offset: the distance", TN_LUA_ANY);
    return push_field(lua, tn_offset_field(tn_lua_arena(lua), self(lua), distance));
}

static int displaced(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 2, "field:displaced", "by! depth!");
    double depth = tn_number_field(args, "depth", TN_LUA_LENGTH, 0);
    return push_field(
        lua, tn_displaced_field(tn_lua_arena(lua), self(lua), tn_pattern_field(args, "by"), depth));
}

/* About the point in argument `pivot_index`, if there is one. */
static int push_moved(lua_State *lua, tn_transform by, int pivot_index) {
    tn_dvec3 pivot = tn_lua_optional_point(lua, pivot_index, "the point to turn or scale about");
    by.origin = tn_add(by.origin, tn_sub(pivot, tn_transform_vector(&by, pivot)));
    if (!(fabs(tn_determinant(&by)) > 1e-12))
        tn_lua_fail(lua, "this would squash the field flat");
    return push_field(lua, tn_moved_field(tn_lua_arena(lua), self(lua), &by));
}

static int moved(lua_State *lua) {
    return push_moved(lua, tn_translation(tn_lua_point(lua, 2, "field:moved: the offset")), 3);
}

static int turned(lua_State *lua) {
    tn_dvec3 axis = tn_lua_direction(lua, 2, "field:turned: the axis");
    double degrees = tn_lua_number(lua, 3, "field:turned: the angle", TN_LUA_ANY);
    return push_moved(lua, tn_rotation(axis, degrees * TN_DEGREE), 4);
}

static int scaled(lua_State *lua) {
    return push_moved(lua, tn_lua_scaling(lua, 2, "field:scaled: the factor"), 3);
}

static int mesh(lua_State *lua) {
    const tn_sandbox *sandbox = tn_sandbox_of(lua);
    const tn_field *field = self(lua);
    tn_fields args = tn_optional_fields(lua, 2, "field:mesh", "triangles cells");
    uint32_t triangles = tn_triangles_field(args);
    uint32_t cells = tn_count_field(args, "cells", TN_LUA_RANGE(8, TN_MAX_FIELD_CELLS), 128);
    tn_error error;
    tn_lua_begin_work(lua);
    const tn_mesh *dense = tn_isosurface(sandbox->arena, field, cells, &error);
    tn_shape shape = dense ? tn_dense_shape(sandbox->arena, dense, triangles) : (tn_shape){0};
    tn_lua_end_work(lua, dense != NULL, args.what, &error);
    tn_lua_spend_on_corners(lua, dense ? dense->corner_count / 4.0 + 3.0 * triangles : 0);
    return tn_lua_push_shape(lua, shape);
}

void tn_lua_open_fields(lua_State *lua) {
    static const luaL_Reg makers[] = {
        {"sphere", sphere}, {"capsule", capsule}, {"box", box}, {"cylinder", cylinder},
        {"torus", torus},   {"of", of},           {0}};
    static const luaL_Reg methods[] = {{"union", united},
                                       {"subtract", subtracted},
                                       {"intersect", intersected},
                                       {"offset", offset},
                                       {"displaced", displaced},
                                       {"moved", moved},
                                       {"turned", turned},
                                       {"scaled", scaled},
                                       {"mesh", mesh},
                                       {0}};
    tn_lua_define_type(lua, "field", methods);
    luaL_newlib(lua, makers);
    tn_lua_make_strict(lua, "field");
    lua_setfield(lua, -2, "field");
}
