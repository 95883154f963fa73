/* UV unwrapping: cuts any faces into charts that lie flat with little stretch and no overlap. */
#pragma once

#include "asset/asset.h"
#include "geometry/pack/island.h"

typedef struct tn_flatten_options {
    double area_m2;       /* of all that will share the square */
    double gap_share;     /* of its side, between islands */
    const tn_vec2 *hints; /* UVs whose sound islands are kept as charts; may be NULL */
} tn_flatten_options;

/* Every face gets a chart with area, unmirrored and in metres. Positions must be finite. */
tn_sheet tn_flatten(tn_arena *arena, const tn_mesh *mesh, const tn_flatten_options *options);

/* For each part, the stretch of its largest placement, with no mirror or move. */
tn_transform *tn_part_stretches(tn_arena *arena, const tn_asset *asset);

/* The mesh in the shape that it is seen in. It shares all but its positions. */
const tn_mesh *tn_mesh_stretched(tn_arena *arena, const tn_mesh *mesh, const tn_transform *stretch);
