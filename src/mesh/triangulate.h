/* Polygons as triangles. Every stage splits faces this one way, so all see the same surface. */
#pragma once

#include "mesh/mesh.h"

typedef struct tn_triangles {
    uint32_t count;
    uint32_t *corners; /* the mesh's corners, three to a triangle, wound as their face is */
    uint32_t *faces;   /* the face of each triangle, in rising order */
} tn_triangles;

/* A face of n corners gives n - 2 triangles, however degenerate it is. A convex face of up to 128
 * corners is a fan from its first, and any other is covered exactly. */
tn_triangles tn_triangulate(tn_arena *arena, const tn_mesh *mesh);

/* A copy whose faces are those triangles. It shares its positions and strokes with `mesh`. */
tn_mesh *tn_mesh_triangulated(tn_arena *arena, const tn_mesh *mesh);
