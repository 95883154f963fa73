/* Decimates a model's own mesh, which is then unwrapped and baked anew. */
#include "lod/reduce.h"
#include "pipeline/steps.h"
#include "pipeline/steps/prepare.h"

static const tn_asset *reduce(tn_arena *arena, const tn_asset *model, const void *data,
                              tn_error *error) {
    (void)error;
    const tn_model_options *options = data;
    tn_reduction how = options->reduction;
    if (model->members.count) /* a recipe's colliders need its members */
        how.method = TN_LOD_COLLAPSE;
    tn_asset *asset = tn_reduced_asset(arena, model, options->triangles, how);
    tn_supply_normals(asset, TN_BAKED_CREASE_DEGREES);
    return asset;
}

static bool applies(const tn_plan *plan, const tn_asset *asset) {
    return plan->model.triangles > 0 && asset->original;
}

const tn_build_step tn_reduce_step = {
    .stage = "reduce",
    .applies = applies,
    .run = reduce,
    .options = {offsetof(tn_plan, model), offsetof(tn_model_options, high)},
    .reads = TN_ASPECT_MESHES,
    .writes = TN_ASPECT_MESHES};
