/* Component pruning: removes whole bolts, decals and leaves that their neighbours can stand in for.
 */
#pragma once

#include "geometry/simplify/bonds.h"

/* What a live shell's removal would cost for each two triangles, on the scale of a collapse. A
 * result of `limit` or more may be only a lower bound. */
double tn_removal_cost(const tn_bonds *bonds, uint32_t shell, double limit);

/* False if the shell is the last of its part or on the ground, or holds others together. */
bool tn_may_remove(tn_bonds *bonds, uint32_t shell);

void tn_remove_shell(tn_bonds *bonds, uint32_t shell);
