/* Text, SVG and images: as solids, and as decals. */
#include "base/path.h"
#include "formats/curves/curves.h"
#include "formats/curves/font.h"
#include "pattern/picture.h"
#include "recipe/bindings.h"
#include "shape/drawing.h"

#include <string.h>

#define SOLID_TOLERANCE 0.012 /* of a capital's height */
#define DECAL_TOLERANCE 0.002
#define SMOOTH_RADIANS (40 * TN_DEGREE)

enum {
    DECAL_SIDE_PX = 1024,
    MAX_DECALS = 64
};

static tn_drawing drawing_of(tn_fields args, tn_curves curves) {
    tn_drawing drawing;
    tn_error error;
    for (uint32_t i = 0; i < curves.count; i++)
        tn_lua_spend_on_corners(args.lua, curves.items[i].count);
    tn_lua_begin_work(args.lua);
    tn_lua_end_work(args.lua, tn_drawing_of(tn_lua_arena(args.lua), curves, &drawing, &error),
                    args.what, &error);
    return drawing;
}

static tn_drawing text_drawing(tn_fields args, double tolerance) {
    tn_lettering lettering = {.text = tn_text_field(args, "text", ""), .tolerance = tolerance};
    lettering.align = tn_choice_field(args, "align", "left|center|right", 1) / 2.0;
    if (tn_push_field(args, "font")) {
        const char *name = lua_tostring(args.lua, -1);
        lettering.font =
            name && !strcmp(name, "serif") ? tn_serif_font : tn_bytes_field(args, "font");
    }
    tn_curves curves;
    tn_error error;
    if (!tn_text_outlines(tn_lua_arena(args.lua), &lettering, &curves, &error))
        tn_lua_fail(args.lua, "%s: %s", args.what, error.message);
    return drawing_of(args, curves);
}

/* Its curves are thinned to within a share of its size. */
static tn_drawing svg_drawing(tn_fields args, double tolerance) {
    tn_input file = tn_file_field(args, "file", "svg");
    if (!file.path)
        tn_field_fail(args, "file", "must be an SVG");
    tn_arena *arena = tn_lua_arena(args.lua);
    tn_bytes_field(args, "file"); /* for its limit */
    tn_curve_options options = {file.allowed_paths, .keep_backdrop = true};
    tn_drawn_curves drawn;
    tn_error error;
    if (!tn_curves_read(arena, file.path, &options, &drawn, &error))
        tn_lua_fail(args.lua, "%s: %s", args.what, error.message);
    tn_thin_curves(arena, drawn.curves, tolerance);
    return drawing_of(args, drawn.curves);
}

/* The scales that give something of this size its `width`, its `height`, or both. */
static tn_dvec2 fitted(tn_fields args, tn_dvec2 size) {
    double x = tn_number_field(args, "width", TN_LUA_LENGTH, 0) / size.x;
    double y = tn_number_field(args, "height", TN_LUA_LENGTH, 0) / size.y;
    if (x == 0 && y == 0)
        tn_lua_fail(args.lua, "%s: give a 'width' or a 'height'", args.what);
    return tn_d2(x > 0 ? x : y, y > 0 ? y : x);
}

/* The height of text is that of a capital letter. */
static tn_dvec2 nominal_size(const tn_drawing *drawing, bool is_text) {
    tn_dvec3 size = tn_box_size(drawing->bounds);
    return tn_d2(size.x, is_text ? 1 : size.y);
}

static int push_extruded(tn_fields args, const tn_drawing *drawing, tn_dvec2 origin, bool is_text) {
    tn_dvec2 scale = fitted(args, nominal_size(drawing, is_text)), where;
    double thickness = tn_number_field(args, "thickness", TN_LUA_LENGTH, 0);
    tn_solids solids = {0};
    for (uint32_t i = 0; i < drawing->figures.count; i++) {
        const tn_figure *figure = &drawing->figures.items[i];
        uint32_t points = 0;
        for (tn_outline *at = figure->items; at < figure->items + figure->count; at++) {
            for (uint32_t k = 0; k < at->count; k++)
                at->points[k] = tn_mul(tn_sub(at->points[k], origin), scale);
            if (!is_text && tn_outline_crosses_itself(at, &where))
                tn_field_fail(args, "file",
                              "has an outline that crosses itself, at (%g, %g) in the shape",
                              where.x, where.y);
            points += at->count;
        }
        if (points > TN_MAX_OUTLINE_POINTS)
            tn_lua_fail(args.lua, "%s: an outline and its holes have over %d points together",
                        args.what, TN_MAX_OUTLINE_POINTS);
        tn_lua_spend_on_corners(args.lua, 24.0 * points);
        tn_shape shape = tn_extruded_shape(tn_lua_arena(args.lua), figure->items, figure->count - 1,
                                           thickness, 0, SMOOTH_RADIANS);
        shape.member.make_high = NULL; /* its rounding would be too wide for fine strokes */
        tn_lua_check_in_bounds(args.lua, &shape);
        tn_push(tn_lua_arena(args.lua), &solids, (tn_solid){shape, TN_NO_STYLE});
    }
    tn_lua_push_solids(args.lua, solids);
    return 1;
}

