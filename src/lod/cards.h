/* The shape of a billboard cloud (after Décoret, Durand, Sillion and Dorsey 2003): fixed quads that
 * each show one slab of the prop from one side. */
#pragma once

#include "lod/proxy.h"

typedef struct tn_card_layout {
    uint32_t sides; /* round the vertical */
    uint32_t slabs; /* from each side, up to 4; 0 for one card through the middle, as in a cross */
    uint32_t top_slabs; /* from above */
} tn_card_layout;

/* A fork of the original in which each part is cards, unless it is as simple already. Their corners
 * have the attribute TN_SLAB_ATTRIBUTE. */
tn_asset *tn_card_shape(tn_arena *arena, const tn_original *original, const tn_card_layout *layout);
