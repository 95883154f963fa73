/* The Hausdorff distance between a decimated mesh and its original. */
#pragma once

#include "spatial/surface.h"

/* The greatest distance from a vertex of either to the other surface, or from the middle of a
 * face of `simple` to `original`: a close lower bound on the Hausdorff distance. */
double tn_deviation(tn_arena *scratch, const tn_surface *original, const tn_surface *simple);
