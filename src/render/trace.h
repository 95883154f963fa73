/* The path tracer's integrator. */
#pragma once

#include "render/shot.h"
#include "render/sobol.h"

/* What one camera ray brings back from the prop. */
typedef struct tn_path {
    float distance; /* infinite if it missed; the rest is then 0 */
    tn_vec3 normal; /* of the face */
    tn_vec3 emitted;
    tn_vec3 reflected;
    tn_vec3 unshadowed; /* `reflected`, for the same samples, with nothing in the way */
    tn_vec3 backdrop;   /* the share of it that shows through glass */
} tn_path;

tn_path tn_trace(const tn_shot *shot, const tn_ray *ray, tn_sequence *sequence);
