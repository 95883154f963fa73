#include "relink/pictures.h"

#include "image/srgb.h"

#include <string.h>

uint32_t tn_mix_original(const tn_mix *mix, const tn_picture_file *pictures) {
    uint32_t only = TN_NONE;
    for (uint32_t channel = 0; channel < 4; channel++) {
        tn_tap tap = mix->taps[channel];
        if (tap.file == TN_NONE)
            continue;
        const tn_image *image = &pictures[tap.file].image;
        if ((only != TN_NONE && tap.file != only) || tap.inverted || tap.floor ||
            tn_channel_offset(image, tap.channel) != tn_channel_offset(image, channel))
            return TN_NONE;
        only = tap.file;
    }
    return mix->rebuild_z || mix->must_be_made ? TN_NONE : only;
}

/* The two samples that a pixel's middle falls between, and the share of the second. */
typedef struct span {
    uint32_t first, second;
    float share;
} span;

static span span_at(uint32_t at, uint32_t size, uint32_t source_size) {
    float middle = fmaxf(((float)at + 0.5F) * (float)source_size / (float)size - 0.5F, 0);
    uint32_t first = TN_MIN((uint32_t)middle, source_size - 1);
    return (span){first, TN_MIN(first + 1, source_size - 1), middle - (float)first};
}

static float sample_row(const tn_image *image, span across, uint32_t y, uint32_t offset) {
    float left = tn_pixel(image, across.first, y)[offset],
          right = tn_pixel(image, across.second, y)[offset];
    return left + (right - left) * across.share;
}

static void copy_channel(tn_image *to, uint32_t channel, const tn_image *from, tn_tap tap) {
    uint32_t offset = tn_channel_offset(from, tap.channel);
    uint8_t levels[256];
    for (int i = 0; i < 256; i++)
        levels[i] =
            (uint8_t)(tap.floor + ((tap.inverted ? 255 - i : i) * (255 - tap.floor) + 127) / 255);
    if (offset == TN_NONE)
        return;
    if (from->width == to->width && from->height == to->height) {
        for (size_t i = 0; i < (size_t)to->width * to->height; i++)
            to->pixels[i * to->channels + channel] =
                levels[from->pixels[i * from->channels + offset]];
        return;
    }
    for (uint32_t y = 0; y < to->height; y++) {
        span down = span_at(y, to->height, from->height);
        for (uint32_t x = 0; x < to->width; x++) {
            span across = span_at(x, to->width, from->width);
            float top = sample_row(from, across, down.first, offset),
                  bottom = sample_row(from, across, down.second, offset);
            tn_pixel(to, x, y)[channel] =
                levels[tn_unit_to_byte((top + (bottom - top) * down.share) / 255)];
        }
    }
}

static void rebuild_z(tn_image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint8_t *pixel = image->pixels + i * image->channels;
        pixel[2] = tn_normal_z(pixel[0], pixel[1]);
    }
}

tn_image tn_mix_image(tn_arena *arena, const tn_mix *mix, const tn_picture_file *pictures) {
    uint32_t width = 1, height = 1;
    for (const tn_tap *tap = mix->taps; tap < mix->taps + 4; tap++)
        if (tap->file != TN_NONE) {
            width = TN_MAX(width, pictures[tap->file].image.width);
            height = TN_MAX(height, pictures[tap->file].image.height);
        }
    tn_image image = tn_image_new(arena, width, height, mix->taps[3].file == TN_NONE ? 3 : 4);
    memset(image.pixels, 0xff, (size_t)width * height * image.channels);
    for (uint32_t channel = 0; channel < image.channels; channel++)
        if (mix->taps[channel].file != TN_NONE)
            copy_channel(&image, channel, &pictures[mix->taps[channel].file].image,
                         mix->taps[channel]);
    if (mix->rebuild_z)
        rebuild_z(&image);
    return image;
}