int tn_lua_shape_text(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 1, "shape.text", "text! thickness! height width font align");
    tn_drawing drawing = text_drawing(args, SOLID_TOLERANCE);
    return push_extruded(args, &drawing, tn_d2(0, 0), true);
}

int tn_lua_shape_svg(lua_State *lua) {
    tn_fields args = tn_fields_of(lua, 1, "shape.svg", "file! thickness! height width");
    tn_drawing drawing = svg_drawing(args, SOLID_TOLERANCE / 4);
    return push_extruded(args, &drawing,
                         tn_d2(tn_box_center(drawing.bounds).x, drawing.bounds.low.y), false);
}

/* Sets the decal's image, and returns its size in metres. */
static tn_dvec2 read_decal_image(tn_fields args, tn_decal *decal) {
    bool is_text = tn_push_field(args, "text");
    if (is_text == tn_push_field(args, "file"))
        tn_lua_fail(args.lua, "%s: give either 'text' or 'file'", args.what);
    if (!is_text && !tn_path_has_extension(tn_file_field(args, "file", NULL).path, "svg")) {
        decal->image = tn_picture_field(args, "file");
        decal->color = tn_color_field(args, "color", 1);
        tn_dvec2 size = {decal->image.width, decal->image.height};
        return tn_mul(size, fitted(args, size));
    }
    tn_drawing drawing =
        is_text ? text_drawing(args, DECAL_TOLERANCE) : svg_drawing(args, DECAL_TOLERANCE / 4);
    decal->image = tn_drawing_image(tn_lua_arena(args.lua), &drawing, DECAL_SIDE_PX);
    decal->color = tn_color_field(args, "color", 0.02);
    tn_sandbox_spend(tn_sandbox_of(args.lua), 4.0 * decal->image.width * decal->image.height);
    return tn_mul(nominal_size(&drawing, false), fitted(args, nominal_size(&drawing, is_text)));
}

static void wear_decal(tn_fields args, tn_decal *decal, tn_dvec2 size) {
    double wear = tn_number_field(args, "wear", TN_LUA_RANGE(0, 1), 0);
    if (wear == 0)
        return;
    tn_dvec3 at = tn_point_field(args, "at", tn_d3(0, 0, 0));
    uint64_t seed = tn_hash_pair(tn_sandbox_of(args.lua)->seed, tn_hash_bytes(&at, sizeof at));
    tn_sandbox_spend(tn_sandbox_of(args.lua), 4.0 * decal->image.width * decal->image.height);
    decal->image = tn_worn_picture(tn_lua_arena(args.lua), &decal->image, (float)size.x,
                                   (float)wear, (float)(seed % 1024));
}

int tn_lua_shape_decal(lua_State *lua) {
    tn_solids solids = tn_lua_copy_of_self(lua);
    tn_fields args = tn_fields_of(
        lua, 2, "shape:decal",
        "at! text file height width normal up depth color roughness wear bump font align");
    tn_decal decal = {.roughness =
                          (float)tn_number_field(args, "roughness", TN_LUA_RANGE(0, 1), 0.6)};
    decal.bump_m = (float)tn_number_field(args, "bump", TN_LUA_RANGE(-0.1, 0.1), 0);
    tn_dvec2 size = read_decal_image(args, &decal);
    wear_decal(args, &decal, size);
    tn_dvec3 out = tn_direction_field(args, "normal", tn_d3(0, -1, 0));
    tn_dvec3 up = tn_direction_field(args, "up", tn_d3(0, fabs(out.z) > 0.99, fabs(out.z) <= 0.99));
    if (tn_length(tn_cross(up, out)) < 1e-6)
        tn_field_fail(args, "up", "must point across 'normal', not along it");
    tn_dvec3 right = tn_unit(tn_cross(up, out));
    double depth = tn_number_field(args, "depth", TN_LUA_LENGTH, fmax(size.x, size.y) / 3);
    tn_transform frame = {tn_scale(right, size.x), tn_scale(tn_cross(out, right), size.y),
                          tn_scale(out, depth), tn_point_field(args, "at", tn_d3(0, 0, 0))};
    frame.origin = tn_transform_point(&frame, tn_d3(-0.5, -0.5, 0));
    decal.to_image = tn_inverse(&frame);
    for (tn_solid *at = solids.items; at < solids.items + solids.count; at++) {
        if (at->shape.member.decal_count >= MAX_DECALS)
            tn_lua_fail(lua, "shape:decal: a solid may have at most %d decals", MAX_DECALS);
        tn_sandbox_spend(tn_sandbox_of(lua), sizeof decal * (at->shape.member.decal_count + 1.0));
        tn_add_decals(tn_lua_arena(lua), &at->shape.member, &decal, 1);
    }
    tn_lua_push_solids(lua, solids);
    return 1;
}
