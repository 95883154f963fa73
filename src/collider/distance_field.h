/* A distance field on a grid: how far any point is from an asset. What its surface and the ground
 * shut in counts as the asset, so overlapping shells and small leaks do no harm. */
#pragma once

#include "collider/soup.h"

typedef struct tn_distance_field {
    tn_dvec3 low;
    double cell_m;
    size_t counts[3];
    tn_vec3 *sites; /* for each cell, the surface point nearest its middle, in cells from `low` */
    bool *outside;
} tn_distance_field;

/* `bounds` hold all the soups. */
tn_distance_field tn_distance_field_of(tn_arena *arena, tn_soups soups, tn_box bounds,
                                       double cell_m);

/* The greatest distance from a point of the triangle to the asset, good to about half a cell. The
 * search ends at the first that is above `enough`. */
double tn_standoff(const tn_distance_field *field, const tn_triangle *triangle, double enough);
