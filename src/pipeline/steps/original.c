/* Keeps a painted recipe as the original that --triangles reduces, and bakes from again. */
#include "pipeline/steps.h"

static const tn_asset *keep_original(tn_arena *arena, const tn_asset *prop, const void *data,
                                     tn_error *error) {
    (void)data, (void)error;
    tn_asset *asset = tn_asset_fork(arena, prop);
    asset->original = prop;
    asset->unsoftened = NULL;
    asset->tile_m = 0;
    return asset;
}

static bool applies(const tn_plan *plan, const tn_asset *asset) {
    return tn_is_from_recipe(plan, asset) && plan->model.triangles > 0 &&
           tn_asset_triangles(asset, 0) > plan->model.triangles;
}

const tn_build_step tn_original_step = {.stage = "reduce",
                                        .applies = applies,
                                        .run = keep_original,
                                        .reads = TN_ASPECT_ALL,
                                        .writes = TN_ASPECT_ALL,
                                        .uncached = true};
