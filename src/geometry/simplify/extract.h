/* Turns one decimated part of a draft back into a mesh, and resamples its attributes. */
#pragma once

#include "geometry/simplify/draft.h"

/* Triangles with every attribute of the part's mesh. Different parts may be taken at once. */
tn_mesh *tn_extract_part(tn_arena *arena, tn_arena *scratch, const tn_draft *draft, uint32_t part);
