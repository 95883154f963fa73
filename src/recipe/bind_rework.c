/* The methods that cut a shape, warp it, or give it another grain. */
#include "recipe/bindings.h"
#include "shape/warp.h"

enum {
    MAX_REWORKS = 32,
    MAX_WARP_SEGMENTS = 256
};

#define ORIGIN tn_d3(0, 0, 0)
#define BEND_STEP_DEGREES 12
#define LONGEST_PUSH 0.6 /* of its radius */

static tn_solids solids_to_rework(lua_State *lua, const char *what) {
    tn_solids solids = tn_lua_copy_of_self(lua);
    for (uint32_t i = 0; i < solids.count; i++)
        if (solids.items[i].shape.reworks >= MAX_REWORKS)
            tn_lua_fail(lua, "%s: a shape can be cut, warped or grained at most %d times", what,
                        MAX_REWORKS);
    return solids;
}

int tn_lua_shape_cut(lua_State *lua) {
    tn_solids solids = solids_to_rework(lua, "shape:cut");
    tn_dvec3 normal = tn_lua_direction(lua, 2, "shape:cut: the plane's normal");
    tn_dvec3 through = tn_lua_optional_point(lua, 3, "shape:cut: the point on the plane");
    uint32_t kept = 0;
    for (uint32_t i = 0; i < solids.count; i++) {
        tn_solid solid = solids.items[i];
        tn_error error;
        tn_lua_spend_on_corners(lua, solid.shape.mesh->corner_count);
        if (!tn_cut_shape(tn_lua_arena(lua), &solid.shape, through, normal, &error))
            tn_lua_fail(lua, "shape:cut: %s", error.message);
        if (solid.shape.mesh)
            solids.items[kept++] = solid;
    }
    if (kept == 0)
        tn_lua_fail(lua, "shape:cut: nothing is left; the normal points to the side that goes");
    solids.count = kept;
    tn_lua_push_solids(lua, solids);
    return 1;
}

int tn_lua_shape_grained(lua_State *lua) {
    tn_solids solids = solids_to_rework(lua, "shape:grained");
    tn_dvec3 way = tn_lua_direction(lua, 2, "shape:grained: the direction");
    for (uint32_t i = 0; i < solids.count; i++) {
        tn_shape *shape = &solids.items[i].shape;
        tn_lua_spend_on_corners(lua, shape->mesh->corner_count / 4.0);
        tn_transform frame =
            tn_frame(tn_box_center(tn_mesh_bounds(shape->mesh, NULL)), way, tn_perpendicular(way));
        *shape = tn_shape_grained(tn_lua_arena(lua), shape, &frame);
    }
    tn_lua_push_solids(lua, solids);
    return 1;
}

static int push_warped(tn_fields args, tn_warp warp, double usual_segments) {
    lua_State *lua = args.lua;
    tn_solids solids = solids_to_rework(lua, args.what);
    warp.segments = tn_count_field(args, "segments", TN_LUA_RANGE(1, MAX_WARP_SEGMENTS),
                                   (uint32_t)fmin(usual_segments, MAX_WARP_SEGMENTS));
    bool straight = warp.kind == TN_WARP_BEND && fabs(warp.radians) < 1e-6;
    for (uint32_t i = 0; i < solids.count && !straight; i++) {
        tn_shape *shape = &solids.items[i].shape;
        tn_error error;
        if (!tn_warp_shape(tn_lua_arena(lua), shape, &warp, &error))
            tn_lua_fail(lua, "%s: %s", args.what, error.message);
        tn_lua_spend_on_corners(lua, shape->mesh->corner_count); /* which the warp has bounded */
        tn_lua_check_in_bounds(lua, shape);
    }
    tn_lua_push_solids(lua, solids);
    return 1;
}

/* A warp from `from` to `to`, whose frame's y is toward the direction under `key`. */
static tn_warp warp_along(tn_fields args, tn_warp_kind kind, const char *key) {
    tn_dvec3 from = tn_point_field(args, "from", ORIGIN);
    tn_dvec3 line = tn_sub(tn_point_field(args, "to", ORIGIN), from);
    if (tn_length(line) < TN_LUA_LEAST_M)
        tn_field_fail(args, "to", "is the same point as 'from'");
    tn_dvec3 side = tn_direction_field(args, key, tn_perpendicular(line));
    if (tn_length(tn_across(side, tn_unit(line))) < 1e-6)
        tn_field_fail(args, key, "must point across the line from 'from' to 'to', not along it");
    return (tn_warp){kind, .frame = tn_frame(from, line, side), .length = tn_length(line)};
}

int tn_lua_shape_bent(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 2, "shape:bent", "from! to! toward! degrees! segments");
    tn_warp warp = warp_along(args, TN_WARP_BEND, "toward");
    double degrees = tn_number_field(args, "degrees", TN_LUA_RANGE(-360, 360), 0);
    warp.radians = degrees * TN_DEGREE;
    return push_warped(args, warp, fmax(ceil(fabs(degrees) / BEND_STEP_DEGREES), 2));
}

int tn_lua_shape_tapered(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 2, "shape:tapered", "from! to! scales! across segments");
    tn_warp warp = warp_along(args, TN_WARP_TAPER, "across");
    tn_scales scales = tn_scales_field(args, false);
    if (scales.count < 2 || scales.count > MAX_WARP_SEGMENTS)
        tn_field_fail(args, "scales", "must have from 2 to %d numbers", MAX_WARP_SEGMENTS);
    double *factors = tn_new(tn_lua_arena(lua), double, scales.count);
    for (uint32_t i = 0; i < scales.count; i++)
        factors[i] = scales.items[i].x;
    warp.scales = factors;
    warp.scale_count = scales.count;
    warp.only_y = tn_push_field(args, "across");
    return push_warped(args, warp, scales.count == 2 ? 1 : 3 * (scales.count - 1));
}

uint64_t tn_seed_field(tn_fields args) {
    double seed = tn_number_field(args, "seed", TN_LUA_ANY, 0) + 0.0; /* -0 is 0 */
    return tn_hash_pair(tn_sandbox_of(args.lua)->seed, tn_hash_bytes(&seed, sizeof seed));
}

int tn_lua_shape_roughened(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 2, "shape:roughened", "depth! size! seed segments");
    double size = tn_number_field(args, "size", TN_LUA_LENGTH, 0);
    tn_warp warp = {TN_WARP_NOISE, .size = size,
                    .depth = tn_number_field(args, "depth", TN_LUA_RANGE(0, size / 6), 0),
                    .seed = tn_seed_field(args)};
    return push_warped(args, warp, 1);
}

int tn_lua_shape_pushed(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 2, "shape:pushed", "at! by! radius! segments");
    tn_warp warp = {TN_WARP_PUSH, .size = tn_number_field(args, "radius", TN_LUA_LENGTH, 0),
                    .center = tn_point_field(args, "at", ORIGIN),
                    .shift = tn_point_field(args, "by", ORIGIN)};
    if (tn_length(warp.shift) > LONGEST_PUSH * warp.size)
        tn_field_fail(args, "by", "must be at most %g times 'radius' long, or the shape would fold",
                      LONGEST_PUSH);
    return push_warped(args, warp, 1);
}
