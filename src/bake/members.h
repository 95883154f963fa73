/* Casts bake rays at the high meshes of a recipe's members. */
#pragma once

#include "bake/patch.h"

typedef struct tn_high_member tn_high_member;

/* One for each of the asset's members. */
const tn_high_member *tn_make_high_members(tn_arena *arena, const tn_facets *facets,
                                           double detail_m);

/* The game mesh stands in where a ray has no high mesh or misses it. `members` may be NULL. */
void tn_probe_members(const tn_high_member *members, tn_patch *patch);
