/* From buffers, through views, to arrays of numbers. */
#include "formats/gltf/reader.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/gltf/vertex_codec.h"

#include <meshoptimizer.h>
#include <string.h>

static bool load_buffer(gltf_reader *reader, gltf_item buffer, tn_bytes *bytes) {
    tn_import *import = reader->import;
    const char *uri = text_of(buffer, "uri", NULL), *why = NULL;
    if (!uri) {
        *bytes = reader->binary_chunk;
        return (bytes->data && buffer.index == 0) ||
               tn_gltf_fail(reader, buffer, "it has no uri, and is not a GLB's binary chunk");
    }
    if (tn_gltf_is_data_uri(uri))
        return tn_gltf_uri_data(reader, buffer, uri, bytes);
    const char *name = tn_gltf_uri_path(reader, uri);
    const char *path =
        tn_import_find(import, tn_path_folder(import->scratch, import->path), name, &why);
    return path ? tn_import_load(import, path, bytes)
                : tn_gltf_fail(reader, buffer, "'%s' %s", name, why);
}

/* `range` has a buffer, an offset and a length. */
static bool read_range(gltf_reader *reader, gltf_item range, tn_bytes *bytes) {
    gltf_item buffer = tn_gltf_follow(reader, member(range, "buffer"), "buffers");
    if (!buffer.json)
        return tn_gltf_fail(reader, range, "it has no buffer");
    tn_bytes whole = reader->buffers[buffer.index];
    if (!whole.data && !load_buffer(reader, buffer, &whole))
        return false;
    reader->buffers[buffer.index] = whole;
    size_t offset = tn_gltf_count(reader, range, "byteOffset", 0);
    size_t length = tn_gltf_count(reader, range, "byteLength", 0);
    if (offset + length > whole.size)
        return tn_gltf_fail(reader, range, "it ends at byte %zu, but buffers[%u] has only %zu",
                            offset + length, buffer.index, whole.size);
    *bytes = (tn_bytes){whole.data + offset, length};
    return true;
}

