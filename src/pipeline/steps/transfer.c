/* Bakes a model's textures from its original, and then its normals from a sculpt. */
#include "pipeline/steps.h"

static bool bake_from(tn_asset *asset, tn_bake_source source, const tn_bake_options *options,
                      tn_error *error) {
    return !source.asset || tn_bake_from(asset, &source, options, error);
}

static const tn_asset *transfer(tn_arena *arena, const tn_asset *model, const void *data,
                                tn_error *error) {
    tn_bake_options options = *(const tn_bake_options *)data;
    options.size_px = model->texture_px ? model->texture_px : options.size_px;
    tn_asset *asset = tn_asset_fork(arena, model);
    bool baked = bake_from(asset, (tn_bake_source){model->original, false}, &options, error) &&
                 bake_from(asset, (tn_bake_source){model->sculpt, true}, &options, error);
    return baked ? asset : NULL;
}

static bool applies(const tn_plan *plan, const tn_asset *asset) {
    (void)plan;
    return asset->original || asset->sculpt;
}

const tn_build_step tn_transfer_step = {.stage = "bake",
                                        .applies = applies,
                                        .run = transfer,
                                        .options = TN_OPTIONS(bake),
                                        .reads =
                                            TN_ASPECT_MESHES | TN_ASPECT_LOOKS | TN_ASPECT_SOURCES,
                                        .writes = TN_ASPECT_MESHES | TN_ASPECT_LOOKS};
