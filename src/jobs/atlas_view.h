/* The scene for `--view atlas`. */
#pragma once

#include "asset/asset.h"
#include "options/still.h"

/* A fork of the asset with the uv-display recipe standing beside it, facing the camera. The
 * display shows the lightmap set of the first part that has an overlap, or else of the first part.
 * Without a lightmap set, it shows set 0 of all the parts. */
const tn_asset *tn_with_atlas_display(tn_arena *arena, const tn_asset *asset,
                                      const tn_camera_options *camera, tn_error *error);
