/* What an asset's materials show at a point of a mesh, by glTF's rules. */
#pragma once

#include "asset/asset.h"

/* The asset's textures, decoded and with mipmaps. Any thread may sample them. */
typedef struct tn_sampler tn_sampler;

/* A texture that cannot be decoded is a warning, and its slots read as empty. */
const tn_sampler *tn_sampler_new(tn_arena *arena, const tn_asset *asset);

/* A shallow copy with what sampling needs: normals, and tangents if a face has a normal map. */
const tn_mesh *tn_sampled_mesh(tn_arena *arena, const tn_asset *asset, const tn_mesh *mesh);

typedef struct tn_mesh_point {
    const tn_mesh *mesh;     /* from tn_sampled_mesh */
    const uint32_t *corners; /* of its triangle */
    uint32_t face;
    tn_vec2 weights; /* of the second and third corners */
    float footprint; /* the width to average over, in the mesh's units */
} tn_mesh_point;

/* All linear. */
typedef struct tn_finish {
    tn_vec3 color, emission;
    float alpha, roughness, metal;
    float openness; /* 1 where nothing occludes it */
} tn_finish;

/* A plain default for a face that has none. */
const tn_material *tn_material_at(const tn_sampler *sampler, const tn_mesh_point *point);

/* Its alpha is what the material's mode makes of it: 1 if opaque, and 0 or 1 if masked. */
tn_finish tn_finish_at(const tn_sampler *sampler, const tn_mesh_point *point);

/* The same alpha, alone. */
float tn_alpha_at(const tn_sampler *sampler, const tn_mesh_point *point);

/* The layers that stills draw. Zero is none. */
typedef struct tn_coating {
    float transmission, thickness; /* the second is in the mesh's units */
    float clearcoat, clearcoat_roughness;
    tn_vec3 sheen;
    float sheen_roughness;
    tn_vec3 dulling; /* by how much less than usual a dielectric reflects each colour */
} tn_coating;

tn_coating tn_coating_at(const tn_sampler *sampler, const tn_mesh_point *point);

/* The unit shading normal in the mesh's frame, with the normal map applied. */
tn_vec3 tn_normal_at(const tn_sampler *sampler, const tn_mesh_point *point);
