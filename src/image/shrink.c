#include "image/shrink.h"

#include "base/vec.h"
#include "image/srgb.h"

/* The texels that one of the new ones covers along an axis, the first and last in part. */
typedef struct span {
    double from, to;
} span;

static span span_of(uint32_t index, uint32_t old_size, uint32_t new_size) {
    return (span){(double)index * old_size / new_size, (double)(index + 1) * old_size / new_size};
}

static float share_of(span covered, uint32_t texel) {
    return (float)(fmin(covered.to, texel + 1.0) - fmax(covered.from, texel));
}

/* A little weight keeps the colour under no alpha, which filtering shows along edges. */
static tn_vec4 mean_of(const tn_image *rgba, span across, span down, const float *to_linear,
                       bool by_alpha) {
    tn_vec3 sum = {0};
    float area = 0, weight = 0, alpha = 0;
    for (uint32_t y = (uint32_t)down.from; y < down.to; y++) {
        for (uint32_t x = (uint32_t)across.from; x < across.to; x++) {
            const uint8_t *texel = tn_pixel(rgba, x, y);
            float share = share_of(across, x) * share_of(down, y), own = (float)texel[3] / 255;
            float counted = by_alpha ? share * (own + 1e-3F) : share;
            sum = tn_step(sum, tn_v3(to_linear[texel[0]], to_linear[texel[1]], to_linear[texel[2]]),
                          counted);
            area += share;
            weight += counted;
            alpha += share * own;
        }
    }
    return tn_v4(sum.x / weight, sum.y / weight, sum.z / weight, alpha / area);
}

static void store(uint8_t *texel, tn_vec4 mean, tn_image_role role) {
    tn_vec3 half = {0.5F, 0.5F, 0.5F}, value = tn_xyz(mean);
    if (role == TN_ROLE_COLOR)
        tn_store_srgb(texel, value);
    else
        tn_store_linear(texel, role == TN_ROLE_NORMAL
                                   ? tn_step(half, tn_unit(tn_sub(value, half)), 0.5F)
                                   : value);
    texel[3] = tn_unit_to_byte(mean.w);
}

tn_image tn_image_shrunk(tn_arena *arena, const tn_image *image, uint32_t most_px,
                         tn_image_role role) {
    uint32_t longer = TN_MAX(image->width, image->height);
    if (longer <= most_px)
        return *image;
    float to_linear[UINT8_MAX + 1];
    for (int byte = 0; byte <= UINT8_MAX; byte++)
        to_linear[byte] =
            role == TN_ROLE_COLOR ? tn_srgb_to_linear((float)byte / 255) : (float)byte / 255;
    tn_arena *scratch = tn_arena_child(arena);
    tn_image rgba = tn_image_converted(scratch, image, 4);
    tn_image small =
        tn_image_new(scratch, TN_MAX((image->width * most_px + longer / 2) / longer, 1U),
                     TN_MAX((image->height * most_px + longer / 2) / longer, 1U), 4);
    for (uint32_t y = 0; y < small.height; y++)
        for (uint32_t x = 0; x < small.width; x++)
            store(tn_pixel(&small, x, y),
                  mean_of(&rgba, span_of(x, rgba.width, small.width),
                          span_of(y, rgba.height, small.height), to_linear, role == TN_ROLE_COLOR),
                  role);
    small = tn_image_converted(arena, &small, image->channels);
    tn_arena_free(scratch);
    return small;
}
