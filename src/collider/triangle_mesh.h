/* A concave collider, for levels: the asset's own triangles, decimated. */
#pragma once

#include "asset/asset.h"
#include "collider/options.h"

/* It is within about the tolerance of the mesh, and closer where a way or a floor needs that. The
 * asset has faces, and is taken as one body. */
tn_collider tn_mesh_collider(tn_arena *arena, const tn_asset *asset,
                             const tn_collider_options *options);
