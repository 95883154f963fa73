/* The part of an asset that its collider stands for. */
#pragma once

#include "asset/asset.h"

/* A fork without foliage, and without the parts, nodes and materials that `skip` names: patterns in
 * any case, with commas between them. "none" keeps the foliage too. If `notes` is not NULL, it gets
 * a sentence for each material that is foliage and each pattern that matches nothing. */
tn_asset *tn_asset_collidable(tn_arena *arena, const tn_asset *asset, const char *skip,
                              tn_strings *notes);

/* Takes out the faces of a recipe's shapes whose collider is "none". */
void tn_drop_waived_members(tn_asset *asset);

/* What a collider's `carrier` is for a shape on this node. */
static inline uint32_t tn_carrier_of(const tn_asset *asset, uint32_t node) {
    uint32_t mover = tn_moving_ancestor(asset, node);
    return mover == TN_NONE ? 0 : mover + 1;
}

/* Placements that move as one. */
typedef struct tn_body {
    uint32_t carrier; /* as a collider's */
    tn_asset *asset;  /* of just those, where they are at rest */
} tn_body;

typedef TN_LIST(tn_body) tn_bodies;

/* Those that have faces, in the order of their first nodes. */
tn_bodies tn_asset_bodies(tn_arena *arena, const tn_asset *asset);

/* All of LOD0 as triangles with no attributes, measured from `origin`. */
tn_mesh *tn_bare_triangles(tn_arena *arena, const tn_asset *asset, tn_dvec3 origin);
