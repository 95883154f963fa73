/* What is asked of an asset's UV sets. */
#pragma once

#include "options/option.h"

enum {
    TN_MIN_TEXTURE_PX = 32,
    TN_MAX_TEXTURE_PX = 8192
};

typedef enum tn_mapping {
    TN_MAPPING_ATLAS,
    TN_MAPPING_BOX /* on to tiling textures */
} tn_mapping;

typedef struct tn_uv_options {
    uint32_t texture_px;
    tn_mapping mapping;
    double texels_per_m; /* if above 0, it picks the size */
    double tile_m;
    double hidden_density; /* of faces that nobody sees, as a share of the others' */
} tn_uv_options;

tn_uv_options tn_uv_defaults(void);

extern const tn_option tn_uv_option_table[];       /* sets a tn_uv_options */
extern const tn_option tn_lightmap_option_table[]; /* sets a tn_lightmap_options */
