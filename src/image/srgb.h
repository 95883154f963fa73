/* Between linear light and 8-bit samples. */
#pragma once

#include "base/vec.h"

#include <stdint.h>

/* Clamped to 0..1; NaN gives 0. */
static inline uint8_t tn_unit_to_byte(float value) {
    return (uint8_t)(TN_CLAMP(value, 0.0F, 1.0F) * 255 + 0.5F);
}

static inline float tn_srgb_to_linear(float coded) {
    return coded <= 0.04045F ? coded / 12.92F : powf((coded + 0.055F) / 1.055F, 2.4F);
}

static inline float tn_linear_to_srgb(float light) {
    return light <= 0.0031308F ? light * 12.92F : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
}

/* The blue that makes a unit normal of this red and green. */
static inline uint8_t tn_normal_z(uint8_t red, uint8_t green) {
    float x = (float)red / 127.5F - 1, y = (float)green / 127.5F - 1;
    return tn_unit_to_byte(0.5F + 0.5F * sqrtf(fmaxf(1 - x * x - y * y, 0)));
}

static inline void tn_store_srgb(uint8_t *pixel, tn_vec3 light) {
    pixel[0] = tn_unit_to_byte(tn_linear_to_srgb(light.x));
    pixel[1] = tn_unit_to_byte(tn_linear_to_srgb(light.y));
    pixel[2] = tn_unit_to_byte(tn_linear_to_srgb(light.z));
}

static inline void tn_store_linear(uint8_t *pixel, tn_vec3 values) {
    pixel[0] = tn_unit_to_byte(values.x);
    pixel[1] = tn_unit_to_byte(values.y);
    pixel[2] = tn_unit_to_byte(values.z);
}
