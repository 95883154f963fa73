/* A triangle soup: all that fitting a collider needs of a mesh. */
#pragma once

#include "asset/asset.h"
#include "spatial/triangle.h"

typedef TN_LIST(tn_triangle) tn_soup;
typedef TN_LIST(tn_soup) tn_soups;

/* One soup for each placed shell, measured from `origin`; past `most_shells`, the smallest share
 * one. Of a finely cut asset, only as many triangles are kept as show detail of size `grain`. */
tn_soups tn_shell_soups(tn_arena *arena, const tn_asset *asset, tn_dvec3 origin, double grain,
                        uint32_t most_shells);

/* The points p where normal.p = offset. */
typedef struct tn_plane {
    tn_dvec3 normal;
    double offset;
} tn_plane;

static inline double tn_plane_height(const tn_plane *plane, tn_dvec3 point) {
    return tn_dot(plane->normal, point) - plane->offset;
}

/* Appends what lies behind the plane to halves[0], and what lies before it to halves[1]. */
void tn_cut_soup(tn_arena *arena, tn_soup soup, const tn_plane *plane, tn_soup *halves);

/* A number for the cell of a grid that holds the point; `cells_per_m` may differ by axis. */
uint64_t tn_cell_key(tn_dvec3 point, tn_dvec3 cells_per_m);
