/* The damage that each general falsifier does to an asset. */
#pragma once

#include "asset/asset.h"
#include "budget/falsifier.h"

/* The asset's lists and its parts' tn_mesh structs must be its own. Their arrays need not be. */
void tn_spoil(tn_asset *asset, tn_sabotage sabotage);
