/* TIFF and BigTIFF, through libtiff, which is loaded only when a file needs it. Grey and RGB are
 * read sample by sample, since libtiff's RGBA interface drops depth and premultiplies alpha. */
#include "base/library.h"
#include "image/fields.h"
#include "image/formats.h"
#include "image/samples.h"

#include <stdio.h>
#include <tiffio.h>

#define TIFF_CALLS(X)                       \
    X(TIFFOpenOptionsAlloc)                 \
    X(TIFFOpenOptionsFree)                  \
    X(TIFFOpenOptionsSetErrorHandlerExtR)   \
    X(TIFFOpenOptionsSetWarningHandlerExtR) \
    X(TIFFClientOpenExt)                    \
    X(TIFFClose)                            \
    X(TIFFGetFieldDefaulted)                \
    X(TIFFReadEncodedStrip) X(TIFFReadEncodedTile) X(TIFFReadRGBAImageOriented)
#define DECLARE_CALL(name) __typeof__(name) *(name);
#define FIND_CALL(name) &&(reader->name = (__typeof__(name) *)tn_library_function(library, #name))

enum {
    MOST_SAMPLES = 16,  /* of a pixel, with Photoshop's saved channels */
    MOST_PADDING = 1024 /* by which a tile may be larger than its image, in pixels */
};

/* The first directory ------------------------------------------------------------------------ */

static uint64_t number_at(tn_bytes file, uint64_t offset, size_t size) {
    return (file.data[0] == 'I' ? tn_little_endian : tn_big_endian)(file, offset, size);
}

/* The first value of an integer tag; 0 if it is absent, or this is no TIFF. */
static uint64_t first_value(tn_bytes file, uint32_t tag) {
    if (!tn_has_signature(file, 0, "II") && !tn_has_signature(file, 0, "MM"))
        return 0;
    uint64_t version = number_at(file, 2, 2);
    if (version != TIFF_VERSION_CLASSIC && version != TIFF_VERSION_BIG)
        return 0;
    size_t word = version == TIFF_VERSION_BIG ? 8 : 4, count_size = word == 8 ? 8 : 2;
    uint64_t entry = number_at(file, word, word), left = number_at(file, entry, count_size);
    for (entry += count_size; left-- && tn_has_span(file, entry, 4); entry += 4 + 2 * word) {
        if (number_at(file, entry, 2) != tag)
            continue;
        uint64_t type = number_at(file, entry + 2, 2), value = entry + 4 + word;
        size_t size = type == TIFF_SHORT ? 2 : type == TIFF_LONG ? 4 : 8;
        bool in_place = number_at(file, entry + 4, word) <= word / size;
        return number_at(file, in_place ? value : number_at(file, value, word), size);
    }
    return 0;
}

bool tn_tiff_probe(tn_bytes file, tn_image_header *header) {
    header->width = (uint32_t)TN_MIN(first_value(file, TIFFTAG_IMAGEWIDTH), UINT32_MAX);
    header->height = (uint32_t)TN_MIN(first_value(file, TIFFTAG_IMAGELENGTH), UINT32_MAX);
    uint64_t orientation = first_value(file, TIFFTAG_ORIENTATION);
    if (orientation >= ORIENTATION_LEFTTOP && orientation <= ORIENTATION_LEFTBOT)
        *header = (tn_image_header){header->format, header->height, header->width};
    return header->width != 0;
}

