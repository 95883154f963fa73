/* What KHR_meshopt_compression adds to EXT_meshopt_compression, and the packaged meshoptimizer
 * lacks: version 1 of the vertex codec, and the colour filter. */
#pragma once

#include "base/buffer.h"

static inline bool tn_is_vertex_codec_v1(tn_bytes packed) {
    return packed.size && packed.data[0] == 0xa1;
}

/* `stride` is a multiple of 4, up to 256. False if the data is damaged. */
bool tn_decode_vertices_v1(uint8_t *out, size_t count, size_t stride, tn_bytes packed);

/* From YCoCg and a scaled alpha to RGBA, in place. `stride` is 4 or 8. */
void tn_unfilter_colors(uint8_t *data, size_t count, size_t stride);
