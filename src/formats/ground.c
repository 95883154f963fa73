#include "formats/ground.h"

#include "asset/layout.h"
#include "base/context.h"
#include "base/file.h"
#include "base/path.h"
#include "formats/formats.h"
#include "image/codec.h"
#include "mesh/attribute.h"

#include <string.h>

static bool read_model(tn_arena *arena, tn_arena *scratch, const char *path,
                       tn_strings allowed_paths, tn_ground *ground, tn_error *error) {
    tn_read_options options = {.allowed_paths = allowed_paths, .ignore_losses = true};
    tn_asset *asset = tn_asset_read(scratch, path, &options, error);
    if (!asset)
        return false;
    if (tn_asset_triangles(asset, 0) == 0 || tn_asset_triangles(asset, 0) > TN_MAX_TRIANGLES)
        return tn_fail(error, TN_ERROR_INPUT, "%s: a ground needs from 1 to %d triangles", path,
                       TN_MAX_TRIANGLES);
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        tn_mesh *mesh = asset->parts.items[i].mesh;
        *mesh = tn_bare_mesh(mesh);
    }
    ground->origin = asset->origin;
    ground->surface = tn_surface_of(arena, tn_asset_flatten(arena, asset, 0));
    return true;
}

static bool read_raw(tn_arena *arena, tn_bytes file, tn_ground *ground, tn_error *error) {
    size_t count = file.size / 2, side = (size_t)llround(sqrt((double)count));
    if (2 * side * side != file.size)
        return tn_fail(error, TN_ERROR_INPUT, "%zu bytes are not a square of 16-bit samples",
                       file.size);
    uint16_t *samples = tn_new(arena, uint16_t, count);
    for (size_t i = 0; i < count; i++)
        samples[i] = (uint16_t)(file.data[2 * i] | file.data[2 * i + 1] << 8);
    ground->samples = samples;
    ground->columns = ground->rows = (uint32_t)side;
    return true;
}

/* Takes the first channel. */
static bool read_image(tn_arena *arena, tn_arena *scratch, const char *path, tn_bytes file,
                       tn_ground *ground, tn_error *error) {
    tn_image image;
    float range[2];
    if (!tn_image_decode_heights(scratch, file, &image, range, error))
        return false;
    if (range[0] != 0 || range[1] != 1)
        tn_warn(tn_context_of(arena),
                "%s: its heights run from %g to %g, which are taken as black and white, %g apart",
                path, (double)range[0], (double)range[1], (double)(range[1] - range[0]));
    size_t count = (size_t)image.width * image.height;
    uint16_t *samples = tn_new(arena, uint16_t, count);
    for (size_t i = 0; i < count; i++) {
        if (image.bits == 16)
            memcpy(&samples[i], image.pixels + 2 * i * image.channels, 2);
        else
            samples[i] = (uint16_t)(257 * image.pixels[i * image.channels]);
    }
    ground->samples = samples;
    ground->columns = image.width;
    ground->rows = image.height;
    return true;
}

static bool is_raw(const char *path) {
    return tn_path_has_extension(path, "raw") || tn_path_has_extension(path, "r16");
}

static bool read_height_map(tn_arena *arena, tn_arena *scratch, const char *path, tn_ground *ground,
                            tn_error *error) {
    tn_bytes file;
    if (!tn_file_read(scratch, path, (size_t)2 * TN_MAX_IMAGE_SIDE * TN_MAX_IMAGE_SIDE, &file,
                      error))
        return false;
    bool read = (is_raw(path) ? read_raw(arena, file, ground, error)
                              : read_image(arena, scratch, path, file, ground, error)) &&
                ((ground->columns > 1 && ground->rows > 1) ||
                 tn_fail(error, TN_ERROR_INPUT, "a height map needs at least 2 by 2 samples"));
    if (!read)
        tn_error_locate(error, "%s", path);
    return read;
}

bool tn_ground_read(tn_arena *arena, const char *path, tn_strings allowed_paths, tn_dvec3 origin,
                    tn_dvec3 size, tn_ground *ground, tn_error *error) {
    tn_arena *scratch = tn_arena_child(arena);
    bool map = is_raw(path) || tn_image_format_of(path) != TN_IMAGE_UNKNOWN;
    *ground = (tn_ground){.origin = origin, .size = size};
    bool read = map ? read_height_map(arena, scratch, path, ground, error)
                    : read_model(arena, scratch, path, allowed_paths, ground, error);
    tn_arena_free(scratch);
    return read;
}
