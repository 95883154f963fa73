/* Hemisphere sampling: directions about a normal. */
#pragma once

#include "base/vec.h"

/* A direction given with +z as the unit `normal` (Duff and others 2017). */
static inline tn_vec3 tn_about(tn_vec3 normal, tn_vec3 local) {
    float sign = copysignf(1, normal.z), a = -1 / (sign + normal.z), b = normal.x * normal.y * a;
    tn_vec3 x = {1 + sign * normal.x * normal.x * a, sign * b, -sign * normal.x};
    tn_vec3 y = {b, sign + normal.y * normal.y * a, -normal.y};
    return tn_step(tn_step(tn_scale(x, local.x), y, local.y), normal, local.z);
}

/* Maps the unit square to directions about +z, with a density that follows the cosine. */
static inline tn_vec3 tn_cosine_direction(tn_vec2 square) {
    float radius = sqrtf(square.x), angle = (float)TN_TAU * square.y;
    return tn_v3(radius * cosf(angle), radius * sinf(angle), sqrtf(1 - square.x));
}

/* A start for rays that leave a surface, far enough out that rounding cannot put it behind. */
static inline tn_vec3 tn_lifted(tn_vec3 point, tn_vec3 face_normal, float least) {
    float size = fabsf(point.x) + fabsf(point.y) + fabsf(point.z);
    return tn_step(point, face_normal, least + 1e-6F * size);
}
