/* Merges the parts into one mesh, or one for each square of ground. */
#include "pipeline/steps.h"

static const tn_asset *lay_out(tn_arena *arena, const tn_asset *asset, const void *data,
                               tn_error *error) {
    (void)error;
    const tn_layout_options *options = data;
    if (!options->merge)
        return asset;
    return options->chunk_m > 0 ? tn_asset_chunked(arena, asset, options->chunk_m)
                                : tn_asset_merged(arena, asset);
}

const tn_build_step tn_layout_step = {.stage = "layout",
                                      .run = lay_out,
                                      .options = TN_OPTIONS(layout),
                                      .reads = TN_ASPECT_MESHES | TN_ASPECT_COLLIDERS,
                                      .writes = TN_ASPECT_MESHES | TN_ASPECT_COLLIDERS,
                                      .uncached = true};
