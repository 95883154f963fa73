#include "pipeline/sabotage.h"

#include "base/text.h"
#include "pipeline/spoil.h"

/* NULL for those that spoil the finished asset. */
static const tn_build_step *step_after(tn_sabotage sabotage) {
    switch (sabotage) {
    case TN_SABOTAGE_MISPLACE_SOURCE: return &tn_transfer_step;
    case TN_SABOTAGE_LOW_BAKE: return &tn_shade_step;
    case TN_SABOTAGE_OPEN_PART:
    case TN_SABOTAGE_ONE_MATERIAL: return &tn_collider_step;
    default: return NULL;
    }
}

static const tn_asset *spoilt_copy(tn_arena *arena, const tn_asset *asset, tn_sabotage sabotage) {
    tn_asset *spoilt = tn_asset_fork(arena, asset);
    for (uint32_t i = 0; i < spoilt->parts.count; i++)
        spoilt->parts.items[i].mesh = tn_copy(arena, spoilt->parts.items[i].mesh, 1);
    tn_spoil(spoilt, sabotage);
    return spoilt;
}

const tn_asset *tn_sabotage_asset(tn_arena *arena, const tn_asset *asset, tn_sabotage sabotage,
                                  const tn_build_step *next) {
    bool now = sabotage != TN_SABOTAGE_NONE && next == step_after(sabotage);
    return now ? spoilt_copy(arena, asset, sabotage) : asset;
}

const tn_asset *tn_sabotage_export(tn_arena *arena, const tn_asset *asset, tn_sabotage sabotage) {
    tn_asset *bare = tn_copy(arena, asset, 1);
    switch (sabotage) {
    case TN_SABOTAGE_LOSSY_EXPORT: return spoilt_copy(arena, asset, TN_SABOTAGE_OPEN_PART);
    case TN_SABOTAGE_SHIFT_EXPORT_UVS: return spoilt_copy(arena, asset, TN_SABOTAGE_SPILL_UVS);
    case TN_SABOTAGE_BARE_EXPORT:
        bare->copyright = NULL;
        bare->document = NULL;
        bare->motion = NULL;
        return bare;
    default: return asset;
    }
}

const tn_plan *tn_sabotage_plan(tn_arena *arena, const tn_plan *plan) {
    tn_plan *spoilt = tn_copy(arena, plan, 1);
    switch (tn_sabotage_of(plan)) {
    case TN_SABOTAGE_NO_MARGIN: spoilt->lightmap.gap_px /= 8; break;
    case TN_SABOTAGE_CRUSH_TEXTURES:
        spoilt->writing.texture_format = TN_IMAGE_JPEG;
        spoilt->writing.crude_textures = true;
        break;
    case TN_SABOTAGE_FAR_CAMERA: spoilt->still.camera.zoom /= 2; break;
    case TN_SABOTAGE_BLOCK_STILL:
        spoilt->still_paths = (tn_strings){0};
        for (uint32_t i = 0; i < plan->still_paths.count; i++)
            tn_push(arena, &spoilt->still_paths,
                    tn_format(arena, "%s/still.png", plan->still_paths.items[i]));
        break;
    default: break;
    }
    return spoilt;
}
