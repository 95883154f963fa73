/* Traces the prop and the floor as two layers, filters each, and lays one over the other. */
#include "render/shot.h"

#include "base/parallel.h"
#include "image/srgb.h"
#include "render/brdf.h"
#include "render/denoise.h"
#include "render/floor.h"
#include "render/outline.h"
#include "render/skin.h"
#include "render/trace.h"

enum {
    SCOUTS = 8 /* the fewest samples after which a pixel may be found settled */
};

#define FILTER_RADIUS_PX 0.85F
#define SETTLED_SPREAD 0.15F /* a standard deviation, as a share of the mean */
#define FAINTEST 1e-4F       /* keeps a black surface from dividing by 0 */

/* The layers of the picture, each with a value for every pixel. Light is premultiplied. */
typedef struct film {
    const tn_shot *shot;
    tn_outline_map outline;
    tn_guide *guides;
    tn_vec3 *emitted, *unshadowed, *shade;
    tn_vec3 *backdrop; /* the share of it that shows through glass; NULL if there is none */
    tn_vec4 *overlay;  /* NULL if the shot has none */
    float *floor_shade;
    tn_still still;
} film;

/* Sums over the samples of one pixel. */
typedef struct tally {
    uint32_t samples, hits;
    tn_vec3 position, normal, emitted, reflected, unshadowed, backdrop;
    float distance, rr, ru, uu; /* products of reflected and unshadowed brightness */
    tn_vec4 overlay;
} tally;

static float tent(float even) {
    return FILTER_RADIUS_PX * (even < 0.5F ? sqrtf(2 * even) - 1 : 1 - sqrtf(2 - 2 * even));
}

static void add_sample(const tn_shot *shot, uint32_t x, uint32_t y, tally *sum) {
    tn_sequence sequence = tn_sequence_at(x, y, sum->samples++, shot->samples);
    tn_vec2 jitter = tn_next_pair(&sequence);
    tn_ray ray = tn_camera_ray(&shot->camera, x + 0.5 + tent(jitter.x), y + 0.5 + tent(jitter.y));
    tn_path path = tn_trace(shot, &ray, &sequence);
    if (shot->overlay) {
        tn_vec4 over = tn_overlay_at(shot, &ray, path.distance), old = sum->overlay;
        sum->overlay = tn_v4(old.x + over.x, old.y + over.y, old.z + over.z, old.w + over.w);
    }
    if (isinf(path.distance))
        return;
    float reflected = tn_brightness(path.reflected), unshadowed = tn_brightness(path.unshadowed);
    sum->hits++;
    sum->distance += path.distance;
    sum->position = tn_add(sum->position, tn_step(ray.origin, ray.direction, path.distance));
    sum->normal = tn_add(sum->normal, path.normal);
    sum->emitted = tn_add(sum->emitted, path.emitted);
    sum->reflected = tn_add(sum->reflected, path.reflected);
    sum->unshadowed = tn_add(sum->unshadowed, path.unshadowed);
    sum->backdrop = tn_add(sum->backdrop, path.backdrop);
    sum->rr += reflected * reflected;
    sum->ru += reflected * unshadowed;
    sum->uu += unshadowed * unshadowed;
}

static void expose(const film *layers, size_t pixel, const tally *sum) {
    float share = 1 / (float)sum->samples, hits = (float)sum->hits;
    tn_vec4 over = sum->overlay;
    if (layers->overlay)
        layers->overlay[pixel] =
            tn_v4(over.x * share, over.y * share, over.z * share, over.w * share);
    if (!sum->hits)
        return;
    tn_vec3 lit = tn_step(sum->unshadowed, tn_v3(1, 1, 1), FAINTEST * hits), got = sum->reflected;
    float ratio = tn_brightness(got) / tn_brightness(lit);
    float scatter = sum->rr - 2 * ratio * sum->ru + ratio * ratio * sum->uu;
    if (layers->backdrop)
        layers->backdrop[pixel] = tn_scale(sum->backdrop, share);
    layers->emitted[pixel] = tn_scale(sum->emitted, share);
    layers->unshadowed[pixel] = tn_scale(lit, share);
    layers->shade[pixel] = tn_v3(got.x / lit.x, got.y / lit.y, got.z / lit.z);
    layers->guides[pixel] =
        (tn_guide){.coverage = hits * share,
                   .position = tn_scale(sum->position, 1 / hits),
                   .normal = tn_unit(sum->normal),
                   .width = tn_pixel_width(&layers->shot->camera, sum->distance / hits),
                   /* A few samples that agree may still all be wrong. */
                   .variance = TN_MAX(0.0F, scatter) / (tn_brightness(lit) * tn_brightness(lit)) +
                               0.1F / (hits * hits)};
}

/* Whether more samples would add nothing that shows: all have missed, or all have met a surface of
 * even brightness. */
static bool is_settled(const tally *sum) {
    float total = tn_brightness(sum->unshadowed), got = tn_brightness(sum->reflected);
    float limit = (1 + SETTLED_SPREAD * SETTLED_SPREAD) / (float)sum->samples;
    bool even = sum->uu <= limit * total * total && got > total / 2 &&
                tn_brightness(tn_add(sum->emitted, sum->backdrop)) == 0;
    return sum->overlay.w == 0 && (sum->hits == 0 || (sum->hits == sum->samples && even));
}

