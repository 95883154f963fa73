/* DirectDraw Surface: the largest level of the first image, block-compressed or plain. */
#include "image/blocks.h"
#include "image/fields.h"
#include "image/formats.h"
#include "image/samples.h"
#include "image/srgb.h"

enum {
    HEADER_BYTES = 128,
    DX10_HEADER_BYTES = 20,
    HAS_ALPHA = 0x1, /* the pixel format's flags */
    ONLY_ALPHA = 0x2,
    HAS_FOURCC = 0x4,
    IS_RGB = 0x40,
    IS_GREY = 0x20000
};

typedef struct pixel_format {
    const char *fourccs; /* one after another */
    uint32_t first_dxgi, last_dxgi;
    uint32_t channels, size; /* the bytes of a block, or of a plain pixel */
    tn_block_fn *unpack;     /* NULL for plain pixels */
    uint64_t masks[4];       /* of those, for each channel */
} pixel_format;

// clang-format off
static const pixel_format formats[] = {
    {"DXT1",     70, 72, 4,  8, tn_unpack_bc1,        {0}},
    {"DXT2DXT3", 73, 75, 4, 16, tn_unpack_bc2,        {0}},
    {"DXT4DXT5", 76, 78, 4, 16, tn_unpack_bc3,        {0}},
    {"ATI1BC4U", 79, 80, 1,  8, tn_unpack_bc4,        {0}},
    {"BC4S",     81, 81, 1,  8, tn_unpack_bc4_signed, {0}},
    {"ATI2BC5U", 82, 83, 3, 16, tn_unpack_bc5,        {0}},
    {"BC5S",     84, 84, 3, 16, tn_unpack_bc5_signed, {0}},
    {"",         97, 99, 4, 16, tn_unpack_bc7,        {0}},
    {"",         11, 11, 4,  8, NULL, {0xffff, 0xffff0000, 0xffff00000000, 0xffff000000000000}},
    {"",         27, 29, 4,  4, NULL, {0xff, 0xff00, 0xff0000, 0xff000000}},
    {"",         56, 56, 1,  2, NULL, {0xffff}},
    {"",         61, 61, 1,  1, NULL, {0xff}},
    {"",         87, 87, 4,  4, NULL, {0xff0000, 0xff00, 0xff, 0xff000000}},
    {"",         90, 91, 4,  4, NULL, {0xff0000, 0xff00, 0xff, 0xff000000}},
    {"",         88, 88, 3,  4, NULL, {0xff0000, 0xff00, 0xff}},
    {"",         92, 93, 3,  4, NULL, {0xff0000, 0xff00, 0xff}},
};
// clang-format on

bool tn_dds_probe(tn_bytes file, tn_image_header *header) {
    header->height = (uint32_t)tn_little_endian(file, 12, 4);
    header->width = (uint32_t)tn_little_endian(file, 16, 4);
    return tn_has_signature(file, 0, "DDS ") && file.size >= HEADER_BYTES;
}

static uint32_t flags_of(tn_bytes file) {
    return (uint32_t)tn_little_endian(file, 80, 4);
}

static bool is_dx10(tn_bytes file) {
    return flags_of(file) & HAS_FOURCC && tn_has_signature(file, 84, "DX10");
}

static bool has_fourcc(tn_bytes file, const char *choices) {
    for (; *choices; choices += 4)
        if (flags_of(file) & HAS_FOURCC && memcmp(file.data + 84, choices, 4) == 0)
            return true;
    return false;
}

static pixel_format masked_format(tn_bytes file) {
    uint32_t flags = flags_of(file), bits = (uint32_t)tn_little_endian(file, 88, 4);
    pixel_format is = {.size = bits % 8 || bits > 32 ? 0 : bits / 8};
    uint32_t colors = flags & IS_RGB ? 3 : flags & IS_GREY ? 1 : 0;
    for (; is.channels < colors; is.channels++)
        is.masks[is.channels] = tn_little_endian(file, 92 + 4 * is.channels, 4);
    uint64_t alpha = tn_little_endian(file, 104, 4);
    if (flags & (HAS_ALPHA | ONLY_ALPHA) && alpha)
        is.masks[is.channels++] = alpha;
    return is.channels ? is : (pixel_format){0};
}

/* Its size is 0 if we do not read it. */
static pixel_format format_of(tn_bytes file) {
    uint64_t dxgi = is_dx10(file) ? tn_little_endian(file, HEADER_BYTES, 4) : 0;
    for (const pixel_format *is = formats; is < formats + TN_COUNT(formats); is++)
        if (has_fourcc(file, is->fourccs) || (dxgi >= is->first_dxgi && dxgi <= is->last_dxgi))
            return *is;
    return flags_of(file) & HAS_FOURCC ? (pixel_format){0} : masked_format(file);
}

static size_t start_of_pixels(tn_bytes file) {
    return HEADER_BYTES + (is_dx10(file) ? DX10_HEADER_BYTES : 0);
}

bool tn_dds_is_whole(tn_bytes file) {
    tn_image_header header;
    tn_dds_probe(file, &header);
    pixel_format is = format_of(file);
    uint64_t side = is.unpack ? 4 : 1, across = (header.width + side - 1) / side,
             down = (header.height + side - 1) / side;
    return tn_has_span(file, start_of_pixels(file), across * down * is.size);
}

static void unpack_blocks(tn_image *image, const pixel_format *is, const uint8_t *block) {
    for (uint32_t top = 0; top < image->height; top += 4)
        for (uint32_t left = 0; left < image->width; left += 4, block += is->size) {
            uint8_t rgba[16][4] = {{0}};
            is->unpack(block, rgba);
            for (uint32_t i = 0; i < 16; i++)
                if (left + i % 4 < image->width && top + i / 4 < image->height)
                    memcpy(tn_pixel(image, left + i % 4, top + i / 4), rgba[i], image->channels);
        }
}

static void unpack_plain(tn_image *image, const pixel_format *is, const uint8_t *pixel) {
    for (size_t i = 0; i < tn_sample_count(image); pixel += is->size) {
        uint64_t bits = tn_little_endian((tn_bytes){pixel, is->size}, 0, is->size);
        for (const uint64_t *mask = is->masks; mask < is->masks + image->channels; mask++)
            tn_set_sample(image, i++, *mask ? (float)(bits & *mask) / (float)*mask : 0);
    }
}

/* Two channels are a normal map's X and Y, and shaders work out its Z. */
static void add_z(tn_image *image) {
    for (uint8_t *at = image->pixels; at < image->pixels + tn_sample_count(image); at += 3)
        at[2] = tn_normal_z(at[0], at[1]);
}

bool tn_dds_decode(tn_arena *arena, tn_bytes file, tn_image *image, tn_error *error) {
    tn_image_header header;
    tn_dds_probe(file, &header);
    pixel_format is = format_of(file);
    if (!is.size)
        return tn_fail(error, TN_ERROR_INPUT,
                       "a DDS must hold BC1 to BC5, BC7 or plain integer pixels");
    if (!tn_dds_is_whole(file))
        return tn_fail(error, TN_ERROR_INPUT, "damaged DDS: it ends early");
    *image = tn_deep_image_new(arena, header.width, header.height, is.channels,
                               is.masks[0] == UINT16_MAX ? 16 : 8);
    (is.unpack ? unpack_blocks : unpack_plain)(image, &is, file.data + start_of_pixels(file));
    if (is.unpack && is.channels == 3)
        add_z(image);
    if (has_fourcc(file, "DXT2DXT4"))
        tn_remove_matte(image, 0);
    return true;
}
