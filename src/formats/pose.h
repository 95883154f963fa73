/* Linear blend skinning and morphing, to put a mesh in its rest pose and to take it out again. */
#pragma once

#include "formats/import.h"
#include "mesh/attribute.h"

/* The target that an attribute belongs to, or TN_NONE. `base` gets the name of what it offsets. */
uint32_t tn_morph_of(const tn_attribute *attribute, const char **base);

/* Poses each part as the first node that places it does. The asset must be in our axes. */
bool tn_take_rest_pose(tn_import *import);

/* The mesh as a file stores it. It is `mesh` itself if the rest pose changes nothing. */
const tn_mesh *tn_unposed(tn_arena *arena, const tn_mesh *mesh, const tn_part_rig *rig);
