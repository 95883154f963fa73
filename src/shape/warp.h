/* Space deformers: bend, taper, noise and push. */
#pragma once

#include "shape/shape.h"

typedef enum tn_warp_kind {
    TN_WARP_BEND,
    TN_WARP_TAPER,
    TN_WARP_NOISE,
    TN_WARP_PUSH /* a soft selection, moved */
} tn_warp_kind;

typedef struct tn_warp {
    tn_warp_kind kind;
    uint32_t segments; /* into which the game mesh is first divided */

    /* A bend or a taper acts from the frame's origin along its x, for this length. */
    tn_transform frame;
    double length;

    double radians; /* of a bend, toward the frame's y; not 0 */

    const double *scales; /* of a taper: two or more, evenly spread, on a smooth curve */
    uint32_t scale_count;
    bool only_y; /* it leaves the frame's z alone */

    double depth, size; /* of noise: the most that it moves along an axis; between its lumps */
    uint64_t seed;

    tn_dvec3 center, shift; /* of a push, which fades to nothing at `size` from its centre */
} tn_warp;

/* Fails, and leaves the shape alone, if it would fold through itself or grow too dense. */
bool tn_warp_shape(tn_arena *arena, tn_shape *shape, const tn_warp *warp, tn_error *error);
