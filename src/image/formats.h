/* What codec.c needs from each image format. */
#pragma once

#include "image/codec.h"

/* Fills in the width and height if the file is of this format. */
typedef bool tn_image_probe_fn(tn_bytes file, tn_image_header *header);

/* For a file that the probe accepted. */
typedef bool tn_image_is_whole_fn(tn_bytes file);

/* Likewise: whether its samples are floats. */
typedef bool tn_image_is_linear_fn(tn_bytes file);

/* For a file that the probe accepted, whose size is within the limit. See samples.h for depths. */
typedef bool tn_image_decode_fn(tn_arena *arena, tn_bytes file, tn_image *image, tn_error *error);

/* The arena is for temporaries too. Only PNG keeps 16-bit samples. */
typedef bool tn_image_encode_fn(tn_arena *arena, const tn_image *image, tn_bytes *file,
                                tn_error *error);

typedef struct tn_image_quality {
    int level;     /* up to 100, by the codec's own scale */
    bool lossless; /* WebP's near-lossless kind, which is exact at 100 */
} tn_image_quality;

typedef bool tn_image_encode_at_fn(tn_arena *arena, const tn_image *image, tn_image_quality quality,
                                   tn_bytes *file, tn_error *error);

tn_image_encode_at_fn tn_jpeg_encode_at, tn_webp_encode_at;
tn_image_probe_fn tn_png_probe, tn_jpeg_probe, tn_webp_probe, tn_ktx2_probe, tn_tga_probe,
    tn_tiff_probe, tn_psd_probe, tn_bmp_probe, tn_exr_probe, tn_dds_probe;
tn_image_is_whole_fn tn_png_is_whole, tn_jpeg_is_whole, tn_webp_is_whole, tn_ktx2_is_whole,
    tn_bmp_is_whole, tn_dds_is_whole;
tn_image_is_linear_fn tn_tiff_is_linear, tn_psd_is_linear, tn_exr_is_linear;
tn_image_decode_fn tn_png_decode, tn_jpeg_decode, tn_webp_decode, tn_tga_decode, tn_tiff_decode,
    tn_psd_decode, tn_bmp_decode, tn_exr_decode, tn_dds_decode;
tn_image_encode_fn tn_png_encode, tn_jpeg_encode, tn_webp_encode;
