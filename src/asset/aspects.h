/* An asset in parts that a cache can key, keep and put back one by one. A step that is shown only
 * some aspects cannot come to depend on the others. */
#pragma once

#include "asset/asset.h"

typedef enum tn_aspect {
    TN_ASPECT_MESHES = 1,  /* parts, LODs, nodes and names */
    TN_ASPECT_LOOKS = 2,   /* materials and textures */
    TN_ASPECT_SOURCES = 4, /* what a bake reads: high meshes, the original and the sculpt */
    TN_ASPECT_COLLIDERS = 8,
    TN_ASPECT_ALL = 15
} tn_aspect;

/* A shallow copy with only these aspects, the members and the motion. Without the looks, its
 * materials say only their name, sidedness, alpha mode and layers, and which UV sets they sample.
 */
tn_asset *tn_asset_view(tn_arena *arena, const tn_asset *asset, unsigned aspects);

/* Makes these aspects of `asset` those of `from`, whose memory it then shares. */
void tn_asset_take(tn_asset *asset, const tn_asset *from, unsigned aspects);

/* Its meshes, looks and colliders, sharing nothing with the original. */
tn_asset *tn_asset_clone(tn_arena *arena, const tn_asset *asset);

/* Adds all that the asset holds. */
void tn_digest_asset(tn_digest *digest, const tn_asset *asset);

/* Equal for materials of one asset that an engine would draw alike. */
uint64_t tn_look_key(const tn_material *material);
