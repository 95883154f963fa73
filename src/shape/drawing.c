#include "shape/drawing.h"

#include "base/context.h"
#include "base/groups.h"
#include "geometry/region.h"

#include <string.h>

enum {
    LINES_PER_ROW = 4 /* scan lines, for antialiasing */
};

typedef struct loop {
    tn_outline outline;
    tn_box bounds;
    uint32_t figure;
    bool is_hole;
} loop;

/* Points in line with their neighbours are dropped. */
static loop loop_of(tn_arena *arena, const tn_curve *curve) {
    loop found = {.bounds = TN_EMPTY_BOX};
    tn_dvec2 *points = tn_new(arena, tn_dvec2, curve->count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < curve->count; i++) {
        tn_dvec3 at = curve->points[i];
        if (tn_angle_between(tn_sub(at, curve->points[(i + curve->count - 1) % curve->count]),
                             tn_sub(curve->points[(i + 1) % curve->count], at)) < 1e-6)
            continue;
        points[count++] = tn_d2(at.x, at.y);
        found.bounds = tn_box_with(found.bounds, tn_d3(at.x, at.y, 0));
    }
    if (count > 2)
        found.outline = tn_outline_through(arena, points, count, true);
    return found;
}

static bool encloses(const loop *outer, const loop *inner) {
    return tn_box_distance2(outer->bounds, inner->bounds.low) == 0 &&
           tn_box_distance2(outer->bounds, inner->bounds.high) == 0 &&
           tn_outline_holds(&outer->outline, inner->outline.points[0]) &&
           !tn_outlines_meet(&outer->outline, &inner->outline);
}

static bool meets_a_hole(const tn_figure *figure, const loop *next) {
    for (uint32_t i = 1; i < figure->count; i++)
        if (tn_outlines_meet(&figure->items[i], &next->outline))
            return true;
    return false;
}

/* The loops before it are larger, so the last of them that encloses it is the nearest. */
static void add_loop(tn_arena *arena, tn_drawing *drawing, loop *loops, uint32_t index) {
    loop *own = &loops[index];
    uint32_t outer = index;
    while (outer > 0 && !encloses(&loops[outer - 1], own))
        outer--;
    own->is_hole = outer > 0 && !loops[outer - 1].is_hole &&
                   !meets_a_hole(&drawing->figures.items[loops[outer - 1].figure], own);
    own->figure = own->is_hole ? loops[outer - 1].figure : drawing->figures.count;
    if (!own->is_hole)
        tn_push(arena, &drawing->figures, (tn_figure){0});
    else
        tn_outline_reverse(&own->outline);
    tn_push(arena, &drawing->figures.items[own->figure], own->outline);
    drawing->bounds = tn_box_union(drawing->bounds, own->bounds);
    tn_checkpoint(tn_context_of(arena));
}

bool tn_drawing_of(tn_arena *arena, tn_curves curves, tn_drawing *drawing, tn_error *error) {
    if (curves.count > TN_MAX_DRAWING_LOOPS)
        return tn_fail(error, TN_ERROR_LIMIT, "it has %u outlines; the limit is %d", curves.count,
                       TN_MAX_DRAWING_LOOPS);
    loop *given = tn_new(arena, loop, curves.count), *loops = tn_new(arena, loop, curves.count);
    double *smallness = tn_new(arena, double, curves.count);
    for (uint32_t i = 0; i < curves.count; i++) {
        if (curves.items[i].count > TN_MAX_OUTLINE_POINTS)
            return tn_fail(error, TN_ERROR_LIMIT, "an outline has %u points; the limit is %d",
                           curves.items[i].count, TN_MAX_OUTLINE_POINTS);
        given[i] = loop_of(arena, &curves.items[i]);
        smallness[i] = given[i].outline.count > 2 ? -tn_outline_area(&given[i].outline) : 0;
    }
    *drawing = (tn_drawing){.bounds = TN_EMPTY_BOX};
    const uint32_t *order = tn_order_by(arena, smallness, curves.count);
    for (uint32_t i = 0; i < curves.count && smallness[order[i]] < 1e-9 * smallness[order[0]];
         i++) {
        loops[i] = given[order[i]];
        add_loop(arena, drawing, loops, i);
    }
    return drawing->figures.count || tn_fail(error, TN_ERROR_INPUT, "no outline encloses any area");
}

/* Adds an edge's change of winding number to each scan line that it crosses, shared between the two
 * pixels that it lies between. Points are in pixels and scan lines. */
static void add_edge(float *changes, uint32_t stride, uint32_t lines, tn_dvec2 a, tn_dvec2 b) {
    float way = b.y > a.y ? 1 : -1;
    uint32_t end = (uint32_t)fmin(fmax(a.y, b.y) + 0.5, lines);
    for (uint32_t line = (uint32_t)(fmin(a.y, b.y) + 0.5); line < end; line++) {
        double x = a.x + (b.x - a.x) * (line + 0.5 - a.y) / (b.y - a.y);
        x = TN_CLAMP(x, 0, stride - 2.0);
        float *at = changes + (size_t)line * stride + (uint32_t)x, beyond = (float)(x - floor(x));
        at[0] += way * (1 - beyond);
        at[1] += way * beyond;
    }
}

tn_image tn_drawing_image(tn_arena *arena, const tn_drawing *drawing, uint32_t side_px) {
    tn_dvec3 size = tn_box_size(drawing->bounds);
    double per_metre = side_px / fmax(size.x, size.y);
    tn_image image = tn_image_new(arena, (uint32_t)fmax(size.x * per_metre, 1),
                                  (uint32_t)fmax(size.y * per_metre, 1), 4);
    tn_arena *scratch = tn_arena_child(arena);
    uint32_t stride = image.width + 2, lines = LINES_PER_ROW * image.height;
    float *changes = tn_new(scratch, float, (size_t)stride *lines);
    tn_dvec2 corner = {drawing->bounds.low.x, drawing->bounds.high.y};
    tn_dvec2 scale = {image.width / size.x, -(double)lines / size.y};
    for (uint32_t f = 0; f < drawing->figures.count; f++) {
        const tn_figure *figure = &drawing->figures.items[f];
        for (const tn_outline *at = figure->items; at < figure->items + figure->count; at++)
            for (uint32_t i = 0; i < at->count; i++)
                add_edge(changes, stride, lines, tn_mul(tn_sub(at->points[i], corner), scale),
                         tn_mul(tn_sub(at->points[(i + 1) % at->count], corner), scale));
    }
    for (uint32_t y = 0; y < image.height; y++) {
        float windings[LINES_PER_ROW] = {0};
        for (uint32_t x = 0; x < image.width; x++) {
            float cover = 0;
            for (uint32_t k = 0; k < LINES_PER_ROW; k++) {
                windings[k] += changes[(size_t)(LINES_PER_ROW * y + k) * stride + x];
                cover += fminf(fabsf(windings[k]), 1) / LINES_PER_ROW;
            }
            memcpy(tn_pixel(&image, x, y),
                   (uint8_t[]){255, 255, 255, (uint8_t)lroundf(255 * cover)}, 4);
        }
    }
    tn_arena_free(scratch);
    return image;
}
