/* tenon.curve, and the methods of a curve. */
#include "curve/analytic.h"
#include "curve/mirror.h"
#include "curve/plan.h"
#include "recipe/bindings.h"
#include "spatial/junctions.h"

#define MAX_POINTS 1e6

void tn_lua_push_curve(lua_State *lua, tn_curve curve) {
    if (curve.count < 2)
        tn_lua_fail(lua, "a curve needs at least two different points");
    tn_lua_push_object(lua, "curve", &curve, sizeof curve);
}

static tn_curve curve_of_points(lua_State *lua, int index, const char *what, bool closed) {
    tn_points points = tn_lua_points(lua, index, what);
    tn_curve curve = tn_curve_through(tn_lua_arena(lua), points.items, points.count, closed);
    if (curve.count < 2)
        tn_lua_fail(lua, "%s needs at least two different points", what);
    return curve;
}

tn_curve tn_lua_curve(lua_State *lua, int index, const char *what) {
    const tn_curve *curve = luaL_testudata(lua, index, "curve");
    return curve ? *curve : curve_of_points(lua, index, what, false);
}

static int through(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 1, "curve.through", "points! closed");
    bool closed = tn_switch_field(args, "closed", false);
    tn_push_field(args, "points");
    tn_lua_push_curve(lua, curve_of_points(lua, -1, "curve.through: 'points'", closed));
    return 1;
}

static int hanging(lua_State *lua, const char *what,
                   tn_curve (*make)(tn_arena *, tn_dvec3, tn_dvec3, double)) {
    tn_fields args = tn_fields_of(lua, 1, what, "from! to! sag!");
    tn_dvec3 from = tn_point_field(args, "from", tn_d3(0, 0, 0)),
             to = tn_point_field(args, "to", from);
    if (hypot(to.x - from.x, to.y - from.y) < TN_LUA_LEAST_M)
        tn_field_fail(args, "to",
                      "is straight above or below 'from', so nothing can hang between them");
    tn_lua_spend_on_corners(lua, 200);
    tn_lua_push_curve(
        lua, make(tn_lua_arena(lua), from, to, tn_number_field(args, "sag", TN_LUA_ANY, 0)));
    return 1;
}

static int parabola(lua_State *lua) {
    return hanging(lua, "curve.parabola", tn_parabola);
}

static int catenary(lua_State *lua) {
    return hanging(lua, "curve.catenary", tn_catenary);
}

/* Angles start from `start`, which by default is +X or as near it as the axis allows. */
static int round_curve(tn_fields args, double from_degrees, double to_degrees) {
    lua_State *lua = args.lua;
    tn_dvec3 axis = tn_direction_field(args, "axis", tn_d3(0, 0, 1));
    tn_dvec3 start =
        tn_direction_field(args, "start", fabs(axis.x) < 0.9 ? tn_d3(1, 0, 0) : tn_d3(0, 1, 0));
    tn_transform about = tn_frame(tn_point_field(args, "center", tn_d3(0, 0, 0)), axis, start);
    uint32_t segments = tn_count_field(args, "segments", TN_LUA_RANGE(1, MAX_POINTS), 16);
    tn_lua_spend_on_corners(lua, segments);
    tn_lua_push_curve(lua, tn_arc(tn_lua_arena(lua),
                                  &(tn_transform){about.y, about.z, about.x, about.origin},
                                  tn_number_field(args, "radius", TN_LUA_LENGTH, 1),
                                  from_degrees * TN_DEGREE, to_degrees * TN_DEGREE, segments));
    return 1;
}

static int circle(lua_State *lua) {
    return round_curve(tn_fields_of(lua, 1, "curve.circle", "radius! center axis start segments"),
                       0, 360);
}

static int arc(lua_State *lua) {
    tn_fields args =
        tn_fields_of(lua, 1, "curve.arc", "radius! from! to! center axis start segments");
    double from = tn_number_field(args, "from", TN_LUA_ANY, 0);
    return round_curve(args, from,
                       tn_number_field(args, "to", TN_LUA_RANGE(from - 360, from + 360), 0));
}

