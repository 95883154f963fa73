/* A compound collider by convex decomposition, for meshes that declare none. */
#pragma once

#include "asset/asset.h"
#include "collider/options.h"

/* Appends the fewest shapes that it can find within the tolerance, each the simplest that fits:
 * a box, a sphere, a capsule or a hull. Ways that the player can pass stay open, and floors stay
 * where they are. It warns if max_shapes are too few for that. The asset is taken as one body. */
void tn_fitted_colliders(tn_arena *arena, const tn_asset *asset, const tn_collider_options *options,
                         tn_colliders *colliders);
