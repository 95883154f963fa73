/* Recognises foliage: cut-out cards, which a player expects to walk through. */
#pragma once

#include "asset/asset.h"

typedef struct tn_foliage {
    bool **faces;    /* for each part, a flag for each face; NULL if it has no cut-out */
    bool *materials; /* whether each has any */
} tn_foliage;

/* A card is a nearly flat shell that is alpha-tested, or blended with a texture. A material's cards
 * are foliage unless they are panels, as a wire fence or a grating is: upright or level, and not
 * crossed. A cut-out material that is named for leaves or grass is foliage in all its open shells.
 */
tn_foliage tn_find_foliage(tn_arena *arena, const tn_asset *asset);
