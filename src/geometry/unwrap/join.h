/* Chart stitching: one attempt to merge a chart into a larger one. */
#pragma once

#include "geometry/unwrap/charting.h"

/* What it is worth to sew up one metre of this side, in square metres of the layout. A seam on a
 * smooth surface shows; one on a hard edge, and above all in a crevice, does not. */
double tn_seam_worth(const tn_charting *charting, uint32_t side);

/* `shared` are the smaller chart's sides whose mates are the larger chart's. If the two lie flat
 * together, and are better so than apart, the larger takes over the smaller chart's faces, with
 * lists that grow in `arena`. Otherwise nothing changes. face_charts is left to the caller. */
bool tn_join_charts(tn_arena *arena, tn_arena *scratch, tn_charting *charting, tn_chart *larger,
                    tn_chart *smaller, tn_indices shared);
