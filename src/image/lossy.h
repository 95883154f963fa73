/* Lossy storage that minds what a texture is for, and the measure of what it loses. */
#pragma once

#include "image/codec.h"

/* From the most forgiving. */
typedef enum tn_image_role {
    TN_ROLE_COLOR,
    TN_ROLE_DATA, /* its channels are separate numbers, such as roughness and metal */
    TN_ROLE_NORMAL
} tn_image_role;

/* The most loss that goes unseen. For a normal map it is 5.7 degrees. */
#define TN_UNSEEN_LOSS 0.05

/* How far the worst channel of a texel is off, as a share of its range: at the 99th percentile of
 * texels, or for data the 99.9th, since metal flips only along edges. For normals it is half the
 * angle in radians. Both images have 8 bits and one size; colour under no alpha does not count. */
double tn_image_loss(tn_arena *scratch, const tn_image *original, const tn_image *stored,
                     tn_image_role role);

/* The cheapest of several ways in `format` whose loss goes unseen, or else a PNG. With `crudely`,
 * the cheapest way, whatever it loses. */
bool tn_image_encode_for(tn_arena *arena, const tn_image *image, tn_image_format format,
                         tn_image_role role, bool crudely, tn_bytes *file, tn_error *error);
