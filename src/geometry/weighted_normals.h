/* Face-weighted normals, which keep a large flat face flat beside the small faces round it. */
#pragma once

#include "mesh/mesh.h"

/* In place. Where corners share a normal, and one flat region is far the largest among them, they
 * take that region's. */
void tn_favour_flat_faces(tn_arena *arena, tn_mesh *mesh);

/* Normals that are smooth across the hard edges of chamfers inside a UV island. A normal map has a
 * step at such an edge, which filtering shows as a hairline. Faces narrower than `least_width` in
 * UV set 0 are left alone, since there it is lost in the edge. NULL if none would change. */
tn_vec3 *tn_softened_normals(tn_arena *arena, const tn_mesh *mesh, double least_width);
