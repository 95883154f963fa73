#include "formats/gltf/draco.h"

#include <cstdio>
#include <cstring>
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

struct tn_draco : draco::Mesh {};

static bool skip_to_face_count(draco::DecoderBuffer *buffer) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(buffer, &header).ok() ||
        header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 ||
        header.version_minor < 2)
        return false;
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(buffer, &metadata))
        return false;
    uint8_t traversal = 0;
    uint32_t vertices = 0;
    return header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING ||
           (buffer->Decode(&traversal) && draco::DecodeVarint(&vertices, buffer));
}

uint32_t tn_draco_stated_triangles(const void *data, size_t size) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(data), size);
        uint32_t faces = 0;
        return skip_to_face_count(&buffer) && draco::DecodeVarint(&faces, &buffer) ? faces : 0;
    } catch (const std::exception &) {
        return 0;
    }
}

tn_draco *tn_draco_decode(const void *data, size_t size, char *why, size_t why_size) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(data), size);
        auto mesh = std::make_unique<tn_draco>();
        draco::Status status = draco::Decoder().DecodeBufferToGeometry(
            &buffer, static_cast<draco::Mesh *>(mesh.get()));
        std::snprintf(why, why_size, "%s", status.error_msg());
        return status.ok() ? mesh.release() : nullptr;
    } catch (const std::exception &) {
        std::snprintf(why, why_size, "it asks for more memory than there is");
        return nullptr;
    }
}

void tn_draco_free(void *mesh) {
    delete static_cast<tn_draco *>(mesh);
}

uint32_t tn_draco_vertex_count(const tn_draco *mesh) {
    return mesh->num_points();
}

uint32_t tn_draco_triangle_count(const tn_draco *mesh) {
    return mesh->num_faces();
}

void tn_draco_triangles(const tn_draco *mesh, uint32_t *out) {
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face)
        for (draco::PointIndex vertex : mesh->face(face))
            *out++ = vertex.value();
}

static uint32_t component_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return 5120;
    case draco::DT_UINT8: return 5121;
    case draco::DT_INT16: return 5122;
    case draco::DT_UINT16: return 5123;
    case draco::DT_UINT32: return 5125;
    case draco::DT_FLOAT32: return 5126;
    default: return 0;
    }
}

tn_draco_format tn_draco_format_of(const tn_draco *mesh, uint32_t id) {
    const draco::PointAttribute *attribute = mesh->GetAttributeByUniqueId(id);
    if (!attribute)
        return {};
    return {attribute->num_components(), component_of(attribute->data_type())};
}

bool tn_draco_values(const tn_draco *mesh, uint32_t id, void *out, size_t size) {
    const draco::PointAttribute *attribute = mesh->GetAttributeByUniqueId(id);
    if (!attribute->is_mapping_identity() && attribute->indices_map_size() < mesh->num_points())
        return false;
    for (draco::PointIndex vertex(0); vertex < mesh->num_points(); ++vertex) {
        draco::AttributeValueIndex value = attribute->mapped_index(vertex);
        if (value.value() >= attribute->size())
            return false;
        std::memcpy(static_cast<char *>(out) + vertex.value() * size, attribute->GetAddress(value),
                    size);
    }
    return true;
}
