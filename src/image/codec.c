#include "image/codec.h"

#include "base/path.h"
#include "image/formats.h"
#include "image/samples.h"
#include "image/srgb.h"

#define NO_DATA_BELOW (-9000.0F) /* surveys mark gaps with -9999, -32768 or the lowest float */

/* TGA has no signature, so it is tried last. Any function but the probe may be NULL. */
static const struct codec {
    const char *extension, *other_extension, *mime_type;
    tn_image_probe_fn *probe;
    tn_image_decode_fn *decode;
    tn_image_encode_fn *encode;
    tn_image_is_whole_fn *is_whole;
    tn_image_is_linear_fn *is_linear;
} codecs[] = {
    [TN_IMAGE_UNKNOWN] = {"bin", .mime_type = "application/octet-stream"},
    [TN_IMAGE_PNG] = {"png", NULL, "image/png", tn_png_probe, tn_png_decode, tn_png_encode,
                      .is_whole = tn_png_is_whole},
    [TN_IMAGE_JPEG] = {"jpg", "jpeg", "image/jpeg", tn_jpeg_probe, tn_jpeg_decode, tn_jpeg_encode,
                       .is_whole = tn_jpeg_is_whole},
    [TN_IMAGE_WEBP] = {"webp", NULL, "image/webp", tn_webp_probe, tn_webp_decode, tn_webp_encode,
                       .is_whole = tn_webp_is_whole},
    [TN_IMAGE_KTX2] = {"ktx2", NULL, "image/ktx2", tn_ktx2_probe, .is_whole = tn_ktx2_is_whole},
    [TN_IMAGE_TIFF] = {"tif", "tiff", "image/tiff", tn_tiff_probe, tn_tiff_decode,
                       .is_linear = tn_tiff_is_linear},
    [TN_IMAGE_PSD] = {"psd", "psb", "image/vnd.adobe.photoshop", tn_psd_probe, tn_psd_decode,
                      .is_linear = tn_psd_is_linear},
    [TN_IMAGE_BMP] = {"bmp", NULL, "image/bmp", tn_bmp_probe, tn_bmp_decode,
                      .is_whole = tn_bmp_is_whole},
    [TN_IMAGE_EXR] = {"exr", NULL, "image/x-exr", tn_exr_probe, tn_exr_decode,
                      .is_linear = tn_exr_is_linear},
    [TN_IMAGE_DDS] = {"dds", NULL, "image/vnd-ms.dds", tn_dds_probe, tn_dds_decode,
                      .is_whole = tn_dds_is_whole},
    [TN_IMAGE_TGA] = {"tga", NULL, "image/x-tga", tn_tga_probe, .decode = tn_tga_decode},
};

tn_image_header tn_image_probe(tn_bytes file) {
    for (tn_image_format format = TN_IMAGE_PNG; format < TN_COUNT(codecs); format++) {
        tn_image_header header = {.format = format};
        if (codecs[format].probe(file, &header) && header.width && header.height)
            return header;
    }
    return (tn_image_header){0};
}

bool tn_image_is_whole(tn_bytes file, tn_image_format format) {
    return !codecs[format].is_whole || codecs[format].is_whole(file);
}

bool tn_image_is_linear(tn_bytes file) {
    tn_image_is_linear_fn *is_linear = codecs[tn_image_probe(file).format].is_linear;
    return is_linear && is_linear(file);
}

tn_image_format tn_image_format_of(const char *path) {
    for (tn_image_format format = TN_IMAGE_PNG; format < TN_COUNT(codecs); format++) {
        const struct codec *codec = &codecs[format];
        if (codec->decode &&
            (tn_path_has_extension(path, codec->extension) ||
             (codec->other_extension && tn_path_has_extension(path, codec->other_extension))))
            return format;
    }
    return TN_IMAGE_UNKNOWN;
}

const char *tn_image_extension(tn_image_format format) {
    return codecs[format].extension;
}

const char *tn_image_mime_type(tn_image_format format) {
    return codecs[format].mime_type;
}

