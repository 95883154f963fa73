/* Decimates a model's own mesh, which is then unwrapped and baked anew. */
#include "pipeline/steps.h"
#include "pipeline/steps/prepare.h"

static const tn_asset *reduce(tn_arena *arena, const tn_asset *model, const void *triangles,
                              tn_error *error) {
    (void)error;
    tn_asset *asset = tn_asset_fork(arena, model);
    tn_reduce_asset(asset, *(const uint32_t *)triangles);
    tn_supply_normals(asset, TN_BAKED_CREASE_DEGREES);
    return asset;
}

static bool applies(const tn_plan *plan, const tn_asset *asset) {
    (void)asset;
    return plan->model.triangles > 0;
}

const tn_build_step tn_reduce_step = {.stage = "reduce",
                                      .applies = applies,
                                      .run = reduce,
                                      .options = TN_OPTIONS(model.triangles),
                                      .reads = TN_ASPECT_MESHES,
                                      .writes = TN_ASPECT_MESHES};
