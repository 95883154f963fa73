/* Texture atlas packing for the UV charts that shapes bring. */
#pragma once

#include "asset/asset.h"

typedef struct tn_atlas_options {
    uint32_t size_px;
    double gap_px; /* the true distance between islands; half of it is kept from the border */
    double min_island_px; /* an island narrower than this is enlarged */
    bool quick;           /* an unwrap packs a little less tightly, in a fraction of the time */
} tn_atlas_options;

static inline tn_atlas_options tn_atlas_defaults(void) {
    return (tn_atlas_options){.size_px = 1024, .gap_px = 4, .min_island_px = 12};
}

/* Rewrites UV set 0 of every part, from islands in metres to one layout at even density, the
 * highest that fits. Strips that are too long are cut along edges. Nothing is mirrored.
 * Fails, naming a size that would do, if the islands cannot fit. */
bool tn_pack_atlas(tn_asset *asset, const tn_atlas_options *options, double *texels_per_m,
                   tn_error *error);

/* Multiplies UV set 0 of every part, on a copy of its mesh. */
void tn_scale_uvs(tn_asset *asset, double factor);
