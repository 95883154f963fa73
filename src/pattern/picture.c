#include "pattern/picture.h"

#include "image/srgb.h"
#include "pattern/noise.h"

#define LEAST_FACING 0.15 /* a cosine: on steeper faces a decal would smear */

enum {
    MAX_TAPS = 4 /* along each side of the box */
};

/* Colours are weighted by alpha, so that clear texels do not tint the edge. */
static void add_texel(const tn_image *image, int32_t x, int32_t y, float weight, bool tiled,
                      tn_vec4 *sum) {
    int32_t width = (int32_t)image->width, height = (int32_t)image->height;
    x = tiled ? (x % width + width) % width : TN_CLAMP(x, 0, width - 1);
    y = tiled ? (y % height + height) % height : TN_CLAMP(y, 0, height - 1);
    const uint8_t *texel = tn_pixel(image, (uint32_t)x, (uint32_t)y);
    weight *= (float)texel[3] / 255;
    *sum = tn_v4(sum->x + weight * tn_srgb_to_linear((float)texel[0] / 255),
                 sum->y + weight * tn_srgb_to_linear((float)texel[1] / 255),
                 sum->z + weight * tn_srgb_to_linear((float)texel[2] / 255), sum->w + weight);
}

static void add_tap(const tn_image *image, tn_vec2 at, float weight, bool tiled, tn_vec4 *sum) {
    if (!tn_finite(at) || !(tiled || (at.x >= 0 && at.x <= 1 && at.y >= 0 && at.y <= 1)))
        return;
    float x = at.x * (float)image->width - 0.5F, y = (1 - at.y) * (float)image->height - 0.5F;
    int32_t left = tn_floor_to_int(x), top = tn_floor_to_int(y);
    float right = x - (float)left, down = y - (float)top;
    for (int k = 0; k < 4; k++)
        add_texel(image, left + k % 2, top + k / 2,
                  weight * (k % 2 ? right : 1 - right) * (k / 2 ? down : 1 - down), tiled, sum);
}

tn_vec4 tn_sample_picture(const tn_image *image, tn_vec2 at, tn_vec2 blur, bool tiled) {
    float texels = fmaxf(blur.x * (float)image->width, blur.y * (float)image->height);
    int taps = 1 + (int)fminf(texels / 2, MAX_TAPS - 1);
    tn_vec4 sum = {0};
    for (int row = 0; row < taps; row++) {
        for (int column = 0; column < taps; column++) {
            tn_vec2 step =
                tn_scale(tn_v2((float)column + 0.5F, (float)row + 0.5F), 1 / (float)taps);
            add_tap(image, tn_add(at, tn_mul(blur, tn_sub(step, tn_v2(0.5F, 0.5F)))),
                    1 / (float)(taps * taps), tiled, &sum);
        }
    }
    return sum.w > 0 ? tn_v4(sum.x / sum.w, sum.y / sum.w, sum.z / sum.w, sum.w) : sum;
}

tn_vec4 tn_sample_decal(const tn_decal *decal, tn_vec3 point, tn_vec3 normal, float footprint_m) {
    const tn_transform *to = &decal->to_image;
    tn_dvec3 at = tn_transform_point(to, tn_widen(point));
    if (fabs(at.z) > 1 || fabs(at.x - 0.5) > 0.5 || fabs(at.y - 0.5) > 0.5 ||
        tn_dot(tn_unit(tn_d3(to->x.z, to->y.z, to->z.z)), tn_widen(normal)) < LEAST_FACING)
        return tn_v4(0, 0, 0, 0);
    tn_dvec2 per_metre = {tn_length(tn_d3(to->x.x, to->y.x, to->z.x)),
                          tn_length(tn_d3(to->x.y, to->y.y, to->z.y))};
    tn_vec4 found = tn_sample_picture(&decal->image, tn_narrow2(tn_d2(at.x, at.y)),
                                      tn_scale(tn_narrow2(per_metre), footprint_m), false);
    tn_vec3 color = tn_mul(tn_xyz(found), decal->color);
    return tn_v4(color.x, color.y, color.z, found.w);
}

tn_image tn_worn_picture(tn_arena *arena, const tn_image *image, float width_m, float wear,
                         float seed) {
    const tn_pattern_node flakes = {.size = {0.05F, 0.025F, 1}, .octaves = 5};
    tn_image worn = *image;
    worn.pixels = tn_copy(arena, image->pixels, (size_t)image->width * image->height * 4);
    float pixel_m = width_m / (float)image->width, loose = 1.3F * (1 - sqrtf(wear));
    float x[TN_BATCH], y[TN_BATCH], seeds[TN_BATCH], noise[TN_BATCH];
    for (uint32_t row = 0; row < image->height; row++) {
        for (uint32_t first = 0; first < image->width; first += TN_BATCH) {
            for (uint32_t i = 0; i < TN_BATCH; i++)
                x[i] = (float)(first + i) * pixel_m, y[i] = (float)row * pixel_m, seeds[i] = seed;
            tn_fractal_noise(&flakes, (const float *[]){x, y, seeds, seeds}, pixel_m, noise);
            for (uint32_t i = 0; i < TN_BATCH && first + i < image->width; i++) {
                uint8_t *alpha = tn_pixel(&worn, first + i, row) + 3;
                float kept = 0.5F + 3 * (loose - noise[i]);
                *alpha = (uint8_t)((float)*alpha * TN_CLAMP(kept, 0.0F, 1.0F));
            }
        }
    }
    return worn;
}
