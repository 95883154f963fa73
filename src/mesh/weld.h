/* Vertex welding. */
#pragma once

#include "mesh/mesh.h"

/* Gives one label to points that are equal, or that steps of at most `radius` connect. `labels`
 * holds `count` entries, numbered in order of first point. Returns the number of labels. */
uint32_t tn_weld(tn_arena *arena, uint32_t *labels, const tn_vec3 *points, uint32_t count,
                 double radius);

/* A copy with those vertices merged onto the first of each. Faces and corners keep their numbers,
 * even if a face collapses, and all attribute arrays are shared with `mesh`. */
tn_mesh *tn_mesh_welded(tn_arena *arena, const tn_mesh *mesh, double radius);

/* The same, for a label on each vertex. */
tn_mesh *tn_mesh_relabelled(tn_arena *arena, const tn_mesh *mesh, const uint32_t *labels,
                            uint32_t label_count);
