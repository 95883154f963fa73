/* Lengths, transforms, view boxes and basic shapes, as SVG 2 and CSS Transforms define them. */
#include "base/text.h"
#include "formats/curves/svg.h"

#include <string.h>

bool tn_take_svg_number(const char **at, double *value) {
    const char *end = tn_scan_number(*at + strspn(*at, SVG_SPACES ","), value);
    *at = end ? end : *at;
    return end != NULL;
}

typedef enum dimension {
    PLAIN,
    PERCENTAGE,
    LENGTH, /* in pixels */
    ANGLE   /* in degrees */
} dimension;

typedef struct quantity {
    double value;
    dimension kind;
} quantity;

static bool take_quantity(const char **at, quantity *found) {
    static const struct {
        const char *name;
        double size;
        dimension kind;
    } units[] = {{"", 1, PLAIN},
                 {"%", 0.01, PERCENTAGE},
                 {"px", 1, LENGTH},
                 {"mm", 1e-3 / SVG_PIXEL_M, LENGTH},
                 {"cm", 1e-2 / SVG_PIXEL_M, LENGTH},
                 {"m", 1 / SVG_PIXEL_M, LENGTH},
                 {"q", 25e-5 / SVG_PIXEL_M, LENGTH},
                 {"in", 96, LENGTH},
                 {"ft", 12 * 96, LENGTH},
                 {"pt", 96.0 / 72, LENGTH},
                 {"pc", 16, LENGTH},
                 {"em", 16, LENGTH},
                 {"rem", 16, LENGTH},
                 {"deg", 1, ANGLE},
                 {"rad", 1 / TN_DEGREE, ANGLE},
                 {"grad", 0.9, ANGLE},
                 {"turn", 360, ANGLE}};
    if (!tn_take_svg_number(at, &found->value))
        return false;
    char unit[8] = "";
    *at += strspn(*at, " ");
    for (size_t i = 0;
         i + 1 < sizeof unit && (**at == '%' || (tn_lower(**at) >= 'a' && tn_lower(**at) <= 'z'));
         i++)
        unit[i] = tn_lower(*(*at)++);
    for (size_t i = 0; i < TN_COUNT(units); i++) {
        if (tn_equal(unit, units[i].name)) {
            *found = (quantity){found->value * units[i].size, units[i].kind};
            return true;
        }
    }
    return false;
}

static double resolved(quantity length, double whole) {
    return length.kind == PERCENTAGE ? length.value * whole : length.value;
}

double tn_svg_length(const char *text, double whole, double fallback) {
    quantity length;
    return take_quantity(&text, &length) && length.kind != ANGLE ? resolved(length, whole)
                                                                 : fallback;
}

static tn_transform affine(double a, double b, double c, double d, double x, double y) {
    return (tn_transform){{a, b, 0}, {c, d, 0}, {0, 0, 1}, {x, y, 0}};
}

typedef struct function_call {
    char name[16]; /* in lower case */
    quantity arguments[16];
    int count;
} function_call;

static bool take_call(const char **at, function_call *call) {
    *call = (function_call){0};
    for (size_t i = 0; i + 1 < sizeof call->name && !strchr(SVG_SPACES "(", **at); i++)
        call->name[i] = tn_lower(*(*at)++);
    *at += strspn(*at, SVG_SPACES);
    if (**at != '(')
        return false;
    for (++*at; call->count < 16 && take_quantity(at, &call->arguments[call->count]);)
        call->count++;
    *at += strspn(*at, SVG_SPACES);
    return call->count > 0 && **at == ')' && *(*at)++;
}

static bool has_css_units(const function_call *call) {
    bool needs_units =
        strncmp(call->name, "matrix", 6) != 0 && strncmp(call->name, "scale", 5) != 0;
    for (int i = 0; i < call->count && needs_units; i++)
        if (call->arguments[i].kind == PLAIN && call->arguments[i].value != 0)
            return false;
    return strncmp(call->name, "rotate", 6) != 0 || call->count == 1;
}

