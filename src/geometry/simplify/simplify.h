/* Mesh decimation by edge collapse, cheapest first. */
#pragma once

#include "geometry/simplify/draft.h"

typedef struct tn_simplifier tn_simplifier;

/* It lives in the draft's arena. */
tn_simplifier *tn_simplifier_new(tn_draft *draft);

/* Goes on until the draft places at most this many triangles, or nothing more can go. The `last`
 * level has the largest errors, so it gets the most care. */
void tn_simplify(tn_simplifier *state, uint64_t placed_triangles, bool last);

/* All in one: a fork of the asset that places at most this many, if it can. The last may be NULL.
 */
tn_asset *tn_decimated(tn_arena *arena, const tn_asset *asset, uint64_t triangles,
                       const tn_draft_options *options, bool *has_held_borders);
