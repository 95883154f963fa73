/* Shapes from vertices and faces, cards, and subdivision surfaces. */
#include "recipe/bindings.h"
#include "shape/dense.h"
#include "shape/freeform.h"
#include "shape/imported.h"

enum {
    MAX_CARD_SEGMENTS = 64,
    MAX_CREASED_EDGES = 1024,
    MAX_LEVELS = 6,
    USUAL_DENSE_QUADS = 30000
};

static void read_face(tn_fields args, uint32_t face, uint32_t vertex_count, tn_indices *corners) {
    lua_State *lua = args.lua;
    size_t size = lua_istable(lua, -1) ? lua_rawlen(lua, -1) : 0;
    if (size < 3 || size > TN_MAX_OUTLINE_POINTS)
        tn_field_fail(args, "faces", "must be lists of 3 to %d vertex numbers, and item %u is not",
                      TN_MAX_OUTLINE_POINTS, face);
    if (corners->count + size - 2 * (size_t)face > TN_MAX_MODEL_TRIANGLES)
        tn_field_fail(args, "faces", "make more than %d triangles", TN_MAX_MODEL_TRIANGLES);
    tn_lua_spend_on_corners(lua, 3.0 * (double)size - 9);
    for (size_t i = 1; i <= size; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, (lua_Integer)i);
        lua_Integer number = lua_tointeger(lua, -1);
        if (number < 1 || number > vertex_count)
            tn_field_fail(args, "faces", "number the vertices from 1 to %u, and item %u does not",
                          vertex_count, face);
        tn_push(tn_lua_arena(lua), corners, (uint32_t)number - 1);
    }
}

static tn_mesh *polygons_of(tn_fields args) {
    lua_State *lua = args.lua;
    tn_arena *arena = tn_lua_arena(lua);
    tn_push_field(args, "vertices");
    tn_points points = tn_lua_points(lua, lua_gettop(lua), "shape.mesh: 'vertices'");
    tn_indices starts = {0}, corners = {0};
    if (!tn_push_field(args, "faces") || !lua_istable(lua, -1) || lua_rawlen(lua, -1) == 0)
        tn_field_fail(args, "faces", "must be a list, such as { { 1, 2, 3 } }");
    tn_push(arena, &starts, 0);
    for (uint32_t face = 1; face <= lua_rawlen(lua, -1); face++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, face);
        read_face(args, face, points.count, &corners);
        tn_push(arena, &starts, corners.count);
    }
    tn_mesh mesh = {points.count,  starts.count - 1,
                    corners.count, tn_new(arena, tn_vec3, points.count),
                    starts.items,  .corner_vertices = corners.items};
    for (uint32_t v = 0; v < points.count; v++)
        mesh.positions[v] = tn_narrow(points.items[v]);
    return tn_copy(arena, &mesh, 1);
}

int tn_lua_shape_mesh(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 1, "shape.mesh", "vertices! faces! smooth open");
    double smooth = tn_number_field(args, "smooth", TN_LUA_RANGE(0, 180), 40) * TN_DEGREE;
    bool open = tn_switch_field(args, "open", false);
    const tn_mesh *polygons = polygons_of(args);
    tn_shape shape;
    tn_error error;
    tn_lua_begin_work(lua);
    tn_lua_end_work(lua,
                    tn_polygon_shape(tn_lua_arena(lua), polygons, smooth, open, &shape, &error),
                    args.what, &error);
    return tn_lua_push_shape(lua, shape);
}

int tn_lua_shape_card(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 1, "shape.card", "width! height! segments");
    double width = tn_number_field(args, "width", TN_LUA_LENGTH, 0);
    tn_dvec2 size = {width, tn_number_field(args, "height", TN_LUA_LENGTH, 0)};
    uint32_t segments = tn_count_field(args, "segments", TN_LUA_RANGE(1, MAX_CARD_SEGMENTS), 1);
    tn_lua_spend_on_corners(lua, 4.0 * segments);
    return tn_lua_push_shape(lua, tn_sheet_shape(tn_lua_arena(lua), size, segments));
}

static tn_points creased_edges(tn_fields args) {
    lua_State *lua = args.lua;
    tn_points ends = {0};
    if (!tn_push_field(args, "edges"))
        return ends;
    if (!lua_istable(lua, -1) || lua_rawlen(lua, -1) > MAX_CREASED_EDGES)
        tn_field_fail(args, "edges", "must be a list of at most %d pairs", MAX_CREASED_EDGES);
    for (uint32_t i = 1; i <= lua_rawlen(lua, -1); i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        tn_points pair = tn_lua_points(lua, lua_gettop(lua), "shape:subdivided: one of 'edges'");
        if (pair.count != 2)
            tn_field_fail(args, "edges", "must be pairs of points, and item %u is not", i);
        tn_push(tn_lua_arena(lua), &ends, pair.items[0]);
        tn_push(tn_lua_arena(lua), &ends, pair.items[1]);
    }
    return ends;
}

static uint32_t usual_levels(const tn_mesh *cage) {
    uint32_t levels = 1;
    while (levels < 5 && (uint64_t)cage->corner_count << 2 * levels <= USUAL_DENSE_QUADS)
        levels++;
    return levels;
}

int tn_lua_shape_subdivided(lua_State *lua) {
    tn_solids solids = tn_lua_copy_of_self(lua);
    tn_fields args =
        tn_optional_fields(lua, 2, "shape:subdivided", "levels triangles crease edges sharpness");
    tn_points ends = creased_edges(args);
    tn_subdivision how = {
        .triangles = tn_triangles_field(args), .edges = ends.items, .edge_count = ends.count / 2};
    how.crease_radians = tn_number_field(args, "crease", TN_LUA_RANGE(0, 180), 180) * TN_DEGREE;
    how.sharpness = (float)tn_number_field(args, "sharpness", TN_LUA_RANGE(0, 10), 10);
    for (tn_solid *at = solids.items; at < solids.items + solids.count; at++) {
        tn_error error;
        how.levels = tn_count_field(args, "levels", TN_LUA_RANGE(1, MAX_LEVELS),
                                    usual_levels(at->shape.mesh));
        double quads = ldexp(at->shape.mesh->corner_count, 2 * (int)how.levels - 2);
        tn_lua_begin_work(lua);
        tn_lua_end_work(lua, tn_subdivide_shape(tn_lua_arena(lua), &at->shape, &how, &error),
                        args.what, &error);
        tn_lua_spend_on_corners(lua, quads + at->shape.mesh->corner_count);
    }
    tn_lua_push_solids(lua, solids);
    return 1;
}
