/* Pixel statistics that show what kind of map an image is. */
#pragma once

#include "image/image.h"
#include "relink/rules.h"

typedef enum tn_normal_packing {
    TN_NOT_NORMALS,
    TN_NORMALS_XYZ,
    TN_NORMALS_XY,   /* blue is empty, as BC5 leaves it */
    TN_NORMALS_UNITY /* X in alpha and Y in green */
} tn_normal_packing;

typedef struct tn_traits {
    uint8_t low[4], high[4], mean[4]; /* of red, green, blue and alpha */
    bool two_tone[4];                 /* nearly all of the channel is 0 or 1 */
    bool grey;
    bool cut_out; /* alpha is nearly all 0 or 1, and some of it is 0 */
    tn_normal_packing normals;
    tn_green green; /* if it is a normal map with enough relief to tell */
} tn_traits;

/* For an 8-bit image. */
tn_traits tn_traits_of(const tn_image *image);

/* Where red, green, blue or alpha lies in a pixel; TN_NONE for an alpha that is not there. */
static inline uint32_t tn_channel_offset(const tn_image *image, uint32_t channel) {
    if (channel == 3)
        return image->channels % 2 ? TN_NONE : image->channels - 1;
    return image->channels < 3 ? 0 : channel;
}

/* Block compression leaves a full alpha a little short. */
static inline bool tn_has_alpha(const tn_traits *traits) {
    return traits->low[3] < 250;
}