bool tn_tiff_is_linear(tn_bytes file) {
    return first_value(file, TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP;
}

/* libtiff, on memory ------------------------------------------------------------------------- */

typedef struct tiff_reader {
    TIFF_CALLS(DECLARE_CALL)
    TIFF *tiff;
    tn_bytes file;
    toff_t position;
    char complaint[200]; /* libtiff's first */
} tiff_reader;

static tmsize_t read_bytes(thandle_t handle, void *out, tmsize_t wanted) {
    tiff_reader *reader = handle;
    size_t start = TN_MIN(reader->position, reader->file.size),
           size = TN_MIN((size_t)wanted, reader->file.size - start);
    memcpy(out, reader->file.data + start, size);
    reader->position += size;
    return (tmsize_t)size;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    tiff_reader *reader = handle;
    toff_t from = whence == SEEK_CUR   ? reader->position
                  : whence == SEEK_END ? reader->file.size
                                       : 0;
    return reader->position = from + offset;
}

static toff_t size_of(thandle_t handle) {
    return ((const tiff_reader *)handle)->file.size;
}

static int do_nothing(thandle_t handle) {
    (void)handle;
    return 0;
}

/* Warnings come with no reader, and are dropped. */
__attribute__((format(printf, 4, 0))) static int
note_complaint(TIFF *tiff, void *data, const char *module, const char *format, va_list arguments) {
    (void)tiff, (void)module;
    tiff_reader *reader = data;
    if (reader && !*reader->complaint)
        vsnprintf(reader->complaint, sizeof reader->complaint, format, arguments);
    return 1;
}

static void close_tiff(void *data) {
    const tiff_reader *reader = data;
    reader->TIFFClose(reader->tiff);
}

static bool refuse(const tiff_reader *reader, tn_error *error) {
    return tn_fail(error, TN_ERROR_INPUT, "damaged TIFF: %s",
                   *reader->complaint ? reader->complaint : "its pixels cannot be read");
}

static bool open_tiff(tn_arena *arena, tiff_reader *reader, tn_error *error) {
    void *library = tn_library_open(TN_TIFF_LIBRARY);
    if (!(library TIFF_CALLS(FIND_CALL)))
        return tn_fail(error, TN_ERROR_INPUT, "a TIFF needs libtiff, and %s cannot be loaded",
                       TN_TIFF_LIBRARY);
    TIFFOpenOptions *options = reader->TIFFOpenOptionsAlloc();
    if (!options)
        return refuse(reader, error);
    reader->TIFFOpenOptionsSetErrorHandlerExtR(options, note_complaint, reader);
    reader->TIFFOpenOptionsSetWarningHandlerExtR(options, note_complaint, NULL);
    reader->tiff = reader->TIFFClientOpenExt("image", "rm", reader, read_bytes, read_bytes, seek,
                                             do_nothing, size_of, NULL, NULL, options);
    reader->TIFFOpenOptionsFree(options);
    if (reader->tiff)
        tn_arena_defer(arena, close_tiff, reader);
    return reader->tiff || refuse(reader, error);
}

/* Pixels ------------------------------------------------------------------------------------- */

typedef struct layout {
    uint32_t width, height;
    uint32_t block_width, block_height; /* of a strip or a tile */
    uint16_t samples, bits, format, photometric, planar, orientation;
    bool tiled, premultiplied;
} layout;

static layout layout_of(const tiff_reader *reader) {
    layout is = {.photometric = PHOTOMETRIC_MINISBLACK};
    TIFF *tiff = reader->tiff;
    __typeof__(TIFFGetFieldDefaulted) *get = reader->TIFFGetFieldDefaulted;
    get(tiff, TIFFTAG_IMAGEWIDTH, &is.width);
    get(tiff, TIFFTAG_IMAGELENGTH, &is.height);
    get(tiff, TIFFTAG_SAMPLESPERPIXEL, &is.samples);
    get(tiff, TIFFTAG_BITSPERSAMPLE, &is.bits);
    get(tiff, TIFFTAG_SAMPLEFORMAT, &is.format);
    get(tiff, TIFFTAG_PHOTOMETRIC, &is.photometric);
    get(tiff, TIFFTAG_PLANARCONFIG, &is.planar);
    get(tiff, TIFFTAG_ORIENTATION, &is.orientation);
    is.tiled = get(tiff, TIFFTAG_TILEWIDTH, &is.block_width);
    get(tiff, is.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &is.block_height);
    if (!is.tiled) {
        is.block_width = is.width;
        is.block_height = TN_MIN(is.block_height, is.height);
    }
    uint16_t extras = 0, *kinds = NULL;
    get(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    is.premultiplied = extras && kinds[0] == EXTRASAMPLE_ASSOCALPHA;
    return is;
}

static uint32_t colors_of(const layout *is) {
    return is->photometric == PHOTOMETRIC_RGB ? 3 : 1;
}

static bool has_plain_samples(const layout *is) {
    return is->photometric <= PHOTOMETRIC_RGB && is->samples >= colors_of(is) &&
           (is->bits == 8 || is->bits == 16 || is->bits == 32 ||
            (is->bits == 64 && is->format == SAMPLEFORMAT_IEEEFP));
}

static float from_half(uint16_t half) {
    int exponent = half >> 10 & 31, fraction = half & 1023;
    float size = exponent == 31 ? NAN
                 : exponent     ? ldexpf((float)(fraction + 1024), exponent - 25)
                                : ldexpf((float)fraction, -24);
    return half >> 15 ? -size : size;
}

/* Signed integers are elevations, and keep their value. */
static float wide_sample(const layout *is, const void *samples, size_t at) {
    if (is->format == SAMPLEFORMAT_IEEEFP)
        return is->bits == 64   ? (float)((const double *)samples)[at]
               : is->bits == 32 ? ((const float *)samples)[at]
                                : from_half(((const uint16_t *)samples)[at]);
    if (is->format != SAMPLEFORMAT_INT)
        return (float)((const uint32_t *)samples)[at] * 0x1p-32F;
    return is->bits == 32 ? (float)((const int32_t *)samples)[at]
                          : (float)((const int16_t *)samples)[at];
}

/* A block holds all the samples of its pixels, or those of one `plane`. */
static void place_block(tn_image *image, const layout *is, const uint8_t *block, uint32_t left,
                        uint32_t top, uint32_t plane) {
    uint32_t stride = is->planar == PLANARCONFIG_SEPARATE ? 1 : is->samples;
    uint32_t kept = TN_MIN(stride, image->channels);
    size_t size = image->bits / 8;
    for (uint32_t y = 0; y < TN_MIN(is->block_height, is->height - top); y++) {
        size_t from = (size_t)y * is->block_width * stride,
               to = ((size_t)(top + y) * is->width + left) * image->channels + plane;
        uint32_t columns = TN_MIN(is->block_width, is->width - left);
        if (image->bits < 32 && stride == image->channels) {
            memcpy(image->pixels + to * size, block + from * size, columns * stride * size);
            continue;
        }
        for (uint32_t x = 0; x < columns; x++, from += stride, to += image->channels)
            for (uint32_t c = 0; c < kept; c++)
                if (image->bits == 32)
                    tn_set_sample(image, to + c, wide_sample(is, block, from + c));
                else
                    memcpy(image->pixels + (to + c) * size, block + (from + c) * size, size);
    }
}

static bool read_samples(tn_arena *arena, tn_arena *scratch, const tiff_reader *reader,
                         const layout *is, tn_image *image) {
    bool as_stored = is->bits == 8 || (is->bits == 16 && is->format != SAMPLEFORMAT_INT &&
                                       is->format != SAMPLEFORMAT_IEEEFP);
    bool separate = is->planar == PLANARCONFIG_SEPARATE;
    *image = tn_deep_image_new(arena, is->width, is->height, TN_MIN(is->samples, colors_of(is) + 1),
                               as_stored ? is->bits : 32);
    size_t size =
        (size_t)is->block_width * is->block_height * (separate ? 1U : is->samples) * is->bits / 8;
    uint8_t *block = tn_new(scratch, uint8_t, size);
    uint32_t number = 0;
    for (uint32_t plane = 0; plane < (separate ? image->channels : 1); plane++)
        for (uint32_t top = 0; top < is->height; top += is->block_height)
            for (uint32_t left = 0; left < is->width; left += is->block_width) {
                if ((is->tiled ? reader->TIFFReadEncodedTile : reader->TIFFReadEncodedStrip)(
                        reader->tiff, number++, block, (tmsize_t)size) < 0)
                    return false;
                place_block(image, is, block, left, top, plane);
            }
    for (size_t i = 0; is->photometric == PHOTOMETRIC_MINISWHITE && i < tn_sample_count(image);
         i += image->channels)
        tn_set_sample(image, i, 1 - tn_get_sample(image, i));
    if (is->premultiplied)
        tn_remove_matte(image, 0);
    return true;
}

/* Palettes, YCbCr, CMYK and depths below 8 bits. The rows stay in the file's order. */
static bool read_rgba(tn_arena *arena, const tiff_reader *reader, const layout *is,
                      tn_image *image) {
    uint32_t *packed = tn_new(arena, uint32_t, (size_t)is->width * is->height);
    *image = (tn_image){is->width, is->height, 4, 8, (uint8_t *)packed};
    if (!reader->TIFFReadRGBAImageOriented(reader->tiff, is->width, is->height, packed,
                                           is->orientation, 1))
        return false;
    for (size_t i = 0; i < (size_t)is->width * is->height; i++)
        for (uint32_t c = 0, pixel = packed[i]; c < 4; c++)
            image->pixels[4 * i + c] = (uint8_t)(pixel >> 8 * c);
    tn_remove_matte(image, 0);
    return true;
}

static tn_image upright(tn_arena *arena, const tn_image *stored, uint32_t orientation) {
    uint32_t corner = (orientation - 1) % 4; /* clockwise from the top left */
    bool transposed = orientation >= ORIENTATION_LEFTTOP;
    tn_image image = tn_deep_image_new(arena, transposed ? stored->height : stored->width,
                                       transposed ? stored->width : stored->height,
                                       stored->channels, stored->bits);
    size_t size = image.channels * image.bits / 8;
    for (size_t y = 0; y < image.height; y++)
        for (size_t x = 0; x < image.width; x++) {
            size_t u = corner == 1 || corner == 2 ? image.width - 1 - x : x,
                   v = corner >= 2 ? image.height - 1 - y : y;
            size_t from = transposed ? u * stored->width + v : v * stored->width + u;
            memcpy(image.pixels + (y * image.width + x) * size, stored->pixels + from * size, size);
        }
    return image;
}

static bool fits_limits(const layout *is) {
    return is->width && is->height && TN_MAX(is->width, is->height) <= TN_MAX_IMAGE_SIDE &&
           is->block_width && is->block_width <= is->width + MOST_PADDING && is->block_height &&
           is->block_height <= is->height + MOST_PADDING && is->samples <= MOST_SAMPLES;
}

bool tn_tiff_decode(tn_arena *arena, tn_bytes file, tn_image *image, tn_error *error) {
    tn_arena *scratch = tn_arena_child(arena);
    tiff_reader *reader = tn_new(scratch, tiff_reader, 1);
    reader->file = file;
    if (!open_tiff(scratch, reader, error))
        return false;
    layout is = layout_of(reader);
    if (!fits_limits(&is))
        return tn_fail(error, TN_ERROR_LIMIT,
                       "the TIFF has tiles far larger than itself, or over %d channels",
                       MOST_SAMPLES);
    bool turned = is.orientation > ORIENTATION_TOPLEFT;
    tn_arena *home = turned ? scratch : arena;
    if (!(has_plain_samples(&is) ? read_samples(home, scratch, reader, &is, image)
                                 : read_rgba(home, reader, &is, image)))
        return refuse(reader, error);
    if (turned)
        *image = upright(arena, image, is.orientation);
    tn_arena_free(scratch);
    return true;
}