static bool transform_of(const function_call *call, tn_dvec2 box, tn_transform *step) {
    double n[16];
    for (int i = 0; i < 16; i++)
        n[i] = call->arguments[i].value;
    const char *name = call->name;
    double c = cos(n[0] * TN_DEGREE), s = sin(n[0] * TN_DEGREE);
    if (tn_equal(name, "matrix") && call->count == 6)
        *step = affine(n[0], n[1], n[2], n[3], n[4], n[5]);
    else if (tn_equal(name, "matrix3d") && call->count == 16)
        *step = affine(n[0], n[1], n[4], n[5], n[12], n[13]);
    else if (tn_is_among(name, "translate translatex translate3d"))
        *step = affine(1, 0, 0, 1, resolved(call->arguments[0], box.x),
                       resolved(call->arguments[1], box.y));
    else if (tn_is_among(name, "translatey translatez"))
        *step = affine(1, 0, 0, 1, 0, name[9] == 'y' ? resolved(call->arguments[0], box.y) : 0);
    else if (tn_is_among(name, "scale scale3d"))
        *step = affine(n[0], 0, 0, n[call->count > 1], 0, 0);
    else if (tn_is_among(name, "scalex scaley"))
        *step = affine(name[5] == 'x' ? n[0] : 1, 0, 0, name[5] == 'y' ? n[0] : 1, 0, 0);
    else if (tn_is_among(name, "rotate rotatez"))
        *step = affine(c, s, -s, c, n[1] - c * n[1] + s * n[2], n[2] - s * n[1] - c * n[2]);
    else if (tn_is_among(name, "rotatex rotatey"))
        *step = affine(name[6] == 'y' ? c : 1, 0, 0, name[6] == 'x' ? c : 1, 0, 0);
    else if (tn_is_among(name, "skew skewx"))
        *step = affine(1, tan(n[1] * TN_DEGREE), s / c, 1, 0, 0);
    else if (tn_equal(name, "skewy"))
        *step = affine(1, s / c, 0, 1, 0, 0);
    else
        return false;
    return true;
}

bool tn_svg_transform(const char *text, bool css, tn_dvec2 box, tn_transform *transform) {
    while (*(text += strspn(text, SVG_SPACES ",")) && !tn_equal_any_case(text, "none")) {
        function_call call;
        tn_transform step;
        if (!take_call(&text, &call) || (css && !has_css_units(&call)) ||
            !transform_of(&call, box, &step))
            return false;
        *transform = tn_compose(transform, &step);
    }
    return true;
}

tn_dvec3 tn_svg_transform_origin(tn_arena *arena, const char *text, tn_dvec2 box) {
    if (!*text)
        return tn_d3(0, 0, 0);
    tn_strings words = tn_split(arena, text, ' ');
    const char *first = words.count ? words.items[0] : "0";
    const char *second = words.count > 1 ? words.items[1] : "center";
    bool swapped = tn_is_among(first, "top bottom") || tn_is_among(second, "left right");
    double place[2];
    for (int axis = 0; axis < 2; axis++) {
        const char *word = swapped == (axis == 1) ? first : second;
        double share = tn_equal(word, "center") ? 0.5 : tn_is_among(word, "right bottom");
        place[axis] = tn_svg_length(word, tn_axis(box, axis), share * tn_axis(box, axis));
    }
    return tn_d3(place[0], place[1], 0);
}

bool tn_svg_view_box(const svg_element *element, tn_box *box) {
    const char *text = tn_svg_attribute(element, "viewBox");
    double n[4] = {0};
    for (int i = 0; i < 4; i++)
        tn_take_svg_number(&text, &n[i]);
    *box = (tn_box){{n[0], n[1], 0}, {n[0] + n[2], n[1] + n[3], 0}};
    return n[2] > 0 && n[3] > 0;
}

tn_transform tn_svg_fit(const svg_element *element, tn_box view_box, tn_dvec2 size) {
    const char *rule = tn_svg_attribute(element, "preserveAspectRatio");
    tn_dvec3 box = tn_box_size(view_box);
    double x = size.x / box.x, y = size.y / box.y;
    if (!strstr(rule, "none"))
        x = y = strstr(rule, "slice") ? fmax(x, y) : fmin(x, y);
    double across = strstr(rule, "xMin") ? 0 : strstr(rule, "xMax") ? 1 : 0.5;
    double down = strstr(rule, "YMin") ? 0 : strstr(rule, "YMax") ? 1 : 0.5;
    return affine(x, 0, 0, y, (size.x - x * box.x) * across - x * view_box.low.x,
                  (size.y - y * box.y) * down - y * view_box.low.y);
}

