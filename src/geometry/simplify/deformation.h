/* Skins and morph targets under decimation. All the corners of a vertex must move alike, or the
 * surface tears as soon as it leaves its rest pose. */
#pragma once

#include "geometry/simplify/draft.h"

/* The mesh, with a vertex for each way in which the corners of one of its own move. */
const tn_mesh *tn_split_by_deformation(tn_arena *arena, const tn_mesh *mesh);

/* For such a mesh: parts the welded vertices that move differently. Returns the number of labels.
 */
uint32_t tn_unweld_by_deformation(tn_arena *scratch, const tn_mesh *mesh, uint32_t *labels,
                                  uint32_t label_count);

/* How firmly the edge between two sides holds its course, so that a joint keeps its edge loops. */
double tn_deformation_weight(const tn_draft_part *part, const uint32_t sides[2]);

/* Gives each vertex of a part's decimated mesh the deformation of the nearest that it stands for.
 * `corners` has the part's corner for each of the mesh's. */
void tn_rebind_deformation(tn_arena *scratch, const tn_draft *draft, const tn_draft_part *part,
                           const uint32_t *corners, tn_mesh *mesh);
