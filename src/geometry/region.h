/* Triangulates flat polygons with holes. */
#pragma once

#include "base/list.h"
#include "curve/outline.h"

/* Covers what closed loops bound: they run counter-clockwise round solid and clockwise round holes.
 * Gives three indices to a triangle, counting through the loops' points in order. */
tn_indices tn_triangulate_region(tn_arena *arena, const tn_outline *loops, uint32_t count);

bool tn_outline_holds(const tn_outline *outline, tn_dvec2 point);

/* Whether the sides of two closed outlines cross or touch. */
bool tn_outlines_meet(const tn_outline *a, const tn_outline *b);
