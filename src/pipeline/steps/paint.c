/* Bakes a recipe's high meshes and patterns to an atlas, or to tiles. */
#include "geometry/weighted_normals.h"
#include "mesh/attribute.h"
#include "pipeline/steps.h"

#define HAIRLINE_TEXELS 6.0 /* on a narrower chamfer, a hairline is lost in the edge */

static void set_true_normals(tn_arena *arena, tn_mesh *mesh, tn_vec3 *normals) {
    tn_mesh_set_attribute(arena, mesh,
                          (tn_attribute){TN_TRUE_NORMAL, TN_PER_CORNER, TN_DIRECTION, 3, normals});
}

/* Wide chamfers are shaded smooth, and the normal map gives them back their shape. */
static bool bake_atlas(tn_asset *asset, const tn_bake_options *options, tn_error *error) {
    for (uint32_t i = 0; i < asset->parts.count && options->maps & TN_MAP_NORMAL; i++) {
        tn_mesh **mesh = &asset->parts.items[i].mesh;
        tn_vec3 *soft =
            (*mesh)->uvs[0] && (*mesh)->normals
                ? tn_softened_normals(asset->arena, *mesh, HAIRLINE_TEXELS / options->size_px)
                : NULL;
        if (!soft)
            continue;
        *mesh = tn_copy(asset->arena, *mesh, 1);
        set_true_normals(asset->arena, *mesh, (*mesh)->normals);
        (*mesh)->normals = soft;
    }
    if (!tn_bake(asset, options, error))
        return false;
    for (uint32_t i = 0; i < asset->parts.count; i++) /* the bake has made each a copy */
        set_true_normals(asset->arena, asset->parts.items[i].mesh, NULL);
    return true;
}

static const tn_asset *paint(tn_arena *arena, const tn_asset *prop, const void *data,
                             tn_error *error) {
    tn_bake_options options = *(const tn_bake_options *)data;
    options.size_px = prop->texture_px;
    if (!options.maps)
        return prop;
    tn_asset *asset = tn_asset_fork(arena, prop);
    bool baked = prop->tile_m > 0 ? tn_bake_tiles(asset, &options, prop->tile_m, error)
                                  : bake_atlas(asset, &options, error);
    return baked ? asset : NULL;
}

const tn_build_step tn_paint_step = {.stage = "bake",
                                     .applies = tn_is_from_recipe,
                                     .run = paint,
                                     .options = TN_OPTIONS(bake),
                                     .reads =
                                         TN_ASPECT_MESHES | TN_ASPECT_LOOKS | TN_ASPECT_SOURCES,
                                     .writes = TN_ASPECT_MESHES | TN_ASPECT_LOOKS};
