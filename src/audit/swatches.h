/* What the measures need of an asset's textures, from decoding each of them once. */
#pragma once

#include "asset/sampling.h"
#include "audit/tally.h"
#include "image/green.h"

typedef struct tn_swatch {
    const tn_material *user; /* the first material in use that samples it; NULL if none does */
    const char *fault;       /* why it cannot be read; NULL if it can */
    tn_image image;          /* a small RGBA copy; without pixels if it was not decoded */
    bool is_normal_map;      /* some material takes it for one */
    bool is_palette;         /* swatches or gradients, from which faces pick colours at any scale */
    tn_green green;          /* if it is a normal map with enough relief to tell */
} tn_swatch;

typedef struct tn_swatches {
    const tn_swatch *items;    /* for each texture */
    const tn_sampler *sampler; /* of the small copies */
} tn_swatches;

const tn_swatches *tn_swatches_of(tn_arena *arena, const tn_asset *asset);

/* Those that the audit shares, or else new ones. */
static inline const tn_swatches *tn_swatches_for(const tn_tally *tally) {
    return tally->swatches ? tally->swatches
                           : tn_swatches_of(tally->scratch, tally->subject->asset);
}

/* The point of a face that is nearest to `local`, for sampling. It borrows `corners`. */
tn_mesh_point tn_point_on_face(const tn_mesh *mesh, uint32_t face, tn_dvec3 local,
                               uint32_t corners[3]);