/* Either radius stands in for the other. */
static tn_dvec2 radii_of(const svg_element *element, tn_dvec2 viewport) {
    double x = tn_svg_length(element->style[SVG_RX], viewport.x, NAN);
    double y = tn_svg_length(element->style[SVG_RY], viewport.y, NAN);
    return tn_d2(fmax(isnan(x) ? y : x, 0), fmax(isnan(y) ? x : y, 0));
}

static tn_dvec2 pair_of(const char *x, const char *y, tn_dvec2 viewport) {
    return tn_d2(tn_svg_length(x, viewport.x, 0), tn_svg_length(y, viewport.y, 0));
}

static const char *rectangle_data(tn_arena *arena, const svg_element *element, tn_dvec2 viewport) {
    const char **style = element->style;
    tn_dvec2 at = pair_of(style[SVG_X], style[SVG_Y], viewport),
             size = pair_of(style[SVG_WIDTH], style[SVG_HEIGHT], viewport),
             r = tn_min(radii_of(element, viewport), tn_scale(size, 0.5));
    if (!(size.x > 0 && size.y > 0))
        return "";
    r = r.x > 0 && r.y > 0 ? r : tn_d2(0, 0);
    tn_buffer data = {.arena = arena};
    tn_appendf(&data, "M%.17g %.17g", at.x + r.x, at.y);
    for (int way = 1; way >= -1; way -= 2)
        tn_appendf(&data,
                   "h%.17g a%.17g %.17g 0 0 1 %.17g %.17g v%.17g a%.17g %.17g 0 0 1 %.17g %.17g",
                   way * (size.x - 2 * r.x), r.x, r.y, way * r.x, way * r.y,
                   way * (size.y - 2 * r.y), r.x, r.y, -way * r.x, way * r.y);
    tn_append_text(&data, "z");
    return tn_buffer_text(&data);
}

static const char *ellipse_data(tn_arena *arena, const svg_element *element, tn_dvec2 viewport) {
    double radius = tn_svg_length(element->style[SVG_R], tn_length(viewport) / sqrt(2), 0);
    tn_dvec2 at = pair_of(element->style[SVG_CX], element->style[SVG_CY], viewport),
             r = tn_equal(element->name, "circle") ? tn_d2(radius, radius)
                                                   : radii_of(element, viewport);
    if (!(r.x > 0 && r.y > 0))
        return "";
    return tn_format(arena, "M%.17g %.17g a%.17g %.17g 0 0 1 %.17g 0 %.17g %.17g 0 0 1 %.17g 0z",
                     at.x + r.x, at.y, r.x, r.y, -2 * r.x, r.x, r.y, 2 * r.x);
}

/* CSS wraps it as path("..."). */
static const char *own_data(tn_arena *arena, const char *data) {
    if (strncmp(data, "path(", 5) != 0)
        return tn_equal(data, "none") ? "" : data;
    data += 5 + strspn(data + 5, " '\"");
    return tn_substring(arena, data, strcspn(data, "'\""));
}

const char *tn_svg_path_data(tn_arena *arena, const svg_element *element, tn_dvec2 viewport) {
    const char *name = element->name, *points = tn_svg_attribute(element, "points");
    if (tn_equal(name, "path"))
        return own_data(arena, element->style[SVG_D]);
    if (tn_is_among(name, "polygon polyline") && points[strspn(points, SVG_SPACES)])
        return tn_format(arena, "M%s%s", points, tn_equal(name, "polygon") ? "z" : "");
    if (tn_equal(name, "rect"))
        return rectangle_data(arena, element, viewport);
    if (tn_is_among(name, "circle ellipse"))
        return ellipse_data(arena, element, viewport);
    if (!tn_equal(name, "line"))
        return "";
    tn_dvec2 from = pair_of(tn_svg_attribute(element, "x1"), tn_svg_attribute(element, "y1"),
                            viewport),
             to = pair_of(tn_svg_attribute(element, "x2"), tn_svg_attribute(element, "y2"),
                          viewport);
    return tn_format(arena, "M%.17g %.17g %.17g %.17g", from.x, from.y, to.x, to.y);
}
