/* The images that one bake fills, and how they join the asset. */
#pragma once

#include "asset/sampling.h"
#include "bake/bake.h"

typedef enum tn_baked_map {
    TN_BAKED_COLOR,
    TN_BAKED_NORMAL,
    TN_BAKED_ORM,
    TN_BAKED_EMISSION,
    TN_BAKED_COUNT
} tn_baked_map;

typedef struct tn_baked {
    tn_image images[TN_BAKED_COUNT];   /* without pixels if not wanted */
    uint32_t textures[TN_BAKED_COUNT]; /* in the asset, once added */
} tn_baked;

/* A sum of samples. */
typedef struct tn_texel {
    tn_finish finish;
    tn_vec3 normal; /* in the tangent frame */
    float weight;
} tn_texel;

bool tn_check_bake(const tn_asset *asset, const tn_bake_options *options, tn_error *error);

tn_baked tn_baked_new(tn_arena *arena, const tn_bake_options *options, bool alpha, bool emission);

static inline void tn_texel_add(tn_texel *texel, const tn_finish *finish, float weight) {
    tn_finish *sum = &texel->finish;
    sum->color = tn_step(sum->color, finish->color, weight);
    sum->emission = tn_step(sum->emission, finish->emission, weight);
    sum->alpha += weight * finish->alpha;
    sum->roughness += weight * finish->roughness;
    sum->metal += weight * finish->metal;
    sum->openness += weight * finish->openness;
    texel->weight += weight;
}

/* Stores a row of texels, from (x, y). Those without weight are passed over. */
void tn_baked_store(const tn_baked *baked, uint32_t x, uint32_t y, const tn_texel *texels,
                    uint32_t count);

/* Fills the texels that are not `covered` from the nearest that are. */
void tn_baked_pad(tn_arena *scratch, const tn_baked *baked, const uint8_t *covered);

/* Encodes the images, and adds them as `name`_color and so on. */
bool tn_baked_add(tn_asset *asset, tn_baked *baked, const char *name, tn_error *error);

/* Points a material at the textures, in place of the factors that they hold. The emission texture
 * is used only if `emission_strength` is above 0. */
void tn_baked_assign(const tn_baked *baked, tn_material *material, tn_wrap wrap,
                     float emission_strength);

/* For each part, on a shallow copy of its mesh. */
void tn_add_tangents(tn_asset *asset);

void tn_drop_unused_textures(tn_asset *asset);
