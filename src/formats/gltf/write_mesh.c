/* A mesh becomes one primitive for each material, and for its points and its lines. */
#include "formats/gltf/writer.h"

#include "base/groups.h"
#include "base/parallel.h"
#include "formats/axes.h"
#include "formats/meshopt.h"
#include "mesh/tangents.h"
#include "mesh/triangulate.h"

typedef struct primitive {
    gltf_mode mode;
    uint32_t material;
    tn_box bounds;
    gltf_array indices, positions, normals, tangents, colors, uvs[TN_UV_SETS];
} primitive;

typedef struct packed_mesh {
    TN_LIST(primitive) primitives;
    uint32_t loose_vertices;
    bool mended; /* a UV was not finite */
} packed_mesh;

typedef struct packer {
    const gltf_writer *writer;
    tn_worker memory;
    packed_mesh *packed;
    tn_mesh mesh;        /* with the attributes that will be written */
    tn_distinct corners; /* each distinct corner is one of glTF's vertices */
    uint32_t *numbers;   /* for each of those, its number in the primitive in hand */
} packer;

static const tn_material *material_at(const gltf_writer *writer, uint32_t index) {
    const tn_asset *asset = writer->export->asset;
    return index < asset->materials.count ? &asset->materials.items[index] : NULL;
}

/* Gives the mesh what its materials need: the UV sets up to the last one used, and tangents. */
static void complete_attributes(packer *state, bool surface) {
    tn_mesh *mesh = &state->mesh;
    tn_arena *scratch = state->memory.scratch;
    uint32_t sets = 0, normal_set = TN_NONE, last = TN_NONE;
    for (uint32_t face = 0; mesh->face_materials && face < mesh->face_count; face++) {
        if (mesh->face_materials[face] == last)
            continue;
        const tn_material *material = material_at(state->writer, last = mesh->face_materials[face]);
        for (int slot = 0; material && slot < TN_SLOT_COUNT; slot++)
            if (has_texture(state->writer, &material->slots[slot]))
                sets = TN_MAX(sets, material->slots[slot].uv_set + 1);
        if (material && material->slots[TN_SLOT_NORMAL].texture != TN_NONE)
            normal_set = material->slots[TN_SLOT_NORMAL].uv_set;
    }
    for (uint32_t set = TN_UV_SETS; set-- > 0;) {
        sets = mesh->uvs[set] ? TN_MAX(sets, set) : sets;
        if (set < sets && !mesh->uvs[set])
            mesh->uvs[set] = tn_new(scratch, tn_vec2, mesh->corner_count);
    }
    bool mapped = normal_set < TN_UV_SETS && mesh->uvs[normal_set];
    if (mapped && !surface &&
        !mesh->tangents) { /* points and lines have no frame, so any will do */
        mesh->normals =
            mesh->normals ? mesh->normals : tn_new(scratch, tn_vec3, mesh->corner_count);
        mesh->tangents = tn_new(scratch, tn_vec4, mesh->corner_count);
    }
    if (surface && (mesh->normals || mapped))
        mesh->normals = (tn_vec3 *)tn_export_normals(scratch, mesh);
    if (mapped && !mesh->tangents)
        mesh->tangents = tn_mikk_tangents(scratch, mesh, mesh->uvs[normal_set]);
    if (!mesh->normals)
        mesh->tangents = NULL;
}

/* `otherwise` stands in for a vector with no direction. */
static tn_vec3 direction(tn_vec3 v, tn_vec3 otherwise) {
    if (fabsf(tn_length2(v) - 1) < 1e-4F)
        return v;
    v = tn_narrow(tn_unit(tn_widen(v)));
    return tn_finite(v) && tn_length2(v) > 0.5F ? v : otherwise;
}

static void *new_attribute(packer *state, gltf_array *array, const void *source, uint32_t count,
                           uint32_t width) {
    float *data = source ? tn_new(state->memory.results, float, (size_t)count *width) : NULL;
    *array = (gltf_array){data, count, width, GLTF_FLOAT};
    return data;
}

