#include "pipeline/kit.h"

#include "bake/facets.h"
#include "uv/atlas.h"
#include "uv/hidden.h"

static void scale_uvs_to_metres(tn_asset *asset) {
    tn_arena *scratch = tn_arena_child(asset->arena);
    tn_facets facets = tn_find_facets(scratch, asset);
    if (facets.count)
        tn_scale_uvs(asset, sqrt(facets.area_m2 / facets.uv_area));
    tn_arena_free(scratch);
}

tn_asset *tn_chart_for_kit(tn_arena *arena, const tn_plan *plan, const tn_asset *source,
                           tn_stopwatch *watch, tn_error *error) {
    bool unwraps = !plan->recipe || tn_original_step.applies(plan, source);
    tn_made made = {.asset = source};
    if (unwraps && !tn_make(arena, plan, source, &tn_unwrap_step, watch, &made, error))
        return NULL;
    tn_asset *asset = tn_asset_fork(arena, made.asset);
    if (unwraps)
        scale_uvs_to_metres(asset);
    else if (plan->uv.hidden_density < 1)
        tn_shrink_hidden_charts(asset, plan->uv.hidden_density);
    return asset;
}

/* Packs the parts of all the props as if they were one's. Returns the atlas's size, or 0. */
static uint32_t pack_together(tn_arena *arena, const tn_kit_share *shares, uint32_t count,
                              tn_error *error) {
    tn_asset *all = tn_asset_new(arena, "");
    for (const tn_kit_share *at = shares; at < shares + count; at++)
        for (uint32_t i = 0; i < at->asset->parts.count; i++)
            tn_push(arena, &all->parts, at->asset->parts.items[i]);
    tn_uv_options options = shares->plan->uv;
    options.hidden_density = 1; /* each prop has been seen to, by itself */
    const tn_asset *packed = tn_pack_step.run(arena, all, &options, error);
    if (!packed)
        return 0;
    const tn_part *next = packed->parts.items;
    for (const tn_kit_share *at = shares; at < shares + count; at++) {
        at->asset->texture_px = packed->texture_px;
        for (uint32_t i = 0; i < at->asset->parts.count; i++)
            at->asset->parts.items[i] = *next++;
    }
    return packed->texture_px;
}

static bool shade(tn_asset *asset, const tn_bake_options *options, tn_error *error) {
    const tn_asset *shaded =
        tn_shade_step.run(asset->arena, tn_asset_fork(asset->arena, asset), options, error);
    if (shaded)
        *asset = *shaded;
    return shaded != NULL;
}

bool tn_texture_kit(tn_arena *arena, const tn_kit_share *shares, uint32_t count, tn_error *error) {
    tn_bake_options options = shares->plan->bake;
    options.size_px = pack_together(arena, shares, count, error);
    if (!options.size_px)
        return false;
    tn_asset **props = tn_new(arena, tn_asset *, count);
    for (uint32_t i = 0; i < count; i++) {
        props[i] = shares[i].asset;
        if (!props[i]->original && !shade(props[i], &options, error))
            return false;
    }
    return tn_bake_kit(tn_asset_new(arena, shares->plan->writing.kit), props, count, &options,
                       error);
}
