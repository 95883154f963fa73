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
} tn_texture_use;

typedef enum tn_slot {
    TN_SLOT_COLOR,       /* sRGB, with alpha */
    TN_SLOT_NORMAL,      /* green is up the image */
    TN_SLOT_METAL_ROUGH, /* green is roughness, blue is metal */
    TN_SLOT_OCCLUSION,   /* red */
    TN_SLOT_EMISSION,    /* sRGB */
    TN_SLOT_COUNT
} tn_slot;

typedef enum tn_alpha_mode {
    TN_ALPHA_OPAQUE,
    TN_ALPHA_MASK,
    TN_ALPHA_BLEND
} tn_alpha_mode;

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
} tn_material;

/* White, rough, not metal, with empty slots. */
tn_material tn_material_defaults(const char *name);

/* UV set 0, repeating, with no transform. */
tn_texture_use tn_texture_use_defaults(uint32_t texture);

static inline bool tn_texture_is_missing(const tn_texture *texture) {
    return texture->file.size == 0 && !texture->image.pixels;
}