/* `corners` has one corner for each vertex of the primitive. */
static void pack_vertices(packer *state, primitive *out, const uint32_t *corners, uint32_t count) {
    const tn_mesh *mesh = &state->mesh;
    tn_vec3 *positions = new_attribute(state, &out->positions, mesh->positions, count, 3);
    tn_vec3 *normals = new_attribute(state, &out->normals, mesh->normals, count, 3);
    tn_vec4 *tangents = new_attribute(state, &out->tangents, mesh->tangents, count, 4);
    tn_vec4 *colors = new_attribute(state, &out->colors, mesh->colors, count, 4);
    for (uint32_t v = 0; positions && v < count; v++) {
        positions[v] = tn_to_y_up(mesh->positions[mesh->corner_vertices[corners[v]]]);
        out->bounds = tn_box_with(out->bounds, tn_widen(positions[v]));
    }
    for (uint32_t v = 0; normals && v < count; v++)
        normals[v] = direction(tn_to_y_up(mesh->normals[corners[v]]), tn_v3(0, 1, 0));
    for (uint32_t v = 0; tangents && v < count; v++) {
        tn_vec4 given = mesh->tangents[corners[v]];
        tn_vec3 way = direction(tn_to_y_up(tn_xyz(given)), tn_v3(1, 0, 0));
        tangents[v] = tn_v4(way.x, way.y, way.z, given.w < 0 ? -1 : 1);
    }
    for (uint32_t v = 0; colors && v < count; v++) {
        tn_vec4 c = mesh->colors[corners[v]];
        colors[v] = tn_v4(TN_CLAMP(c.x, 0, 1), TN_CLAMP(c.y, 0, 1), TN_CLAMP(c.z, 0, 1),
                          TN_CLAMP(c.w, 0, 1));
    }
    for (uint32_t set = 0; set < TN_UV_SETS; set++) {
        tn_vec2 *uvs = new_attribute(state, &out->uvs[set], mesh->uvs[set], count, 2);
        for (uint32_t v = 0; uvs && v < count; v++) {
            if (tn_finite(mesh->uvs[set][corners[v]]))
                uvs[v] = mesh->uvs[set][corners[v]];
            else
                state->packed->mended = true;
        }
    }
}

/* Numbers the vertices in order of first use, and returns how many there are. */
static uint32_t renumber(packer *state, uint32_t *indices, uint32_t count, uint32_t *labels) {
    uint32_t vertices = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *number = &state->numbers[indices[i]];
        if (*number == TN_NONE)
            labels[ *number = vertices++] = indices[i];
        indices[i] = *number;
    }
    for (uint32_t v = 0; v < vertices; v++)
        state->numbers[labels[v]] = TN_NONE;
    return vertices;
}

/* Blended triangles are drawn in order, so their order is part of the look. */
static bool may_reorder(const gltf_writer *writer, const primitive *out) {
    const tn_material *material = material_at(writer, out->material);
    return out->mode == GLTF_TRIANGLES && !writer->export->options->keep_order &&
           !(material && material->alpha_mode == TN_ALPHA_BLEND);
}

/* 65535 is not a legal 16-bit index. */
static gltf_array pack_indices(tn_arena *arena, const uint32_t *indices, uint32_t count,
                               uint32_t vertices) {
    if (vertices > UINT16_MAX)
        return (gltf_array){tn_copy(arena, indices, count), count, 1, GLTF_UINT32};
    uint16_t *narrow = tn_new(arena, uint16_t, count);
    for (uint32_t i = 0; i < count; i++)
        narrow[i] = (uint16_t)indices[i];
    return (gltf_array){narrow, count, 1, GLTF_UINT16};
}

/* `indices` starts as labels of distinct corners. */
static void pack_primitive(packer *state, primitive out, uint32_t *indices, uint32_t count) {
    uint32_t *labels = tn_new(state->memory.scratch, uint32_t, TN_MIN(count, state->corners.count));
    uint32_t vertices = renumber(state, indices, count, labels);
    uint32_t *corners = tn_new(state->memory.scratch, uint32_t, vertices);
    for (uint32_t v = 0; v < vertices; v++)
        corners[v] = state->corners.firsts[labels[v]];
    if (may_reorder(state->writer, &out)) {
        tn_meshopt_reorder(state->memory.scratch, indices, count, vertices);
        renumber(state, indices, count, labels);
        for (uint32_t v = 0; v < vertices; v++)
            labels[v] = corners[labels[v]];
        corners = labels;
    }
    out.bounds = TN_EMPTY_BOX;
    out.indices = pack_indices(state->memory.results, indices, count, vertices);
    pack_vertices(state, &out, corners, vertices);
    tn_push(state->memory.results, &state->packed->primitives, out);
}

/* Packs `shapes`, which each have `size` corners, by material in order of first use. */
static void pack_by_material(packer *state, tn_triangles shapes, uint32_t size, gltf_mode mode) {
    tn_arena *scratch = state->memory.scratch;
    uint32_t *labels = tn_new(scratch, uint32_t, shapes.count);
    tn_map groups_by_material = tn_map_new(scratch, 0);
    tn_indices materials = {0};
    for (uint32_t i = 0; i < shapes.count; i++) {
        uint32_t material = tn_face_value(state->mesh.face_materials, shapes.faces[i]);
        uint32_t *group = tn_map_slot(&groups_by_material, material);
        if (*group == TN_NONE) {
            *group = materials.count;
            tn_push(scratch, &materials, material);
        }
        labels[i] = *group;
    }
    tn_groups groups = tn_group_by(scratch, labels, shapes.count, materials.count);
    for (uint32_t group = 0; group < materials.count; group++) {
        uint32_t count = tn_group_size(&groups, group);
        const uint32_t *members = tn_group_items(&groups, group);
        uint32_t *indices = tn_new(scratch, uint32_t, (size_t)count * size), *out = indices;
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t k = 0; k < size; k++)
                *out++ = state->corners.labels[shapes.corners[(size_t)members[i] * size + k]];
        pack_primitive(state, (primitive){.mode = mode, .material = materials.items[group]},
                       indices, count * size);
    }
}

