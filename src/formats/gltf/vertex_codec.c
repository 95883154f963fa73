/* Vertices come in blocks. In a block, each byte of the vertex is a plane of differences from the
 * vertex before, bit-packed in groups of 16. See the extension's specification, appendix A. */
#include "formats/gltf/vertex_codec.h"

#include "base/vec.h"

#include <string.h>

enum {
    GROUP = 16,
    MOST_BLOCK_VERTICES = 256,
    MOST_BLOCK_BYTES = 8192,
    LEAST_TAIL = 24
};

typedef struct stream {
    const uint8_t *at, *end;
    bool cut_short;
} stream;

/* Past the end it gives zeros. `size` is at most that of a plane. */
static const uint8_t *take(stream *in, size_t size) {
    static const uint8_t zeros[MOST_BLOCK_VERTICES];
    in->cut_short |= size > (size_t)(in->end - in->at);
    if (in->cut_short)
        return zeros;
    in->at += size;
    return in->at - size;
}

/* A field of all ones says that the whole byte follows the group. */
static void read_group(stream *in, unsigned bits, uint8_t *out) {
    const uint8_t *fields = take(in, bits * GROUP / 8);
    unsigned full = (1U << bits) - 1;
    for (unsigned i = 0; i < GROUP && bits; i++) {
        unsigned shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        unsigned field = (unsigned)fields[i * bits / 8] >> shift & full;
        out[i] = (uint8_t)(field == full && bits < 8 ? *take(in, 1) : field);
    }
}

static unsigned two_bits(const uint8_t *fields, size_t index) {
    return (unsigned)fields[index / 4] >> index % 4 * 2 & 3;
}

/* `plane` starts as zeros. */
static void read_plane(stream *in, unsigned mode, size_t count, uint8_t *plane) {
    static const unsigned bits[] = {0, 1, 2, 4, 8};
    enum {
        ALL_ZERO = 2,
        LITERAL = 3
    };
    if (mode == LITERAL)
        memcpy(plane, take(in, count), count);
    if (mode >= ALL_ZERO)
        return;
    size_t groups = (count + GROUP - 1) / GROUP;
    const uint8_t *header = take(in, (groups + 3) / 4);
    for (size_t i = 0; i < groups; i++)
        read_group(in, bits[mode + two_bits(header, i)], plane + i * GROUP);
}

/* Adds zigzag differences in lanes of `bits`. */
static uint32_t add_lanes(uint32_t before, uint32_t differences, unsigned bits) {
    uint32_t sum = 0, mask = (1U << bits) - 1;
    for (unsigned shift = 0; shift < 32; shift += bits) {
        uint32_t zigzag = differences >> shift & mask;
        sum |= (((before >> shift) + (zigzag >> 1 ^ (0 - (zigzag & 1)))) & mask) << shift;
    }
    return sum;
}

/* A channel is four bytes of the vertex. Its mode says how it differs from the one before. */
static uint32_t next_word(uint32_t before, uint32_t difference, uint8_t mode) {
    unsigned turn = mode >> 4;
    if ((mode & 3) < 2)
        return add_lanes(before, difference, mode & 1 ? 16 : 8);
    return before ^ (difference >> turn | difference << (32 - turn) % 32);
}

/* `before` is the vertex before the block, and `modes` has one for each channel. */
static void read_block(stream *in, uint8_t *out, size_t count, size_t stride, const uint8_t *before,
                       const uint8_t *modes) {
    const uint8_t *plane_modes = take(in, stride / 4);
    for (size_t at = 0; at < stride; at += 4) {
        uint8_t planes[4][MOST_BLOCK_VERTICES] = {{0}};
        for (size_t k = 0; k < 4; k++)
            read_plane(in, two_bits(plane_modes, at + k), count, planes[k]);
        uint32_t word, difference;
        memcpy(&word, before + at, 4);
        for (size_t v = 0; v < count; v++) {
            memcpy(&difference, (uint8_t[]){planes[0][v], planes[1][v], planes[2][v], planes[3][v]},
                   4);
            word = next_word(word, difference, modes[at / 4]);
            memcpy(out + v * stride + at, &word, 4);
        }
    }
}

bool tn_decode_vertices_v1(uint8_t *out, size_t count, size_t stride, tn_bytes packed) {
    size_t tail = stride + stride / 4, padded_tail = TN_MAX(tail, LEAST_TAIL);
    if (packed.size < 1 + padded_tail)
        return false;
    const uint8_t *first = packed.data + packed.size - tail, *modes = first + stride;
    for (size_t i = 0; i < stride / 4; i++)
        if ((modes[i] & 3) == 3)
            return false;
    stream in = {packed.data + 1, packed.data + packed.size - padded_tail, false};
    size_t block = TN_MIN(MOST_BLOCK_BYTES / stride / GROUP * GROUP, MOST_BLOCK_VERTICES);
    for (size_t done = 0; done < count && !in.cut_short; done += block)
        read_block(&in, out + done * stride, TN_MIN(block, count - done), stride,
                   done ? out + (done - 1) * stride : first, modes);
    return !in.cut_short && in.at == in.end;
}

/* The alpha's highest bit gives the range of all four. Co and Cg have signs. */
static void unfilter_color(int32_t color[4], int32_t most) {
    int32_t range = 1;
    while (range < color[3])
        range = 2 * range + 1;
    int32_t y = color[0], co = color[1] - (color[1] > most / 2 ? most + 1 : 0),
            cg = color[2] - (color[2] > most / 2 ? most + 1 : 0);
    const int32_t rgba[] = {y + co - cg, y + cg, y - co - cg,
                            (color[3] << 1 & range) | (color[3] & 1)};
    for (int k = 0; k < 4; k++)
        color[k] = (int32_t)((double)TN_CLAMP(rgba[k], 0, range) * most / range + 0.5);
}

void tn_unfilter_colors(uint8_t *data, size_t count, size_t stride) {
    size_t size = stride / 4;
    for (uint8_t *at = data; at < data + count * stride; at += stride) {
        int32_t color[4] = {0};
        for (size_t k = 0; k < 4; k++)
            memcpy(&color[k], at + k * size, size);
        unfilter_color(color, size == 1 ? UINT8_MAX : UINT16_MAX);
        for (size_t k = 0; k < 4; k++)
            memcpy(at + k * size, &color[k], size);
    }
}
