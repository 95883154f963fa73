/* The merged image of a Photoshop PSD or PSB, by Adobe's file format specification. */
#include "image/fields.h"
#include "image/formats.h"
#include "image/samples.h"

enum {
    HEADER_BYTES = 26,
    PALETTE_BYTES = 768,
    VERSION_INFO = 1057, /* the resource that says whether the merged image is real */
    LONGEST_RUN = 128
};

typedef enum color_mode {
    GREY = 1,
    INDEXED,
    RGB,
    CMYK
} color_mode;

typedef struct psd {
    tn_bytes file, palette, resources, layers;
    uint32_t width, height, channels, bits, mode;
    size_t word;   /* the bytes of a section's length: 4, or 8 in a PSB */
    size_t pixels; /* where the merged image starts, with its compression */
} psd;

bool tn_psd_probe(tn_bytes file, tn_image_header *header) {
    header->height = (uint32_t)tn_big_endian(file, 14, 4);
    header->width = (uint32_t)tn_big_endian(file, 18, 4);
    return tn_has_signature(file, 0, "8BPS");
}

bool tn_psd_is_linear(tn_bytes file) {
    return tn_big_endian(file, 22, 2) == 32;
}

static bool take_section(psd *doc, size_t word, tn_bytes *section) {
    uint64_t size = tn_big_endian(doc->file, doc->pixels, word);
    if (!tn_has_span(doc->file, doc->pixels + word, size))
        return false;
    *section = (tn_bytes){doc->file.data + doc->pixels + word, size};
    doc->pixels += word + size;
    return true;
}

static bool read_header(tn_bytes file, psd *doc) {
    *doc = (psd){.file = file,
                 .word = tn_big_endian(file, 4, 2) == 2 ? 8 : 4,
                 .channels = (uint32_t)tn_big_endian(file, 12, 2),
                 .height = (uint32_t)tn_big_endian(file, 14, 4),
                 .width = (uint32_t)tn_big_endian(file, 18, 4),
                 .bits = (uint32_t)tn_big_endian(file, 22, 2),
                 .mode = (uint32_t)tn_big_endian(file, 24, 2),
                 .pixels = HEADER_BYTES};
    return take_section(doc, 4, &doc->palette) && take_section(doc, 4, &doc->resources) &&
           take_section(doc, doc->word, &doc->layers) && tn_has_span(file, doc->pixels, 2);
}

static bool has_merged_image(tn_bytes resources) {
    for (uint64_t at = 0; tn_has_signature(resources, at, "8BIM");) {
        uint64_t name_size = (tn_big_endian(resources, at + 6, 1) + 2) / 2 * 2;
        uint64_t data = at + 6 + name_size + 4, size = tn_big_endian(resources, data - 4, 4);
        if (tn_big_endian(resources, at + 4, 2) == VERSION_INFO)
            return tn_big_endian(resources, data + 4, 1);
        at = data + size + size % 2;
    }
    return true;
}

/* Whether the first extra channel is the layers' transparency, with the colours blended over
 * white, and not a channel that the artist saved. Deep documents say so in a tagged block. */
static bool has_transparency(const psd *doc) {
    uint64_t info_size = tn_big_endian(doc->layers, 0, doc->word);
    if (info_size)
        return tn_big_endian(doc->layers, doc->word, 2) >> 15; /* the layer count is negative */
    return memmem(doc->layers.data, doc->layers.size, "8BIMMt", 6);
}

/* PackBits. */
static bool unpack_row(tn_bytes packed, uint8_t *row, size_t size) {
    for (size_t at = 0, done = 0; done < size;) {
        if (at >= packed.size)
            return false;
        size_t code = packed.data[at++];
        if (code == LONGEST_RUN)
            continue;
        bool repeats = code > LONGEST_RUN;
        size_t count = repeats ? 257 - code : code + 1, stored = repeats ? 1 : count;
        if (count > size - done || !tn_has_span(packed, at, stored))
            return false;
        if (repeats)
            memset(row + done, packed.data[at], count);
        else
            memcpy(row + done, packed.data + at, count);
        at += stored;
        done += count;
    }
    return true;
}