static const tn_curve *self(lua_State *lua) {
    return luaL_checkudata(lua, 1, "curve");
}

static void push_station(lua_State *lua, tn_station station) {
    lua_createtable(lua, 0, 3);
    tn_lua_push_vec(lua, station.point);
    lua_setfield(lua, -2, "point");
    tn_lua_push_vec(lua, station.tangent);
    lua_setfield(lua, -2, "tangent");
    lua_pushnumber(lua, station.distance);
    lua_setfield(lua, -2, "distance");
}

static int length(lua_State *lua) {
    lua_pushnumber(lua, tn_curve_length(self(lua)));
    return 1;
}

static int is_closed(lua_State *lua) {
    lua_pushboolean(lua, self(lua)->closed);
    return 1;
}

static int at(lua_State *lua) {
    push_station(
        lua, tn_curve_at(self(lua), tn_lua_number(lua, 2, "curve:at: the distance", TN_LUA_ANY)));
    return 1;
}

static int where(lua_State *lua) {
    static const char *const axes[] = {"x", "y", "z"};
    const tn_curve *curve = self(lua);
    tn_fields args = tn_fields_of(lua, 2, "curve:where", "x y z");
    for (int axis = 0; axis < 3; axis++) {
        double value = tn_number_field(args, axes[axis], TN_LUA_ANY, NAN), distance;
        if (isnan(value))
            continue;
        if (!tn_curve_crossing(curve, axis, value, &distance))
            tn_field_fail(args, axes[axis], "is %g, which the curve never reaches", value);
        push_station(lua, tn_curve_at(curve, distance));
        return 1;
    }
    tn_lua_fail(lua, "curve:where needs one of x, y and z");
}

static int nearest(lua_State *lua) {
    tn_dvec3 point = tn_lua_point(lua, 2, "curve:nearest: the point");
    tn_lua_check_time(lua);
    push_station(lua, tn_curve_at(self(lua), tn_curve_nearest(self(lua), point)));
    return 1;
}

