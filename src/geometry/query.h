/* Ray casts and extents on one mesh, which place a part from its host. */
#pragma once

#include "mesh/mesh.h"

typedef struct tn_line {
    tn_dvec3 from, way; /* `way` is unit length */
} tn_line;

/* How far along the line the furthest vertex within `radius` of it lies; -INFINITY if none does. */
double tn_mesh_reach(const tn_mesh *mesh, tn_line line, double radius);

/* How far along the line it first meets a face, from either side; INFINITY if it does not. */
double tn_mesh_cast(tn_arena *arena, const tn_mesh *mesh, tn_line line, tn_dvec3 *normal);
