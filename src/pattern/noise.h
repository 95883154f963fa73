/* Noise for a batch of TN_BATCH points. */
#pragma once

#include "pattern/pattern.h"

/* `arguments` are x, y, z and a seed. */
void tn_fractal_noise(const tn_pattern_node *node, const float *const arguments[4],
                      float footprint_m, float *out);

/* For the three cell operations. */
void tn_cell_noise(const tn_pattern_node *node, const float *const arguments[4], float *out);

void tn_white_noise(const float *seeds, float *out);

/* How much to keep of a ripple whose crests are this far apart: none once it would alias. */
static inline float tn_detail_kept(float wavelength_m, float footprint_m) {
    float kept = wavelength_m / footprint_m / 1.5F - 1;
    return TN_CLAMP(kept, 0.0F, 1.0F);
}

/* The whole number of features of about this size that fill a period. */
static inline float tn_repeats_in(float period, float size) {
    return fmaxf(1, roundf(period / size));
}

/* Exact within a billion of 0. Unlike floorf, it vectorises everywhere. A clamp on each side would
 * not: GCC turns that into branches. */
static inline int32_t tn_floor_to_int(float value) {
    value = copysignf(fabsf(value) < 1e9F ? fabsf(value) : 1e9F, value);
    int32_t whole = (int32_t)value;
    return whole - (value < (float)whole);
}
