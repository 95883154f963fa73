/* Slices a mesh's faces along parallel planes. */
#pragma once

#include "mesh/mesh.h"

typedef struct tn_planes {
    tn_dvec3 origin, normal; /* of the first; the normal is unit length */
    uint32_t count;
    double spacing;
    double snap;    /* a vertex this near a plane counts as on it; under half the spacing */
    bool only_back; /* keeps just what lies behind the first plane */
} tn_planes;

/* The same surface, with edges wherever it crosses a plane, in triangles and quads as `mesh` must
 * be. NULL if it would have more than `max_corners`. */
tn_mesh *tn_mesh_sliced(tn_arena *arena, const tn_mesh *mesh, const tn_planes *planes,
                        uint32_t max_corners);
