/* The images that are open, and new ones made from their channels. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "image/codec.h"
#include "relink/traits.h"

typedef struct tn_picture_file {
    tn_arena *arena; /* NULL while it is closed */
    tn_bytes file;
    uint64_t content; /* a key for the memo; 0 if it has none */
    tn_image image;   /* without pixels until they are needed, or if it could not be decoded */
    tn_traits traits;
    const char *fault; /* why not; it names the file */
} tn_picture_file;

/* One channel of one image. */
typedef struct tn_tap {
    uint32_t file; /* TN_NONE for no tap */
    uint16_t channel;
    uint8_t inverted;
    uint8_t floor; /* what black is then lifted to; white stays */
} tn_tap;

#define TN_NO_TAP ((tn_tap){TN_NONE, 0, 0, 0})

/* How to make a texture. It has no padding, so its bytes may be hashed. */
typedef struct tn_mix {
    tn_tap taps[4];        /* red, green, blue and alpha; one without a tap is white */
    uint16_t rebuild_z;    /* blue is what makes a unit normal of red and green */
    uint16_t must_be_made; /* a channel without a tap is read, so it has to be white */
} tn_mix;

/* The red, green and blue of one image, as they are. */
static inline tn_mix tn_mix_of(uint32_t file) {
    return (tn_mix){{{file, 0, 0, 0}, {file, 1, 0, 0}, {file, 2, 0, 0}, TN_NO_TAP}, 0, 0};
}

/* The image that is already what the mix would make, or TN_NONE. */
uint32_t tn_mix_original(const tn_mix *mix, const tn_picture_file *pictures);

/* As large as the largest of its images; the others are stretched to fit. */
tn_image tn_mix_image(tn_arena *arena, const tn_mix *mix, const tn_picture_file *pictures);