static int stations(lua_State *lua) {
    const tn_curve *curve = self(lua);
    tn_fields args = tn_fields_of(lua, 2, "curve:stations", "count! from to");
    uint32_t count = tn_count_field(args, "count", TN_LUA_RANGE(0, MAX_POINTS), 0);
    double from = tn_number_field(args, "from", TN_LUA_ANY, 0), whole = tn_curve_length(curve);
    double to = tn_number_field(args, "to", TN_LUA_ANY,
                                curve->closed ? from + whole - whole / count : whole);
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        push_station(
            lua,
            tn_curve_at(curve, from + (to - from) * (count > 1 ? (double)i / (count - 1) : 0.5)));
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int points(lua_State *lua) {
    const tn_curve *curve = self(lua);
    lua_createtable(lua, (int)curve->count, 0);
    for (uint32_t i = 0; i < curve->count; i++) {
        tn_lua_push_vec(lua, curve->points[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

/* The curve, once the cost of a new one as long has been counted. */
static const tn_curve *self_to_copy(lua_State *lua) {
    tn_sandbox_spend(tn_sandbox_of(lua), 64.0 * self(lua)->count + 128);
    return self(lua);
}

static int closed(lua_State *lua) {
    const tn_curve *curve = self_to_copy(lua);
    tn_lua_push_curve(lua, tn_curve_through(tn_lua_arena(lua), curve->points, curve->count, true));
    return 1;
}

static int in_plan(lua_State *lua) {
    double weld_m = lua_isnoneornil(lua, 2)
                        ? TN_LUA_LEAST_M
                        : tn_lua_number(lua, 2, "curve:in_plan: the weld", TN_LUA_LENGTH);
    tn_curve plan = tn_curve_in_plan(tn_lua_arena(lua), self_to_copy(lua), weld_m);
    if (plan.count < 2)
        lua_pushnil(lua);
    else
        tn_lua_push_curve(lua, plan);
    return 1;
}

static int corners(lua_State *lua) {
    const tn_curve *curve = self_to_copy(lua);
    double degrees = tn_lua_number(lua, 2, "curve:corners: the angle", TN_LUA_RANGE(0, 180));
    tn_indices found = tn_curve_corners(tn_lua_arena(lua), curve, degrees * TN_DEGREE);
    lua_createtable(lua, (int)found.count, 0);
    for (uint32_t i = 0; i < found.count; i++) {
        uint32_t at = found.items[i];
        push_station(lua, (tn_station){curve->points[at], tn_curve_tangent(curve, at),
                                       curve->distances[at]});
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int offset(lua_State *lua) {
    double distance = tn_lua_number(lua, 2, "curve:offset: the distance", TN_LUA_ANY);
    tn_lua_push_curve(lua, tn_curve_offset(tn_lua_arena(lua), self_to_copy(lua), distance));
    return 1;
}

static int inset(lua_State *lua) {
    const tn_curve *curve = luaL_checkudata(lua, 1, "curve");
    double distance = tn_lua_number(lua, 2, "curve:inset: the distance", TN_LUA_ANY);
    if (!curve->closed || curve->count > TN_MAX_OUTLINE_POINTS)
        tn_lua_fail(lua, "curve:inset needs a closed curve of at most %d points",
                    TN_MAX_OUTLINE_POINTS);
    tn_lua_spend_on_corners(lua, curve->count);
    tn_lua_begin_work(lua);
    tn_curves outlines = tn_curve_inset(tn_lua_arena(lua), curve, distance);
    tn_lua_end_work(lua, true, NULL, NULL);
    lua_createtable(lua, (int)outlines.count, 0);
    for (uint32_t i = 0; i < outlines.count; i++) {
        tn_lua_push_curve(lua, outlines.items[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int resampled(lua_State *lua) {
    double length = tn_curve_length(self(lua));
    double spacing = tn_lua_number(lua, 2, "curve:resampled: the spacing",
                                   TN_LUA_RANGE(length / MAX_POINTS, TN_LUA_MOST_M));
    double segments = fmax(ceil(length / spacing - 1e-9), self(lua)->closed ? 3 : 1);
    tn_sandbox_spend(tn_sandbox_of(lua), 64 * segments + 128);
    tn_lua_push_curve(lua, tn_curve_resampled(tn_lua_arena(lua), self(lua), (uint32_t)segments));
    return 1;
}

static int area(lua_State *lua) {
    lua_pushnumber(lua, tn_curve_area(self_to_copy(lua)));
    return 1;
}

static int frames(lua_State *lua) {
    static const char *const keys[] = {"x", "y", "z", "origin"};
    const tn_curve *curve = self(lua);
    tn_banking banking = {0};
    if (!lua_isnoneornil(lua, 2))
        banking.up = tn_lua_direction(lua, 2, "curve:frames: up");
    tn_lua_spend_on_corners(lua, curve->count);
    const tn_transform *all = tn_curve_frames(tn_lua_arena(lua), curve, banking);
    lua_createtable(lua, (int)curve->count, 0);
    for (uint32_t i = 0; i < curve->count; i++) {
        const tn_dvec3 columns[] = {all[i].x, all[i].y, all[i].z, all[i].origin};
        lua_createtable(lua, 0, 4);
        for (int k = 0; k < 4; k++) {
            tn_lua_push_vec(lua, columns[k]);
            lua_setfield(lua, -2, keys[k]);
        }
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int mirrored_section(lua_State *lua) {
    const tn_range reach = {0, TN_LUA_MOST_M};
    tn_fields args = tn_fields_of(lua, 2, "curve:mirrored_section", "distance snap weld");
    tn_mirroring mirroring = {tn_number_field(args, "distance", reach, 0),
                              tn_number_field(args, "snap", reach, 0),
                              tn_number_field(args, "weld", reach, 0)};
    tn_lua_spend_on_corners(lua, 4.0 * self(lua)->count);
    tn_outline section;
    tn_error error;
    if (!tn_mirrored_section(tn_lua_arena(lua), self(lua), mirroring, &section, &error)) {
        lua_pushnil(lua);
        lua_pushstring(lua, error.message);
        return 2;
    }
    lua_createtable(lua, (int)section.count, 0);
    for (uint32_t i = 0; i < section.count; i++) {
        tn_lua_push_vec(lua, tn_d3(section.points[i].x, section.points[i].y, 0));
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static tn_curves curves_in_plan(tn_fields args) {
    lua_State *lua = args.lua;
    tn_curves curves = {0};
    if (!tn_push_field(args, "curves") || !lua_istable(lua, -1))
        tn_field_fail(args, "curves", "must be a list of curves");
    for (lua_Integer item = 1; item <= (lua_Integer)lua_rawlen(lua, -1); item++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, item);
        const tn_curve *curve = luaL_testudata(lua, -1, "curve");
        if (!curve)
            tn_field_fail(args, "curves", "must be a list of curves");
        tn_sandbox_spend(tn_sandbox_of(lua), 64.0 * curve->count + 128);
        tn_push(tn_lua_arena(lua), &curves,
                tn_curve_in_plan(tn_lua_arena(lua), curve, TN_LUA_LEAST_M));
    }
    return curves;
}

static int junctions(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 1, "curve.junctions", "curves! within! reach height corner");
    tn_junction_rules rules = {.within = tn_number_field(args, "within", TN_LUA_LENGTH, 0)};
    rules.reach = tn_number_field(args, "reach", TN_LUA_LENGTH, rules.within);
    rules.height = tn_number_field(args, "height", TN_LUA_RANGE(0, TN_LUA_MOST_M), INFINITY);
    rules.corner_radians = tn_number_field(args, "corner", TN_LUA_RANGE(0, 180), 22.5) * TN_DEGREE;
    tn_curves curves = curves_in_plan(args);
    tn_lua_begin_work(lua);
    const tn_junctions *found = tn_find_junctions(tn_lua_arena(lua), curves, rules);
    tn_lua_end_work(lua, true, NULL, NULL);
    lua_createtable(lua, (int)curves.count, 0);
    for (uint32_t i = 0; i < curves.count; i++) {
        tn_sandbox_spend(tn_sandbox_of(lua), 2.0 * sizeof(tn_junction) * found[i].count);
        lua_createtable(lua, (int)found[i].count, 0);
        for (uint32_t k = 0; k < found[i].count; k++) {
            tn_station station = tn_curve_at(&curves.items[i], found[i].items[k].distance);
            station.point = found[i].items[k].point;
            push_station(lua, station);
            lua_rawseti(lua, -2, k + 1);
        }
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

void tn_lua_open_curves(lua_State *lua) {
    static const luaL_Reg makers[] = {{"through", through},
                                      {"parabola", parabola},
                                      {"catenary", catenary},
                                      {"circle", circle},
                                      {"arc", arc},
                                      {"junctions", junctions},
                                      {0}};
    static const luaL_Reg methods[] = {{"length", length},
                                       {"is_closed", is_closed},
                                       {"at", at},
                                       {"where", where},
                                       {"nearest", nearest},
                                       {"stations", stations},
                                       {"points", points},
                                       {"closed", closed},
                                       {"in_plan", in_plan},
                                       {"corners", corners},
                                       {"offset", offset},
                                       {"inset", inset},
                                       {"resampled", resampled},
                                       {"area", area},
                                       {"frames", frames},
                                       {"mirrored_section", mirrored_section},
                                       {0}};
    tn_lua_define_type(lua, "curve", methods);
    luaL_newlib(lua, makers);
    tn_lua_make_strict(lua, "curve");
    lua_setfield(lua, -2, "curve");
}
