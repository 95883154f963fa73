/* Fits a coarse mesh to the silhouette and the visible surface of its original. */
#pragma once

#include "geometry/sight.h"

/* Moves the vertices of a welded mesh of triangles, in the sight's frame, by about `reach` at most.
 * No face turns over. Open borders stay where they are, and what lies on a side of `bounds` stays
 * on it, and nothing leaves by the bottom. */
void tn_fit_mesh(tn_arena *arena, tn_mesh *mesh, const tn_sight *original, tn_box bounds,
                 double reach);
