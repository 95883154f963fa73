/* Placements as glTF has them: scale, then rotate, then translate. */
#pragma once

#include "base/transform.h"

typedef struct tn_trs {
    tn_dvec3 translation;
    double rotation[4]; /* a quaternion: x, y, z, w */
    tn_dvec3 scale;
} tn_trs;

/* The rotation need not be of unit length. */
tn_transform tn_trs_compose(const tn_trs *trs);

/* For a transform that is not sheared. A mirror gets a negative scale in z. */
tn_trs tn_trs_of(const tn_transform *t);

/* Splits any transform into two that are not sheared. Returns the outer one. */
tn_transform tn_unshear(const tn_transform *t, tn_transform *inner);
