/* The shapes of proxies: meshes that owe nothing to the original's UVs, materials or shells, and
 * are to be unwrapped and baked anew. Each part gets its own, so parts can still be moved. */
#pragma once

#include "geometry/deviation.h"
#include "lod/lod.h"

enum {
    TN_MOST_PROXY_PARTS = 256 /* each is prepared alone, so more would be slow */
};

/* An asset, ready to be measured and baked from. */
typedef struct tn_original {
    const tn_asset *asset;
    const tn_gauge *whole;
    const tn_sight **parts; /* each alone, in its own frame */
    tn_box bounds;
    uint32_t pieces; /* sets of shells that touch */
} tn_original;

/* The sampler may be NULL if nothing is to be baked. */
const tn_original *tn_original_of(tn_arena *arena, const tn_asset *asset,
                                  const tn_sampler *sampler);

/* Each of these two is a fork of the original with bare meshes of about this many triangles in all,
 * fitted to it. It is NULL if so few cannot keep the parts in contact and on the ground. */

/* The original's own meshes, decimated with little regard for seams, less the faces that are then
 * hidden. If they have borders that must hold still, no skin can stand in for them. */
tn_asset *tn_decimated_shape(tn_arena *arena, const tn_original *original, uint64_t triangles,
                             bool *has_held_borders);

/* A skin of about so many cells in all, over each part's shells: see skin.h. */
tn_asset *tn_skin_shape(tn_arena *arena, const tn_original *original, uint64_t triangles,
                        double cells, uint32_t closing);

/* How many cells a skin needs, to be decimated to this many triangles. */
static inline double tn_cells_for(uint64_t triangles) {
    return fmax(6 * (double)triangles, 3000);
}

/* Whether there is a shape, and it places at most about this many triangles. */
static inline bool tn_is_within_count(const tn_asset *shape, uint64_t triangles) {
    return shape && (double)tn_asset_triangles(shape, 0) <= 1.02 * (double)triangles;
}

/* Whether a stand-in is in no more pieces than the original, and reaches just as low. */
bool tn_stands_like(tn_arena *scratch, const tn_original *original, const tn_asset *stand_in);

/* Why an asset cannot have proxies or cards, to follow "it"; NULL if it can. */
const char *tn_proxy_obstacle(tn_arena *scratch, const tn_asset *asset);
