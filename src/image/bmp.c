/* Windows BMP, through stb_image, which is loaded only when a file needs it. */
#include "base/library.h"
#include "base/vec.h"
#include "image/fields.h"
#include "image/formats.h"

#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>

enum {
    CORE_HEADER_BYTES = 12, /* OS/2's, whose sides have 16 bits */
    LARGEST_HEADER_BYTES = 124,
    RLE8 = 1,
    RLE4 = 2
};

static bool has_core_header(tn_bytes file) {
    return tn_little_endian(file, 14, 4) == CORE_HEADER_BYTES;
}

static bool is_run_coded(tn_bytes file) {
    uint64_t compression = has_core_header(file) ? 0 : tn_little_endian(file, 30, 4);
    return compression == RLE8 || compression == RLE4;
}

/* The height is negative if the top row comes first. */
bool tn_bmp_probe(tn_bytes file, tn_image_header *header) {
    size_t side = has_core_header(file) ? 2 : 4;
    uint64_t header_size = tn_little_endian(file, 14, 4);
    header->width = (uint32_t)tn_little_endian(file, 18, side);
    header->height = (uint32_t)llabs((int32_t)tn_little_endian(file, 18 + side, side));
    return tn_has_signature(file, 0, "BM") && header_size >= CORE_HEADER_BYTES &&
           header_size <= LARGEST_HEADER_BYTES;
}

bool tn_bmp_is_whole(tn_bytes file) {
    tn_image_header header;
    tn_bmp_probe(file, &header);
    uint64_t bits = tn_little_endian(file, has_core_header(file) ? 24 : 28, 2);
    uint64_t row_size = (header.width * bits + 31) / 32 * 4;
    return is_run_coded(file) ||
           (bits && tn_has_span(file, tn_little_endian(file, 10, 4), row_size * header.height));
}

bool tn_bmp_decode(tn_arena *arena, tn_bytes file, tn_image *image, tn_error *error) {
    if (is_run_coded(file))
        return tn_fail(error, TN_ERROR_INPUT, "a run-length coded BMP is not read; save it plain");
    if (!tn_bmp_is_whole(file))
        return tn_fail(error, TN_ERROR_INPUT, "damaged BMP: it ends early");
    void *library = tn_library_open(TN_STB_LIBRARY);
    __typeof__(stbi_load_from_memory) *load =
        library ? (__typeof__(load))tn_library_function(library, "stbi_load_from_memory") : NULL;
    if (!load)
        return tn_fail(error, TN_ERROR_INPUT, "a BMP needs stb_image, and %s cannot be loaded",
                       TN_STB_LIBRARY);
    int width, height, channels;
    uint8_t *pixels =
        load(file.data, (int)TN_MIN(file.size, INT_MAX), &width, &height, &channels, 0);
    if (!pixels)
        return tn_fail(error, TN_ERROR_INPUT, "damaged BMP: its pixels cannot be read");
    tn_arena_defer(arena, free, pixels);
    *image = (tn_image){(uint32_t)width, (uint32_t)height, (uint32_t)channels, 8, pixels};
    return true;
}
