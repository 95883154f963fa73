/* A recipe's members say what collider they need, and one that says nothing gets it fitted. A model
 * keeps the one that it came with, unless a kind is asked for, and otherwise gets one fitted. */
#include "asset/collidable.h"
#include "base/context.h"
#include "collider/declared.h"
#include "collider/fitted.h"
#include "collider/triangle_mesh.h"
#include "pipeline/steps.h"

static void fit_bodies(tn_asset *asset, const tn_asset *solid, const tn_collider_options *options) {
    tn_bodies bodies = tn_asset_bodies(asset->arena, solid);
    for (const tn_body *body = bodies.items; body < bodies.items + bodies.count; body++) {
        uint32_t first = asset->colliders.count;
        const tn_node *owner =
            body->carrier ? &asset->nodes.items[body->carrier - 1] : body->asset->nodes.items;
        if (*owner->name && (body->carrier || bodies.count > 1))
            body->asset->name = owner->name;
        if (options->mode == TN_COLLIDERS_MESH)
            tn_push(asset->arena, &asset->colliders,
                    tn_mesh_collider(asset->arena, body->asset, options));
        else
            tn_fitted_colliders(asset->arena, body->asset, options, &asset->colliders);
        for (uint32_t i = first; i < asset->colliders.count; i++)
            asset->colliders.items[i].carrier = body->carrier;
    }
}

static const tn_asset *add_collider(tn_arena *arena, const tn_asset *prop, const void *data,
                                    tn_error *error) {
    (void)error;
    const tn_collider_options *options = data;
    tn_asset *asset = tn_asset_fork_parts(arena, prop);
    bool recipe = prop->members.count > 0;
    bool whole = options->mode == TN_COLLIDERS_SIMPLE || options->mode == TN_COLLIDERS_MESH;
    if (options->mode == TN_COLLIDERS_NONE || whole ||
        (!recipe && (options->mode != TN_COLLIDERS_AUTO || *options->skip)))
        asset->colliders.count = 0;
    if (options->mode == TN_COLLIDERS_NONE || (!recipe && asset->colliders.count))
        return asset;
    tn_strings notes = {0};
    const tn_asset *solid = tn_asset_collidable(arena, prop, options->skip, &notes);
    for (uint32_t i = 0; i < notes.count; i++)
        tn_warn(tn_context_of(arena), "%s", notes.items[i]);
    if (recipe && !whole)
        tn_declared_colliders(arena, solid, options->mode, &asset->colliders);
    fit_bodies(asset, recipe ? tn_members_to_fit(arena, solid, whole) : solid, options);
    return asset;
}

const tn_build_step tn_collider_step = {.stage = "collider",
                                        .run = add_collider,
                                        .options = TN_OPTIONS(collider),
                                        .reads = TN_ASPECT_MESHES | TN_ASPECT_COLLIDERS,
                                        .writes = TN_ASPECT_COLLIDERS};
