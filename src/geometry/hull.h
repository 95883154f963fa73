/* Convex hulls. */
#pragma once

#include "mesh/mesh.h"

enum {
    TN_HULL_VERTICES = 32
}; /* suits Unity, Godot and Unreal alike */

/* Closed triangles on at most `max_vertices` of the points, those that matter most. Points on one
 * plane or line are given a little thickness. NULL if they are all one point. */
tn_mesh *tn_convex_hull(tn_arena *arena, const tn_vec3 *points, uint32_t count,
                        uint32_t max_vertices);
