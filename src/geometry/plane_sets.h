/* A quick test that rules out z-fighting between two small shells, such as leaves or strands of
 * hair, each of which has hundreds of neighbours. */
#pragma once

#include "geometry/anatomy.h"

typedef struct tn_plane_sets tn_plane_sets;

/* Two faces are parallel if 1 - |cosine| is at most this. */
#define TN_PARALLEL 1e-4

const tn_plane_sets *tn_plane_sets_of(tn_arena *arena, const tn_anatomy *anatomy);

/* False only if no triangle of one shell is parallel to one of the other, and has a point within
 * `tolerance` of its plane. */
bool tn_may_share_plane(const tn_plane_sets *sets, uint32_t a, uint32_t b, double tolerance);
