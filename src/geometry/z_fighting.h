/* Separates coplanar faces of different placements, to prevent z-fighting. */
#pragma once

#include "asset/asset.h"

/* Moves the placements that have such a face by at most `most_m`, and leaves the rest. It cannot
 * help two faces of one part, or a crowd too large to search. Each parent node must be a pivot with
 * one child. */
void tn_separate_flush_faces(tn_asset *asset, double most_m);
