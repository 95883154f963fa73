/* A compound collider from what a recipe's members declare. */
#pragma once

#include "asset/asset.h"
#include "collider/options.h"

/* Appends a shape for each placement of each member that asks for one. `mode` may make them all
 * boxes or all hulls. The parts must not have been merged. */
void tn_declared_colliders(tn_arena *arena, const tn_asset *asset, tn_collider_mode mode,
                           tn_colliders *colliders);

/* A fork with only the members whose collider is to be fitted: those that ask for that. If `all` is
 * set or the recipe declares no shape, it is every member but those that ask for none. */
tn_asset *tn_members_to_fit(tn_arena *arena, const tn_asset *asset, bool all);

/* One hull round a whole mesh, in the mesh's frame. Its kind is NONE if the mesh has no extent.
 * Notes it if the limit on vertices leaves much of the mesh outside. */
tn_collider tn_hull_collider(tn_arena *arena, const char *name, const tn_mesh *mesh);

/* The box round a mesh that lines up with a rigid frame. */
tn_collider tn_box_collider(const char *name, const tn_mesh *mesh, tn_transform frame);
