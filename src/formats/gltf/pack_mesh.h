/* Vertex and index arrays. A mesh becomes one primitive for each material, and for its points and
 * its lines. */
#pragma once

#include "formats/gltf/writer.h"

/* One of the attributes that came from a file. */
typedef struct gltf_column {
    const char *name;
    uint32_t target; /* the morph target that it belongs to, or TN_NONE */
    gltf_array array;
} gltf_column;

typedef struct gltf_primitive {
    gltf_mode mode;
    uint32_t material;
    uint32_t tag; /* its faces' GLTF_PRIMITIVE, or TN_NONE */
    gltf_array indices, positions, normals, tangents, colors, uvs[TN_UV_SETS];
    TN_LIST(gltf_column) carried;
} gltf_primitive;

typedef struct gltf_packed_mesh {
    TN_LIST(gltf_primitive) primitives;
    uint32_t loose_vertices;
    bool mended; /* a UV was not finite */
} gltf_packed_mesh;

/* One for each of the layout's meshes. */
const gltf_packed_mesh *tn_gltf_pack_meshes(const gltf_writer *writer);

/* NULL for TN_NONE. */
static inline const tn_material *material_at(const gltf_writer *writer, uint32_t index) {
    const tn_asset *asset = writer->export->asset;
    return index < asset->materials.count ? &asset->materials.items[index] : NULL;
}

/* As shorts where those will do. */
gltf_array tn_gltf_pack_indices(tn_arena *arena, const uint32_t *indices, uint32_t count,
                                uint32_t vertices);

/* Where it can, points a level's primitives at the vertices of `base`'s. */
void tn_gltf_share_vertices(tn_arena *arena, const gltf_packed_mesh *base,
                            const gltf_packed_mesh *level);
