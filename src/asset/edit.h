/* Changes to a whole asset. */
#pragma once

#include "asset/asset.h"

/* Adds a first node, named after the asset, over all the top nodes of the default scene. The
 * collider's shapes stay where they are. */
void tn_asset_add_root(tn_asset *asset, tn_transform placement);

/* Scales about the asset's origin, then moves by `shift`. The scale goes into the meshes, not the
 * nodes, and so does the shift wherever a node stands alone. A rigged asset gets a root for both
 * instead, which leaves its motion as it is. */
void tn_asset_resize(tn_asset *asset, double factor, tn_dvec3 shift);

/* The top-level objects: the highest nodes that have faces at or under them, below any lone
 * wrapper. */
tn_indices tn_asset_objects(tn_arena *arena, const tn_asset *asset);

/* A new asset with the nodes for which `wanted` is set, in place, and copies of only the parts,
 * materials and textures that they use. It has no LODs or colliders. */
tn_asset *tn_asset_subset(tn_arena *arena, const tn_asset *asset, const bool *wanted);

/* The subset without the nodes whose names end so, in any case, or lie under one that does. It is
 * the asset itself if that would be all of it or none. */
const tn_asset *tn_asset_without(tn_arena *arena, const tn_asset *asset, const char *ending);

/* For each node, whether it is `top` or lies under it. */
bool *tn_nodes_under(tn_arena *arena, const tn_asset *asset, uint32_t top);

/* `heirs` gives each material itself, an earlier one that takes its place, or TN_NONE to drop it.
 * It ends as their new numbers. Meshes are copied, since other assets may share them. */
void tn_replace_materials(tn_asset *asset, uint32_t *heirs);
