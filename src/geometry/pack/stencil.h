/* Conservative rasterisation of an island and its margin, as spans along rows. */
#pragma once

#include "geometry/pack/island.h"

/* How an island's frame maps to cells: stretched, then turned, then shifted. */
typedef struct tn_pose {
    tn_dvec2 stretch, turn, shift;
} tn_pose;

static inline tn_dvec2 tn_posed(const tn_pose *pose, tn_dvec2 point) {
    return tn_add(tn_turned(tn_mul(point, pose->stretch), pose->turn), pose->shift);
}

typedef struct tn_span {
    int32_t row, start, end; /* the cells from `start` up to `end` */
} tn_span;

/* Start with `{.arena = arena}`. Drawing again reuses its memory. */
typedef struct tn_stencil {
    tn_arena *arena;
    tn_pose pose; /* puts the island among the spans */
    int32_t width, height;
    double cells;           /* how many it covers */
    tn_dvec2 center;        /* of those cells */
    TN_LIST(tn_span) spans; /* row by row */
    TN_LIST(struct tn_stroke) strokes;
} tn_stencil;

/* Covers every cell that comes within `margin` cells of the island, so two islands whose stencils
 * share no cell are twice that apart. Fails if it would be over `limit` cells wide or high. */
bool tn_stencil_draw(tn_stencil *stencil, const tn_island *island, tn_dvec2 stretch, tn_dvec2 turn,
                     double margin, int32_t limit);

/* Turns it half way round, which is much quicker than drawing it so. */
void tn_stencil_spin(tn_stencil *stencil);
