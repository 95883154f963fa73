/* Turns a draft back into meshes, with all their attributes. */
#pragma once

#include "geometry/simplify/draft.h"

/* The asset that the draft was made from, with the draft's meshes and no LODs. It shares that
 * asset's nodes, as with tn_asset_fork_parts. */
tn_asset *tn_extract_asset(tn_arena *arena, const tn_draft *draft, const tn_asset *asset);
