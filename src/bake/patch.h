/* A square of samples on the texture, and the surface points behind them.
 *
 * A patch is the unit of work. It has an apron one sample wide, which repeats its neighbours'
 * edges, so that slopes and blurs need nothing from outside it. */
#pragma once

#include "asset/sampling.h"
#include "bake/facets.h"
#include "spatial/rays.h"

enum {
    TN_PATCH_SIDE = 48,
    TN_PATCH_STRIDE = TN_PATCH_SIDE + 2,
    TN_PATCH_SAMPLES = TN_PATCH_STRIDE * TN_PATCH_STRIDE
};

/* Vectors are in the part's frame. The position starts on the game mesh. A probe moves it to the
 * surface that is baked from, and fills in the normal and the grain. */
typedef struct tn_sample {
    const tn_facet *facet; /* NULL between islands */
    tn_vec2 weights;
    tn_vec3 position, normal, grain;
    float end_grain, cavity, bump_m;
    tn_finish finish;
} tn_sample;

typedef struct tn_patch {
    int32_t left, top; /* of its first sample inside the apron, in the grid */
    uint32_t grid_side;
    tn_sample *samples;  /* row by row, with the apron */
    tn_sample **covered; /* those that have a facet, in the order of facets */
    uint32_t covered_count;
} tn_patch;

/* A grid of samples over the UV square, with the facets sorted into its patches. */
typedef struct tn_grid {
    const tn_facets *facets;
    uint32_t side, patches_across;
    float margin;          /* a sample this near a facet, in samples, takes the facet's edge */
    const uint32_t *pairs; /* a facet for each item of `patches` */
    tn_groups patches;
} tn_grid;

tn_grid tn_grid_new(tn_arena *arena, const tn_facets *facets, uint32_t side, float margin);
tn_patch tn_patch_at(tn_arena *arena, const tn_grid *grid, size_t index);

/* The sample's normal, as a normal map holds it. Its mesh needs tangents. */
tn_vec3 tn_in_tangent_frame(const tn_sample *sample);

/* x and y run from -1 to TN_PATCH_SIDE. */
static inline tn_sample *tn_patch_sample(const tn_patch *patch, int32_t x, int32_t y) {
    return &patch->samples[(y + 1) * TN_PATCH_STRIDE + x + 1];
}

/* The way out of the surface along which a sample looks for what it is baked from. Its length is
 * 1 at a vertex, and less between them. */
static inline tn_vec3 tn_sample_outward(const tn_sample *sample) {
    const tn_facet *facet = sample->facet;
    const uint32_t *vertices = facet->mesh->corner_vertices, *corners = facet->corners;
    tn_vec3 way = tn_blend(facet->cage[vertices[corners[0]]], facet->cage[vertices[corners[1]]],
                           facet->cage[vertices[corners[2]]], sample->weights);
    return tn_dot(way, facet->normal) > 0.1F ? way : facet->normal; /* a knife edge has no cage */
}
