/* Several assets as one. */
#pragma once

#include "asset/asset.h"

/* Each asset at its rigid place, with its LODs and collider, at rest. The scene is for drawing: it
 * has no hierarchy, members or motion. An asset that comes again is placed again, and textures with
 * the same bytes are held once. */
tn_asset *tn_asset_scene(tn_arena *arena, const tn_asset *const *assets, const tn_transform *places,
                         uint32_t count);
