/* Where glTF's KHR_materials extensions keep the factors and maps of tn_layers. */
#pragma once

#include "asset/material.h"

typedef struct gltf_factor {
    tn_layer layer;
    const char *key;
    size_t offset, width; /* in tn_layers, and in floats */
} gltf_factor;

typedef struct gltf_layer_map {
    tn_layer layer;
    const char *key;
} gltf_layer_map;

// clang-format off
static const char *const gltf_layers[TN_LAYER_COUNT + 1] = {
    [TN_LAYER_ANISOTROPY]           = "KHR_materials_anisotropy",
    [TN_LAYER_CLEARCOAT]            = "KHR_materials_clearcoat",
    [TN_LAYER_DIFFUSE_TRANSMISSION] = "KHR_materials_diffuse_transmission",
    [TN_LAYER_DISPERSION]           = "KHR_materials_dispersion",
    [TN_LAYER_GLOSSY]               = "KHR_materials_pbrSpecularGlossiness",
    [TN_LAYER_IRIDESCENCE]          = "KHR_materials_iridescence",
    [TN_LAYER_SHEEN]                = "KHR_materials_sheen",
    [TN_LAYER_SPECULAR]             = "KHR_materials_specular",
    [TN_LAYER_TRANSMISSION]         = "KHR_materials_transmission",
    [TN_LAYER_VOLUME]               = "KHR_materials_volume",
};

#define GLTF_FACTOR(layer, key, field) \
    {TN_LAYER_##layer, key, offsetof(tn_layers, field), sizeof((tn_layers *)0)->field / (sizeof(float))}

static const gltf_factor gltf_factors[] = {
    GLTF_FACTOR(ANISOTROPY,           "anisotropyStrength",             anisotropy),
    GLTF_FACTOR(ANISOTROPY,           "anisotropyRotation",             anisotropy_rotation),
    GLTF_FACTOR(CLEARCOAT,            "clearcoatFactor",                clearcoat),
    GLTF_FACTOR(CLEARCOAT,            "clearcoatRoughnessFactor",       clearcoat_roughness),
    GLTF_FACTOR(DIFFUSE_TRANSMISSION, "diffuseTransmissionFactor",      diffuse_transmission),
    GLTF_FACTOR(DIFFUSE_TRANSMISSION, "diffuseTransmissionColorFactor", diffuse_transmission_color),
    GLTF_FACTOR(DISPERSION,           "dispersion",                     dispersion),
    GLTF_FACTOR(GLOSSY,               "diffuseFactor",                  glossy_diffuse),
    GLTF_FACTOR(GLOSSY,               "specularFactor",                 glossy_specular),
    GLTF_FACTOR(GLOSSY,               "glossinessFactor",               glossiness),
    GLTF_FACTOR(IRIDESCENCE,          "iridescenceFactor",              iridescence),
    GLTF_FACTOR(IRIDESCENCE,          "iridescenceIor",                 iridescence_ior),
    GLTF_FACTOR(IRIDESCENCE,          "iridescenceThicknessMinimum",    film_least_nm),
    GLTF_FACTOR(IRIDESCENCE,          "iridescenceThicknessMaximum",    film_most_nm),
    GLTF_FACTOR(SHEEN,                "sheenColorFactor",               sheen_color),
    GLTF_FACTOR(SHEEN,                "sheenRoughnessFactor",           sheen_roughness),
    GLTF_FACTOR(SPECULAR,             "specularFactor",                 specular),
    GLTF_FACTOR(SPECULAR,             "specularColorFactor",            specular_color),
    GLTF_FACTOR(TRANSMISSION,         "transmissionFactor",             transmission),
    GLTF_FACTOR(VOLUME,               "thicknessFactor",                thickness),
    GLTF_FACTOR(VOLUME,               "attenuationDistance",            attenuation_m),
    GLTF_FACTOR(VOLUME,               "attenuationColor",               attenuation_color),
};

/* For the slots from TN_CORE_SLOTS on. */
static const gltf_layer_map gltf_layer_maps[TN_SLOT_COUNT] = {
    [TN_SLOT_ANISOTROPY]                 = {TN_LAYER_ANISOTROPY,           "anisotropyTexture"},
    [TN_SLOT_CLEARCOAT]                  = {TN_LAYER_CLEARCOAT,            "clearcoatTexture"},
    [TN_SLOT_CLEARCOAT_NORMAL]           = {TN_LAYER_CLEARCOAT,            "clearcoatNormalTexture"},
    [TN_SLOT_CLEARCOAT_ROUGHNESS]        = {TN_LAYER_CLEARCOAT,            "clearcoatRoughnessTexture"},
    [TN_SLOT_DIFFUSE_TRANSMISSION]       = {TN_LAYER_DIFFUSE_TRANSMISSION, "diffuseTransmissionTexture"},
    [TN_SLOT_DIFFUSE_TRANSMISSION_COLOR] = {TN_LAYER_DIFFUSE_TRANSMISSION, "diffuseTransmissionColorTexture"},
    [TN_SLOT_GLOSSY_DIFFUSE]             = {TN_LAYER_GLOSSY,               "diffuseTexture"},
    [TN_SLOT_GLOSSY_SPECULAR]            = {TN_LAYER_GLOSSY,               "specularGlossinessTexture"},
    [TN_SLOT_IRIDESCENCE]                = {TN_LAYER_IRIDESCENCE,          "iridescenceTexture"},
    [TN_SLOT_IRIDESCENCE_THICKNESS]      = {TN_LAYER_IRIDESCENCE,          "iridescenceThicknessTexture"},
    [TN_SLOT_SHEEN_COLOR]                = {TN_LAYER_SHEEN,                "sheenColorTexture"},
    [TN_SLOT_SHEEN_ROUGHNESS]            = {TN_LAYER_SHEEN,                "sheenRoughnessTexture"},
    [TN_SLOT_SPECULAR]                   = {TN_LAYER_SPECULAR,             "specularTexture"},
    [TN_SLOT_SPECULAR_COLOR]             = {TN_LAYER_SPECULAR,             "specularColorTexture"},
    [TN_SLOT_THICKNESS]                  = {TN_LAYER_VOLUME,               "thicknessTexture"},
    [TN_SLOT_TRANSMISSION]               = {TN_LAYER_TRANSMISSION,         "transmissionTexture"},
};
// clang-format on
