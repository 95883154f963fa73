/* Adds the levels of detail. */
#include "pipeline/steps.h"

static const tn_asset *add_lods(tn_arena *arena, const tn_asset *prop, const void *data,
                                tn_error *error) {
    (void)error;
    const tn_lod_options *options = data;
    if (options->count == 0)
        return prop;
    tn_asset *asset = tn_asset_fork(arena, prop);
    tn_make_lods(asset, options);
    return asset;
}

const tn_build_step tn_lod_step = {.stage = "lod",
                                   .run = add_lods,
                                   .options = TN_OPTIONS(lods),
                                   .reads = TN_ASPECT_MESHES,
                                   .writes = TN_ASPECT_MESHES};
