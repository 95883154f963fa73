/* A compound collider by convex decomposition, for meshes that declare none. */
#pragma once

#include "asset/asset.h"
#include "options/options.h"

/* Zero is the default of each. */
typedef struct tn_collider_options {
    tn_collider_mode mode;
    uint32_t max_shapes;   /* 40 */
    uint32_t max_vertices; /* of a hull, 4 or more: 32 */
    double tolerance_m; /* how far a shape may stand off the mesh: a fortieth of its longest side */
} tn_collider_options;

/* Appends the fewest shapes that it can find within the tolerance, each the simplest that fits:
 * a box, a sphere, a capsule or a hull. Hollows and openings wider than twice the tolerance stay
 * open. If max_shapes are too few for that, it warns. Returns how far the shapes stand off. */
double tn_fitted_colliders(tn_arena *arena, const tn_asset *asset,
                           const tn_collider_options *options, tn_colliders *colliders);
