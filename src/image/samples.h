/* Samples of any depth, for the decoders. Until codec.c has finished with it, a decoded image may
 * also have 32 bits to a sample, which are floats. */
#pragma once

#include "base/vec.h"
#include "image/image.h"

static inline tn_image tn_deep_image_new(tn_arena *arena, uint32_t width, uint32_t height,
                                         uint32_t channels, uint32_t bits) {
    return (tn_image){width, height, channels, bits,
                      tn_allocate(arena, (size_t)width * height, channels * bits / 8)};
}

static inline size_t tn_sample_count(const tn_image *image) {
    return (size_t)image->width * image->height * image->channels;
}

/* With white at 1. */
static inline float tn_get_sample(const tn_image *image, size_t index) {
    const void *samples = image->pixels;
    return image->bits == 32   ? ((const float *)samples)[index]
           : image->bits == 16 ? (float)((const uint16_t *)samples)[index] / UINT16_MAX
                               : (float)image->pixels[index] / UINT8_MAX;
}

/* An integer sample is clamped, and NaN gives 0. */
static inline void tn_set_sample(tn_image *image, size_t index, float value) {
    void *samples = image->pixels;
    float unit = TN_CLAMP(value, 0.0F, 1.0F);
    if (image->bits == 32)
        ((float *)samples)[index] = value;
    else if (image->bits == 16)
        ((uint16_t *)samples)[index] = (uint16_t)(unit * UINT16_MAX + 0.5F);
    else
        image->pixels[index] = (uint8_t)(unit * UINT8_MAX + 0.5F);
}

/* Recovers the colours of an image that was blended by its alpha over a grey `matte`. Premultiplied
 * alpha is a matte of 0. */
void tn_remove_matte(tn_image *image, float matte);
