#include "image/codec.h"

#include "base/path.h"
#include "image/formats.h"

/* TGA has no signature, so it is tried last. */
static const struct codec {
    const char *extension, *mime_type;
    tn_image_probe_fn *probe;
    tn_image_decode_fn *decode;     /* may be NULL */
    tn_image_encode_fn *encode;     /* may be NULL */
    tn_image_is_whole_fn *is_whole; /* may be NULL */
} codecs[] = {
    [TN_IMAGE_UNKNOWN] = {"bin", "application/octet-stream", NULL, NULL, NULL, NULL},
    [TN_IMAGE_PNG] = {"png", "image/png", tn_png_probe, tn_png_decode, tn_png_encode,
                      tn_png_is_whole},
    [TN_IMAGE_JPEG] = {"jpg", "image/jpeg", tn_jpeg_probe, tn_jpeg_decode, tn_jpeg_encode,
                       tn_jpeg_is_whole},
    [TN_IMAGE_WEBP] = {"webp", "image/webp", tn_webp_probe, tn_webp_decode, tn_webp_encode,
                       tn_webp_is_whole},
    [TN_IMAGE_KTX2] = {"ktx2", "image/ktx2", tn_ktx2_probe, NULL, NULL, tn_ktx2_is_whole},
    [TN_IMAGE_TGA] = {"tga", "image/x-tga", tn_tga_probe, tn_tga_decode, NULL, NULL},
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

tn_image_format tn_image_format_of(const char *path) {
    for (tn_image_format format = TN_IMAGE_PNG; format < TN_COUNT(codecs); format++)
        if (codecs[format].decode && tn_path_has_extension(path, codecs[format].extension))
            return format;
    return tn_path_has_extension(path, "jpeg") ? TN_IMAGE_JPEG : TN_IMAGE_UNKNOWN;
}

const char *tn_image_extension(tn_image_format format) {
    return codecs[format].extension;
}

const char *tn_image_mime_type(tn_image_format format) {
    return codecs[format].mime_type;
}

bool tn_image_decode(tn_arena *arena, tn_bytes file, bool keep_16_bits, tn_image *image,
                     tn_error *error) {
    tn_image_header header = tn_image_probe(file);
    if (header.format == TN_IMAGE_UNKNOWN)
        return tn_fail(error, TN_ERROR_INPUT, "not a PNG, JPEG, WebP or TGA image");
    if (!codecs[header.format].decode)
        return tn_fail(error, TN_ERROR_INPUT, "KTX2 images are carried over, but not decoded");
    if (header.width > TN_MAX_IMAGE_SIDE || header.height > TN_MAX_IMAGE_SIDE)
        return tn_fail(error, TN_ERROR_LIMIT,
                       "the image is %u by %u pixels; the limit is %d a side", header.width,
                       header.height, TN_MAX_IMAGE_SIDE);
    tn_arena *home = tn_arena_child(arena);
    tn_image decoded;
    if (!codecs[header.format].decode(home, file, &decoded, error)) {
        tn_arena_free(home);
        return false;
    }
    *image = decoded;
    if (decoded.bits == 16 && !keep_16_bits) {
        *image = tn_image_converted(arena, &decoded, decoded.channels);
        tn_arena_free(home);
    }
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
