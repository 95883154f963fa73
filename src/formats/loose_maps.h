/* Channel packing for older formats, which keep each map in an image of its own. */
#pragma once

#include "formats/import.h"

/* The texture of a use is TN_NONE if there is no such map. */
typedef struct tn_loose_maps {
    tn_texture_use roughness, metal, opacity;
    tn_texture_use bump; /* a normal map, or heights: only the pixels tell */
    bool glossy;         /* the roughness map holds its complement */
} tn_loose_maps;

tn_loose_maps tn_no_loose_maps(void);

/* Fills the material's slots from the maps, making new textures where channels must be packed. */
void tn_apply_loose_maps(tn_import *import, tn_material *material, const tn_loose_maps *maps);

/* Blender's rule, from a Phong exponent of 0 to 1000, and back. */
static inline float tn_roughness_of_shininess(double exponent) {
    return (float)(1 - sqrt(TN_CLAMP(exponent / 1000, 0, 1)));
}

static inline float tn_shininess_of_roughness(float roughness) {
    return roundf(1000 * (1 - roughness) * (1 - roughness));
}

/* Colour and emission maps are sRGB to all later stages, so those of floats become such pixels. */
void tn_encode_linear_colors(tn_import *import);
