/* What a prop costs a game, as it is to ship. */
#pragma once

#include "audit/audit.h"

/* The asset as its first model file has it, or as it is if there is none. */
const tn_asset *tn_as_shipped(const tn_subject *subject);

/* Of LOD0: one for each material of each placed mesh, or batch of instances, as an engine draws
 * them without batching of its own. */
uint64_t tn_draw_calls(tn_arena *scratch, const tn_subject *subject);

/* Of the textures that any level uses: four bytes to a texel, and a third more for the mipmaps. */
uint64_t tn_texture_memory(tn_arena *scratch, const tn_subject *subject);
