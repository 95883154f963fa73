/* Mesh decimation by edge collapse, cheapest first. */
#pragma once

#include "geometry/simplify/draft.h"

typedef struct tn_simplifier tn_simplifier;

/* It lives in the draft's arena. */
tn_simplifier *tn_simplifier_new(tn_draft *draft);

/* Goes on until the draft places at most this many triangles, or nothing more can go. The `last`
 * level has the largest errors, so it gets the most care. */
void tn_simplify(tn_simplifier *state, uint64_t placed_triangles, bool last);
