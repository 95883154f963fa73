/* Tests whether a mesh's own UVs are valid as lightmap UVs. */
#pragma once

#include "mesh/mesh.h"

/* They lie in the square, every triangle with area has some there, none is mirrored, no two
 * overlap, and no islands touch. `uvs` may be NULL. */
bool tn_is_sound_lightmap(tn_arena *arena, const tn_mesh *mesh, const tn_vec2 *uvs);
