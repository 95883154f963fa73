/* The methods of a shape. A shape never changes: each method gives a new one, or an answer. */
#include "geometry/query.h"
#include "recipe/bindings.h"

enum {
    MAX_COPIES = 10000
};

void tn_lua_push_solids(lua_State *lua, tn_solids solids) {
    tn_lua_push_object(lua, "shape", &solids, sizeof solids);
}

int tn_lua_push_shape(lua_State *lua, tn_shape shape) {
    tn_solid solid = {shape, TN_NO_STYLE};
    tn_lua_push_solids(lua, (tn_solids){tn_copy(tn_lua_arena(lua), &solid, 1), 1, 1});
    return 1;
}

tn_solids tn_lua_solids(lua_State *lua, int index, const char *what) {
    const tn_solids *one = luaL_testudata(lua, index, "shape");
    if (one)
        return *one;
    if (luaL_testudata(lua, index, "field"))
        tn_lua_fail(lua, "%s needs a shape, not a field; field:mesh() makes one", what);
    if (!lua_istable(lua, index) || lua_rawlen(lua, index) == 0)
        tn_lua_fail(lua, "%s needs a shape or a list of shapes", what);
    tn_solids all = {0};
    for (lua_Integer item = 1; item <= (lua_Integer)lua_rawlen(lua, index); item++) {
        lua_rawgeti(lua, index, item);
        one = luaL_testudata(lua, -1, "shape");
        if (!one)
            tn_lua_fail(lua, "%s: item %d is %s, not a shape", what, (int)item,
                        luaL_typename(lua, -1));
        tn_sandbox_spend(tn_sandbox_of(lua), 3.0 * sizeof(tn_solid) * one->count);
        for (uint32_t i = 0; i < one->count; i++)
            tn_push(tn_lua_arena(lua), &all, one->items[i]);
        lua_pop(lua, 1);
    }
    return all;
}

static tn_solids self(lua_State *lua) {
    return *(const tn_solids *)luaL_checkudata(lua, 1, "shape");
}

tn_solids tn_lua_copy_of_self(lua_State *lua) {
    tn_solids solids = self(lua);
    tn_sandbox_spend(tn_sandbox_of(lua), (double)sizeof(tn_solid) * solids.count);
    return (tn_solids){tn_copy(tn_lua_arena(lua), solids.items, solids.count), solids.count,
                       solids.count};
}

void tn_lua_check_in_bounds(lua_State *lua, const tn_shape *shape) {
    tn_box bounds = tn_mesh_bounds(shape->mesh, NULL);
    if (!(tn_length(bounds.low) + tn_length(bounds.high) < 4 * TN_LUA_MOST_M))
        tn_lua_fail(lua, "this would take the shape more than %g m from the origin", TN_LUA_MOST_M);
}

/* Adds a copy of the method's own shape, transformed about the point in argument `pivot_index`, if
 * there is one. */
static void add_copy(lua_State *lua, tn_solids *copies, tn_transform transform, int pivot_index) {
    tn_solids solids = self(lua);
    if (!(fabs(tn_determinant(&transform)) > 1e-12))
        tn_lua_fail(lua, "this would squash the shape flat");
    if (pivot_index && !lua_isnoneornil(lua, pivot_index)) {
        tn_dvec3 pivot = tn_lua_point(lua, pivot_index, "the point to turn, scale or mirror about");
        transform.origin = tn_sub(pivot, tn_transform_vector(&transform, pivot));
    }
    for (uint32_t i = 0; i < solids.count; i++) {
        tn_solid solid = solids.items[i];
        tn_lua_spend_on_corners(lua, solid.shape.mesh->corner_count / 2.0);
        solid.shape = tn_shape_transformed(tn_lua_arena(lua), &solid.shape, &transform);
        tn_lua_check_in_bounds(lua, &solid.shape);
        copies->items[copies->count++] = solid;
    }
}

static tn_solids room_for_copies(lua_State *lua, uint32_t count) {
    double solids = (double)count * self(lua).count;
    tn_sandbox_spend(tn_sandbox_of(lua), solids * sizeof(tn_solid));
    return (tn_solids){tn_new(tn_lua_arena(lua), tn_solid, (size_t)solids), 0, (uint32_t)solids};
}

