/* Finds a material's missing maps by name. The cost does not grow with the folder. */
#pragma once

#include "relink/clues.h"

/* `color` and `normal` are the files whose names are clues; either may be TN_NONE. Fills in the
 * roles that are not given. */
void tn_match_maps(tn_arena *arena, const tn_set_index *sets, const tn_model_clues *model,
                   uint32_t color, uint32_t normal, tn_choice *choice);
