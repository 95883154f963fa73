/* New meshes from the pieces of others, with all their attributes. */
#pragma once

#include "mesh/mesh.h"

/* Gives `mesh` each attribute that `source` has: corner c takes the values of the source's corner
 * corner_sources[c], and face f those of its face face_sources[f]. */
void tn_mesh_gather_attributes(tn_arena *arena, tn_mesh *mesh, const tn_mesh *source,
                               const uint32_t *corner_sources, const uint32_t *face_sources);

/* The listed faces and the vertices they use, without strokes. The time depends only on `count`. */
tn_mesh *tn_mesh_select(tn_arena *arena, const tn_mesh *mesh, const uint32_t *faces,
                        uint32_t count);

typedef struct tn_placed_mesh {
    const tn_mesh *mesh;
    tn_transform placement;
} tn_placed_mesh;

/* All the pieces, in order, unwelded. Where only some have an attribute, the others get flat
 * normals, white, zeros on corners or TN_NONE on faces; tangents are kept only if all have them.
 * Attributes of one name must be of one kind. */
tn_mesh *tn_mesh_join(tn_arena *arena, const tn_placed_mesh *pieces, uint32_t count);
