/* The normals of a decimated mesh, fitted to those of its original. */
#pragma once

#include "geometry/simplify/draft.h"

/* `mesh` is the part's live triangles, with the normals that they began with. `corners` gives the
 * part's corner for each of its own. Hard edges stay hard, and an edge that has taken the place of
 * a bevel becomes so. */
void tn_fit_normals(tn_arena *scratch, const tn_draft *draft, const tn_draft_part *part,
                    tn_mesh *mesh, const uint32_t *corners);
