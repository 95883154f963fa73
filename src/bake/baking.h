/* The stages of a bake to one atlas, from bake.c, for a kit to put in another order. */
#pragma once

#include "bake/members.h"
#include "bake/source.h"
#include "bake/textures.h"

#include <stdatomic.h>

typedef struct tn_baking {
    const tn_bake_options *options;
    tn_facets facets;
    const tn_high_member *members;
    const tn_source *source; /* in place of the members */
    float emission_scale;    /* brings a source's brightest material within 1 */
    uint32_t across;         /* samples along each side of a texel: 1 or 2 */
    float texel_m;
    float footprint_m; /* finer detail is filtered out */
    tn_grid grid;
    tn_image occlusion; /* without pixels if nothing needs it */
    tn_baked baked;
    uint8_t *covered;
    atomic_uint_fast64_t samples, misses;
} tn_baking;

/* What a bake needs beyond three plain maps. */
typedef struct tn_bake_needs {
    bool alpha;
    float emission; /* of the brightest material */
} tn_bake_needs;

tn_bake_needs tn_needs_of_patterns(const tn_asset *asset);
tn_bake_needs tn_needs_of_source(const tn_asset *source);

/* A flag for each texel, clear. */
uint8_t *tn_new_coverage(tn_arena *arena, const tn_bake_options *options);

/* Each finds the facets, and readies what they are baked from. The job has its options. */
bool tn_begin_from_members(tn_arena *scratch, tn_asset *asset, tn_baking *job, tn_error *error);
bool tn_begin_from_source(tn_arena *scratch, tn_asset *asset, const tn_asset *source,
                          tn_baking *job, tn_error *error);

/* Fills the texels of `baked` that the facets cover, and flags them. Others stay as they are. */
bool tn_fill_islands(tn_arena *scratch, const tn_asset *asset, tn_baking *job, tn_error *error);

/* These point materials at the textures, once they are in the asset. */
void tn_assign_patterns(tn_asset *asset, const tn_baked *baked);
void tn_assign_from_source(tn_material *material, const tn_baking *job, tn_wrap wrap,
                           bool shape_only);

/* If the maps hold them now. The meshes must be the asset's own. */
void tn_drop_vertex_colors(tn_asset *asset, unsigned maps);
