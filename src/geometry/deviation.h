/* How far two versions of a prop lie from each other, where that can be seen. */
#pragma once

#include "geometry/sight.h"
#include "spatial/contact.h"

/* A sight, with what nearest-point queries need. */
typedef struct tn_gauge {
    const tn_sight *sight;
    tn_shell *pieces; /* those of the sight's that have an extent; they may be scaled */
    uint32_t piece_count;
    tn_bvh tree;
} tn_gauge;

const tn_gauge *tn_gauge_new(tn_arena *arena, const tn_sight *sight);

/* Each is in the asset's frame, from each prop's visible surface to any surface of the other. So a
 * bolt that is gone counts by its height above the plank, and a hidden face not at all. */

/* A close lower bound on the Hausdorff distance. */
double tn_greatest_deviation(tn_arena *scratch, const tn_gauge *a, const tn_gauge *b);

double tn_rms_deviation(tn_arena *scratch, const tn_gauge *a, const tn_gauge *b);
