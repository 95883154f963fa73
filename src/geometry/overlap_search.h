/* The broad phase of a search for triangles that overlap in a plane. */
#pragma once

#include "base/arena.h"
#include "base/vec.h"

typedef struct tn_flat_triangle {
    tn_vec2 at[3]; /* turning from +x toward +y */
} tn_flat_triangle;

typedef bool tn_overlap_fn(const tn_flat_triangle *a, const tn_flat_triangle *b);

/* For each triangle, whether `overlap` accepts it with any other. It is called from any thread, and
 * may not be offered a pair that overlaps by less than `slack`. Triangles must be finite. */
bool *tn_find_overlapped(tn_arena *arena, const tn_flat_triangle *triangles, uint32_t count,
                         double slack, tn_overlap_fn *overlap);
