#include "formats/gltf/pack_mesh.h"

#include "base/groups.h"
#include "base/parallel.h"
#include "base/text.h"
#include "formats/axes.h"
#include "formats/distinct.h"
#include "formats/pose.h"
#include "geometry/meshopt.h"
#include "mesh/tangents.h"
#include "mesh/triangulate.h"

typedef struct packer {
    const gltf_writer *writer;
    tn_worker memory;
    gltf_packed_mesh *packed;
    tn_mesh mesh;        /* with the attributes that will be written */
    tn_distinct corners; /* each distinct corner is one of glTF's vertices */
    uint32_t *numbers;   /* for each of those, its number in the primitive in hand */
    const uint32_t *normal_codes, *tangent_codes; /* for each corner, if they are compressed */
} packer;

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
        if (material && normal_set == TN_NONE &&
            material->slots[TN_SLOT_CLEARCOAT_NORMAL].texture != TN_NONE)
            normal_set = material->slots[TN_SLOT_CLEARCOAT_NORMAL].uv_set;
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

static tn_vec4 normal_at(const tn_mesh *mesh, uint32_t corner) {
    tn_vec3 way = direction(tn_to_y_up(mesh->normals[corner]), tn_v3(0, 1, 0));
    return tn_v4(way.x, way.y, way.z, 0);
}

static tn_vec4 tangent_at(const tn_mesh *mesh, uint32_t corner) {
    tn_vec3 way = direction(tn_to_y_up(tn_xyz(mesh->tangents[corner])), tn_v3(1, 0, 0));
    return tn_v4(way.x, way.y, way.z, mesh->tangents[corner].w < 0 ? -1 : 1);
}

/* Eight bits for each axis of an octahedron, which is within a degree. */
static const uint32_t *octahedral_codes(const packer *state,
                                        tn_vec4 (*direction_at)(const tn_mesh *, uint32_t)) {
    uint32_t *codes = tn_new(state->memory.scratch, uint32_t, state->mesh.corner_count);
    for (uint32_t c = 0; c < state->mesh.corner_count; c++) {
        tn_vec4 way = direction_at(&state->mesh, c);
        meshopt_encodeFilterOct(&codes[c], 1, sizeof *codes, 8,
                                (float[]){way.x, way.y, way.z, way.w});
    }
    return codes;
}

static gltf_array pack_codes(packer *state, const uint32_t *codes, const uint32_t *corners,
                             uint32_t count, uint32_t width) {
    uint32_t *data = tn_new(state->memory.results, uint32_t, count);
    for (uint32_t v = 0; v < count; v++)
        data[v] = codes[corners[v]];
    return (gltf_array){data, count, width, GLTF_INT8, .normalized = true, .octahedral = true};
}

static void *new_attribute(packer *state, gltf_array *array, const void *source, uint32_t count,
                           uint32_t width) {
    float *data = source ? tn_new(state->memory.results, float, (size_t)count *width) : NULL;
    *array = float_array(data, count, width);
    return data;
}