/* At the file's own depth. `home` is a child of the arena that holds the pixels. */
static bool decode(tn_arena *arena, tn_bytes file, tn_image *image, tn_arena **home,
                   tn_error *error) {
    tn_image_header header = tn_image_probe(file);
    if (header.format == TN_IMAGE_UNKNOWN)
        return tn_fail(error, TN_ERROR_INPUT, "not a " TN_DECODED_FORMATS " image");
    if (!codecs[header.format].decode)
        return tn_fail(error, TN_ERROR_INPUT, "KTX2 images are carried over, but not decoded");
    if (header.width > TN_MAX_IMAGE_SIDE || header.height > TN_MAX_IMAGE_SIDE)
        return tn_fail(error, TN_ERROR_LIMIT,
                       "the image is %u by %u pixels; the limit is %d a side", header.width,
                       header.height, TN_MAX_IMAGE_SIDE);
    *home = tn_arena_child(arena);
    tn_image decoded;
    if (!codecs[header.format].decode(*home, file, &decoded, error)) {
        tn_arena_free(*home);
        return false;
    }
    *image = decoded;
    return true;
}

static void limit_depth(tn_arena *arena, tn_arena *home, tn_image *image, uint32_t most_bits) {
    if (image->bits <= most_bits)
        return;
    tn_image deep = *image;
    *image = tn_deep_image_new(arena, deep.width, deep.height, deep.channels, most_bits);
    for (size_t i = 0; i < tn_sample_count(image); i++)
        tn_set_sample(image, i, tn_get_sample(&deep, i));
    tn_arena_free(home);
}

bool tn_image_decode(tn_arena *arena, tn_bytes file, bool keep_16_bits, tn_image *image,
                     tn_error *error) {
    tn_arena *home;
    if (!decode(arena, file, image, &home, error))
        return false;
    limit_depth(arena, home, image, keep_16_bits ? 16 : 8);
    return true;
}

bool tn_image_decode_color(tn_arena *arena, tn_bytes file, tn_image *image, tn_error *error) {
    tn_arena *home;
    if (!decode(arena, file, image, &home, error))
        return false;
    size_t count = tn_image_is_linear(file) ? tn_sample_count(image) : 0;
    for (size_t pixel = 0; pixel < count; pixel += image->channels)
        for (size_t i = pixel; i < pixel + (image->channels < 3 ? 1 : 3); i++)
            tn_set_sample(image, i, tn_linear_to_srgb(tn_get_sample(image, i)));
    limit_depth(arena, home, image, 8);
    return true;
}

/* Gaps sink to the lowest height. */
static void stretch_heights(tn_image *image, float range[2]) {
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < tn_sample_count(image); i += image->channels) {
        float height = tn_get_sample(image, i);
        low = height > NO_DATA_BELOW && height < low ? height : low;
        high = isfinite(height) && height > high ? height : high;
    }
    if (low > high || (low >= 0 && high <= 1))
        return;
    range[0] = low;
    range[1] = high;
    for (size_t i = 0; i < tn_sample_count(image); i += image->channels)
        tn_set_sample(image, i, high > low ? (tn_get_sample(image, i) - low) / (high - low) : 0);
}

bool tn_image_decode_heights(tn_arena *arena, tn_bytes file, tn_image *image, float range[2],
                             tn_error *error) {
    tn_arena *home;
    if (!decode(arena, file, image, &home, error))
        return false;
    range[0] = 0;
    range[1] = 1;
    if (image->bits == 32)
        stretch_heights(image, range);
    limit_depth(arena, home, image, 16);
    return true;
}

bool tn_image_encode(tn_arena *arena, const tn_image *image, tn_image_format format, tn_bytes *file,
                     tn_error *error) {
    if (!codecs[format].encode)
        return tn_fail(error, TN_ERROR_USAGE, "images can be written as PNG, JPEG or WebP only");
    tn_arena *scratch = tn_arena_child(arena);
    bool encoded = codecs[format].encode(scratch, image, file, error);
    if (encoded)
        file->data = tn_copy(arena, file->data, file->size);
    tn_arena_free(scratch);
    return encoded;
}
