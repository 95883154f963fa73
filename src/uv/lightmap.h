/* The second UV set, which engines bake light into. */
#pragma once

#include "asset/asset.h"

typedef enum tn_lightmap_mode {
    TN_LIGHTMAP_NONE,
    TN_LIGHTMAP_AUTO,
    TN_LIGHTMAP_SIZED
} tn_lightmap_mode;

typedef struct tn_lightmap_options {
    tn_lightmap_mode mode;
    uint32_t size_px; /* 0 to choose one for each part from its area */
    double gap_px;    /* between islands; half of it is kept from the border */
} tn_lightmap_options;

static inline tn_lightmap_options tn_lightmap_defaults(void) {
    return (tn_lightmap_options){.mode = TN_LIGHTMAP_AUTO, .gap_px = 4};
}

/* Gives every part, and each of its LODs, a square of its own in the set that
 * tn_asset_lightmap_set names, and sets lightmap_px. Unless a size is named, a sound set that is
 * already there is kept. A mesh that lacks an earlier set gets the same UVs there, or zeros for
 * data; nothing else changes. Fails, naming a size that would do, if the islands cannot fit the
 * size named. */
bool tn_make_lightmaps(tn_asset *asset, const tn_lightmap_options *options, tn_error *error);
