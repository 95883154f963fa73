/* Gives a model new texture UVs, to bake its original on to. */
#include "uv/unwrap.h"
#include "pipeline/steps.h"

static bool unwrap_for(tn_asset *asset, uint32_t size_px, double *density, tn_error *error) {
    asset->texture_px = size_px;
    tn_atlas_options atlas = {.size_px = size_px, .gap_px = 4, .min_island_px = 2};
    return tn_unwrap_asset(asset, &atlas, density, error);
}

/* A density picks the smallest power of two that reaches it. */
static const tn_asset *unwrap(tn_arena *arena, const tn_asset *model, const void *data,
                              tn_error *error) {
    const tn_uv_options *options = data;
    tn_asset *asset = tn_asset_fork(arena, model);
    double density;
    if (!unwrap_for(asset, options->texture_px, &density, error))
        return NULL;
    if (options->texels_per_m == 0)
        return asset;
    double side = exp2(ceil(log2(options->texture_px * options->texels_per_m / density)));
    uint32_t size_px = (uint32_t)TN_CLAMP(side, TN_MIN_TEXTURE_PX, TN_MAX_TEXTURE_PX);
    return unwrap_for(asset, size_px, &density, error) ? asset : NULL;
}

static bool applies(const tn_plan *plan, const tn_asset *asset) {
    (void)plan;
    return asset->original != NULL;
}

const tn_build_step tn_unwrap_step = {.stage = "uv",
                                      .applies = applies,
                                      .run = unwrap,
                                      .options = TN_OPTIONS(uv),
                                      .reads = TN_ASPECT_MESHES,
                                      .writes = TN_ASPECT_MESHES};