/* `corners` has one corner for each vertex of the primitive. */
static void pack_vertices(packer *state, gltf_primitive *out, const uint32_t *corners,
                          uint32_t count) {
    const tn_mesh *mesh = &state->mesh;
    tn_vec3 *positions = new_attribute(state, &out->positions, mesh->positions, count, 3);
    tn_vec3 *normals =
        new_attribute(state, &out->normals, state->normal_codes ? NULL : mesh->normals, count, 3);
    tn_vec4 *tangents = new_attribute(state, &out->tangents,
                                      state->tangent_codes ? NULL : mesh->tangents, count, 4);
    tn_vec4 *colors = new_attribute(state, &out->colors, mesh->colors, count, 4);
    out->positions.bounded = true;
    for (uint32_t v = 0; positions && v < count; v++)
        positions[v] = tn_to_y_up(mesh->positions[mesh->corner_vertices[corners[v]]]);
    for (uint32_t v = 0; normals && v < count; v++)
        normals[v] = tn_xyz(normal_at(mesh, corners[v]));
    for (uint32_t v = 0; tangents && v < count; v++)
        tangents[v] = tangent_at(mesh, corners[v]);
    if (state->normal_codes)
        out->normals = pack_codes(state, state->normal_codes, corners, count, 3);
    if (state->tangent_codes)
        out->tangents = pack_codes(state, state->tangent_codes, corners, count, 4);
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

/* As the source stored it, where that is a way that needs no extension. */
static gltf_array as_stored(const packer *state, const char *name, gltf_array floats) {
    const gltf_storage *storage = tn_gltf_storage_of(state->writer->document, name);
    gltf_component component = storage ? storage->component : GLTF_FLOAT;
    bool joints = strncmp(name, "JOINTS_", 7) == 0;
    if (component >= GLTF_UINT32 && !joints)
        return floats;
    return tn_gltf_as_integers(state->memory.results, floats,
                               component >= GLTF_UINT32 ? GLTF_UINT16 : component,
                               storage && storage->normalized && !joints, true);
}

static void pack_carried(packer *state, gltf_primitive *out, const uint32_t *corners,
                         uint32_t count) {
    for (const tn_attribute *at = state->mesh.extras;
         at < state->mesh.extras + state->mesh.extra_count; at++) {
        if (!tn_is_carried(at))
            continue;
        gltf_column column = {.name = at->name};
        column.target = tn_morph_of(at, &column.name);
        float *values = new_attribute(state, &column.array, at->values, count, at->width);
        for (size_t v = 0; values && v < count; v++)
            memcpy(values + v * at->width, tn_value_at(at, corners[v]), tn_value_size(at));
        if (column.target == TN_NONE)
            column.array = as_stored(state, at->name, column.array);
        column.array.sparse = column.target != TN_NONE;
        column.array.bounded = tn_equal(column.name, "POSITION");
        tn_push(state->memory.results, &out->carried, column);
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
static bool may_reorder(const gltf_writer *writer, const gltf_primitive *out) {
    const tn_material *material = material_at(writer, out->material);
    return out->mode == GLTF_TRIANGLES &&
           (writer->compress || !writer->export->options->keep_order) &&
           !(material && material->alpha_mode == TN_ALPHA_BLEND);
}

/* 65535 is not a legal 16-bit index. */
gltf_array tn_gltf_pack_indices(tn_arena *arena, const uint32_t *indices, uint32_t count,
                                uint32_t vertices) {
    if (vertices > UINT16_MAX)
        return (gltf_array){tn_copy(arena, indices, count), count, 1, .component = GLTF_UINT32};
    uint16_t *narrow = tn_new(arena, uint16_t, count);
    for (uint32_t i = 0; i < count; i++)
        narrow[i] = (uint16_t)indices[i];
    return (gltf_array){narrow, count, 1, .component = GLTF_UINT16};
}

/* `indices` starts as labels of distinct corners. */
static void pack_primitive(packer *state, gltf_primitive out, uint32_t *indices, uint32_t count) {
    uint32_t *labels = tn_new(state->memory.scratch, uint32_t, TN_MIN(count, state->corners.count));
    uint32_t vertices = renumber(state, indices, count, labels);
    uint32_t *corners = tn_new(state->memory.scratch, uint32_t, vertices);
    for (uint32_t v = 0; v < vertices; v++)
        corners[v] = state->corners.firsts[labels[v]];
    if (may_reorder(state->writer, &out)) {
        if (state->writer->compress)
            tn_meshopt_reorder_for_size(state->memory.scratch, indices, count, vertices);
        else
            tn_meshopt_reorder(state->memory.scratch, indices, count, vertices);
        renumber(state, indices, count, labels);
        for (uint32_t v = 0; v < vertices; v++)
            labels[v] = corners[labels[v]];
        corners = labels;
    }
    out.indices = tn_gltf_pack_indices(state->memory.results, indices, count, vertices);
    pack_vertices(state, &out, corners, vertices);
    pack_carried(state, &out, corners, vertices);
    tn_push(state->memory.results, &state->packed->primitives, out);
}

/* Packs `shapes`, which each have `size` corners, by material and tag in order of first use. */
static void pack_by_material(packer *state, tn_triangles shapes, uint32_t size, gltf_mode mode) {
    tn_arena *scratch = state->memory.scratch;
    uint32_t *labels = tn_new(scratch, uint32_t, shapes.count);
    tn_map groups_by_material = tn_map_new(scratch, 0);
    const uint32_t *tags = tn_attribute_values(&state->mesh, GLTF_PRIMITIVE);
    tn_indices faces = {0}; /* the first of each group */
    for (uint32_t i = 0; i < shapes.count; i++) {
        uint32_t material = tn_face_value(state->mesh.face_materials, shapes.faces[i]);
        uint32_t *group = tn_map_slot(&groups_by_material,
                                      tn_pair_key(tn_face_value(tags, shapes.faces[i]), material));
        if (*group == TN_NONE) {
            *group = faces.count;
            tn_push(scratch, &faces, shapes.faces[i]);
        }
        labels[i] = *group;
    }
    tn_groups groups = tn_group_by(scratch, labels, shapes.count, faces.count);
    for (uint32_t group = 0; group < faces.count; group++) {
        uint32_t count = tn_group_size(&groups, group);
        const uint32_t *members = tn_group_items(&groups, group);
        uint32_t *indices = tn_new(scratch, uint32_t, (size_t)count * size), *out = indices;
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t k = 0; k < size; k++)
                *out++ = state->corners.labels[shapes.corners[(size_t)members[i] * size + k]];
        pack_primitive(state,
                       (gltf_primitive){.mode = mode,
                                        .material = tn_face_value(state->mesh.face_materials,
                                                                  faces.items[group]),
                                        .tag = tn_face_value(tags, faces.items[group])},
                       indices, count * size);
    }
}

/* The faces of an offstage mesh still have the source's numbers for their materials. */
static const tn_mesh *with_our_materials(const packer *state, const tn_mesh *source) {
    tn_mesh *mesh = tn_copy(state->memory.scratch, source, 1);
    uint32_t *materials = mesh->face_materials =
        tn_copy(state->memory.scratch, source->face_materials, source->face_count);
    for (uint32_t face = 0; materials && face < mesh->face_count; face++)
        materials[face] = tn_map_get(&state->writer->materials_by_id, materials[face] + 1U);
    mesh->strokes = source->strokes ? (tn_mesh *)with_our_materials(state, source->strokes) : NULL;
    return mesh;
}

/* Codes stand in for the directions that they were made from. */
static tn_distinct distinct_corners(const packer *state) {
    const tn_mesh *mesh = &state->mesh;
    const tn_column usual[] = {{state->normal_codes ? NULL : mesh->normals, sizeof(tn_vec3)},
                               {state->tangent_codes ? NULL : mesh->tangents, sizeof(tn_vec4)},
                               {state->normal_codes, sizeof(uint32_t)},
                               {state->tangent_codes, sizeof(uint32_t)},
                               {mesh->colors, sizeof(tn_vec4)}};
    size_t count = TN_COUNT(usual);
    tn_column *columns =
        tn_new(state->memory.scratch, tn_column, count + TN_UV_SETS + mesh->extra_count);
    memcpy(columns, usual, sizeof usual);
    for (uint32_t set = 0; set < TN_UV_SETS; set++)
        columns[count++] = (tn_column){mesh->uvs[set], sizeof(tn_vec2)};
    for (uint32_t i = 0; i < mesh->extra_count; i++)
        if (tn_is_carried(&mesh->extras[i]))
            columns[count++] = (tn_column){mesh->extras[i].values, tn_value_size(&mesh->extras[i])};
    return tn_distinct_corners(state->memory.scratch, mesh, columns, count);
}

static void start_mesh(packer *state, const tn_mesh *source, bool surface) {
    state->mesh = *source;
    complete_attributes(state, surface);
    const tn_mesh *mesh = &state->mesh;
    bool compress = state->writer->compress;
    state->normal_codes = compress && mesh->normals ? octahedral_codes(state, normal_at) : NULL;
    state->tangent_codes = compress && mesh->tangents ? octahedral_codes(state, tangent_at) : NULL;
    state->corners = distinct_corners(state);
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
    const gltf_mesh *entry = &state.writer->layout.meshes.items[index];
    tn_part_rig rig = tn_rig_of_part(state.writer->export->asset->motion, entry->id);
    const tn_mesh *mesh = tn_unposed(worker->scratch, entry->mesh, &rig);
    state.memory = *worker;
    mesh = entry->offstage ? with_our_materials(&state, mesh) : mesh;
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

const gltf_packed_mesh *tn_gltf_pack_meshes(const gltf_writer *writer) {
    uint32_t count = writer->layout.meshes.count;
    packer state = {writer, .packed = tn_new(writer->export->scratch, gltf_packed_mesh, count)};
    tn_parallel_for(writer->export->scratch, count, pack_mesh, &state);
    for (uint32_t i = 0; i < count && tn_engine_of(writer->export->options->target)->open; i++)
        if (writer->layout.meshes.items[i].finest)
            tn_gltf_share_vertices(writer->export->scratch,
                                   &state.packed[writer->layout.meshes.items[i].finest - 1],
                                   &state.packed[i]);
    return state.packed;
}
