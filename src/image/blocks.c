#include "image/blocks.h"

#include "base/vec.h"
#include "image/fields.h"

static uint64_t bits_at(const uint8_t *at, size_t size) {
    return tn_little_endian((tn_bytes){at, size}, 0, size);
}

static void unpack_565(uint32_t color, uint8_t rgba[4]) {
    uint32_t red = color >> 11, green = color >> 5 & 63, blue = color & 31;
    rgba[0] = (uint8_t)(red << 3 | red >> 2);
    rgba[1] = (uint8_t)(green << 2 | green >> 4);
    rgba[2] = (uint8_t)(blue << 3 | blue >> 2);
    rgba[3] = UINT8_MAX;
}

/* In BC1 alone, ends in rising order leave the last entry for clear pixels. */
static void unpack_colors(const uint8_t *block, bool may_be_clear, uint8_t rgba[16][4]) {
    uint32_t first = (uint32_t)bits_at(block, 2), second = (uint32_t)bits_at(block + 2, 2);
    bool has_clear = may_be_clear && first <= second;
    uint8_t palette[4][4];
    unpack_565(first, palette[0]);
    unpack_565(second, palette[1]);
    for (int c = 0; c < 4; c++) {
        int a = palette[0][c], b = palette[1][c];
        palette[2][c] = (uint8_t)(has_clear ? (a + b) / 2 : (2 * a + b) / 3);
        palette[3][c] = (uint8_t)(has_clear ? 0 : (a + 2 * b) / 3);
    }
    for (int i = 0; i < 16; i++)
        memcpy(rgba[i], palette[block[4 + i / 4] >> i % 4 * 2 & 3], 4);
}

static int end_of_ramp(uint8_t stored, bool is_signed) {
    return is_signed ? ((TN_MAX((int8_t)stored, -127) + 127) * 255 + 127) / 254 : stored;
}

/* One channel, from two ends and 3-bit indices. Rising ends leave two entries for 0 and 1. */
static void unpack_ramp(const uint8_t *block, bool is_signed, int channel, uint8_t rgba[16][4]) {
    int a = end_of_ramp(block[0], is_signed), b = end_of_ramp(block[1], is_signed);
    int steps = a > b ? 7 : 5, ramp[8] = {a, b, [7] = UINT8_MAX};
    for (int i = 1; i < steps; i++)
        ramp[i + 1] = ((steps - i) * a + i * b) / steps;
    uint64_t indices = bits_at(block + 2, 6);
    for (int i = 0; i < 16; i++)
        rgba[i][channel] = (uint8_t)ramp[indices >> 3 * i & 7];
}

void tn_unpack_bc1(const uint8_t *block, uint8_t rgba[16][4]) {
    unpack_colors(block, true, rgba);
}

void tn_unpack_bc2(const uint8_t *block, uint8_t rgba[16][4]) {
    unpack_colors(block + 8, false, rgba);
    for (int i = 0; i < 16; i++)
        rgba[i][3] = (uint8_t)(17 * (block[i / 2] >> i % 2 * 4 & 15));
}

void tn_unpack_bc3(const uint8_t *block, uint8_t rgba[16][4]) {
    unpack_colors(block + 8, false, rgba);
    unpack_ramp(block, false, 3, rgba);
}

void tn_unpack_bc4(const uint8_t *block, uint8_t rgba[16][4]) {
    unpack_ramp(block, false, 0, rgba);
}

void tn_unpack_bc4_signed(const uint8_t *block, uint8_t rgba[16][4]) {
    unpack_ramp(block, true, 0, rgba);
}

void tn_unpack_bc5(const uint8_t *block, uint8_t rgba[16][4]) {
    unpack_ramp(block, false, 0, rgba);
    unpack_ramp(block + 8, false, 1, rgba);
}

void tn_unpack_bc5_signed(const uint8_t *block, uint8_t rgba[16][4]) {
    unpack_ramp(block, true, 0, rgba);
    unpack_ramp(block + 8, true, 1, rgba);
}
