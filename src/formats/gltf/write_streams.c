/* EXT_meshopt_compression. Arrays of one kind share a stream, and so a view. Nothing is lost here:
 * floats that lie on a grid are stored as its whole numbers, and others as they are. */
#include "formats/gltf/writer.h"

#include "geometry/meshopt.h"

#include <string.h>

enum {
    MANTISSA_BITS = 23, /* of the exponential filter, without the sign */
    LEAST_EXPONENT = -100,
    MOST_EXPONENT = 100
};

/* The exponent of its lowest bit that is set. */
static int finest_bit_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return value == 0 ? MOST_EXPONENT
                      : TN_MIN((int)(bits >> 23 & 0xff) - 150 + __builtin_ctz(bits | 1U << 23),
                               MOST_EXPONENT);
}

/* The coarsest grid that nine tenths of one component's values, other than zeros, lie on. */
static int usual_exponent(gltf_array array, size_t component) {
    uint32_t counts[MOST_EXPONENT - LEAST_EXPONENT + 1] = {0};
    for (size_t i = 0; i < array.count; i++)
        counts[TN_MAX(finest_bit_of(((const float *)array.data)[i * array.width + component]) -
                          LEAST_EXPONENT,
                      0)]++;
    uint32_t allowed = (array.count - counts[TN_COUNT(counts) - 1]) / 10, finer = 0;
    int exponent = LEAST_EXPONENT;
    while (exponent < 0 && (finer += counts[exponent - LEAST_EXPONENT]) <= allowed)
        exponent++;
    return exponent;
}

/* For the exponential filter. NULL if some value has more figures than that holds. */
static const uint32_t *with_exponents(tn_arena *arena, gltf_array array) {
    uint32_t *words = tn_new(arena, uint32_t, (size_t)array.count * array.width);
    for (size_t k = 0; k < array.width; k++) {
        int usual = usual_exponent(array, k);
        for (size_t i = k; i < (size_t)array.count * array.width; i += array.width) {
            float value = ((const float *)array.data)[i];
            int exponent = TN_MIN(usual, finest_bit_of(value));
            float whole = ldexpf(value, -exponent);
            if (exponent < LEAST_EXPONENT || !(fabsf(whole) < 1 << MANTISSA_BITS))
                return NULL;
            words[i] = (uint32_t)exponent << 24 | ((uint32_t)(int32_t)whole & 0xffffff);
        }
    }
    return words;
}

static gltf_stream *stream_like(gltf_writer *writer, gltf_stream kind) {
    for (gltf_stream *at = writer->streams.items;
         at < writer->streams.items + writer->streams.count; at++)
        if (at->target == kind.target && at->stride == kind.stride &&
            tn_equal(at->mode, kind.mode) && tn_equal(at->filter, kind.filter))
            return at;
    kind.data.arena = writer->export->scratch;
    tn_push(kind.data.arena, &writer->streams, kind);
    return tn_last(&writer->streams);
}

void tn_gltf_put_in_stream(gltf_writer *writer, tn_buffer *out, gltf_array array, uint32_t target,
                           size_t stride) {
    const void *filtered =
        array.component == GLTF_FLOAT ? with_exponents(writer->export->scratch, array) : NULL;
    gltf_stream *stream =
        stream_like(writer, (gltf_stream){target,
                                          stride,
                                          target != GLTF_INDEX_BUFFER ? "ATTRIBUTES"
                                          : array.triangles           ? "TRIANGLES"
                                                                      : "INDICES",
                                          filtered           ? "EXPONENTIAL"
                                          : array.octahedral ? "OCTAHEDRAL"
                                                             : "NONE",
                                          {0}});
    put_count(out, "bufferView", writer->views.count + (size_t)(stream - writer->streams.items));
    if (stream->data.size)
        put_count(out, "byteOffset", stream->data.size);
    tn_append(&stream->data, filtered ? filtered : array.data, array.count * stride);
}

static tn_bytes encoded(tn_arena *arena, const gltf_stream *stream) {
    size_t count = stream->data.size / stream->stride;
    if (stream->target != GLTF_INDEX_BUFFER)
        return tn_meshopt_encode_vertices(arena, stream->data.data, count, stream->stride);
    uint32_t *indices = tn_new(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        memcpy(&indices[i], stream->data.data + i * stream->stride, stream->stride);
    return tn_meshopt_encode_indices(arena, indices, count, tn_equal(stream->mode, "TRIANGLES"));
}

/* The view itself lies in a second buffer, which has no bytes. */
static void put_view(gltf_writer *writer, const gltf_stream *stream) {
    tn_bytes packed = encoded(writer->export->scratch, stream);
    tn_buffer *out = open_entry(&writer->views);
    put_count(out, "buffer", 1);
    put_count(out, "byteOffset", writer->decoded_size);
    put_count(out, "byteLength", stream->data.size);
    if (stream->target == GLTF_VERTEX_BUFFER)
        put_count(out, "byteStride", stream->stride);
    if (stream->target)
        put_count(out, "target", stream->target);
    put_raw(out, "extensions", "{");
    tn_gltf_open_extension(writer, out, GLTF_MESHOPT);
    put_count(out, "buffer", 0);
    put_count(out, "byteOffset", writer->binary_size);
    put_count(out, "byteLength", packed.size);
    put_count(out, "byteStride", stream->stride);
    put_text(out, "mode", stream->mode);
    if (!tn_equal(stream->filter, "NONE"))
        put_text(out, "filter", stream->filter);
    put_count(out, "count", stream->data.size / stream->stride);
    put_end(out, "}}}");
    tn_push(writer->export->scratch, &writer->blocks, packed);
    writer->binary_size += aligned(packed.size);
    writer->decoded_size += aligned(stream->data.size);
}

void tn_gltf_write_streams(gltf_writer *writer) {
    for (const gltf_stream *at = writer->streams.items;
         at < writer->streams.items + writer->streams.count; at++) {
        put_view(writer, at);
        tn_gltf_require(writer, GLTF_MESHOPT);
        if (tn_equal(at->filter, "OCTAHEDRAL")) {
            tn_gltf_use(writer, "KHR_mesh_quantization");
            tn_gltf_require(writer, "KHR_mesh_quantization");
        }
    }
}
