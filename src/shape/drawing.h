/* Flat drawings, such as text or an SVG's outlines, as filled figures. */
#pragma once

#include "curve/plan.h"
#include "image/image.h"
#include "shape/shape.h"

enum {
    TN_MAX_DRAWING_LOOPS = 4096
};

/* An outline, and then its holes, which run clockwise. */
typedef TN_LIST(tn_outline) tn_figure;

typedef struct tn_drawing {
    TN_LIST(tn_figure) figures; /* they may overlap */
    tn_box bounds;
} tn_drawing;

/* Takes each curve as closed, in x and y. One that lies wholly inside a figure is a hole in it.
 * Fails past the limits, or if nothing has any area. */
bool tn_drawing_of(tn_arena *arena, tn_curves curves, tn_drawing *drawing, tn_error *error);

/* White, with the coverage as alpha, over exactly its bounds. The longer side has `side_px`. */
tn_image tn_drawing_image(tn_arena *arena, const tn_drawing *drawing, uint32_t side_px);