static void place_row(tn_image *image, const uint8_t *row, uint32_t y, uint32_t channel) {
    size_t size = image->bits / 8;
    uint8_t *out = image->pixels + ((size_t)y * image->width * image->channels + channel) * size;
    for (uint32_t x = 0; x < image->width; x++, row += size, out += image->channels * size) {
        uint32_t sample = (uint32_t)tn_big_endian((tn_bytes){row, size}, 0, size);
        if (size == 4)
            memcpy(out, &sample, 4);
        else if (size == 2)
            memcpy(out, &(uint16_t){(uint16_t)sample}, 2);
        else
            *out = (uint8_t)sample;
    }
}

/* The channels follow each other. If they are packed, the sizes of all their rows come first. */
static bool read_planes(tn_arena *arena, const psd *doc, bool packed, tn_image *image) {
    size_t row_size = (size_t)doc->width * doc->bits / 8, entry = doc->word / 2;
    uint8_t *row = tn_new(arena, uint8_t, row_size);
    uint64_t table = doc->pixels + 2,
             at = table + (packed ? (uint64_t)doc->channels * doc->height * entry : 0);
    for (uint32_t channel = 0; channel < image->channels; channel++)
        for (uint32_t y = 0; y < doc->height; y++, table += entry) {
            uint64_t size = packed ? tn_big_endian(doc->file, table, entry) : row_size;
            if (!tn_has_span(doc->file, at, size) ||
                (packed && !unpack_row((tn_bytes){doc->file.data + at, size}, row, row_size)))
                return false;
            place_row(image, packed ? row : doc->file.data + at, y, channel);
            at += size;
        }
    return true;
}

/* The palette has all its reds first. Inks are stored as the light that they leave. */
static tn_image as_rgb(tn_arena *arena, const psd *doc, const tn_image *stored) {
    tn_image image = tn_image_new(arena, doc->width, doc->height, 3);
    for (size_t i = 0; i < (size_t)doc->width * doc->height; i++)
        for (size_t c = 0; c < 3; c++)
            if (doc->mode == INDEXED)
                image.pixels[3 * i + c] = doc->palette.data[256 * c + stored->pixels[i]];
            else
                tn_set_sample(&image, 3 * i + c,
                              tn_get_sample(stored, 4 * i + c) * tn_get_sample(stored, 4 * i + 3));
    return image;
}

bool tn_psd_decode(tn_arena *arena, tn_bytes file, tn_image *image, tn_error *error) {
    psd doc;
    if (!read_header(file, &doc) || (size_t)doc.width * doc.height / LONGEST_RUN > file.size)
        return tn_fail(error, TN_ERROR_INPUT, "damaged PSD: it ends early");
    if (!has_merged_image(doc.resources))
        return tn_fail(error, TN_ERROR_INPUT,
                       "the PSD has no merged image; save it with Maximize Compatibility");
    uint64_t compression = tn_big_endian(file, doc.pixels, 2);
    if (doc.mode < GREY || doc.mode > CMYK || compression > 1 ||
        (doc.bits != 8 && doc.bits != 16 && doc.bits != 32))
        return tn_fail(error, TN_ERROR_INPUT,
                       "a PSD must be grey, indexed, RGB or CMYK, of 8, 16 or 32 bits, and not "
                       "zipped");
    uint32_t colors = doc.mode == CMYK ? 4 : doc.mode == RGB ? 3 : 1;
    if (doc.channels < colors || (doc.mode == INDEXED && doc.palette.size < PALETTE_BYTES))
        return tn_fail(error, TN_ERROR_INPUT, "damaged PSD: it lacks a channel or its palette");
    bool direct = doc.mode == GREY || doc.mode == RGB, has_alpha = direct && doc.channels > colors;
    *image = tn_deep_image_new(arena, doc.width, doc.height, colors + has_alpha, doc.bits);
    if (!read_planes(arena, &doc, compression == 1, image))
        return tn_fail(error, TN_ERROR_INPUT, "damaged PSD: its pixels end early");
    if (!direct)
        *image = as_rgb(arena, &doc, image);
    if (has_alpha && has_transparency(&doc))
        tn_remove_matte(image, 1);
    return true;
}
