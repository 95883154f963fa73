/* Shells as one surface, for measuring how far two surfaces lie apart. */
#pragma once

#include "geometry/anatomy.h"

typedef struct tn_shell_set {
    const tn_shell *shells;
    uint32_t count;
    tn_bvh tree;
    const tn_surface *whole; /* NULL, or all the shells in the frame that they share */
} tn_shell_set;

/* Its tree leaves out exact copies of a shell, which add nothing to the surface. */
tn_shell_set tn_shells_of(tn_arena *arena, const tn_anatomy *anatomy);

typedef struct tn_surface_point {
    tn_dvec3 point, normal;
    uint32_t shell;
} tn_surface_point;

typedef TN_LIST(tn_surface_point) tn_surface_points;

/* A few thousand points, spread evenly by area. */
tn_surface_points tn_spread_over(tn_arena *arena, const tn_shell_set *set);

double tn_distance_to_shells(const tn_shell_set *set, tn_dvec3 point);
