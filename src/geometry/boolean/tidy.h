/* Removes the slivers, films and needless vertices that a boolean leaves. */
#pragma once

#include "geometry/halfedge.h"

/* Triangles with one label lie in one plane, that of the same triangle of `source`. Work starts at
 * those that are `unsure`, and spreads only as far as it changes things. */
void tn_tidy(tn_halfedges *mesh, const tn_mesh *source, tn_indices unsure, double tolerance);
