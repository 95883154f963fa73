/* tenon.shape: the functions that make shapes. */
#include "geometry/region.h"
#include "mesh/normals.h"
#include "recipe/bindings.h"

enum {
    MAX_HOLES = 256,
    MAX_SEGMENTS = 1024
};

#define ORIGIN tn_d3(0, 0, 0)
#define DEGREES TN_LUA_RANGE(0, 180)

static int push_box(tn_fields args, const tn_transform *frame, tn_dvec3 size) {
    double shortest = fmin(size.x, fmin(size.y, size.z));
    double chamfer = tn_number_field(args, "chamfer", TN_LUA_RANGE(0, 0.49 * shortest), 0);
    double smooth = tn_number_field(args, "smooth", DEGREES, 0) * TN_DEGREE;
    tn_lua_spend_on_corners(args.lua, 96);
    tn_arena *arena = tn_lua_arena(args.lua);
    tn_shape shape = tn_box_shape(arena, frame, size, chamfer < TN_LUA_LEAST_M ? 0 : chamfer);
    if (smooth > 0)
        shape.mesh->normals = tn_smooth_normals(arena, shape.mesh, smooth);
    return tn_lua_push_shape(args.lua, shape);
}

static int box(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 1, "shape.box", "size! center chamfer grain smooth");
    tn_dvec3 size = tn_point_field(args, "size", ORIGIN);
    if (fmin(size.x, fmin(size.y, size.z)) < TN_LUA_LEAST_M)
        tn_field_fail(args, "size", "must be above 0 on all three axes");
    uint32_t longest = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    int x = (int)tn_choice_field(args, "grain", "x|y|z", longest), y = (x + 1) % 3, z = (x + 2) % 3;
    const tn_dvec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    tn_transform frame = {axes[x], axes[y], axes[z], tn_point_field(args, "center", ORIGIN)};
    return push_box(args, &frame, tn_d3(tn_axis(size, x), tn_axis(size, y), tn_axis(size, z)));
}

static tn_banking banking_of(tn_fields args) {
    tn_banking banking = {tn_direction_field(args, "side", ORIGIN),
                          tn_direction_field(args, "up", ORIGIN)};
    if (tn_length2(banking.side) > 0 && tn_length2(banking.up) > 0)
        tn_field_fail(args, "side", "cannot be given with 'up': each fixes the other");
    return banking;
}

static int beam(lua_State *lua) {
    tn_fields args =
        tn_fields_of(lua, 1, "shape.beam", "from! to! width! height chamfer up side smooth");
    tn_dvec3 ends[] = {tn_point_field(args, "from", ORIGIN), tn_point_field(args, "to", ORIGIN)};
    double width = tn_number_field(args, "width", TN_LUA_LENGTH, 0);
    tn_dvec3 size = {tn_distance(ends[0], ends[1]), width,
                     tn_number_field(args, "height", TN_LUA_LENGTH, width)};
    if (size.x < TN_LUA_LEAST_M)
        tn_field_fail(args, "to", "is the same point as 'from'");
    tn_curve axis = tn_curve_through(tn_lua_arena(lua), ends, 2, false);
    tn_transform frame = tn_curve_frames(tn_lua_arena(lua), &axis, banking_of(args))[0];
    frame.origin = tn_lerp(ends[0], ends[1], 0.5);
    return push_box(args, &frame, size);
}

/* Reads the list of points on top of the stack, or a curve's. Faults are laid to `key`. */
static tn_outline outline_on_top(tn_fields args, const char *key, bool closed) {
    tn_arena *arena = tn_lua_arena(args.lua);
    const tn_curve *curve = luaL_testudata(args.lua, -1, "curve");
    const char *what = lua_pushfstring(args.lua, "%s: '%s'", args.what, key);
    tn_points points =
        curve ? (tn_points){curve->points, curve->count, 0} : tn_lua_points(args.lua, -2, what);
    closed |= curve && curve->closed;
    if (points.count > TN_MAX_OUTLINE_POINTS)
        tn_field_fail(args, key, "has %u points; the limit is %d", points.count,
                      TN_MAX_OUTLINE_POINTS);
    tn_lua_spend_on_corners(args.lua, points.count / 2.0);
    tn_dvec2 *flat = tn_new(arena, tn_dvec2, points.count), where;
    for (uint32_t i = 0; i < points.count; i++)
        flat[i] = tn_d2(points.items[i].x, points.items[i].y);
    tn_outline outline = tn_outline_through(arena, flat, points.count, closed);
    if (outline.count > 2 && tn_outline_crosses_itself(&outline, &where))
        tn_field_fail(args, key, "crosses itself at (%g, %g)", where.x, where.y);
    if (outline.count < 3 || fabs(tn_outline_area(&outline)) < TN_LUA_LEAST_M * TN_LUA_LEAST_M)
        tn_field_fail(args, key, "encloses no area");
    return outline;
}

