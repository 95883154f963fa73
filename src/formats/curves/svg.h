/* What the parts of the SVG reader share. */
#pragma once

#include "formats/curves/sketch.h"

/* The properties that decide whether a shape shows, and where. */
typedef enum svg_property {
    SVG_DISPLAY,
    SVG_OPACITY,
    SVG_CLIP_PATH,
    SVG_MASK,
    SVG_OVERFLOW,
    SVG_TRANSFORM,
    SVG_TRANSFORM_ORIGIN,
    SVG_TRANSFORM_BOX,
    SVG_TRANSLATE,
    SVG_ROTATE,
    SVG_SCALE,
    SVG_D,
    SVG_X,
    SVG_Y,
    SVG_WIDTH,
    SVG_HEIGHT,
    SVG_CX,
    SVG_CY,
    SVG_R,
    SVG_RX,
    SVG_RY,
    SVG_VISIBILITY, /* this and the rest are inherited */
    SVG_FILL,
    SVG_FILL_OPACITY,
    SVG_STROKE,
    SVG_STROKE_OPACITY,
    SVG_STROKE_WIDTH,
    SVG_PROPERTY_COUNT
} svg_property;

typedef struct svg_element {
    const char *name;
    const char **attributes; /* names and values in turn, then NULL */
    uint32_t line;
    struct svg_element *parent, *first_child, *last_child, *previous, *next;
    const char **style; /* each property's value, or ""; NULL until it is first needed */
} svg_element;

typedef struct svg_document {
    TN_LIST(svg_element *) named; /* those with an id */
    tn_map by_id;                 /* into that list */
    svg_element *root;
    tn_buffer css;        /* of all its style sheets */
    bool has_outside_css; /* it links to another */
} svg_document;

/* In svg_document.c. */
bool tn_svg_parse(const tn_sketch *sketch, tn_bytes text, svg_document *document, tn_error *error);

/* "" if it is absent. */
const char *tn_svg_attribute(const svg_element *element, const char *name);

/* What "#id" or "url(#id)" refers to, or NULL. */
svg_element *tn_svg_find(const svg_document *document, const char *reference);

/* In svg_style.c: the CSS cascade. */
typedef struct svg_styles svg_styles;

/* Rules that matter and cannot be followed are named in notes. */
svg_styles *tn_svg_styles(const tn_sketch *sketch, const svg_document *document);

/* Sets the element's style, if that has not been done. False if matching rules takes too long. */
bool tn_svg_cascade(svg_styles *styles, svg_element *element);

/* In svg_selector.c. */
typedef struct svg_selector svg_selector;

typedef struct svg_selector_info {
    uint32_t specificity;
    uint64_t key; /* tn_svg_selector_key of something that whatever it matches must have */
} svg_selector_info;

/* `kind` is '#' for an id, '.' for a class, 0 for an element's name, or '*' with no name. */
uint64_t tn_svg_selector_key(char kind, const char *name, size_t length);

/* NULL if it is of a kind that is not supported. */
const svg_selector *tn_svg_parse_selector(tn_arena *arena, const char *text,
                                          svg_selector_info *info);

/* Each element that is tried takes from `allowance`; at 0, nothing matches. */
bool tn_svg_matches(const svg_selector *selector, const svg_element *element, uint64_t *allowance);

/* In svg_geometry.c. Lengths are in user units. */
#define SVG_PIXEL_M (0.0254 / 96)
#define SVG_SPACES " \t\r\n"

/* Reads a number after any spaces and commas, and moves past it. */
bool tn_take_svg_number(const char **at, double *value);

/* `fallback` if it is no length. `whole` is what 100% comes to. */
double tn_svg_length(const char *text, double whole, double fallback);

/* Composes a list of transform functions on to `transform`. CSS needs their units, and the
 * attribute has none. Percentages are of `box`. */
bool tn_svg_transform(const char *text, bool css, tn_dvec2 box, tn_transform *transform);

/* The point that a transform-origin names in a box that starts at zero. */
tn_dvec3 tn_svg_transform_origin(tn_arena *arena, const char *text, tn_dvec2 box);

/* False if the element has none with any area. */
bool tn_svg_view_box(const svg_element *element, tn_box *box);

/* Fits an element's view box into a viewport of this size, which starts at zero. */
tn_transform tn_svg_fit(const svg_element *element, tn_box view_box, tn_dvec2 size);

/* Any shape as path data; "" for other elements. Percentages are of `viewport`. */
const char *tn_svg_path_data(tn_arena *arena, const svg_element *element, tn_dvec2 viewport);

/* In svg_path.c. Draws with Z 0. Returns NULL, or the first text that makes no sense. */
const char *tn_draw_svg_path(tn_sketch *sketch, const char *data, const tn_transform *to_metres);
