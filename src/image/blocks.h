/* GPU block compression (BCn, or S3TC, RGTC and BPTC), by the Khronos Data Format Specification. */
#pragma once

#include <stdint.h>

/* Unpacks 4 by 4 pixels, row by row. BC1 and BC4 read 8 bytes and the others 16. BC4 fills only
 * red, and BC5 red and green; their signed kinds put 0 at mid-grey. */
typedef void tn_block_fn(const uint8_t *block, uint8_t rgba[16][4]);

tn_block_fn tn_unpack_bc1, tn_unpack_bc2, tn_unpack_bc3, tn_unpack_bc4, tn_unpack_bc4_signed,
    tn_unpack_bc5, tn_unpack_bc5_signed;

/* In bc7.c. */
tn_block_fn tn_unpack_bc7;