static bool unfilter(const char *filter, void *data, size_t count, size_t stride) {
    if (tn_equal(filter, "OCTAHEDRAL") && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(data, count, stride);
    else if (tn_equal(filter, "QUATERNION") && stride == 8)
        meshopt_decodeFilterQuat(data, count, stride);
    else if (tn_equal(filter, "EXPONENTIAL"))
        meshopt_decodeFilterExp(data, count, stride);
    else if (tn_equal(filter, "COLOR") && (stride == 4 || stride == 8))
        tn_unfilter_colors(data, count, stride);
    else
        return tn_equal(filter, "NONE");
    return true;
}

static bool decode_vertices(uint8_t *data, size_t count, size_t stride, tn_bytes packed) {
    return tn_is_vertex_codec_v1(packed)
               ? tn_decode_vertices_v1(data, count, stride, packed)
               : meshopt_decodeVertexBuffer(data, count, stride, packed.data, packed.size) == 0;
}

/* EXT_ and KHR_meshopt_compression. The decoders assert on a stride or count that they forbid. */
static bool decompress(gltf_reader *reader, gltf_item packing, tn_bytes *bytes) {
    enum {
        BEST_RATIO = 1024 /* the most that the codecs can reach */
    };
    tn_bytes packed;
    if (!read_range(reader, packing, &packed))
        return false;
    size_t count = tn_gltf_count(reader, packing, "count", 0);
    size_t stride = tn_gltf_count(reader, packing, "byteStride", 0);
    if (count * stride > TN_MIN(TN_MAX_FILE_BYTES, packed.size * BEST_RATIO))
        return tn_gltf_fail(reader, packing, "its compressed data is too short for its count");
    const char *mode = text_of(packing, "mode", "");
    uint8_t *data = tn_allocate(reader->import->scratch, count, stride);
    bool index_stride = stride == 2 || stride == 4, decoded = false;
    if (tn_equal(mode, "ATTRIBUTES") && stride > 0 && stride <= 256 && stride % 4 == 0)
        decoded = decode_vertices(data, count, stride, packed) &&
                  unfilter(text_of(packing, "filter", "NONE"), data, count, stride);
    else if (tn_equal(mode, "TRIANGLES") && index_stride && count % 3 == 0)
        decoded = meshopt_decodeIndexBuffer(data, count, stride, packed.data, packed.size) == 0;
    else if (tn_equal(mode, "INDICES") && index_stride)
        decoded = meshopt_decodeIndexSequence(data, count, stride, packed.data, packed.size) == 0;
    *bytes = (tn_bytes){data, count * stride};
    return decoded || tn_gltf_fail(reader, packing, "its meshopt data cannot be decoded");
}

bool tn_gltf_view(gltf_reader *reader, gltf_item view, tn_bytes *bytes) {
    gltf_item packing = extension(view, "EXT_meshopt_compression");
    packing = packing.json ? packing : extension(view, "KHR_meshopt_compression");
    *bytes = reader->views[view.index];
    if (!bytes->data &&
        !(packing.json ? decompress(reader, packing, bytes) : read_range(reader, view, bytes)))
        return false;
    reader->views[view.index] = *bytes;
    return true;
}

/* Points an accessor, whose other fields are set, at the view and offset that `source` names. */
static bool locate(gltf_reader *reader, gltf_item source, gltf_accessor *accessor) {
    size_t size = component_size(accessor->component) * accessor->width;
    gltf_item view = tn_gltf_follow(reader, member(source, "bufferView"), "bufferViews");
    tn_bytes bytes;
    if (!view.json || !size)
        return tn_gltf_fail(reader, source, "it lacks a bufferView or a valid componentType");
    if (!tn_gltf_view(reader, view, &bytes))
        return false;
    size_t offset = tn_gltf_count(reader, source, "byteOffset", 0);
    size_t stride = tn_gltf_count(reader, view, "byteStride", 0);
    accessor->stride = stride ? stride : size;
    if (accessor->stride < size)
        return tn_gltf_fail(reader, source, "its elements are wider than their byteStride");
    size_t end = offset + (accessor->count ? (accessor->count - 1) * accessor->stride + size : 0);
    if (end > bytes.size)
        return tn_gltf_fail(reader, source, "it ends at byte %zu, but bufferViews[%u] has only %zu",
                            end, view.index, bytes.size);
    accessor->data = bytes.data + offset;
    return true;
}

static bool apply_sparse(gltf_reader *reader, gltf_item sparse, gltf_accessor *accessor) {
    gltf_accessor values = *accessor, places = {.width = 1};
    values.count = places.count = tn_gltf_count(reader, sparse, "count", 0);
    places.component = tn_gltf_count(reader, member(sparse, "indices"), "componentType", 0);
    if (!locate(reader, member(sparse, "indices"), &places) ||
        !locate(reader, member(sparse, "values"), &values))
        return false;
    size_t size = component_size(accessor->component) * accessor->width;
    uint8_t *dense = tn_allocate(reader->import->scratch, accessor->count, size);
    for (size_t i = 0; accessor->stride && i < accessor->count; i++)
        memcpy(dense + i * size, accessor->data + i * accessor->stride, size);
    const uint32_t *indices = tn_gltf_indices(reader->import->scratch, &places);
    for (size_t i = 0; i < values.count; i++) {
        if (indices[i] >= accessor->count)
            return tn_gltf_fail(reader, sparse, "the sparse index %u is past its %u elements",
                                indices[i], accessor->count);
        memcpy(dense + indices[i] * size, values.data + i * values.stride, size);
    }
    accessor->data = dense;
    accessor->stride = size;
    return true;
}

static bool read_accessor(gltf_reader *reader, gltf_item item, gltf_accessor *accessor) {
    static const uint8_t zeros[GLTF_MAT4 * sizeof(float)];
    *accessor = (gltf_accessor){.data = zeros,
                                .count = tn_gltf_count(reader, item, "count", 0),
                                .component = tn_gltf_count(reader, item, "componentType", 0),
                                .normalized = is_a(member(item, "normalized").json, GLTF_TRUE)};
    for (uint32_t width = 1; width < TN_COUNT(gltf_types); width++)
        if (gltf_types[width] && tn_equal(text_of(item, "type", ""), gltf_types[width]))
            accessor->width = width;
    if (!accessor->width || !component_size(accessor->component) || !member(item, "count").json)
        return tn_gltf_fail(reader, item, "its type, componentType or count is missing or unfit");
    if (accessor->count > TN_MAX_VERTICES)
        return tn_import_over_limit(reader->import, "elements in an accessor", TN_MAX_VERTICES);
    return (!member(item, "bufferView").json || locate(reader, item, accessor)) &&
           (!member(item, "sparse").json || apply_sparse(reader, member(item, "sparse"), accessor));
}

const gltf_accessor *tn_gltf_accessor(gltf_reader *reader, gltf_item reference,
                                      uint32_t least_width, uint32_t most_width) {
    gltf_item item = tn_gltf_follow(reader, reference, "accessors");
    if (!item.json || reader->import->failed)
        return NULL;
    gltf_accessor *accessor = &reader->accessors[item.index];
    if (!accessor->data && !read_accessor(reader, item, accessor))
        return NULL;
    if (accessor->width < least_width || accessor->width > most_width)
        tn_gltf_error(reader, reference, "it needs a %s, but accessors[%u] is a %s",
                      gltf_types[least_width], item.index, gltf_types[accessor->width]);
    return reader->import->failed ? NULL : accessor;
}

static uint32_t unsigned_at(const uint8_t *at, size_t size) {
    uint32_t value = at[0];
    if (size == 4)
        memcpy(&value, at, 4);
    return size == 2 ? value | (uint32_t)at[1] << 8 : value;
}

static float integer_at(const gltf_accessor *accessor, const uint8_t *at, size_t size) {
    double value = unsigned_at(at, size), span = (double)((uint64_t)1 << 8 * size), top = span - 1;
    if (accessor->component == GLTF_INT8 || accessor->component == GLTF_INT16) {
        top = span / 2 - 1;
        value -= value > top ? span : 0;
    }
    return (float)(accessor->normalized ? TN_MAX(value / top, -1) : value);
}

void tn_gltf_gather(const gltf_accessor *accessor, const uint32_t *elements, uint32_t count,
                    float *out, uint32_t width) {
    size_t size = component_size(accessor->component);
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *at = accessor->data + (elements ? elements[i] : i) * accessor->stride;
        for (uint32_t k = 0; k < width; k++, out++) {
            if (k >= accessor->width)
                *out = 1;
            else if (accessor->component == GLTF_FLOAT)
                memcpy(out, at + k * sizeof *out, sizeof *out);
            else
                *out = integer_at(accessor, at + k * size, size);
        }
    }
}

uint32_t *tn_gltf_indices(tn_arena *arena, const gltf_accessor *accessor) {
    size_t size = component_size(accessor->component);
    uint32_t *indices = tn_new(arena, uint32_t, accessor->count);
    for (size_t i = 0; i < accessor->count; i++)
        indices[i] = unsigned_at(accessor->data + i * accessor->stride, size);
    return indices;
}
