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
    TN_IMAGE_TGA   /* read only */
} tn_image_format;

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

/* Gives 8-bit samples unless the file has 16 and `keep_16_bits` is set. The error does not name
 * the file. */
bool tn_image_decode(tn_arena *arena, tn_bytes file, bool keep_16_bits, tn_image *image,
                     tn_error *error);

/* JPEG drops alpha. JPEG and WebP are lossy, at a quality that suits pictures; for textures see
 * lossy.h. */
bool tn_image_encode(tn_arena *arena, const tn_image *image, tn_image_format format, tn_bytes *file,
                     tn_error *error);
