/* Where a bake ray starts on the game mesh, and which way it looks. */
#pragma once

#include "bake/patch.h"

/* Fills in each facet's `creases`. */
void tn_find_creases(tn_arena *arena, tn_facets *facets);

/* In the part's frame. `outward` is not of unit length. */
typedef struct tn_aim {
    tn_vec3 point, outward;
} tn_aim;

/* A ray looks square to its face, so that detail is not skewed. Within `band_m` of a crease it
 * leans toward the cage, so that no wedge is missed there. One that would start on the crease, and
 * could land on either side, is moved `inset_m` into its facet. */
tn_aim tn_aim_of(const tn_sample *sample, float band_m, float inset_m);
