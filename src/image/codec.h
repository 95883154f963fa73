/* Image files, to and from memory. */
#pragma once

#include "base/buffer.h"
#include "image/image.h"

enum {
    TN_MAX_IMAGE_SIDE = 16384
};

typedef enum tn_image_format {
    TN_IMAGE_UNKNOWN,
    TN_IMAGE_PNG,
    TN_IMAGE_JPEG,
    TN_IMAGE_WEBP,
    TN_IMAGE_KTX2, /* only carried, from glTF to glTF */

    /* These are only read. */
    TN_IMAGE_TIFF,
    TN_IMAGE_PSD,
    TN_IMAGE_BMP,
    TN_IMAGE_EXR,
    TN_IMAGE_DDS,
    TN_IMAGE_TGA
} tn_image_format;

#define TN_DECODED_FORMATS "PNG, JPEG, WebP, TGA, TIFF, PSD, BMP, EXR or DDS"

/* No model that we write can hold such a file, so it goes out as a PNG. */
static inline bool tn_image_is_read_only(tn_image_format format) {
    return format > TN_IMAGE_KTX2;
}

typedef struct tn_image_header {
    tn_image_format format;
    uint32_t width, height;
} tn_image_header;

/* From the content, never the name, and without decoding. Zeroed if it is no image that we read. */
tn_image_header tn_image_probe(tn_bytes file);

/* What can be told without decoding: that it has its end, and a PNG its checksums. `format` is the
 * probe's. */
bool tn_image_is_whole(tn_bytes file, tn_image_format format);

/* The format that a file name's extension asks for, in any case. */
tn_image_format tn_image_format_of(const char *path);
const char *tn_image_extension(tn_image_format format);
const char *tn_image_mime_type(tn_image_format format);

/* Gives 8-bit samples unless the file has more and `keep_16_bits` is set. Floats are clamped to
 * 0..1. The error does not name the file. */
bool tn_image_decode(tn_arena *arena, tn_bytes file, bool keep_16_bits, tn_image *image,
                     tn_error *error);

/* Whether the file holds floats, whose colours are linear light where all others' are sRGB. */
bool tn_image_is_linear(tn_bytes file);

/* Gives 8-bit sRGB, for an image that is known to hold colours. */
bool tn_image_decode_color(tn_arena *arena, tn_bytes file, tn_image *image, tn_error *error);

/* Gives 8 or 16 bits, with the heights in the first channel. Elevations that pass 0..1 are
 * stretched to fit, and `range` is what black and white then stand for; else it is 0 and 1. */
bool tn_image_decode_heights(tn_arena *arena, tn_bytes file, tn_image *image, float range[2],
                             tn_error *error);

/* JPEG drops alpha. JPEG and WebP are lossy, at a quality that suits pictures; for textures see
 * lossy.h. */
bool tn_image_encode(tn_arena *arena, const tn_image *image, tn_image_format format, tn_bytes *file,
                     tn_error *error);
