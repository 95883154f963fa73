/* Levels of detail, by decimation. */
#pragma once

#include "asset/asset.h"
#include "options/option.h"

typedef struct tn_lod_options {
    uint32_t count;
    double ratios[TN_MAX_LODS]; /* shares of LOD0's triangles, falling */
} tn_lod_options;

static inline tn_lod_options tn_lod_defaults(void) {
    return (tn_lod_options){.count = 2, .ratios = {0.5, 0.22}};
}

extern const tn_option tn_lod_option_table[];

/* Replaces each part's LODs. They keep UVs and materials, flip no face, and keep in contact the
 * shells that touch in LOD0, within a part or between parts. What stands on the ground stays on
 * it. A ratio is of the whole asset, so a plain part keeps more than a finely cut one, and no part
 * is left empty. A target that cannot be reached is a warning. */
void tn_make_lods(tn_asset *asset, const tn_lod_options *options);

/* Reduces LOD0 itself to at most `triangles`, counting every placement, and drops the LODs. It is
 * for a mesh that will be unwrapped and baked anew, so UV seams do not hold it back. Returns the
 * distance in metres from the original; 0 if the asset was small enough already. */
double tn_reduce_asset(tn_asset *asset, uint64_t triangles);