static tn_outline outline_field(tn_fields args, const char *key, bool closed) {
    tn_push_field(args, key);
    return outline_on_top(args, key, closed);
}

/* An outline, and then its holes. */
typedef TN_LIST(tn_outline) section;

/* The first hole that meets another loop, lies in another hole or is outside; 0 if none does. */
static uint32_t stray_hole(const tn_outline *loops, uint32_t count) {
    for (uint32_t hole = 1; hole < count; hole++)
        for (uint32_t other = 0; other < count; other++)
            if (other != hole &&
                ((other < hole && tn_outlines_meet(&loops[hole], &loops[other])) ||
                 tn_outline_holds(&loops[other], loops[hole].points[0]) != (other == 0)))
                return hole;
    return 0;
}

static section section_field(tn_fields args, const char *key) {
    lua_State *lua = args.lua;
    section loops = {0};
    tn_push(tn_lua_arena(lua), &loops, outline_field(args, key, true));
    if (!tn_push_field(args, "holes"))
        return loops;
    int list = lua_gettop(lua);
    if (!lua_istable(lua, list) || lua_rawlen(lua, list) > MAX_HOLES)
        tn_field_fail(args, "holes", "must be a list of at most %d outlines", MAX_HOLES);
    for (uint32_t points = loops.items[0].count; loops.count <= lua_rawlen(lua, list);) {
        lua_rawgeti(lua, list, loops.count);
        tn_push(tn_lua_arena(lua), &loops, outline_on_top(args, "holes", true));
        tn_outline_reverse(tn_last(&loops));
        points += tn_last(&loops)->count;
        if (points > TN_MAX_OUTLINE_POINTS)
            tn_field_fail(args, "holes", "and '%s' have over %d points together", key,
                          TN_MAX_OUTLINE_POINTS);
        lua_settop(lua, list);
    }
    uint32_t stray = stray_hole(loops.items, loops.count);
    if (stray)
        tn_field_fail(args, "holes",
                      "must lie inside '%s' and clear of each other, and number %u does not", key,
                      stray);
    return loops;
}

static double points_in(section loops) {
    double count = 0;
    for (uint32_t i = 0; i < loops.count; i++)
        count += loops.items[i].count;
    return count;
}

/* Only the ends of an open profile touch the axis, and they must, so that the solid is closed. */
static void check_profile(tn_fields args, tn_outline *profile) {
    for (uint32_t i = 0; i < profile->count; i++) {
        tn_dvec2 *point = &profile->points[i];
        bool pole = !profile->closed && (i == 0 || i + 1 == profile->count);
        if (pole ? fabs(point->x) >= TN_LUA_LEAST_M : point->x < TN_LUA_LEAST_M)
            tn_field_fail(args, "profile",
                          "has radius %g at height %g; it must be 0 at both ends of an open "
                          "profile, and above 0 elsewhere",
                          point->x, point->y);
        point->x = pole ? 0 : point->x;
    }
    if (tn_outline_area(profile) < 0)
        tn_outline_reverse(profile);
}

static int lathe(lua_State *lua) {
    tn_fields args =
        tn_fields_of(lua, 1, "shape.lathe", "profile! closed at axis start segments smooth");
    tn_dvec3 axis = tn_direction_field(args, "axis", tn_d3(0, 0, 1));
    tn_dvec3 start =
        tn_direction_field(args, "start", fabs(axis.x) < 0.9 ? tn_d3(1, 0, 0) : tn_d3(0, 1, 0));
    tn_lathe turning = {
        .frame = tn_frame(tn_point_field(args, "at", ORIGIN), axis, start),
        .profile = outline_field(args, "profile", tn_switch_field(args, "closed", false)),
        .segments = tn_count_field(args, "segments", TN_LUA_RANGE(3, MAX_SEGMENTS), 16),
        .smooth_radians = tn_number_field(args, "smooth", DEGREES, 59) * TN_DEGREE};
    check_profile(args, &turning.profile);
    tn_lua_spend_on_corners(lua, 4.0 * turning.profile.count * turning.segments);
    return tn_lua_push_shape(lua, tn_lathe_shape(tn_lua_arena(lua), &turning));
}

static tn_curve path_field(tn_fields args) {
    const char *what = lua_pushfstring(args.lua, "%s: 'path'", args.what);
    tn_push_field(args, "path");
    return tn_lua_curve(args.lua, -1, what);
}

