/* Between a file's axes and ours. Only signs and places change, so nothing is rounded. */
#pragma once

#include "formats/import.h"

static inline tn_vec3 tn_to_y_up(tn_vec3 v) {
    return tn_v3(v.x, v.z, 0 - v.y); /* 0 - 0 is +0 */
}

static inline tn_vec3 tn_from_y_up(tn_vec3 v) {
    return tn_v3(v.x, 0 - v.z, v.y);
}

/* The same placement, for meshes and a parent that have both been turned to `axes`. */
tn_transform tn_placement_in(tn_axes axes, const tn_transform *placement);

tn_transform tn_placement_from_y_up(const tn_transform *placement);

/* Turns the meshes and nodes from `axes` to ours, in place. No two parts may share a mesh. */
void tn_turn_asset(tn_asset *asset, tn_axes axes);

/* The same for what a reader made. Motion,
 * lights and cameras are kept as glTF has them, so a rigged asset in other axes than glTF's is
 * turned by a new root. */
void tn_turn_from_file_axes(tn_import *import);