static int push_transformed(lua_State *lua, tn_transform transform, int pivot_index) {
    tn_solids copies = room_for_copies(lua, 1);
    add_copy(lua, &copies, transform, pivot_index);
    tn_lua_push_solids(lua, copies);
    return 1;
}

static int moved(lua_State *lua) {
    return push_transformed(lua, tn_translation(tn_lua_point(lua, 2, "shape:moved: the offset")),
                            0);
}

static int turned(lua_State *lua) {
    tn_dvec3 axis = tn_lua_direction(lua, 2, "shape:turned: the axis");
    return push_transformed(
        lua,
        tn_rotation(axis, TN_DEGREE * tn_lua_number(lua, 3, "shape:turned: the angle", TN_LUA_ANY)),
        4);
}

tn_transform tn_lua_scaling(lua_State *lua, int index, const char *what) {
    if (lua_istable(lua, index))
        return tn_scaling(tn_lua_point(lua, index, what));
    return tn_scaling(tn_scale(tn_d3(1, 1, 1), tn_lua_number(lua, index, what, TN_LUA_ANY)));
}

static int scaled(lua_State *lua) {
    return push_transformed(lua, tn_lua_scaling(lua, 2, "shape:scaled: the factor"), 3);
}

static tn_transform mirror_of(tn_dvec3 normal) {
    return (tn_transform){.x = tn_step(tn_d3(1, 0, 0), normal, -2 * normal.x),
                          .y = tn_step(tn_d3(0, 1, 0), normal, -2 * normal.y),
                          .z = tn_step(tn_d3(0, 0, 1), normal, -2 * normal.z)};
}

static int mirrored(lua_State *lua) {
    tn_dvec3 normal = tn_lua_direction(lua, 2, "shape:mirrored: the mirror's normal");
    return push_transformed(lua, mirror_of(normal), 3);
}

static int paired(lua_State *lua) {
    tn_solids copies = room_for_copies(lua, 2);
    add_copy(lua, &copies, TN_IDENTITY, 0);
    add_copy(lua, &copies, mirror_of(tn_lua_direction(lua, 2, "shape:paired: the mirror's normal")),
             3);
    tn_lua_push_solids(lua, copies);
    return 1;
}

static uint32_t count_of_copies(lua_State *lua, const char *what) {
    double count = tn_lua_number(lua, 2, what, TN_LUA_RANGE(1, MAX_COPIES));
    if (count != floor(count))
        tn_lua_fail(lua, "%s is %g, but must be a whole number", what, count);
    return (uint32_t)count;
}

static int repeated(lua_State *lua) {
    uint32_t count = count_of_copies(lua, "shape:repeated: the count");
    tn_dvec3 step = tn_lua_point(lua, 3, "shape:repeated: the step");
    tn_solids copies = room_for_copies(lua, count);
    for (uint32_t i = 0; i < count; i++)
        add_copy(lua, &copies, tn_translation(tn_scale(step, i)), 0);
    tn_lua_push_solids(lua, copies);
    return 1;
}

static int radial(lua_State *lua) {
    uint32_t count = count_of_copies(lua, "shape:radial: the count");
    tn_dvec3 axis = lua_isnoneornil(lua, 3) ? tn_d3(0, 0, 1)
                                            : tn_lua_direction(lua, 3, "shape:radial: the axis");
    tn_solids copies = room_for_copies(lua, count);
    for (uint32_t i = 0; i < count; i++)
        add_copy(lua, &copies, tn_rotation(axis, TN_TAU * i / count), 4);
    tn_lua_push_solids(lua, copies);
    return 1;
}

static int transformed(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 2, "shape:transformed", "x y z origin");
    tn_transform same = TN_IDENTITY;
    return push_transformed(lua,
                            (tn_transform){tn_point_field(args, "x", same.x),
                                           tn_point_field(args, "y", same.y),
                                           tn_point_field(args, "z", same.z),
                                           tn_point_field(args, "origin", same.origin)},
                            0);
}