static double chamfer_field(tn_fields args, section loops, double room) {
    double chamfer = tn_number_field(args, "chamfer", TN_LUA_RANGE(0, 0.49 * room), 0);
    tn_outline *insets = tn_new(tn_lua_arena(args.lua), tn_outline, loops.count);
    for (uint32_t loop = 0; loop < loops.count; loop++) {
        const tn_dvec2 *points = loops.items[loop].points;
        insets[loop] = tn_outline_inset(tn_lua_arena(args.lua), &loops.items[loop], chamfer);
        const tn_dvec2 *inset = insets[loop].points;
        for (uint32_t i = 0, count = insets[loop].count; i < count; i++)
            if (tn_dot(tn_sub(points[(i + 1) % count], points[i]),
                       tn_sub(inset[(i + 1) % count], inset[i])) <= 0)
                tn_field_fail(args, "chamfer", "is too wide for the side that starts at (%g, %g)",
                              points[i].x, points[i].y);
    }
    uint32_t stray = chamfer > 0 ? stray_hole(insets, loops.count) : 0;
    if (stray)
        tn_field_fail(args, "chamfer", "is too wide for the wall beside hole %u", stray);
    return chamfer;
}

tn_scales tn_scales_field(tn_fields args, bool pairs) {
    const tn_range allowed = {0.01, 100};
    lua_State *lua = args.lua;
    tn_scales scales = {0};
    if (!tn_push_field(args, "scales") || !lua_istable(lua, -1))
        tn_field_fail(args, "scales", "must be a list, such as { 1, 0.5 }");
    tn_sandbox_spend(tn_sandbox_of(lua), 64.0 * (double)lua_rawlen(lua, -1));
    for (; scales.count < lua_rawlen(lua, -1); lua_pop(lua, 1)) {
        double even =
            lua_rawgeti(lua, -1, scales.count + 1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
        tn_dvec3 scale = pairs && lua_istable(lua, -1) ? tn_lua_point(lua, -1, "a pair in 'scales'")
                                                       : tn_d3(even, even, 0);
        if (!tn_in_range(allowed, scale.x) || !tn_in_range(allowed, scale.y))
            tn_field_fail(args, "scales", "must be numbers from %g to %g, and item %u is not",
                          allowed.low, allowed.high, scales.count + 1);
        tn_push(tn_lua_arena(lua), &scales, tn_d2(scale.x, scale.y));
    }
    return scales;
}

/* One for each point of the path, or NULL. */
static const tn_dvec2 *ring_scales(tn_fields args, const tn_curve *path) {
    if (!tn_push_field(args, "scales"))
        return NULL;
    tn_scales given = tn_scales_field(args, true);
    if (given.count == path->count)
        return given.items;
    if (given.count != 2 || path->closed)
        tn_field_fail(args, "scales",
                      "has %u items; give one for each of the path's %u points, or for each end of "
                      "an open path",
                      given.count, path->count);
    tn_dvec2 *scales = tn_new(tn_lua_arena(args.lua), tn_dvec2, path->count);
    for (uint32_t i = 0; i < path->count; i++)
        scales[i] =
            tn_lerp(given.items[0], given.items[1], path->distances[i] / tn_curve_length(path));
    return scales;
}

static tn_dvec3 cut_field(tn_fields args, const char *key, const tn_curve *path, uint32_t end) {
    tn_dvec3 normal = tn_direction_field(args, key, ORIGIN);
    if (tn_length2(normal) > 0 &&
        (path->closed || fabs(tn_dot(normal, tn_curve_tangent(path, end))) < cos(80 * TN_DEGREE)))
        tn_field_fail(args, key, "needs an open path, and must be within 80 degrees of it");
    return normal;
}

static int sweep(lua_State *lua) {
    tn_fields args =
        tn_fields_of(lua, 1, "shape.sweep",
                     "path! section! holes side up twist scales start_cut end_cut chamfer smooth");
    double twist = tn_number_field(args, "twist", TN_LUA_ANY, 0);
    tn_curve path = path_field(args);
    section loops = section_field(args, "section");
    if (path.closed && fmod(twist, 360) != 0)
        tn_field_fail(args, "twist", "must be whole turns on a closed path, so that its ends meet");
    tn_lua_spend_on_corners(lua, 4.0 * (path.count + 4) * points_in(loops));
    double shortest_end =
        fmin(path.distances[1], tn_curve_length(&path) - path.distances[path.count - 2]);
    tn_sweep plan = {.path = path,
                     .section = loops.items,
                     .hole_count = loops.count - 1,
                     .twist_radians = twist * TN_DEGREE};
    plan.banking = banking_of(args);
    plan.scales = ring_scales(args, &path);
    plan.cuts[0] = cut_field(args, "start_cut", &path, 0);
    plan.cuts[1] = cut_field(args, "end_cut", &path, path.count - 1);
    plan.chamfer = chamfer_field(args, loops, shortest_end);
    plan.smooth_radians = tn_number_field(args, "smooth", DEGREES, 40) * TN_DEGREE;
    return tn_lua_push_shape(lua, tn_sweep_shape(tn_lua_arena(lua), &plan));
}

static int extrude(lua_State *lua) {
    tn_fields args =
        tn_fields_of(lua, 1, "shape.extrude", "outline! holes thickness! chamfer smooth");
    section loops = section_field(args, "outline");
    double thickness = tn_number_field(args, "thickness", TN_LUA_LENGTH, 0);
    double chamfer = chamfer_field(args, loops, thickness);
    double smooth = tn_number_field(args, "smooth", DEGREES, 40) * TN_DEGREE;
    tn_lua_spend_on_corners(lua, 24.0 * points_in(loops));
    return tn_lua_push_shape(lua, tn_extruded_shape(tn_lua_arena(lua), loops.items, loops.count - 1,
                                                    thickness, chamfer, smooth));
}

static int loft(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 1, "shape.loft", "rings! smooth");
    tn_push_field(args, "rings");
    int list = tn_fields_of(lua, -1, "shape.loft: 'rings'", "...").index;
    if (lua_rawlen(lua, list) < 2 || lua_rawlen(lua, list) > MAX_SEGMENTS)
        tn_field_fail(args, "rings", "must have from 2 to %d items", MAX_SEGMENTS);
    uint32_t count = (uint32_t)lua_rawlen(lua, list);
    tn_lua_spend_on_corners(lua, count);
    tn_outline *outlines = tn_new(tn_lua_arena(lua), tn_outline, count);
    double *heights = tn_new(tn_lua_arena(lua), double, count);
    for (uint32_t i = 0; i < count; i++, lua_settop(lua, list)) {
        lua_rawgeti(lua, list, i + 1);
        tn_fields ring = tn_fields_of(lua, -1, "shape.loft: a ring", "z! outline!");
        heights[i] = tn_number_field(
            ring, "z", i ? TN_LUA_RANGE(heights[i - 1], TN_LUA_MOST_M) : TN_LUA_ANY, 0);
        outlines[i] = outline_field(ring, "outline", true);
        if (outlines[i].count != outlines[0].count)
            tn_field_fail(ring, "outline", "has %u points, and the first has %u", outlines[i].count,
                          outlines[0].count);
        tn_lua_spend_on_corners(lua, 7.0 * outlines[i].count);
    }
    double smooth = tn_number_field(args, "smooth", DEGREES, 40) * TN_DEGREE;
    return tn_lua_push_shape(lua,
                             tn_lofted_shape(tn_lua_arena(lua), outlines, heights, count, smooth));
}

