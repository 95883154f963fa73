/* From arrays of numbers, through views, to the binary buffer. */
#include "formats/gltf/writer.h"

#include <string.h>

uint32_t tn_gltf_add_view(gltf_writer *writer, tn_bytes bytes, uint32_t target, size_t stride) {
    tn_buffer *out = open_entry(&writer->views);
    put_count(out, "buffer", 0);
    put_count(out, "byteOffset", writer->binary_size);
    put_count(out, "byteLength", bytes.size);
    if (stride)
        put_count(out, "byteStride", stride);
    if (target)
        put_count(out, "target", target);
    put_end(out, "}");
    tn_push(writer->export->scratch, &writer->blocks, bytes);
    writer->binary_size += aligned(bytes.size);
    return writer->views.count - 1;
}

gltf_array tn_gltf_as_integers(tn_arena *arena, gltf_array floats, gltf_component component,
                               bool normalized, bool for_vertices) {
    size_t size = component_size(component), stride = size * floats.width;
    stride = for_vertices ? aligned(stride) : stride;
    bool has_sign = component == GLTF_INT8 || component == GLTF_INT16;
    float most = (float)((1 << (8 * size - has_sign)) - 1), least = has_sign ? -most - 1 : 0;
    uint8_t *data = tn_allocate(arena, floats.count, stride);
    const float *value = floats.data;
    for (size_t i = 0; i < floats.count; i++) {
        for (size_t k = 0; k < floats.width; k++, value++) {
            int32_t whole =
                (int32_t)roundf(fminf(fmaxf(*value * (normalized ? most : 1), least), most));
            memcpy(data + i * stride + k * size, &whole, size);
        }
    }
    return (gltf_array){data, floats.count, floats.width, component, .normalized = normalized};
}

static void put_bounds(tn_buffer *out, gltf_array array) {
    float low[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    float high[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    const float *value = array.data;
    for (uint32_t i = 0; i < array.count; i++) {
        for (uint32_t k = 0; k < array.width; k++, value++) {
            low[k] = TN_MIN(low[k], *value);
            high[k] = TN_MAX(high[k], *value);
        }
    }
    put_reals(out, "min", (double[]){low[0], low[1], low[2], low[3]}, array.width, 17);
    put_reals(out, "max", (double[]){high[0], high[1], high[2], high[3]}, array.width, 17);
}

/* Lists only the elements that are not zero. False if those are too many to be worth it. */
static bool put_sparse(gltf_writer *writer, tn_buffer *out, gltf_array array) {
    static const float zeros[4];
    size_t size = array.width * sizeof(float);
    const uint8_t *data = array.data;
    tn_indices places = {0};
    for (uint32_t i = 0; i < array.count; i++) {
        bool needed = memcmp(data + i * size, zeros, size) != 0;
        if (needed || (i + 1 == array.count && !places.count)) /* it may not be empty */
            tn_push(writer->export->scratch, &places, i);
        if (places.count > array.count / 3)
            return false;
    }
    uint8_t *values = tn_allocate(writer->export->scratch, places.count, size);
    for (uint32_t i = 0; i < places.count; i++)
        memcpy(values + i * size, data + places.items[i] * size, size);
    tn_bytes indices = {(const uint8_t *)places.items, places.count * sizeof(uint32_t)};
    put_raw(out, "sparse", "{");
    put_count(out, "count", places.count);
    put_raw(out, "indices", "{");
    put_count(out, "bufferView", tn_gltf_add_view(writer, indices, 0, 0));
    put_count(out, "componentType", GLTF_UINT32);
    put_end(out, "}");
    put_raw(out, "values", "{");
    put_count(out, "bufferView",
              tn_gltf_add_view(writer, (tn_bytes){values, places.count * size}, 0, 0));
    put_end(out, "}}");
    return true;
}

uint32_t tn_gltf_add_accessor(gltf_writer *writer, gltf_array array, uint32_t target) {
    size_t size = array.width * component_size(array.component);
    size_t stride = target == GLTF_VERTEX_BUFFER ? aligned(size) : size;
    const uint32_t kind[] = {target,        array.width,     array.component, array.normalized,
                             array.bounded, array.triangles, array.octahedral};
    tn_digest digest = {0};
    tn_digest_value(&digest, kind);
    tn_digest_bytes(&digest, array.data, array.count * stride);
    uint32_t *known = tn_map_slot(&writer->known_arrays, digest.low);
    if (*known != TN_NONE)
        return *known;
    *known = writer->accessors.count;
    tn_buffer *out = open_entry(&writer->accessors);
    if (writer->compress)
        tn_gltf_put_in_stream(writer, out, array, target, stride);
    else if (!array.sparse || !put_sparse(writer, out, array))
        put_count(out, "bufferView",
                  tn_gltf_add_view(writer, (tn_bytes){array.data, array.count * stride}, target,
                                   stride == size ? 0 : stride));
    put_count(out, "componentType", array.component);
    if (array.normalized)
        put_raw(out, "normalized", "true");
    put_count(out, "count", array.count);
    put_text(out, "type", gltf_types[array.width]);
    if (array.bounded)
        put_bounds(out, array);
    put_end(out, "}");
    return writer->accessors.count - 1;
}
