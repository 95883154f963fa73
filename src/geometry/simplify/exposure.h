/* Visibility-guided simplification (Zhang and Turk 2002): what can hardly be seen goes first. */
#pragma once

#include "geometry/simplify/draft.h"

/* For each of the draft's vertices, how far an error there shows: from 0 if it is buried to 1 in
 * the open. Only its own part can hide it, since the others may be moved. */
float *tn_vertex_exposures(tn_arena *arena, const tn_draft *draft, const tn_asset *asset);
