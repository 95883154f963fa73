/* Drops the shapes that the others make needless: a knob, a sliver, or something inside. */
#pragma once

#include "collider/pieces.h"

/* `shapes` has one for each piece. A shape becomes NONE if all its piece is within `reach` of the
 * others, or nearer still if it bears a floor. */
void tn_prune_shapes(tn_arena *arena, const tn_fit *fit, tn_convex_pieces pieces,
                     tn_collider *shapes, double reach);
