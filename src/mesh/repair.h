/* Mesh repair: welds vertices, drops degenerate faces and makes the winding consistent. */
#pragma once

#include "mesh/mesh.h"

typedef struct tn_repairs {
    uint64_t welded_vertices, dropped_faces, turned_faces;
} tn_repairs;

/* A copy with vertices within `radius` welded, faces with no area and loose vertices dropped, each
 * surface wound one way, and closed ones facing outward. Adds what it did to `repairs`. */
tn_mesh *tn_mesh_repaired(tn_arena *arena, const tn_mesh *mesh, double radius, tn_repairs *repairs);
