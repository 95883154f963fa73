/* BC7 (BPTC), by the Khronos Data Format Specification. */
#include "image/blocks.h"

#include <stdbool.h>
#include <string.h>

/* All but the first are counts of bits. */
typedef struct mode {
    uint8_t subsets, partition, rotation, selector, color, alpha;
    uint8_t own_parity, shared_parity; /* a lowest bit for each end, or for each pair of them */
    uint8_t index, second_index;
} mode;

static const mode modes[] = {{3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
                             {3, 6, 0, 0, 5, 0, 0, 0, 2, 0}, {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
                             {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
                             {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}};

/* For each partition, the subset of each pixel: one bit each for two subsets, and two for three. */
static const uint16_t halves[64] = {
    0xcccc, 0x8888, 0xeeee, 0xecc8, 0xc880, 0xfeec, 0xfec8, 0xec80, 0xc800, 0xffec, 0xfe80,
    0xe800, 0xffe8, 0xff00, 0xfff0, 0xf000, 0xf710, 0x008e, 0x7100, 0x08ce, 0x008c, 0x7310,
    0x3100, 0x8cce, 0x088c, 0x3110, 0x6666, 0x366c, 0x17e8, 0x0ff0, 0x718e, 0x399c, 0xaaaa,
    0xf0f0, 0x5a5a, 0x33cc, 0x3c3c, 0x55aa, 0x9696, 0xa55a, 0x73ce, 0x13c8, 0x324c, 0x3bdc,
    0x6996, 0xc33c, 0x9966, 0x0660, 0x0272, 0x04e4, 0x4e40, 0x2720, 0xc936, 0x936c, 0x39c6,
    0x639c, 0x9336, 0x9cc6, 0x817e, 0xe718, 0xccf0, 0x0fcc, 0x7744, 0xee22};
static const uint32_t thirds[64] = {
    0xaa685050, 0x6a5a5040, 0x5a5a4200, 0x5450a0a8, 0xa5a50000, 0xa0a05050, 0x5555a0a0, 0x5a5a5050,
    0xaa550000, 0xaa555500, 0xaaaa5500, 0x90909090, 0x94949494, 0xa4a4a4a4, 0xa9a59450, 0x2a0a4250,
    0xa5945040, 0x0a425054, 0xa5a5a500, 0x55a0a0a0, 0xa8a85454, 0x6a6a4040, 0xa4a45000, 0x1a1a0500,
    0x0050a4a4, 0xaaa59090, 0x14696914, 0x69691400, 0xa08585a0, 0xaa821414, 0x50a4a450, 0x6a5a0200,
    0xa9a58000, 0x5090a0a8, 0xa8a09050, 0x24242424, 0x00aa5500, 0x24924924, 0x24499224, 0x50a50a50,
    0x500aa550, 0xaaaa4444, 0x66660000, 0xa5a0a5a0, 0x50a050a0, 0x69286928, 0x44aaaa44, 0x66666600,
    0xaa444444, 0x54a854a8, 0x95809580, 0x96969600, 0xa85454a8, 0x80959580, 0xaa141414, 0x96960000,
    0xaaaa1414, 0xa05050a0, 0xa0a5a5a0, 0x96000000, 0x40804080, 0xa9a8a9a8, 0xaaaaaa44, 0x2a4a5254};

/* A bit for each anchor: a pixel whose index is stored without its highest bit. */
static const uint16_t anchors_of_halves[64] = {
    0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001,
    0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x0005, 0x0101, 0x0005, 0x0005, 0x0101,
    0x0101, 0x8001, 0x0005, 0x0101, 0x0005, 0x0005, 0x0101, 0x0101, 0x0005, 0x0005, 0x8001,
    0x8001, 0x0041, 0x0101, 0x0005, 0x0101, 0x8001, 0x8001, 0x0005, 0x0101, 0x0005, 0x0005,
    0x0005, 0x8001, 0x8001, 0x0041, 0x0041, 0x0005, 0x0041, 0x0101, 0x8001, 0x8001, 0x0005,
    0x0005, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x0005, 0x0005, 0x8001};
static const uint16_t anchors_of_thirds[64] = {
    0x8009, 0x0109, 0x8101, 0x8009, 0x8101, 0x8009, 0x8009, 0x8101, 0x8101, 0x8101, 0x8041,
    0x8041, 0x8041, 0x8021, 0x8009, 0x0109, 0x8009, 0x0109, 0x8101, 0x8009, 0x8009, 0x0109,
    0x8041, 0x0501, 0x0029, 0x8101, 0x0141, 0x0441, 0x8101, 0x8021, 0x8401, 0x8101, 0x8101,
    0x8009, 0x8009, 0x0421, 0x0441, 0x0501, 0x0301, 0x8401, 0x8041, 0x8009, 0x8101, 0x8021,
    0x8009, 0x8041, 0x8041, 0x8101, 0x8009, 0x8009, 0x8021, 0x8021, 0x8021, 0x8101, 0x8021,
    0x8401, 0x8021, 0x8401, 0x8101, 0xa001, 0x8009, 0x9001, 0x8009, 0x0109};

typedef struct bit_stream {
    const uint8_t *block;
    uint32_t position;
} bit_stream;

/* Up to 8 bits. */
static uint32_t take(bit_stream *bits, uint32_t count) {
    uint32_t byte = bits->position / 8 % 16, shift = bits->position % 8;
    uint32_t window = bits->block[byte] | (uint32_t)bits->block[(byte + 1) % 16] << 8;
    bits->position += count;
    return window >> shift & ((1U << count) - 1);
}

static void read_ends(bit_stream *bits, const mode *is, uint32_t ends[6][4]) {
    uint32_t count = 2U * is->subsets, parity = 0, extra = is->own_parity | is->shared_parity;
    for (uint32_t c = 0; c < 4; c++)
        for (uint32_t end = 0; end < count; end++)
            ends[end][c] = take(bits, c < 3 ? is->color : is->alpha);
    for (uint32_t end = 0; end < count; end++) {
        if (is->own_parity || end % 2 == 0)
            parity = take(bits, extra);
        for (uint32_t c = 0; c < 4; c++) {
            uint32_t width = (c < 3 ? is->color : is->alpha) + extra;
            uint32_t high = (ends[end][c] << extra | parity) << (8 - width);
            ends[end][c] = c == 3 && !is->alpha ? UINT8_MAX : high | high >> width;
        }
    }
}

/* Each pixel's share of its second end, out of 64. */
static void read_weights(bit_stream *bits, uint32_t width, uint32_t anchors, uint32_t weights[16]) {
    uint32_t last = (1U << width) - 1;
    for (uint32_t i = 0; i < 16; i++)
        weights[i] = (64 * take(bits, width - (anchors >> i & 1)) + last / 2) / last;
}

void tn_unpack_bc7(const uint8_t *block, uint8_t rgba[16][4]) {
    if (!block[0]) { /* a reserved mode */
        memset(rgba, 0, 16 * sizeof *rgba);
        return;
    }
    bit_stream bits = {block, 0};
    const mode *is = modes;
    while (!take(&bits, 1))
        is++;
    uint32_t partition = take(&bits, is->partition), rotation = take(&bits, is->rotation);
    bool swapped = take(&bits, is->selector);
    uint32_t ends[6][4] = {{0}}, weights[2][16];
    read_ends(&bits, is, ends);
    const uint16_t *anchors = is->subsets == 3 ? anchors_of_thirds : anchors_of_halves;
    read_weights(&bits, is->index, is->subsets > 1 ? anchors[partition] : 1, weights[0]);
    if (is->second_index)
        read_weights(&bits, is->second_index, 1, weights[1]);
    for (uint32_t i = 0; i < 16; i++) {
        uint32_t subset = is->subsets == 3   ? thirds[partition] >> 2 * i & 3
                          : is->subsets == 2 ? halves[partition] >> i & 1U
                                             : 0;
        for (uint32_t c = 0; c < 4; c++) {
            uint32_t weight = weights[is->second_index && (c == 3) != swapped][i];
            uint32_t sum = (64 - weight) * ends[2 * subset][c] + weight * ends[2 * subset + 1][c];
            /* The rotation trades alpha with one colour. */
            uint32_t place = rotation && c == 3 ? rotation - 1 : c + 1 == rotation ? 3 : c;
            rgba[i][place] = (uint8_t)((sum + 32) / 64);
        }
    }
}
