/* Adds lightmap UVs to every part and LOD. */
#include "base/context.h"
#include "pipeline/steps.h"

static const tn_asset *add_lightmaps(tn_arena *arena, const tn_asset *prop, const void *options,
                                     tn_error *error) {
    uint32_t set = tn_asset_lightmap_set(prop);
    if (prop->data_uv_sets && set == TN_NONE) {
        tn_warn(tn_context_of(arena),
                "no lightmap: every spare UV set holds data; --lightmap-set N replaces one");
        return prop;
    }
    if (set != TN_NONE && prop->data_uv_sets & ((1U << set) - 1))
        tn_warn(tn_context_of(arena),
                "the lightmap is UV set %u, and the sets before it are kept; --lightmap-set N "
                "picks another",
                set);
    tn_asset *asset = tn_asset_fork_parts(arena, prop);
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
