/* Whether a glTF file that is read back has the asset's UVs, normals, colours, materials and
 * textures. */
#pragma once

#include "audit/tally.h"

/* Makes a finding of each difference, and returns how many there are. */
uint32_t tn_count_changed_looks(tn_tally *tally, const tn_exported *file);
