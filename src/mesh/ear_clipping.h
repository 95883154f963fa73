/* Triangulates a polygon in the plane by ear clipping. */
#pragma once

#include "base/arena.h"
#include "base/vec.h"

enum {
    /* An outline with more corners is clipped evenly all round, so that no corner gathers a fan. */
    TN_MOST_FANNED_CORNERS = 128
};

/* Writes count - 2 triples of indices into `outline`, which runs counter-clockwise. A simple
 * polygon is covered exactly, in about n log n time. */
void tn_triangulate_outline(tn_arena *scratch, const tn_dvec2 *outline, uint32_t count,
                            uint32_t *triples);