static int rope(lua_State *lua) {
    tn_fields args =
        tn_fields_of(lua, 1, "shape.rope", "path! radius! sides lobes roll lay side up");
    double radius = tn_number_field(args, "radius", TN_LUA_LENGTH, 0);
    tn_rope plan = {
        .path = path_field(args),
        .banking = banking_of(args),
        .radius = radius,
        .sides = tn_count_field(args, "sides", TN_LUA_RANGE(3, MAX_SEGMENTS), 9),
        .lobes = tn_number_field(args, "lobes", TN_LUA_RANGE(0, 0.3), 0.2),
        .roll_radians = tn_number_field(args, "roll", TN_LUA_ANY, 0) * TN_DEGREE,
        .lay = tn_number_field(args, "lay", TN_LUA_RANGE(4 * radius, 100 * radius), 8 * radius)};
    tn_lua_spend_on_corners(lua, 4.0 * (plan.path.count + 2) * plan.sides);
    return tn_lua_push_shape(lua, tn_rope_shape(tn_lua_arena(lua), &plan));
}

static int group(lua_State *lua) {
    tn_lua_push_solids(lua, tn_lua_solids(lua, 1, "shape.group"));
    return 1;
}

void tn_lua_open_shapes(lua_State *lua) {
    static const luaL_Reg makers[] = {{"box", box},
                                      {"beam", beam},
                                      {"lathe", lathe},
                                      {"sweep", sweep},
                                      {"extrude", extrude},
                                      {"loft", loft},
                                      {"rope", rope},
                                      {"model", tn_lua_shape_model},
                                      {"mesh", tn_lua_shape_mesh},
                                      {"card", tn_lua_shape_card},
                                      {"text", tn_lua_shape_text},
                                      {"svg", tn_lua_shape_svg},
                                      {"group", group},
                                      {0}};
    luaL_newlib(lua, makers);
    tn_lua_make_strict(lua, "shape");
    lua_setfield(lua, -2, "shape");
}
