/* What the stages of a build are asked to do. */
#pragma once

#include "asset/asset.h"
#include "options/maps.h"
#include "options/option.h"

typedef enum tn_lightmap_mode {
    TN_LIGHTMAP_NONE,
    TN_LIGHTMAP_AUTO,
    TN_LIGHTMAP_SIZED
} tn_lightmap_mode;

typedef enum tn_collider_mode {
    TN_COLLIDERS_AUTO, /* what each member declares, or for a mesh what fits */
    TN_COLLIDERS_BOXES,
    TN_COLLIDERS_HULLS,
    TN_COLLIDERS_NONE
} tn_collider_mode;

enum {
    TN_MIN_TEXTURE_PX = 32,
    TN_MAX_TEXTURE_PX = 8192
};

typedef struct tn_options {
    uint32_t texture_px;
    double texels_per_m; /* if above 0, it picks the size */
    unsigned maps;       /* of tn_maps */
    tn_image_format texture_format;
    bool box_mapping; /* on to tiling textures, not one atlas */
    double tile_m;
    tn_lightmap_mode lightmap;
    uint32_t lightmap_px;
    uint32_t lod_count;
    double lod_ratios[TN_MAX_LODS];
    tn_collider_mode collider;
    bool merge_parts;
    double chunk_m; /* merged parts are cut into squares of this side; 0 for one mesh */
} tn_options;

tn_options tn_options_defaults(void);

/* Sets the fields of a tn_options. */
extern const tn_option tn_build_options[];
