/* The packer's occupancy grid, and the search for the lowest place where a stencil fits. */
#pragma once

#include "base/map.h"
#include "geometry/pack/stencil.h"

typedef struct tn_canvas {
    tn_arena *arena;
    int32_t size;
    struct tn_canvas_row *rows;
    int32_t *widest;    /* the longest free stretch of each row */
    tn_map first_cells; /* for each kind of stencil, the cell before which none has fitted */
    double fineness;    /* of those kinds, up to 1 */
} tn_canvas;

typedef struct tn_cell {
    int32_t x, y;
} tn_cell;

tn_canvas tn_canvas_new(tn_arena *arena, int32_t size, uint32_t stencil_count);

/* Looks for the lowest, then leftmost, free place with y at most `last_row`. Rows that were full
 * for an earlier stencil of much the same shape are passed over. */
bool tn_canvas_find(tn_canvas *canvas, const tn_stencil *stencil, int32_t last_row, tn_cell *place);

/* Marks the cells as taken. They must be free. */
void tn_canvas_take(tn_canvas *canvas, const tn_stencil *stencil, tn_cell place);