static void trace_row(void *data, size_t row, const tn_worker *worker) {
    const film *layers = data;
    const tn_shot *shot = layers->shot;
    uint32_t y = (uint32_t)row, width = shot->camera.width;
    uint32_t scouts = TN_MAX(shot->samples / 2, (uint32_t)SCOUTS);
    (void)worker;
    for (uint32_t x = 0; x < width; x++) {
        if (!tn_may_show(&layers->outline, x, y))
            continue;
        tally sum = {0};
        while (sum.samples < shot->samples && (sum.samples != scouts || !is_settled(&sum)))
            add_sample(shot, x, y, &sum);
        expose(layers, row * width + x, &sum);
    }
}

/* A pool of light behind the prop, which falls off to a dark grey. */
static tn_vec3 backdrop(const tn_shot *shot, uint32_t x, uint32_t y) {
    if (!shot->rig.staged)
        return shot->rig.horizon;
    float across = ((float)x + 0.5F) / (float)shot->camera.width - 0.47F;
    float down = ((float)y + 0.5F) / (float)shot->camera.height - 0.64F;
    float falloff = 1 + 2.4F * across * across + (down < 0 ? 3.4F : 2.2F) * down * down;
    return tn_lerp(tn_v3(0.003F, 0.007F, 0.014F), tn_v3(0.1F, 0.11F, 0.122F),
                   1 / (falloff * falloff));
}

/* Takes off the grey veil that reflections lay over every colour, leaves the middle tones as they
 * are, and rolls the brightest off toward white. The idea is that of Khronos's PBR Neutral. */
static tn_vec3 rolled_off(tn_vec3 light) {
    const float veil = 0.025F, knee = 0.7F, room = 1 - knee;
    float grey = TN_MIN(light.x, light.y);
    grey = TN_MIN(grey, light.z);
    light = tn_step(light, tn_v3(1, 1, 1), -veil * grey / (grey + 1.3F * veil));
    float peak = TN_MAX(light.x, light.y);
    peak = TN_MAX(peak, light.z);
    if (peak <= knee)
        return light;
    float top = 1 - room * room / (peak + room - knee), bleach = 1 - 1 / (0.2F * (peak - top) + 1);
    return tn_lerp(tn_scale(light, top / peak), tn_v3(top, top, top), bleach);
}

static tn_vec3 light_at(const film *layers, uint32_t x, uint32_t y) {
    const tn_shot *shot = layers->shot;
    size_t pixel = (size_t)y * shot->camera.width + x;
    float coverage = layers->guides[pixel].coverage, shade = layers->floor_shade[pixel];
    tn_vec3 shown = tn_step(layers->backdrop ? layers->backdrop[pixel] : tn_v3(0, 0, 0),
                            tn_v3(1, 1, 1), 1 - coverage);
    tn_vec3 light = tn_scale(tn_mul(backdrop(shot, x, y), shown), shade * (0.45F + 0.55F * shade));
    if (coverage > 0) {
        tn_vec3 prop =
            tn_add(layers->emitted[pixel], tn_mul(layers->unshadowed[pixel], layers->shade[pixel]));
        light = shot->rig.staged
                    ? tn_step(light, rolled_off(tn_scale(prop, 1 / coverage)), coverage)
                    : tn_add(light, prop);
    }
    if (layers->overlay)
        light = tn_step(tn_xyz(layers->overlay[pixel]), light, 1 - layers->overlay[pixel].w);
    return light;
}

static void develop_row(void *data, size_t row, const tn_worker *worker) {
    const film *layers = data;
    uint32_t y = (uint32_t)row, width = layers->shot->camera.width;
    (void)worker;
    for (uint32_t x = 0; x < width; x++) {
        tn_vec3 light = light_at(layers, x, y);
        /* An ordered dither of under one step keeps the backdrop free of bands. */
        float dither = ((float)((x ^ y) % 2 * 2 + y % 2) - 1.5F) / (4 * 255);
        for (int c = 0; c < 3; c++)
            tn_pixel(&layers->still.image, x, y)[c] =
                tn_unit_to_byte(tn_linear_to_srgb(tn_axis(light, c)) + dither);
        *tn_pixel(&layers->still.mask, x, y) =
            tn_unit_to_byte(layers->guides[row * width + x].coverage);
    }
}

tn_still tn_shoot(tn_arena *arena, const tn_shot *shot) {
    tn_arena *scratch = tn_arena_child(arena);
    uint32_t width = shot->camera.width, height = shot->camera.height;
    size_t count = (size_t)width * height;
    film layers = {
        .shot = shot,
        .guides = tn_new(scratch, tn_guide, count),
        .emitted = tn_new(scratch, tn_vec3, count),
        .unshadowed = tn_new(scratch, tn_vec3, count),
        .shade = tn_new(scratch, tn_vec3, count),
        .backdrop = shot->model->see_through ? tn_new(scratch, tn_vec3, count) : NULL,
        .overlay = shot->overlay ? tn_new(scratch, tn_vec4, count) : NULL,
        .outline = tn_map_outline(scratch, shot),
        .still = {tn_image_new(arena, width, height, 3), tn_image_new(arena, width, height, 1)}};
    tn_parallel_stage(scratch, shot->stage, height, trace_row, &layers);
    tn_denoise_prop(scratch, layers.shade, layers.guides, width, height);
    layers.floor_shade = tn_shade_floor(scratch, shot);
    tn_parallel_for(scratch, height, develop_row, &layers);
    tn_arena_free(scratch);
    return layers.still;
}
