/* What the steps for a model share with the step that prepares it. */
#pragma once

#include "asset/asset.h"

/* Rays need smooth normals, and the baked map restores the edges. */
#define TN_BAKED_CREASE_DEGREES 80

/* Gives smooth normals to the parts that have none, as a scan or a sculpt often has not. */
void tn_supply_normals(tn_asset *asset, double crease_degrees);
