/* Images in patterns, and decals. Each image is 8-bit RGBA, in sRGB. */
#pragma once

#include "base/transform.h"
#include "image/image.h"

/* Linear RGBA, filtered over a box `blur` wide. `at` and `blur` are shares of the image, with y up.
 * Unless it is tiled, the image is clear beyond its edges. */
tn_vec4 tn_sample_picture(const tn_image *image, tn_vec2 at, tn_vec2 blur, bool tiled);

/* An image that is projected on to the faces that look toward it. */
typedef struct tn_decal {
    tn_transform to_image; /* it covers x and y from 0 to 1, and z from -1 to 1; z is outward */
    tn_image image;
    tn_vec3 color; /* multiplies the image's */
    float roughness;
    float bump_m;
} tn_decal;

/* A copy of an image that is `width_m` wide, with flakes rubbed from its alpha: about half of it
 * when `wear` is 1. */
tn_image tn_worn_picture(tn_arena *arena, const tn_image *image, float width_m, float wear,
                         float seed);

/* Its colour at a point of a surface, and as alpha how much it covers. */
tn_vec4 tn_sample_decal(const tn_decal *decal, tn_vec3 point, tn_vec3 normal, float footprint_m);
