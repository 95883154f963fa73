/* A recipe's members say what collider they need. A model keeps the one that it came with, unless
 * one kind of shape is asked for, and otherwise gets one fitted. */
#include "collider/declared.h"
#include "collider/fitted.h"
#include "pipeline/steps.h"

static const tn_asset *add_collider(tn_arena *arena, const tn_asset *prop, const void *data,
                                    tn_error *error) {
    (void)error;
    const tn_collider_options *options = data;
    tn_asset *asset = tn_asset_fork(arena, prop);
    bool declared = prop->members.count > 0;
    if (options->mode == TN_COLLIDERS_NONE || (!declared && options->mode != TN_COLLIDERS_AUTO))
        asset->colliders.count = 0;
    if (options->mode == TN_COLLIDERS_NONE)
        return asset;
    if (declared)
        tn_declared_colliders(arena, prop, options->mode, &asset->colliders);
    else if (asset->colliders.count == 0)
        tn_fitted_colliders(arena, prop, options, &asset->colliders);
    return asset;
}

const tn_build_step tn_collider_step = {.stage = "collider",
                                        .run = add_collider,
                                        .options = TN_OPTIONS(collider),
                                        .reads = TN_ASPECT_MESHES | TN_ASPECT_COLLIDERS,
                                        .writes = TN_ASPECT_COLLIDERS};
