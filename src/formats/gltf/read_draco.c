/* KHR_draco_mesh_compression: a primitive's stream becomes accessors like any others. */
#include "formats/gltf/reader.h"

#include "formats/gltf/draco.h"

static bool read_column(gltf_reader *reader, tn_arena *arena, const tn_draco *mesh,
                        gltf_item primitive, const gltf_json *id, gltf_accessor *column) {
    gltf_item declared =
        tn_gltf_follow(reader, member(member(primitive, "attributes"), id->key), "accessors");
    tn_draco_format format = tn_draco_format_of(mesh, id_of(id) - 1);
    if (!id_of(id) || !format.component || format.width < 1 || format.width > 4)
        return tn_gltf_fail(reader, primitive, "its Draco data has no fit attribute for %s",
                            id->key);
    size_t size = format.width * component_size(format.component);
    uint8_t *values = tn_allocate(arena, tn_draco_vertex_count(mesh), size);
    *column = (gltf_accessor){values,
                              size,
                              tn_draco_vertex_count(mesh),
                              format.width,
                              format.component,
                              is_a(member(declared, "normalized").json, GLTF_TRUE)};
    return tn_draco_values(mesh, id_of(id) - 1, values, size) ||
           tn_gltf_fail(reader, primitive, "its Draco data lacks values for %s", id->key);
}

bool tn_gltf_read_draco(gltf_reader *reader, tn_arena *arena, gltf_item primitive,
                        gltf_draco *decoded) {
    gltf_item packing = extension(primitive, "KHR_draco_mesh_compression");
    gltf_item view = tn_gltf_follow(reader, member(packing, "bufferView"), "bufferViews");
    tn_bytes bytes;
    if (!view.json || !tn_gltf_view(reader, view, &bytes))
        return tn_gltf_fail(reader, primitive, "its Draco extension has no bufferView");
    if (reader->import->triangles + tn_draco_stated_triangles(bytes.data, bytes.size) >
        TN_MAX_TRIANGLES)
        return tn_import_over_limit(reader->import, "triangles", TN_MAX_TRIANGLES);
    char why[128];
    tn_draco *mesh = tn_draco_decode(bytes.data, bytes.size, why, sizeof why);
    if (!mesh)
        return tn_gltf_fail(reader, primitive, "its Draco data in bufferViews[%u] is damaged: %s",
                            view.index, why);
    tn_arena_defer(arena, tn_draco_free, mesh);
    uint32_t triangles = tn_draco_triangle_count(mesh);
    if (triangles > TN_MAX_TRIANGLES || tn_draco_vertex_count(mesh) > TN_MAX_VERTICES)
        return tn_import_over_limit(reader->import, "triangles", TN_MAX_TRIANGLES);
    uint32_t *indices = tn_new(arena, uint32_t, 3 * triangles);
    tn_draco_triangles(mesh, indices);
    decoded->indices =
        (gltf_accessor){(const uint8_t *)indices, 4, 3 * triangles, 1, GLTF_UINT32, false};
    decoded->ids = member(packing, "attributes").json;
    decoded->columns = tn_new(arena, gltf_accessor, members_in(decoded->ids));
    for (uint32_t i = 0; i < members_in(decoded->ids); i++)
        if (!read_column(reader, arena, mesh, primitive, &decoded->ids->items[i],
                         &decoded->columns[i]))
            return false;
    return true;
}
