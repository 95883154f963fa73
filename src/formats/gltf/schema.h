/* The names and numbers of glTF 2.0 that both the reader and the writer need. */
#pragma once

#include "asset/collider.h"
#include "asset/material.h"
#include "asset/motion.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "glTF's numbers are copied as they are");

enum {
    GLB_MAGIC = 0x46546c67,
    GLB_JSON_CHUNK = 0x4e4f534a,
    GLB_BINARY_CHUNK = 0x004e4942,
    GLTF_NEAREST = 9728,
    GLTF_LINEAR = 9729,
    GLTF_NEAREST_MIPMAPS = 9984,
    GLTF_LINEAR_MIPMAPS = 9987,
    GLTF_VERTEX_BUFFER = 34962,
    GLTF_INDEX_BUFFER = 34963,
    GLTF_MAT4 = 16 /* its width */
};

typedef enum gltf_component {
    GLTF_INT8 = 5120,
    GLTF_UINT8,
    GLTF_INT16,
    GLTF_UINT16,
    GLTF_UINT32 = 5125,
    GLTF_FLOAT
} gltf_component;

/* 0 if it is no component. */
static inline size_t component_size(uint32_t component) {
    switch (component) {
    case GLTF_INT8:
    case GLTF_UINT8: return 1;
    case GLTF_INT16:
    case GLTF_UINT16: return 2;
    case GLTF_UINT32:
    case GLTF_FLOAT: return 4;
    default: return 0;
    }
}

typedef enum gltf_mode {
    GLTF_POINTS,
    GLTF_LINES,
    GLTF_LINE_LOOP,
    GLTF_LINE_STRIP,
    GLTF_TRIANGLES,
    GLTF_TRIANGLE_STRIP,
    GLTF_TRIANGLE_FAN
} gltf_mode;

/* Marks, in a node's extras, that the writer added it and a reader may dissolve it. */
#define GLTF_WRAPPER_KEY "tenon_wrapper"

#define GLTF_MESHOPT "EXT_meshopt_compression"
#define GLTF_VARIANTS "KHR_materials_variants"

/* Marks a node that a game turns, such as a gate's hinge. */
#define GLTF_PIVOT_KEY "tenon_pivot"

static const char *const gltf_types[] = {NULL,   "SCALAR", "VEC2",
                                         "VEC3", "VEC4",   [GLTF_MAT4] = "MAT4"};
static const char *const gltf_paths[] = {"translation", "rotation", "scale", "weights", "pointer"};
static const char *const gltf_easings[] = {
    [TN_EASE_LINEAR] = "LINEAR", [TN_EASE_STEP] = "STEP", [TN_EASE_CUBIC] = "CUBICSPLINE"};
static const char *const gltf_uv_sets[TN_UV_SETS] = {"TEXCOORD_0", "TEXCOORD_1", "TEXCOORD_2",
                                                     "TEXCOORD_3"};
static const char *const gltf_alpha_modes[] = {
    [TN_ALPHA_OPAQUE] = "OPAQUE", [TN_ALPHA_MASK] = "MASK", [TN_ALPHA_BLEND] = "BLEND"};
static const uint32_t gltf_wraps[] = {
    [TN_WRAP_REPEAT] = 10497, [TN_WRAP_CLAMP] = 33071, [TN_WRAP_MIRROR] = 33648};
static const char *const gltf_slots[] = {[TN_SLOT_COLOR] = "baseColorTexture",
                                         [TN_SLOT_NORMAL] = "normalTexture",
                                         [TN_SLOT_METAL_ROUGH] = "metallicRoughnessTexture",
                                         [TN_SLOT_OCCLUSION] = "occlusionTexture",
                                         [TN_SLOT_EMISSION] = "emissiveTexture"};
static const char *const gltf_shapes[] = {[TN_COLLIDER_BOX] = "box",
                                          [TN_COLLIDER_SPHERE] = "sphere",
                                          [TN_COLLIDER_CAPSULE] = "capsule",
                                          [TN_COLLIDER_HULL] = "convex",
                                          [TN_COLLIDER_MESH] = "trimesh"};
