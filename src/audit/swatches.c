#include "audit/swatches.h"

#include "base/parallel.h"
#include "base/text.h"

#include <string.h>

enum {
    SWATCH_PX = 256
};

typedef struct study {
    const tn_asset *asset;
    tn_swatch *swatches;
} study;

/* Such an image hardly changes from one pixel to the next. */
static bool is_palette(const tn_image *image) {
    uint64_t pairs = 0, even = 0;
    for (uint32_t y = 0; y < image->height; y += 1 + image->height / 128)
        for (uint32_t x = 1; x < image->width; x++, pairs++)
            even += memcmp(tn_pixel(image, x - 1, y), tn_pixel(image, x, y), image->channels) == 0;
    return image->width * image->height <= 64 * 64 || even * 10 >= pairs * 9;
}

/* Pixels are picked and not averaged, so that a mask of metal keeps to 0 and 1. */
static tn_image picked(tn_arena *arena, tn_arena *scratch, const tn_image *image) {
    tn_image small = tn_image_new(scratch, TN_MIN(image->width, (uint32_t)SWATCH_PX),
                                  TN_MIN(image->height, (uint32_t)SWATCH_PX), image->channels);
    for (uint32_t y = 0; y < small.height; y++)
        for (uint32_t x = 0; x < small.width; x++)
            memcpy(tn_pixel(&small, x, y),
                   tn_pixel(image, (2 * x + 1) * image->width / (2 * small.width),
                            (2 * y + 1) * image->height / (2 * small.height)),
                   image->channels);
    return tn_image_converted(arena, &small, 4);
}

/* Engines load these as they are. */
static bool is_gpu_format(tn_bytes file) {
    return tn_image_probe(file).format == TN_IMAGE_KTX2;
}

static void study_texture(void *data, size_t index, const tn_worker *worker) {
    const study *job = data;
    const tn_texture *texture = &job->asset->textures.items[index];
    tn_swatch *swatch = &job->swatches[index];
    tn_image image = texture->image;
    tn_error error;
    if (!swatch->user || is_gpu_format(texture->file))
        return;
    if (tn_texture_is_missing(texture))
        swatch->fault = "is missing or cannot be read";
    else if (!image.pixels &&
             !tn_image_decode(worker->scratch, texture->file, false, &image, &error))
        swatch->fault = tn_format(worker->results, "cannot be read: %s", error.message);
    if (swatch->fault)
        return;
    if (image.bits != 8)
        image = tn_image_converted(worker->scratch, &image, image.channels);
    swatch->image = picked(worker->results, worker->scratch, &image);
    swatch->is_palette = is_palette(&image);
    if (swatch->is_normal_map && image.channels >= 3)
        swatch->green = tn_green_of(&image, 0);
}

static void find_users(tn_arena *arena, const study *job) {
    const bool *in_use = tn_materials_in_use(arena, job->asset);
    for (uint32_t i = job->asset->materials.count; i-- > 0;) {
        const tn_material *material = &job->asset->materials.items[i];
        for (int slot = 0; slot < TN_SLOT_COUNT && in_use[i]; slot++) {
            if (material->slots[slot].texture == TN_NONE)
                continue;
            tn_swatch *swatch = &job->swatches[material->slots[slot].texture];
            swatch->user = material;
            swatch->is_normal_map |= slot == TN_SLOT_NORMAL || slot == TN_SLOT_CLEARCOAT_NORMAL;
        }
    }
}

const tn_swatches *tn_swatches_of(tn_arena *arena, const tn_asset *asset) {
    study job = {asset, tn_new(arena, tn_swatch, asset->textures.count)};
    find_users(arena, &job);
    tn_parallel_for(arena, asset->textures.count, study_texture, &job);
    tn_asset *small = tn_copy(arena, asset, 1);
    small->textures.items = tn_new(arena, tn_texture, asset->textures.count);
    for (uint32_t i = 0; i < asset->textures.count; i++)
        small->textures.items[i].image = job.swatches[i].image;
    tn_swatches swatches = {job.swatches, tn_sampler_new(arena, small)};
    return tn_copy(arena, &swatches, 1);
}

tn_mesh_point tn_point_on_face(const tn_mesh *mesh, uint32_t face, tn_dvec3 local,
                               uint32_t corners[3]) {
    tn_mesh_point found = {mesh, corners, face, .footprint = 0};
    uint32_t first = mesh->face_starts[face];
    double least = INFINITY;
    for (uint32_t i = 0; i < 3; i++)
        corners[i] = first + i;
    for (uint32_t c = first + 1; c + 1 < mesh->face_starts[face + 1]; c++) {
        tn_triangle fan = {{tn_corner_position(mesh, first), tn_corner_position(mesh, c),
                            tn_corner_position(mesh, c + 1)}};
        tn_dvec3 on = tn_nearest_on_triangle(&fan, local), area = tn_triangle_area_vector(&fan);
        if (!(tn_distance(on, local) < least && tn_length2(area) > 0))
            continue;
        least = tn_distance(on, local);
        corners[1] = c;
        corners[2] = c + 1;
        tn_dvec3 per_area = tn_scale(area, 1 / tn_length2(area));
        found.weights =
            tn_v2((float)tn_dot(tn_area_vector(fan.corners[0], on, fan.corners[2]), per_area),
                  (float)tn_dot(tn_area_vector(fan.corners[0], fan.corners[1], on), per_area));
    }
    return found;
}
