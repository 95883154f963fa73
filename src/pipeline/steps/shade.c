/* Gives a recipe's meshes all that its bake would, so that later steps need not wait for that. */
#include "asset/own_looks.h"
#include "geometry/weighted_normals.h"
#include "pipeline/steps.h"

#define HAIRLINE_TEXELS 6.0 /* on a narrower chamfer, a hairline is lost in the edge */

/* Wide chamfers are shaded smooth, and the normal map gives them back their shape. */
static void soften_chamfers(tn_asset *asset) {
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        tn_mesh **mesh = &asset->parts.items[i].mesh;
        tn_vec3 *soft =
            (*mesh)->uvs[0] && (*mesh)->normals && !tn_has_own_looks(*mesh)
                ? tn_softened_normals(asset->arena, *mesh, HAIRLINE_TEXELS / asset->texture_px)
                : NULL;
        if (soft) {
            *mesh = tn_copy(asset->arena, *mesh, 1);
            (*mesh)->normals = soft;
        }
    }
}

static const tn_asset *shade(tn_arena *arena, const tn_asset *prop, const void *data,
                             tn_error *error) {
    tn_bake_options options = *(const tn_bake_options *)data;
    options.size_px = prop->texture_px;
    tn_asset *asset = tn_asset_fork_parts(arena, prop);
    bool atlas = prop->tile_m == 0;
    if (atlas)
        tn_give_materials(asset);
    if (atlas && options.maps & TN_MAP_NORMAL) {
        asset->unsoftened = prop;
        soften_chamfers(asset);
    }
    return tn_prepare_bake(asset, &options, error) ? asset : NULL;
}

static bool applies(const tn_plan *plan, const tn_asset *asset) {
    return tn_is_from_recipe(plan, asset) && plan->bake.maps;
}

const tn_build_step tn_shade_step = {.stage = "bake",
                                     .applies = applies,
                                     .run = shade,
                                     .options = TN_OPTIONS(bake),
                                     .reads = TN_ASPECT_ALL,
                                     .writes = TN_ASPECT_ALL,
                                     .uncached = true};
