/* What the readers of curves share: a pen that draws them point by point, in the file's own
 * coordinates. */
#pragma once

#include "base/buffer.h"
#include "base/map.h"
#include "formats/curves/curves.h"
#include "formats/curves/units.h"

enum {
    TN_MAX_DRAWN_POINTS = 2000000
};

/* Curves are cut so finely that no bend in them is taken for a corner. */
#define TN_ARC_STEP_RADIANS (3 * TN_DEGREE)

typedef struct tn_sketch {
    tn_arena *arena;
    const char *path;
    const tn_curve_options *options;
    bool wants_markers;

    tn_curves curves;
    tn_markers markers;
    TN_LIST(tn_dvec3) stroke; /* the curve in hand */
    size_t point_count;       /* past the limit, points are counted but not kept */
    uint32_t dots;            /* strokes that never left their first point */

    const tn_unit_info *unit, *height_unit; /* NULL for metres; the second, for the same */
    tn_strings layers;                      /* that hold something, whether wanted or not */
    tn_map wanted_layers;
} tn_sketch;

void tn_draw_to(tn_sketch *sketch, tn_dvec3 point);
void tn_lift_pen(tn_sketch *sketch, bool closed);
void tn_draw_marker(tn_sketch *sketch, tn_marker marker);

static inline bool tn_sketch_is_full(const tn_sketch *sketch) {
    return sketch->point_count > TN_MAX_DRAWN_POINTS;
}

/* Whether what is on this layer is to be read. Its name is kept, to list in messages. */
bool tn_wants_layer(tn_sketch *sketch, const char *name);

/* The first few of those names, quoted. */
const char *tn_layer_names(const tn_sketch *sketch);

/* A note that starts with the file's name. */
void tn_sketch_note(const tn_sketch *sketch, const char *format, ...) TN_PRINTF(2);

/* `text` is UTF-8, with a 0 byte beyond its end. Errors name the file and the place. */
bool tn_draw_csv(tn_sketch *sketch, tn_bytes text, tn_error *error);
bool tn_draw_svg(tn_sketch *sketch, tn_bytes text, tn_error *error);
bool tn_draw_dxf(tn_sketch *sketch, tn_bytes text, tn_error *error);
bool tn_draw_geojson(tn_sketch *sketch, tn_error *error);
bool tn_draw_model(tn_sketch *sketch, tn_error *error);
