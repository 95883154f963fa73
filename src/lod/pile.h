/* A pile is many parts that never move, such as the stones of a wall. One proxy stands for them
 * all: it becomes the level of one of the parts, and the others have nothing at that level. */
#pragma once

#include "asset/asset.h"

typedef struct tn_pile {
    const tn_asset *joined; /* as one part, in the asset's frame; NULL if it is no pile */
    uint32_t host;          /* the part that takes the proxy */
    tn_transform to_host;
} tn_pile;

bool tn_is_pile(const tn_asset *asset);

tn_pile tn_pile_of(tn_arena *arena, const tn_asset *asset);

/* One part's share of a stand-in for the pile, or for the asset itself if it is none. A new mesh.
 */
tn_mesh *tn_share_of(tn_arena *arena, const tn_pile *pile, const tn_asset *stand_in, uint32_t part);
