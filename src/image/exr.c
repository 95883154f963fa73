/* OpenEXR, through tinyexr, which is loaded only when a file needs it. */
#include "base/library.h"
#include "base/text.h"
#include "image/fields.h"
#include "image/formats.h"
#include "image/samples.h"

#include <tinyexr.h>

#define EXR_CALLS(X)             \
    X(ParseEXRVersionFromMemory) \
    X(ParseEXRHeaderFromMemory)  \
    X(LoadEXRImageFromMemory) X(FreeEXRHeader) X(FreeEXRImage)
#define DECLARE_CALL(name) __typeof__(name) *(name);
#define FIND_CALL(name) &&(reader->name = (__typeof__(name) *)tn_library_function(library, #name))

enum {
    MOST_CHANNELS = 64
};

typedef struct exr_reader {
    EXR_CALLS(DECLARE_CALL)
    EXRHeader header;
    EXRImage image;
} exr_reader;

/* The value of one of the header's attributes; empty if it has none. */
static tn_bytes attribute(tn_bytes file, const char *name) {
    for (size_t at = 8; at < file.size && file.data[at];) {
        const char *found = (const char *)file.data + at;
        for (int text = 0; text < 2 && at < file.size; text++) /* its name and its type */
            at += strnlen((const char *)file.data + at, file.size - at) + 1;
        uint64_t size = tn_little_endian(file, at, 4);
        if (!tn_has_span(file, at + 4, size))
            break;
        if (tn_equal(found, name))
            return (tn_bytes){file.data + at + 4, size};
        at += 4 + size;
    }
    return (tn_bytes){0};
}

bool tn_exr_probe(tn_bytes file, tn_image_header *header) {
    if (!tn_has_signature(file, 0, "v/1\x01"))
        return false;
    tn_bytes box = attribute(file, "dataWindow");
    header->width = (uint32_t)(tn_little_endian(box, 8, 4) - tn_little_endian(box, 0, 4) + 1);
    header->height = (uint32_t)(tn_little_endian(box, 12, 4) - tn_little_endian(box, 4, 4) + 1);
    return box.size == 16;
}

bool tn_exr_is_linear(tn_bytes file) {
    (void)file;
    return true;
}

static void close_exr(void *data) {
    exr_reader *reader = data;
    reader->FreeEXRImage(&reader->image);
    reader->FreeEXRHeader(&reader->header);
}

static bool refuse(const char *part, tn_error *error) {
    return tn_fail(error, TN_ERROR_INPUT, "damaged EXR: its %s cannot be read", part);
}

static bool fits_limits(const EXRHeader *header) {
    return header->num_channels <= MOST_CHANNELS &&
           (!header->tiled ||
            (TN_MIN(header->tile_size_x, header->tile_size_y) > 0 &&
             TN_MAX(header->tile_size_x, header->tile_size_y) <= TN_MAX_IMAGE_SIDE));
}

static bool load(tn_arena *arena, exr_reader *reader, tn_bytes file, tn_error *error) {
    void *library = tn_library_open(TN_TINYEXR_LIBRARY);
    if (!(library EXR_CALLS(FIND_CALL)))
        return tn_fail(error, TN_ERROR_INPUT, "an EXR needs tinyexr, and %s cannot be loaded",
                       TN_TINYEXR_LIBRARY);
    tn_arena_defer(arena, close_exr, reader);
    EXRVersion version;
    EXRHeader *header = &reader->header;
    if (reader->ParseEXRVersionFromMemory(&version, file.data, file.size))
        return refuse("header", error);
    if (version.multipart || version.non_image ||
        tn_little_endian(attribute(file, "compression"), 0, 1) > TINYEXR_COMPRESSIONTYPE_PIZ)
        return tn_fail(error, TN_ERROR_INPUT,
                       "an EXR must be one flat image, compressed by ZIP, PIZ, RLE or nothing");
    if (reader->ParseEXRHeaderFromMemory(header, &version, file.data, file.size, NULL) ||
        !fits_limits(header))
        return refuse("header", error);
    for (int i = 0; i < header->num_channels; i++)
        if (header->pixel_types[i] == TINYEXR_PIXELTYPE_HALF)
            header->requested_pixel_types[i] = TINYEXR_PIXELTYPE_FLOAT;
    /* On failure tinyexr frees as many planes as this says, and leaves its pointers dangling. */
    EXRImage image = {.num_channels = header->num_channels};
    if (reader->LoadEXRImageFromMemory(&image, header, file.data, file.size, NULL))
        return refuse("pixels", error);
    reader->image = image;
    return true;
}

/* The channel of that name or, failing that, of the first layer that has one; else -1. */
static int channel_named(const EXRHeader *header, const char *name) {
    int found = -1;
    for (int i = header->num_channels; i-- > 0;) {
        const char *full = header->channels[i].name, *dot = strrchr(full, '.');
        if (tn_equal(full, name))
            return i;
        found = dot && tn_equal(dot + 1, name) ? i : found;
    }
    return found;
}

/* Colour, or else one channel as grey; and then any alpha. Returns how many. */
static uint32_t pick_channels(const EXRHeader *header, int picked[4]) {
    for (int c = 0; c < 3; c++)
        picked[c] = channel_named(header, (const char[]){"RGB"[c], 0});
    uint32_t count = picked[0] >= 0 && picked[1] >= 0 && picked[2] >= 0 ? 3 : 1;
    if (count == 1) /* they are sorted by name, so the last is Y, R or Z sooner than A */
        picked[0] = header->num_channels - 1;
    picked[count] = channel_named(header, "A");
    return count + (picked[count] >= 0 && picked[count] != picked[0]);
}

/* An image of scan lines is one tile. Offsets count whole tiles. */
static void place_tile(tn_image *image, const EXRHeader *header, const int *picked,
                       const EXRTile *tile, size_t tile_width, size_t tile_height) {
    size_t left = (uint32_t)tile->offset_x * tile_width,
           top = (uint32_t)tile->offset_y * tile_height;
    for (uint32_t c = 0; tile->images && c < image->channels; c++) {
        const void *plane = tile->images[picked[c]];
        bool whole = header->pixel_types[picked[c]] == TINYEXR_PIXELTYPE_UINT;
        for (size_t y = top; y < TN_MIN(top + tile_height, image->height); y++)
            for (size_t x = left; x < TN_MIN(left + tile_width, image->width); x++) {
                size_t at = (y - top) * tile_width + x - left;
                tn_set_sample(image, (y * image->width + x) * image->channels + c,
                              whole ? (float)((const uint32_t *)plane)[at]
                                    : ((const float *)plane)[at]);
            }
    }
}

bool tn_exr_decode(tn_arena *arena, tn_bytes file, tn_image *image, tn_error *error) {
    tn_arena *scratch = tn_arena_child(arena);
    exr_reader *reader = tn_new(scratch, exr_reader, 1);
    if (!load(scratch, reader, file, error))
        return false;
    const EXRHeader *header = &reader->header;
    const EXRImage *loaded = &reader->image;
    int picked[4];
    *image = tn_deep_image_new(arena, (uint32_t)loaded->width, (uint32_t)loaded->height,
                               pick_channels(header, picked), 32);
    place_tile(image, header, picked, &(EXRTile){.images = loaded->images}, image->width,
               image->height);
    for (int i = 0; loaded->tiles && i < loaded->num_tiles; i++)
        place_tile(image, header, picked, &loaded->tiles[i], (size_t)header->tile_size_x,
                   (size_t)header->tile_size_y);
    tn_remove_matte(image, 0);
    tn_arena_free(scratch);
    return true;
}
