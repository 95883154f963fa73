/* Bakes a proxy or cards from the prop that they stand for. */
#pragma once

#include "geometry/sight.h"

/* Leaves the asset with one material and that material's maps, which are not yet encoded. Each part
 * needs normals and UV set 0, and is baked from the sight of the same number, in its own frame.
 * Where the original is not there, the material is cut out. Returns the width of a texel in metres,
 * or 0 if no face has area. */
double tn_bake_projection(tn_asset *proxy, const tn_sight *const *originals, uint32_t size_px);
