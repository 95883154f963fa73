/* WebP, through libwebp. */
#include "image/formats.h"

#include <string.h>
#include <webp/decode.h>
#include <webp/encode.h>

enum {
    QUALITY = 92,
    LOSSLESS_EFFORT = 25
};

bool tn_webp_probe(tn_bytes file, tn_image_header *header) {
    int width, height;
    if (file.size < 12 || memcmp(file.data, "RIFF", 4) != 0 ||
        !WebPGetInfo(file.data, file.size, &width, &height))
        return false;
    header->width = (uint32_t)width;
    header->height = (uint32_t)height;
    return true;
}

bool tn_webp_is_whole(tn_bytes file) {
    const uint8_t *size = file.data + 4;
    return ((size_t)size[3] << 24 | (size_t)size[2] << 16 | (size_t)size[1] << 8 | size[0]) <=
           file.size - 8;
}

bool tn_webp_decode(tn_arena *arena, tn_bytes file, tn_image *image, tn_error *error) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(file.data, file.size, &features) != VP8_STATUS_OK)
        return tn_fail(error, TN_ERROR_INPUT, "damaged WebP: its header cannot be read");
    if (features.has_animation)
        return tn_fail(error, TN_ERROR_INPUT, "the WebP is an animation, not a picture");
    *image = tn_image_new(arena, (uint32_t)features.width, (uint32_t)features.height,
                          features.has_alpha ? 4 : 3);
    size_t row = (size_t)image->width * image->channels;
    return (features.has_alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto)(
               file.data, file.size, image->pixels, row * image->height, (int)row) ||
           tn_fail(error, TN_ERROR_INPUT, "damaged WebP: its pixels cannot be read");
}

static void free_written(void *writer) {
    WebPMemoryWriterClear(writer);
}

bool tn_webp_encode_at(tn_arena *arena, const tn_image *image, tn_image_quality quality,
                       tn_bytes *file, tn_error *error) {
    if (image->width > WEBP_MAX_DIMENSION || image->height > WEBP_MAX_DIMENSION)
        return tn_fail(error, TN_ERROR_LIMIT, "a WebP has at most %d pixels a side",
                       WEBP_MAX_DIMENSION);
    tn_image rgba = tn_image_converted(arena, image, 4);
    WebPMemoryWriter *writer = tn_new(arena, WebPMemoryWriter, 1);
    WebPMemoryWriterInit(writer);
    tn_arena_defer(arena, free_written, writer);

    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigPreset(&config, WEBP_PRESET_DEFAULT,
                          quality.lossless ? LOSSLESS_EFFORT : (float)quality.level) ||
        !WebPPictureInit(&picture))
        return tn_fail(error, TN_ERROR_LIMIT,
                       "libwebp is not the version that Tenon was built for");
    config.use_sharp_yuv = 1;
    config.lossless = quality.lossless;
    config.near_lossless = quality.lossless ? quality.level : 100;
    config.method = quality.lossless ? 2 : 4;
    config.exact = image->channels % 2 == 0; /* filtering shows the colour under no alpha */
    picture.use_argb = 1;
    picture.width = (int)rgba.width;
    picture.height = (int)rgba.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = writer;
    bool encoded = WebPPictureImportRGBA(&picture, rgba.pixels, 4 * picture.width) &&
                   WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    *file = (tn_bytes){writer->mem, writer->size};
    return encoded || tn_fail(error, TN_ERROR_LIMIT, "cannot make a WebP: libwebp gave error %d",
                              (int)picture.error_code);
}

bool tn_webp_encode(tn_arena *arena, const tn_image *image, tn_bytes *file, tn_error *error) {
    return tn_webp_encode_at(arena, image, (tn_image_quality){QUALITY, false}, file, error);
}
