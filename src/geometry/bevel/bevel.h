/* Bevels: chamfers and fillets on the sharp edges of any closed mesh, convex or concave. */
#pragma once

#include "base/error.h"
#include "mesh/mesh.h"

typedef struct tn_bevel {
    double width;          /* how far it reaches on to each face */
    uint32_t segments;     /* 1 for a crisp chamfer; more for a round fillet */
    double least_radians;  /* edges that bend by less are left alone */
    const uint32_t *sides; /* for each face; if not NULL, only edges between two sides are taken */
} tn_bevel;

/* `mesh` is closed triangles, with normals and grain. The bevel narrows where a face has no room
 * for it. The result has those two and the faces' attributes, but no UVs. Fails if the mesh
 * is open. */
tn_mesh *tn_mesh_beveled(tn_arena *arena, const tn_mesh *mesh, const tn_bevel *bevel,
                         tn_error *error);
