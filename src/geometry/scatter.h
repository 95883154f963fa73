/* Random points spread evenly over a mesh's faces, or along its sharp edges. */
#pragma once

#include "base/list.h"
#include "base/map.h"
#include "base/random.h"
#include "mesh/mesh.h"

typedef struct tn_scatter {
    TN_LIST(struct tn_scatter_site) sites; /* triangles or edges; none if the mesh has none */
    tn_random random;
} tn_scatter;

/* With `edge_radians` above 0, along the convex edges that bend by more than that. */
tn_scatter tn_scatter_new(tn_arena *arena, const tn_mesh *mesh, double edge_radians, uint64_t seed);

/* A frame whose z points out of the surface. Its x is along the edge, or else anywhere. */
tn_transform tn_scatter_next(tn_scatter *scatter);

/* Points that keep a distance apart, for Poisson disc sampling by dart throwing. */
typedef struct tn_spacing {
    double distance;
    tn_map cells; /* each holds at most one point */
    TN_LIST(tn_dvec3) points;
} tn_spacing;

tn_spacing tn_spacing_new(tn_arena *arena, double distance);

/* Adds the point unless another is too near. */
bool tn_spacing_admits(tn_spacing *spacing, tn_dvec3 point);