static int styled(lua_State *lua) {
    tn_solids solids = tn_lua_copy_of_self(lua);
    tn_style style = tn_lua_style(lua, 2, "shape:styled");
    for (uint32_t i = 0; i < solids.count; i++) {
        tn_shape *shape = &solids.items[i].shape;
        if (style.material)
            solids.items[i].style.material = style.material;
        if (style.material && shape->mesh->face_materials) {
            shape->mesh = tn_copy(tn_lua_arena(lua), shape->mesh, 1);
            shape->mesh->face_materials = NULL;
        }
        if (style.collider != TN_NONE)
            solids.items[i].style.collider = style.collider;
    }
    tn_lua_push_solids(lua, solids);
    return 1;
}

static int bounds(lua_State *lua) {
    tn_solids solids = self(lua);
    tn_box box = TN_EMPTY_BOX;
    for (uint32_t i = 0; i < solids.count; i++)
        box = tn_box_union(box, tn_mesh_bounds(solids.items[i].shape.mesh, NULL));
    tn_lua_push_vec(lua, box.low);
    tn_lua_push_vec(lua, box.high);
    return 2;
}

static tn_line line_of(tn_fields args) {
    return (tn_line){tn_point_field(args, "from", tn_d3(0, 0, 0)),
                     tn_direction_field(args, "toward", tn_d3(0, 0, 1))};
}

static int reach(lua_State *lua) {
    tn_solids solids = self(lua);
    tn_fields args = tn_fields_of(lua, 2, "shape:reach", "from toward! within");
    tn_line line = line_of(args);
    double radius = tn_number_field(args, "within", TN_LUA_LENGTH, INFINITY), furthest = -INFINITY;
    for (uint32_t i = 0; i < solids.count; i++)
        furthest = fmax(furthest, tn_mesh_reach(solids.items[i].shape.mesh, line, radius));
    if (isinf(furthest))
        tn_field_fail(args, "within", "is %g, and the shape has no vertex that near the line",
                      radius);
    lua_pushnumber(lua, furthest);
    return 1;
}

static int cast(lua_State *lua) {
    tn_solids solids = self(lua);
    tn_line line = line_of(tn_fields_of(lua, 2, "shape:cast", "from! toward!"));
    double nearest = INFINITY;
    tn_dvec3 nearest_normal = {0}, normal = {0};
    for (uint32_t i = 0; i < solids.count; i++) {
        double distance =
            tn_mesh_cast(tn_lua_arena(lua), solids.items[i].shape.mesh, line, &normal);
        nearest_normal = distance < nearest ? normal : nearest_normal;
        nearest = fmin(nearest, distance);
    }
    if (isinf(nearest)) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushnumber(lua, nearest);
    tn_lua_push_vec(lua, nearest_normal);
    return 2;
}

void tn_lua_define_shape(lua_State *lua) {
    static const luaL_Reg methods[] = {{"moved", moved},
                                       {"turned", turned},
                                       {"scaled", scaled},
                                       {"mirrored", mirrored},
                                       {"transformed", transformed},
                                       {"paired", paired},
                                       {"repeated", repeated},
                                       {"radial", radial},
                                       {"cut", tn_lua_shape_cut},
                                       {"bent", tn_lua_shape_bent},
                                       {"tapered", tn_lua_shape_tapered},
                                       {"roughened", tn_lua_shape_roughened},
                                       {"pushed", tn_lua_shape_pushed},
                                       {"grained", tn_lua_shape_grained},
                                       {"styled", styled},
                                       {"decal", tn_lua_shape_decal},
                                       {"subdivided", tn_lua_shape_subdivided},
                                       {"scatter", tn_lua_shape_scatter},
                                       {"union", tn_lua_shape_union},
                                       {"subtract", tn_lua_shape_subtract},
                                       {"intersect", tn_lua_shape_intersect},
                                       {"beveled", tn_lua_shape_beveled},
                                       {"thickened", tn_lua_shape_thickened},
                                       {"bounds", bounds},
                                       {"reach", reach},
                                       {"cast", cast},
                                       {0}};
    tn_lua_define_type(lua, "shape", methods);
}
