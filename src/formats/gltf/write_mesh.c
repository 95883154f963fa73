/* Writes meshes, with their morph targets and variants. */
#include "formats/gltf/pack_mesh.h"

#include "base/groups.h"

static void put_attribute(gltf_writer *writer, const char *name, gltf_array array) {
    if (!array.data)
        return;
    put_any_key(&writer->meshes.text, name);
    tn_append_count(&writer->meshes.text, tn_gltf_add_accessor(writer, array, GLTF_VERTEX_BUFFER));
}

static void put_attributes(gltf_writer *writer, tn_buffer *out, const gltf_primitive *packed) {
    put_raw(out, "attributes", "{");
    put_attribute(writer, "POSITION", packed->positions);
    put_attribute(writer, "NORMAL", packed->normals);
    put_attribute(writer, "TANGENT", packed->tangents);
    for (size_t set = 0; set < TN_UV_SETS; set++)
        put_attribute(writer, gltf_uv_sets[set], packed->uvs[set]);
    put_attribute(writer, "COLOR_0", packed->colors);
    for (uint32_t i = 0; i < packed->carried.count; i++)
        if (packed->carried.items[i].target == TN_NONE)
            put_attribute(writer, packed->carried.items[i].name, packed->carried.items[i].array);
    put_end(out, "}");
}

/* A target may offset only what the primitive has. */
static bool has_base(const gltf_primitive *packed, const char *name) {
    for (size_t set = 0; set < TN_UV_SETS; set++)
        if (tn_equal(name, gltf_uv_sets[set]))
            return packed->uvs[set].data;
    return tn_equal(name, "NORMAL")    ? packed->normals.data
           : tn_equal(name, "TANGENT") ? packed->tangents.data
           : tn_equal(name, "COLOR_0") ? packed->colors.data
                                       : packed->positions.data;
}

/* A target may not be empty, so one that moves nothing says so. */
static void put_targets(gltf_writer *writer, tn_buffer *out, const gltf_primitive *packed,
                        uint32_t count) {
    tn_arena *scratch = writer->export->scratch;
    uint32_t *labels = tn_new(scratch, uint32_t, packed->carried.count);
    for (uint32_t i = 0; i < packed->carried.count; i++) {
        const gltf_column *column = &packed->carried.items[i];
        labels[i] =
            column->target < count && has_base(packed, column->name) ? column->target : TN_NONE;
    }
    tn_groups targets = tn_group_by(scratch, labels, packed->carried.count, count);
    gltf_array still = packed->positions;
    still.data = tn_new(scratch, tn_vec3, still.count);
    still.sparse = true;
    put_raw(out, "targets", "[");
    for (uint32_t target = 0; target < count; target++) {
        put_raw(out, NULL, "{");
        for (uint32_t i = targets.starts[target]; i < targets.starts[target + 1]; i++)
            put_attribute(writer, packed->carried.items[targets.items[i]].name,
                          packed->carried.items[targets.items[i]].array);
        if (!tn_group_size(&targets, target))
            put_attribute(writer, "POSITION", still);
        put_end(out, "}");
    }
    put_end(out, "]");
}

/* New UVs leave every material with the default variant's baked maps, so the variants go. */
static void put_variants(gltf_writer *writer, tn_buffer *out, const gltf_json *source) {
    const gltf_json *given = tn_gltf_member(source, "mappings");
    tn_buffer mappings = {.arena = out->arena};
    for (uint32_t i = 0; i < length_of(given) && !writer->export->asset->original; i++) {
        const gltf_json *mapping = item_at(given, i);
        uint32_t material =
            tn_map_get(&writer->materials_by_id, id_of(tn_gltf_member(mapping, "material")));
        if (material == TN_NONE)
            continue;
        put_raw(&mappings, NULL, "{");
        put_count(&mappings, "material", material);
        tn_gltf_copy(writer, &mappings, mapping, "variants");
        tn_gltf_copy(writer, &mappings, mapping, "name");
        tn_gltf_carry(writer, &mappings, mapping);
        put_end(&mappings, "}");
    }
    if (!mappings.size)
        return;
    tn_gltf_open_extension(writer, out, GLTF_VARIANTS);
    put_unless_empty(out, "mappings", "[]", &mappings);
    tn_gltf_carry(writer, out, source);
    put_end(out, "}");
}

static void put_primitive(gltf_writer *writer, tn_buffer *out, const gltf_primitive *packed,
                          uint32_t morph_count) {
    const gltf_json *source = writer->document && packed->tag != TN_NONE
                                  ? writer->document->primitives.items[packed->tag]
                                  : NULL;
    gltf_metadata more = no_metadata(writer);
    put_raw(out, NULL, "{");
    put_attributes(writer, out, packed);
    gltf_array indices = packed->indices;
    indices.triangles = packed->mode == GLTF_TRIANGLES;
    put_count(out, "indices", tn_gltf_add_accessor(writer, indices, GLTF_INDEX_BUFFER));
    if (material_at(writer, packed->material))
        put_count(out, "material", packed->material);
    if (packed->mode != GLTF_TRIANGLES)
        put_count(out, "mode", packed->mode);
    if (morph_count)
        put_targets(writer, out, packed, morph_count);
    put_variants(writer, &more.extensions, extension_of(source, GLTF_VARIANTS));
    tn_gltf_put_metadata(writer, out, source, more);
    put_end(out, "}");
}

static void put_mesh(gltf_writer *writer, const gltf_mesh *mesh, const gltf_packed_mesh *packed) {
    tn_part_rig rig = tn_rig_of_part(writer->export->asset->motion, mesh->id);
    tn_buffer *out = open_entry(&writer->meshes), names = {.arena = out->arena};
    gltf_metadata more = no_metadata(writer);
    put_name(out, mesh->name);
    put_raw(out, "primitives", "[");
    for (uint32_t i = 0; i < packed->primitives.count; i++)
        put_primitive(writer, out, &packed->primitives.items[i], rig.morph_count);
    put_end(out, "]");
    if (rig.weights)
        put_floats(out, "weights", rig.weights, rig.morph_count);
    for (uint32_t i = 0; rig.morph_names && i < rig.morph_count; i++)
        put_text(&names, NULL, rig.morph_names[i]);
    put_unless_empty(&more.extras, "targetNames", "[]", &names);
    if (mesh->lightmap_px)
        put_count(&more.extras, "lightmap_px", mesh->lightmap_px);
    if (mesh->error_m > 0)
        put_float(&more.extras, "lod_error_m", (float)mesh->error_m);
    tn_gltf_put_metadata(writer, out, source_entry(writer->document, "meshes", mesh->id), more);
    put_end(out, "}");
    if (packed->loose_vertices)
        tn_export_loses(writer->export, "vertices that no face uses");
    if (packed->mended)
        tn_export_loses(writer->export, "UVs that are not finite, which became 0");
}

void tn_gltf_write_meshes(gltf_writer *writer) {
    const gltf_packed_mesh *packed = tn_gltf_pack_meshes(writer);
    for (uint32_t i = 0; i < writer->layout.meshes.count; i++)
        put_mesh(writer, &writer->layout.meshes.items[i], &packed[i]);
}