static void start_mesh(packer *state, const tn_mesh *source, bool surface) {
    state->mesh = *source;
    complete_attributes(state, surface);
    const tn_mesh *mesh = &state->mesh;
    const tn_column columns[] = {
        {mesh->corner_vertices, sizeof(uint32_t)}, {mesh->normals, sizeof(tn_vec3)},
        {mesh->uvs[0], sizeof(tn_vec2)},           {mesh->uvs[1], sizeof(tn_vec2)},
        {mesh->uvs[2], sizeof(tn_vec2)},           {mesh->uvs[3], sizeof(tn_vec2)},
        {mesh->tangents, sizeof(tn_vec4)},         {mesh->colors, sizeof(tn_vec4)}};
    state->corners =
        tn_find_distinct(state->memory.scratch, columns, TN_COUNT(columns), mesh->corner_count);
    state->numbers = tn_new_unset(state->memory.scratch, state->corners.count);
}

static void pack_strokes(packer *state, uint32_t size) {
    const tn_mesh *mesh = &state->mesh;
    tn_triangles strokes = {0, tn_new(state->memory.scratch, uint32_t, mesh->corner_count),
                            tn_new(state->memory.scratch, uint32_t, mesh->face_count)};
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        if (tn_face_size(mesh, face) != size)
            continue;
        for (uint32_t k = 0; k < size; k++)
            strokes.corners[strokes.count * size + k] = mesh->face_starts[face] + k;
        strokes.faces[strokes.count++] = face;
    }
    pack_by_material(state, strokes, size, size == 1 ? GLTF_POINTS : GLTF_LINES);
}

static void pack_mesh(void *data, size_t index, const tn_worker *worker) {
    packer state = *(const packer *)data;
    const tn_mesh *mesh = state.writer->layout.meshes.items[index].mesh;
    state.memory = *worker;
    state.packed += index;
    state.packed->loose_vertices = tn_count_loose_vertices(worker->scratch, mesh);
    start_mesh(&state, mesh, true);
    pack_by_material(&state, tn_triangulate(worker->scratch, mesh), 3, GLTF_TRIANGLES);
    if (mesh->strokes) {
        start_mesh(&state, mesh->strokes, false);
        pack_strokes(&state, 2);
        pack_strokes(&state, 1);
    }
}

static void put_attribute(gltf_writer *writer, const char *name, gltf_array array,
                          const tn_box *bounds) {
    if (array.data)
        put_count(&writer->meshes.text, name,
                  tn_gltf_add_accessor(writer, array, GLTF_VERTEX_BUFFER, bounds));
}

static void put_primitive(gltf_writer *writer, tn_buffer *out, const primitive *packed) {
    put_raw(out, NULL, "{\"attributes\":{");
    put_attribute(writer, "POSITION", packed->positions, &packed->bounds);
    put_attribute(writer, "NORMAL", packed->normals, NULL);
    put_attribute(writer, "TANGENT", packed->tangents, NULL);
    for (size_t set = 0; set < TN_UV_SETS; set++)
        put_attribute(writer, gltf_uv_sets[set], packed->uvs[set], NULL);
    put_attribute(writer, "COLOR_0", packed->colors, NULL);
    put_end(out, "}");
    put_count(out, "indices",
              tn_gltf_add_accessor(writer, packed->indices, GLTF_INDEX_BUFFER, NULL));
    if (material_at(writer, packed->material))
        put_count(out, "material", packed->material);
    if (packed->mode != GLTF_TRIANGLES)
        put_count(out, "mode", packed->mode);
    put_end(out, "}");
}

static void put_mesh(gltf_writer *writer, const gltf_mesh *mesh, const packed_mesh *packed) {
    tn_buffer *out = open_entry(&writer->meshes), extras = {.arena = out->arena};
    put_text(out, "name", mesh->name);
    put_raw(out, "primitives", "[");
    for (uint32_t i = 0; i < packed->primitives.count; i++)
        put_primitive(writer, out, &packed->primitives.items[i]);
    put_end(out, "]");
    if (mesh->lightmap_px)
        put_count(&extras, "lightmap_px", mesh->lightmap_px);
    if (mesh->error_m > 0)
        put_float(&extras, "lod_error_m", (float)mesh->error_m);
    put_unless_empty(out, "extras", "{}", &extras);
    put_end(out, "}");
    if (packed->loose_vertices)
        tn_export_loses(writer->export, "vertices that no face uses");
    if (packed->mended)
        tn_export_loses(writer->export, "UVs that are not finite, which became 0");
}

void tn_gltf_write_meshes(gltf_writer *writer) {
    uint32_t count = writer->layout.meshes.count;
    packer state = {writer, .packed = tn_new(writer->export->scratch, packed_mesh, count)};
    tn_parallel_for(writer->export->scratch, count, pack_mesh, &state);
    for (uint32_t i = 0; i < count; i++)
        put_mesh(writer, &writer->layout.meshes.items[i], &state.packed[i]);
}
