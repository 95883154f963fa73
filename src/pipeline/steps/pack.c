/* Texture UVs for a recipe's parts: their charts packed into an atlas, or box mapping. */
#include "asset/own_looks.h"
#include "pipeline/steps.h"
#include "uv/atlas.h"
#include "uv/box_map.h"
#include "uv/hidden.h"

static double surface_area(const tn_asset *asset) {
    double area = 0;
    for (uint32_t i = 0; i < asset->parts.count; i++)
        area += tn_mesh_area(asset->parts.items[i].mesh);
    return area;
}

/* Packs for whatever size falls just short of the density, and enlarges that layout into a power
 * of two. So the density is exact, and gaps and narrow islands only grow. */
static tn_asset *pack_for_density(tn_arena *arena, const tn_asset *asset, double wanted,
                                  tn_error *error) {
    double side = wanted * sqrt(surface_area(asset)), density = INFINITY;
    tn_atlas_options atlas = tn_atlas_defaults();
    tn_asset *packed = NULL;
    for (int round = 0; round < 3 || density > wanted; round++) {
        if (side > 1.1 * TN_MAX_TEXTURE_PX)
            break;
        atlas.size_px = (uint32_t)fmax(side, 1);
        packed = tn_asset_fork(arena, asset);
        if (!tn_pack_atlas(packed, &atlas, &density, error)) {
            tn_error_locate(error, "--texel-density %g is too low", wanted);
            return NULL;
        }
        side = atlas.size_px * wanted / density * (round < 2 ? 1 : 0.99);
    }
    double used_px = density <= wanted ? atlas.size_px * wanted / density : side;
    if (!packed || used_px > TN_MAX_TEXTURE_PX) {
        tn_error_set(error, TN_ERROR_LIMIT,
                     "--texel-density %g needs a texture of about %.0f px; the limit is %d", wanted,
                     used_px, TN_MAX_TEXTURE_PX);
        return NULL;
    }
    for (packed->texture_px = TN_MIN_TEXTURE_PX; packed->texture_px < used_px;)
        packed->texture_px *= 2;
    tn_scale_uvs(packed, used_px / packed->texture_px);
    return packed;
}

/* For a density, the texture is the nearest power of two, and the tile is sized to suit it. */
static void map_tiles(tn_asset *asset, const tn_uv_options *options) {
    asset->tile_m = options->tile_m;
    if (options->texels_per_m > 0) {
        double side = exp2(round(log2(options->texels_per_m * options->tile_m)));
        asset->texture_px = (uint32_t)TN_CLAMP(side, TN_MIN_TEXTURE_PX, TN_MAX_TEXTURE_PX);
        asset->tile_m = asset->texture_px / options->texels_per_m;
    }
    tn_box_map(asset, asset->tile_m);
}

static tn_asset *pack_atlas(tn_asset *asset, const tn_uv_options *options, tn_error *error) {
    if (options->texels_per_m > 0)
        return pack_for_density(asset->arena, asset, options->texels_per_m, error);
    tn_atlas_options atlas = tn_atlas_defaults();
    asset->texture_px = atlas.size_px = options->texture_px;
    return tn_pack_atlas(asset, &atlas, &(double){0}, error) ? asset : NULL;
}

static tn_asset *lay_out_uvs(tn_asset *asset, const tn_uv_options *options, tn_error *error) {
    if (options->mapping == TN_MAPPING_BOX) {
        asset->texture_px = options->texture_px;
        map_tiles(asset, options);
        return asset;
    }
    if (options->hidden_density < 1) {
        tn_asset *split = tn_asset_fork(asset->arena, asset);
        tn_shrink_hidden_charts(split, options->hidden_density);
        if ((split = pack_atlas(split, options, &(tn_error){0})))
            return split; /* otherwise the extra islands do not fit so small a texture */
    }
    return pack_atlas(asset, options, error);
}

static const tn_asset *pack(tn_arena *arena, const tn_asset *prop, const void *data,
                            tn_error *error) {
    tn_asset *asset = tn_without_own_looks(arena, prop);
    if (!asset) {
        asset = tn_asset_fork(arena, prop);
        asset->texture_px = ((const tn_uv_options *)data)->texture_px;
    } else if ((asset = lay_out_uvs(asset, data, error))) {
        tn_restore_own_looks(asset, prop);
    }
    return asset;
}

const tn_build_step tn_pack_step = {.stage = "uv",
                                    .applies = tn_is_from_recipe,
                                    .run = pack,
                                    .options = TN_OPTIONS(uv),
                                    .reads = TN_ASPECT_MESHES,
                                    .writes = TN_ASPECT_MESHES};
