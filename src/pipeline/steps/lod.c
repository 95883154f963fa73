/* Adds the levels of detail, by decimation. */
#include "geometry/sight.h"
#include "pipeline/steps.h"

static const tn_asset *add_lods(tn_arena *arena, const tn_asset *prop,
                                const tn_lod_options *options, bool has_looks) {
    if (options->count == 0)
        return prop;
    tn_asset *asset = tn_asset_fork_parts(arena, prop);
    tn_arena *scratch = tn_arena_child(arena);
    tn_make_lods(asset, options,
                 has_looks ? tn_sampler_of_slots(scratch, prop, 1U << TN_SLOT_COLOR) : NULL);
    tn_arena_free(scratch);
    return asset;
}

static const tn_asset *from_shape(tn_arena *arena, const tn_asset *prop, const void *options,
                                  tn_error *error) {
    (void)error;
    return add_lods(arena, prop, options, false);
}

static const tn_asset *from_looks(tn_arena *arena, const tn_asset *model, const void *options,
                                  tn_error *error) {
    (void)error;
    return add_lods(arena, model, options, true);
}

static bool is_from_model(const tn_plan *plan, const tn_asset *asset) {
    return !tn_is_from_recipe(plan, asset);
}

/* A recipe's colours change only at its seams, so its LODs need not wait for them. */
const tn_build_step tn_lod_step = {.stage = "lod",
                                   .applies = tn_is_from_recipe,
                                   .run = from_shape,
                                   .options = TN_OPTIONS(lods),
                                   .reads = TN_ASPECT_MESHES,
                                   .writes = TN_ASPECT_MESHES};

const tn_build_step tn_model_lod_step = {.stage = "lod",
                                         .applies = is_from_model,
                                         .run = from_looks,
                                         .options = TN_OPTIONS(lods),
                                         .reads = TN_ASPECT_MESHES | TN_ASPECT_LOOKS,
                                         .writes = TN_ASPECT_MESHES};
