#include "image/lossy.h"

#include "base/vec.h"
#include "image/formats.h"

#include <stdlib.h>
#include <string.h>

static tn_vec3 normal_of(const uint8_t *texel) {
    return tn_unit(tn_v3(texel[0] - 127.5F, texel[1] - 127.5F, texel[2] - 127.5F));
}

/* In 255ths, for RGBA. */
static int texel_loss(const uint8_t *a, const uint8_t *b, tn_image_role role) {
    int worst = abs(a[3] - b[3]);
    for (int k = 0; k < 3 && (a[3] || role != TN_ROLE_COLOR); k++)
        worst = TN_MAX(worst, abs(a[k] - b[k]));
    if (role != TN_ROLE_NORMAL || worst == 0)
        return worst;
    return (int)fminf(ceilf(127.5F * tn_distance(normal_of(a), normal_of(b))), UINT8_MAX);
}

double tn_image_loss(tn_arena *scratch, const tn_image *original, const tn_image *stored,
                     tn_image_role role) {
    tn_arena *arena = tn_arena_child(scratch);
    tn_image a = tn_image_converted(arena, original, 4), b = tn_image_converted(arena, stored, 4);
    size_t count = (size_t)a.width * a.height, texels[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < count; i++)
        texels[texel_loss(a.pixels + 4 * i, b.pixels + 4 * i, role)]++;
    tn_arena_free(arena);
    int loss = UINT8_MAX;
    for (size_t worse = texels[loss];
         loss > 0 && worse <= count / (role == TN_ROLE_DATA ? 1000 : 100);)
        worse += texels[--loss];
    return loss / 255.0;
}

/* Lossy WebP keeps hue at half the resolution, which suits only colour. Its lossless kind rounds
 * texels only where they are busy, so smooth normals get no bands. */
static const struct way {
    tn_image_format format;
    tn_image_role most_exacting;
    tn_image_quality quality;
} ways[] = {
    {TN_IMAGE_WEBP, TN_ROLE_COLOR, {88, false}},  {TN_IMAGE_WEBP, TN_ROLE_COLOR, {96, false}},
    {TN_IMAGE_WEBP, TN_ROLE_NORMAL, {20, true}},  {TN_IMAGE_WEBP, TN_ROLE_NORMAL, {40, true}},
    {TN_IMAGE_WEBP, TN_ROLE_NORMAL, {100, true}}, {TN_IMAGE_JPEG, TN_ROLE_NORMAL, {92, false}},
    {TN_IMAGE_JPEG, TN_ROLE_NORMAL, {96, false}}, {TN_IMAGE_JPEG, TN_ROLE_NORMAL, {99, false}},
};

static bool is_opaque(const tn_image *image) {
    for (size_t i = 1; image->channels % 2 == 0 && i <= (size_t)image->width * image->height; i++)
        if (image->pixels[i * image->channels - 1] < UINT8_MAX)
            return false;
    return true;
}

static bool encode_as(tn_arena *arena, const tn_image *image, tn_image_format format,
                      tn_image_quality quality, tn_bytes *file, tn_error *error) {
    return (format == TN_IMAGE_WEBP ? tn_webp_encode_at : tn_jpeg_encode_at)(arena, image, quality,
                                                                             file, error);
}

bool tn_image_encode_for(tn_arena *arena, const tn_image *image, tn_image_format format,
                         tn_image_role role, bool crudely, tn_bytes *file, tn_error *error) {
    if (format == TN_IMAGE_JPEG && !is_opaque(image))
        format = TN_IMAGE_PNG;
    for (const struct way *way = ways; way < ways + TN_COUNT(ways); way++) {
        if (way->format != format || role > way->most_exacting)
            continue;
        tn_arena *scratch = tn_arena_child(arena);
        tn_image stored;
        bool good = encode_as(scratch, image, format,
                              crudely ? (tn_image_quality){0} : way->quality, file, error) &&
                    (crudely || (tn_image_decode(scratch, *file, false, &stored, error) &&
                                 tn_image_loss(scratch, image, &stored, role) <= TN_UNSEEN_LOSS));
        file->data = good ? tn_copy(arena, file->data, file->size) : NULL;
        tn_arena_free(scratch);
        if (good)
            return true;
    }
    return tn_image_encode(arena, image, TN_IMAGE_PNG, file, error);
}
