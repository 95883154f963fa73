/* Bakes high meshes, patterns and other assets to textures.
 *
 * Each bake adds its textures, with both pixels and file bytes, points the materials at them, and
 * gives the meshes tangents if it makes a normal map. */
#pragma once

#include "asset/asset.h"
#include "options/option.h"

enum {
    TN_MIN_BAKE_PX = 16,
    TN_MAX_BAKE_PX = 8192
};

typedef enum tn_maps {
    TN_MAP_COLOR = 1, /* and emission, where a material has any */
    TN_MAP_NORMAL = 2,
    TN_MAP_ORM = 4,
    TN_MAP_ALL = 7
} tn_maps;

typedef struct tn_bake_options {
    uint32_t size_px;
    unsigned maps; /* of tn_maps */

    /* Occlusion is smooth, so it is traced on a coarser grid. Each is chosen for you if 0. */
    uint32_t occlusion_px, occlusion_rays;
    double occlusion_reach_m;

    size_t preview_px; /* if above 0, a build bakes no larger, whatever its UVs were packed for */
} tn_bake_options;

static inline tn_bake_options tn_bake_defaults(void) {
    return (tn_bake_options){.size_px = 1024, .maps = TN_MAP_ALL};
}

/* The size to bake at, for UVs that were packed for `packed_px`. */
static inline uint32_t tn_bake_size(const tn_bake_options *options, uint32_t packed_px) {
    return options->preview_px ? (uint32_t)TN_MIN(options->preview_px, packed_px) : packed_px;
}

extern const tn_option tn_bake_option_table[];

/* Gives the faces of LOD0 that have no material a plain white one. */
void tn_give_materials(tn_asset *asset);

/* Checks that the asset can be baked. For a normal map, it gives tangents to meshes that have none.
 * The next two start with this. */
bool tn_prepare_bake(tn_asset *asset, const tn_bake_options *options, tn_error *error);

/* Needs normals, and UV set 0 packed into one square. A ray hits only its own member's high mesh.
 * Occlusion comes from every placed part and the ground. */
bool tn_bake(tn_asset *asset, const tn_bake_options *options, tn_error *error);

/* Gives each material that has a pattern its own seamless textures, which show a square `tile_m`
 * wide with the grain along u. UV set 0 is then in tiles, and meshes need normals. */
bool tn_bake_tiles(tn_asset *asset, const tn_bake_options *options, double tile_m, tn_error *error);

typedef struct tn_bake_source {
    const tn_asset *asset; /* lies in the same frame as the asset that is baked */
    bool shape_only;       /* bake normals and occlusion, and keep the asset's other textures */
} tn_bake_source;

/* Like tn_bake, from another asset's outermost surface and its materials. A part or node named
 * X_low is baked only from those named X_high, if there are any. Each UDIM tile gets textures and
 * materials of its own. Textures that are left unused are dropped. */
bool tn_bake_from(tn_asset *asset, const tn_bake_source *source, const tn_bake_options *options,
                  tn_error *error);

/* Bakes props whose UVs lie side by side in one square to one set of textures, which `kit` owns and
 * names. Each is baked as if it stood alone: from its `original` if it has one, else as by tn_bake.
 */
bool tn_bake_kit(tn_asset *kit, tn_asset *const *props, uint32_t count,
                 const tn_bake_options *options, tn_error *error);
