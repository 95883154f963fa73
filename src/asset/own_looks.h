/* Parts of a recipe that come from a model with its UVs and materials. They are neither given new
 * UVs nor baked. */
#pragma once

#include "asset/asset.h"

void tn_keep_own_looks(tn_arena *arena, tn_mesh *mesh);
bool tn_has_own_looks(const tn_mesh *mesh);

/* A fork in which those parts have no faces. NULL if that would leave none at all. */
tn_asset *tn_without_own_looks(tn_arena *arena, const tn_asset *asset);

/* Puts them back, with their materials, in what was made from such a fork of `original`. */
void tn_restore_own_looks(tn_asset *asset, const tn_asset *original);
