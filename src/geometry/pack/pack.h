/* UV packing: nests islands in one square, at the highest even density that it can find. */
#pragma once

#include "base/error.h"
#include "geometry/pack/island.h"

enum {
    TN_LARGEST_SQUARE_PX = 16384
};

typedef struct tn_pack_options {
    uint32_t size_px;
    double gap_px;        /* between islands; half of it is kept from the border */
    double min_island_px; /* a side of an island's box that would be shorter is stretched */
    double longest_share; /* of the square's side: a longer island is cut */
    bool any_angle;       /* large, sparse islands may lie askew; otherwise only at quarter turns */
    uint32_t rounds;      /* of the search for the density; each packs twice */
} tn_pack_options;

typedef struct tn_packing {
    double texels_per_m; /* 0 if the islands did not fit */
    uint32_t island_count;
} tn_packing;

/* Rewrites the UVs of the islands' sheets, if they fit. Nothing is mirrored. */
tn_packing tn_pack(tn_arena *arena, tn_islands islands, const tn_pack_options *options);

/* Fails with an error that names a larger size at which the islands do fit. `what` is the square's
 * name in it, such as "lightmap". */
bool tn_fail_to_pack(tn_arena *arena, tn_islands islands, const tn_pack_options *options,
                     const char *what, tn_error *error);
