/* Affine placements. */
#pragma once

#include "base/box.h"

/* Where a frame's axes and origin lie in its parent's frame. */
typedef struct tn_transform {
    tn_dvec3 x, y, z, origin;
} tn_transform;

#define TN_IDENTITY ((tn_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline tn_dvec3 tn_transform_vector(const tn_transform *t, tn_dvec3 v) {
    return tn_step(tn_step(tn_scale(t->x, v.x), t->y, v.y), t->z, v.z);
}

static inline tn_dvec3 tn_transform_point(const tn_transform *t, tn_dvec3 point) {
    return tn_add(tn_transform_vector(t, point), t->origin);
}

/* Negative for a mirror, which reverses the winding of faces. */
static inline double tn_determinant(const tn_transform *t) {
    return tn_dot(t->x, tn_cross(t->y, t->z));
}

/* By how much it enlarges lengths, as a root mean square over its axes. */
static inline double tn_mean_scale(const tn_transform *t) {
    return sqrt((tn_length2(t->x) + tn_length2(t->y) + tn_length2(t->z)) / 3);
}

/* A unit normal that stays outward under any scale or mirror. */
tn_dvec3 tn_transform_normal(const tn_transform *t, tn_dvec3 normal);

tn_box tn_transform_box(const tn_transform *t, tn_box box);

/* `inner` first, then `outer`. */
tn_transform tn_compose(const tn_transform *outer, const tn_transform *inner);

/* Not finite if the determinant is 0. */
tn_transform tn_inverse(const tn_transform *t);

tn_transform tn_translation(tn_dvec3 offset);
tn_transform tn_scaling(tn_dvec3 factors);

/* Counter-clockwise about a unit axis through the origin. */
tn_transform tn_rotation(tn_dvec3 axis, double radians);

/* A right-handed frame with x along `forward` and y as near `side` as can be. */
tn_transform tn_frame(tn_dvec3 origin, tn_dvec3 forward, tn_dvec3 side);

bool tn_is_identity(const tn_transform *t);

/* Whether it only turns and moves, to within float precision. */
bool tn_is_rigid(const tn_transform *t);

/* Whether its axes are not square to each other. */
bool tn_is_sheared(const tn_transform *t);
