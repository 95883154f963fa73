/* Adds lightmap UVs to every part and LOD. */
#include "pipeline/steps.h"

static const tn_asset *add_lightmaps(tn_arena *arena, const tn_asset *prop, const void *options,
                                     tn_error *error) {
    tn_asset *asset = tn_asset_fork(arena, prop);
    return tn_make_lightmaps(asset, options, error) ? asset : NULL;
}

static bool applies(const tn_plan *plan, const tn_asset *asset) {
    (void)asset;
    return plan->lightmap.mode != TN_LIGHTMAP_NONE;
}

const tn_build_step tn_lightmap_step = {.stage = "lightmap",
                                        .applies = applies,
                                        .run = add_lightmaps,
                                        .options = TN_OPTIONS(lightmap),
                                        .reads = TN_ASPECT_MESHES,
                                        .writes = TN_ASPECT_MESHES};
