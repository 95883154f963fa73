/* glTF's metallic-roughness materials, and the textures that they sample. */
#pragma once

#include "base/buffer.h"
#include "base/vec.h"
#include "image/codec.h"

/* Holds a file's bytes, pixels, or both. Bytes that came from a file are written out unchanged. */
typedef struct tn_texture {
    const char *name;
    const char *path; /* as the source named it, even if it could not be read; NULL if embedded */
    tn_bytes file;    /* empty until encoded */
    tn_image image;   /* without pixels until decoded */
    uint32_t id;      /* see tn_asset.document */
} tn_texture;

typedef enum tn_wrap {
    TN_WRAP_REPEAT,
    TN_WRAP_CLAMP,
    TN_WRAP_MIRROR
} tn_wrap;

typedef struct tn_texture_use {
    uint32_t texture; /* TN_NONE if the slot is empty */
    uint32_t uv_set;
    tn_wrap wrap_u, wrap_v;
    bool nearest;          /* magnified without filtering */
    tn_vec2 offset, scale; /* with the rotation, as in KHR_texture_transform */
    float rotation;
    uint32_t id; /* see tn_asset.document */
} tn_texture_use;

typedef enum tn_slot {
    TN_SLOT_COLOR,       /* sRGB, with alpha */
    TN_SLOT_NORMAL,      /* green is up the image */
    TN_SLOT_METAL_ROUGH, /* green is roughness, blue is metal */
    TN_SLOT_OCCLUSION,   /* red */
    TN_SLOT_EMISSION,    /* sRGB */
    TN_CORE_SLOTS,

    /* The maps of tn_layers, with channels as glTF's extensions have them. */
    TN_SLOT_ANISOTROPY = TN_CORE_SLOTS,
    TN_SLOT_CLEARCOAT,
    TN_SLOT_CLEARCOAT_NORMAL,
    TN_SLOT_CLEARCOAT_ROUGHNESS,
    TN_SLOT_DIFFUSE_TRANSMISSION,
    TN_SLOT_DIFFUSE_TRANSMISSION_COLOR,
    TN_SLOT_GLOSSY_DIFFUSE,
    TN_SLOT_GLOSSY_SPECULAR,
    TN_SLOT_IRIDESCENCE,
    TN_SLOT_IRIDESCENCE_THICKNESS,
    TN_SLOT_SHEEN_COLOR,
    TN_SLOT_SHEEN_ROUGHNESS,
    TN_SLOT_SPECULAR,
    TN_SLOT_SPECULAR_COLOR,
    TN_SLOT_THICKNESS,
    TN_SLOT_TRANSMISSION,
    TN_SLOT_COUNT
} tn_slot;

typedef enum tn_alpha_mode {
    TN_ALPHA_OPAQUE,
    TN_ALPHA_MASK,
    TN_ALPHA_BLEND
} tn_alpha_mode;

/* One for each of glTF's KHR_materials extensions that adds to the look. */
typedef enum tn_layer {
    TN_LAYER_ANISOTROPY,
    TN_LAYER_CLEARCOAT,
    TN_LAYER_DIFFUSE_TRANSMISSION,
    TN_LAYER_DISPERSION,
    TN_LAYER_GLOSSY, /* specular-glossiness, which the core values then approximate */
    TN_LAYER_IRIDESCENCE,
    TN_LAYER_SHEEN,
    TN_LAYER_SPECULAR,
    TN_LAYER_TRANSMISSION,
    TN_LAYER_VOLUME,
    TN_LAYER_COUNT
} tn_layer;

/* The factors of those extensions. A layer that is not present has its defaults. */
typedef struct tn_layers {
    uint32_t present; /* a bit for each tn_layer */
    float anisotropy, anisotropy_rotation;
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    float diffuse_transmission;
    tn_vec3 diffuse_transmission_color;
    float dispersion;
    tn_vec4 glossy_diffuse;
    tn_vec3 glossy_specular;
    float glossiness;
    float iridescence, iridescence_ior, film_least_nm, film_most_nm;
    tn_vec3 sheen_color;
    float sheen_roughness;
    float specular;
    tn_vec3 specular_color;
    float transmission;
    float thickness, attenuation_m; /* the thickness is in the mesh's units; 0 for a thin wall */
    tn_vec3 attenuation_color;
} tn_layers;

/* A new field goes into the digest in aspects.c too. */
typedef struct tn_material {
    const char *name;
    tn_vec4 color;    /* linear RGBA. Each factor multiplies its texture */
    tn_vec3 emission; /* linear; may exceed 1 */
    float roughness, metal, normal_scale, occlusion_strength, ior;
    tn_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;
    tn_texture_use slots[TN_SLOT_COUNT];
    const struct tn_pattern *pattern; /* what the bake paints on it; NULL for plain factors */
    tn_layers layers;
    bool varies; /* a variant replaces it, or an animation changes it */
    uint32_t id; /* see tn_asset.document */
} tn_material;

/* White, rough, not metal, with empty slots. */
tn_material tn_material_defaults(const char *name);

/* UV set 0, repeating, with no transform. */
tn_texture_use tn_texture_use_defaults(uint32_t texture);

static inline bool tn_has_layer(const tn_material *material, tn_layer layer) {
    return material->layers.present >> layer & 1;
}

/* Whether its look is more than the five core maps can hold, so that a bake would change it. */
bool tn_material_is_layered(const tn_material *material);

static inline bool tn_texture_is_missing(const tn_texture *texture) {
    return texture->file.size == 0 && !texture->image.pixels;
}
