/* Border locking, so that tiles and modular pieces never crack. */
#pragma once

#include "geometry/simplify/draft.h"

/* Holds the vertices of the open sides that run along another placement's open side, or that end
 * the surface at a side or the top of the asset's bounds, where the next piece of a kit would meet
 * it. Returns whether there are any. */
bool tn_hold_borders(tn_draft *draft, tn_box bounds, tn_indices open_sides);
