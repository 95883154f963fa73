/* Levels of detail, by decimation. proxy.h and cards.h make the other kinds. */
#pragma once

#include "asset/sampling.h"
#include "options/option.h"

/* A level of no more triangles than this gives up none that hold its shape. */
enum {
    TN_FEW_TRIANGLES = 96
};

#define TN_LOD_METHODS "auto|collapse|proxy"

typedef enum tn_lod_method {
    TN_LOD_AUTO, /* whichever looks more like the original */
    TN_LOD_COLLAPSE,
    TN_LOD_PROXY
} tn_lod_method;

/* How a mesh is made simpler, whether for a level or for LOD0 itself. */
typedef struct tn_reduction {
    tn_lod_method method;
    bool keeps_parts; /* that was asked for, so not even a pile of them is joined */
} tn_reduction;

typedef struct tn_lod_options {
    uint32_t count;
    double ratios[TN_MAX_LODS]; /* shares of LOD0's triangles, falling */
    tn_reduction reduction;
    bool chosen; /* only those of the ratios that are worth a level are kept */
    bool cards;  /* the last level is cards, and its ratio is 0 */
} tn_lod_options;

static inline tn_lod_options tn_lod_defaults(void) {
    return (tn_lod_options){.count = 2, .ratios = {0.5, 0.22}};
}

extern const tn_option tn_lod_option_table[];

/* Replaces each part's LODs with one for each ratio; cards are not made here. They keep UVs and
 * materials, flip no face, and keep in contact the shells that touch in LOD0, within a part or
 * between parts. What stands on the ground stays on it. A ratio is of the whole asset, so a plain
 * part keeps more than a finely cut one, and no part is left empty.
 *
 * A target that cannot be reached is a warning, and a level that would then save nothing is left
 * out. `sampler` tells the colours that are to be kept in place, and may be NULL. */
void tn_make_lods(tn_asset *asset, const tn_lod_options *options, const tn_sampler *sampler);
