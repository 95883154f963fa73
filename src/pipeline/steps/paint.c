/* Bakes a recipe's high meshes and patterns to an atlas, or to tiles. */
#include "asset/own_looks.h"
#include "pipeline/steps.h"

static const tn_asset *paint(tn_arena *arena, const tn_asset *prop, const void *data,
                             tn_error *error) {
    tn_bake_options options = *(const tn_bake_options *)data;
    options.size_px = tn_bake_size(&options, prop->texture_px);
    tn_asset *asset = options.maps ? tn_without_own_looks(arena, prop) : NULL;
    if (!asset)
        return prop;
    bool baked = prop->tile_m > 0 ? tn_bake_tiles(asset, &options, prop->tile_m, error)
                                  : tn_bake(asset, &options, error);
    tn_restore_own_looks(asset, prop);
    return baked ? asset : NULL;
}

/* Once it has a texture, a blended material may be foliage, which the collider must know. */
static bool may_overlap(const tn_asset *asset) {
    for (uint32_t i = 0; i < asset->materials.count; i++)
        if (asset->materials.items[i].alpha_mode == TN_ALPHA_BLEND)
            return false;
    return true;
}

const tn_build_step tn_paint_step = {.stage = "bake",
                                     .applies = tn_is_from_recipe,
                                     .run = paint,
                                     .options = TN_OPTIONS(bake),
                                     .reads =
                                         TN_ASPECT_MESHES | TN_ASPECT_LOOKS | TN_ASPECT_SOURCES,
                                     .writes = TN_ASPECT_LOOKS,
                                     .may_overlap = may_overlap};
