/* Finds coplanar faces of different shells, the cause of z-fighting. */
#pragma once

#include "geometry/anatomy.h"

#define TN_COPLANAR_M 1e-4 /* faces this near one plane fight on a prop of the usual size */

typedef struct tn_coplanar_test {
    double plane_m;   /* how near one plane two faces must be */
    double centers_m; /* faces whose centres are this near count, even if they do not overlap */
    bool visible;     /* only those that face one way and are not buried, so that they flicker */
} tn_coplanar_test;

/* Pairs of faces of different shells. The pairs in a crowd grow with the square of its faces, so
 * the result is `partial` past 20,000 overlaps, or four for each of the asset's triangles if that
 * is more. */
tn_sites tn_find_coplanar_pairs(tn_arena *arena, const tn_anatomy *anatomy, tn_coplanar_test test);
