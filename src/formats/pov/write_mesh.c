/* One mesh2. Faces are wound so that turning the axes back restores them. */
#include "formats/distinct.h"
#include "formats/pov/writer.h"

#include "base/text.h"
#include "mesh/triangulate.h"

typedef struct mesh_writer {
    pov_writer *writer;
    tn_buffer *out, part;
    const char *name;
    const tn_mesh *mesh;
    tn_triangles triangles; /* the smooth ones first */
    uint32_t smooth_count;
} mesh_writer;

/* Returns the text that the items go in. */
static tn_buffer *open_list(mesh_writer *state, const char *keyword, uint32_t count) {
    bool apart = state->writer->export->options->pov_layout == TN_POV_PARTS;
    state->part = (tn_buffer){.arena = state->writer->export->arena};
    tn_buffer *items = apart ? &state->part : state->out;
    tn_appendf(state->out, "  %s { ", keyword);
    tn_append_count(items, count);
    return items;
}

/* `ending` is Povanim's for the list's file. */
static void close_list(mesh_writer *state, const char *ending) {
    tn_export *export = state->writer->export;
    if (!state->part.size) {
        tn_append_text(state->out, "\n  }\n");
        return;
    }
    const char *file =
        tn_format(export->scratch, "mesh/%s%s%s.inc", state->writer->base, state->name, ending);
    tn_append_text(&state->part, "\n");
    tn_export_beside(export, file, tn_buffer_bytes(&state->part));
    tn_appendf(state->out, "#include \"%s\" }\n", file);
}

static void put_triple(tn_buffer *out, const uint32_t *labels, const uint32_t *corners) {
    for (int k = 0; k < 3; k++) {
        tn_append_text(out, k ? "," : ",\n<");
        tn_append_count(out, labels[corners[(3 - k) % 3]]);
    }
    tn_append_text(out, ">");
}

static void put_triples(mesh_writer *state, const char *keyword, const char *ending,
                        const uint32_t *labels, uint32_t count) {
    tn_buffer *items = open_list(state, keyword, count);
    for (size_t i = 0; i < count; i++)
        put_triple(items, labels, state->triangles.corners + 3 * i);
    close_list(state, ending);
}

static bool is_flat(const tn_mesh *mesh, const tn_vec3 *normals, const uint32_t *corners) {
    tn_dvec3 own = tn_unit(tn_area_vector(tn_corner_position(mesh, corners[0]),
                                          tn_corner_position(mesh, corners[1]),
                                          tn_corner_position(mesh, corners[2])));
    for (int k = 0; k < 3; k++)
        if (tn_length2(tn_sub(own, tn_widen(normals[corners[k]]))) > 1e-10)
            return false;
    return true;
}

static void order_triangles(mesh_writer *state, tn_arena *scratch, const tn_vec3 *normals) {
    tn_triangles all = tn_triangulate(scratch, state->mesh), *sorted = &state->triangles;
    *sorted = normals ? (tn_triangles){0, tn_new(scratch, uint32_t, 3 * (size_t)all.count),
                                       tn_new(scratch, uint32_t, all.count)}
                      : all;
    for (int flat = 0; normals && flat < 2; flat++) {
        /* At least one face names its normals, or a reader would take the mesh to have none. */
        state->smooth_count = TN_MAX(sorted->count, 1);
        for (size_t i = 0; i < all.count; i++) {
            if (is_flat(state->mesh, normals, all.corners + 3 * i) != flat)
                continue;
            for (size_t k = 0; k < 3; k++)
                sorted->corners[3 * (size_t)sorted->count + k] = all.corners[3 * i + k];
            sorted->faces[sorted->count++] = all.faces[i];
        }
    }
}

/* Vertex colours are a texture for each corner, which POV-Ray blends. They cannot tint an image. */
static tn_vec3 *corner_paints(const mesh_writer *state, tn_arena *scratch,
                              const uint32_t *materials) {
    const tn_export *export = state->writer->export;
    const tn_mesh *mesh = state->mesh;
    tn_vec3 *paints = mesh->colors ? tn_new(scratch, tn_vec3, mesh->corner_count) : NULL;
    for (uint32_t c = 0; paints && c < mesh->corner_count; c++) {
        const tn_material *material = materials[c] < export->asset->materials.count
                                          ? &export->asset->materials.items[materials[c]]
                                          : NULL;
        paints[c] =
            tn_mul(tn_xyz(mesh->colors[c]), material ? tn_xyz(material->color) : tn_v3(1, 1, 1));
        if (!tn_finite(paints[c]) ||
            (material && material->slots[TN_SLOT_COLOR].texture != TN_NONE)) {
            tn_export_loses(export, "the vertex colours of meshes that have a colour texture");
            return NULL;
        }
    }
    return paints;
}

/* Returns each corner's place in the list. */
static const uint32_t *put_textures(mesh_writer *state, tn_arena *scratch) {
    const tn_mesh *mesh = state->mesh;
    uint32_t none = state->writer->export->asset->materials.count;
    uint32_t *materials = tn_corner_faces(scratch, mesh);
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        materials[c] = TN_MIN(tn_face_value(mesh->face_materials, materials[c]), none);
    const tn_vec3 *paints = corner_paints(state, scratch, materials);
    const tn_column columns[] = {{materials, sizeof *materials}, {paints, sizeof *paints}};
    tn_distinct used = tn_find_distinct(scratch, columns, TN_COUNT(columns), mesh->corner_count);
    tn_buffer *items = open_list(state, "texture_list", used.count);
    for (uint32_t i = 0; i < used.count; i++) {
        tn_appendf(items, ",\ntexture { %s",
                   state->writer->texture_names[materials[used.firsts[i]]]);
        if (paints) {
            tn_append_text(items, " pigment { rgb ");
            put_vector(items, paints[used.firsts[i]], 3);
        }
        tn_append_text(items, paints ? " } }" : " }");
    }
    close_list(state, "text_list");
    return used.labels;
}

static void put_faces(mesh_writer *state, const uint32_t *textures) {
    tn_buffer *items = open_list(state, "face_indices", state->triangles.count);
    for (size_t i = 0; i < state->triangles.count; i++) {
        const uint32_t *corners = state->triangles.corners + 3 * i;
        const uint32_t own[3] = {textures[corners[0]], textures[corners[2]], textures[corners[1]]};
        put_triple(items, state->mesh->corner_vertices, corners);
        for (int k = 0; k < (own[0] == own[1] && own[0] == own[2] ? 1 : 3); k++) {
            tn_append_text(items, ",");
            tn_append_count(items, own[k]);
        }
    }
    close_list(state, "faces");
}

static void put_vectors(mesh_writer *state, const char *keyword, const char *ending,
                        const tn_vec3 *vectors, const uint32_t *picks, uint32_t count) {
    tn_buffer *items = open_list(state, keyword, count);
    for (uint32_t i = 0; i < count; i++) {
        tn_append_text(items, ",\n");
        put_vector(items, to_pov(vectors[picks ? picks[i] : i]), 3);
    }
    close_list(state, ending);
}

static void put_uvs(mesh_writer *state, tn_distinct uvs) {
    tn_buffer *items = open_list(state, "uv_vectors", uvs.count);
    for (uint32_t i = 0; i < uvs.count; i++) {
        tn_vec2 uv = state->mesh->uvs[0][uvs.firsts[i]];
        tn_append_text(items, ",\n");
        put_vector(items, tn_finite(uv) ? tn_v3(uv.x, 1 - uv.y, 0) : tn_v3(0, 0, 0), 2);
    }
    close_list(state, "uvco");
}

void tn_pov_write_mesh(pov_writer *writer, tn_buffer *out, const char *name, const tn_mesh *mesh) {
    tn_arena *scratch = tn_arena_child(writer->export->scratch);
    mesh_writer state = {writer, out, .name = name, .mesh = mesh};
    const tn_vec3 *unit_normals = mesh->normals ? tn_export_normals(scratch, mesh) : NULL;
    order_triangles(&state, scratch, unit_normals);
    tn_distinct normals = tn_find_distinct(scratch, &(tn_column){unit_normals, sizeof(tn_vec3)}, 1,
                                           mesh->corner_count);
    tn_distinct uvs = tn_find_distinct(scratch, &(tn_column){mesh->uvs[0], sizeof(tn_vec2)}, 1,
                                       mesh->corner_count);
    tn_appendf(out, "#declare %s = mesh2 {\n", name);
    put_vectors(&state, "vertex_vectors", "verts", mesh->positions, NULL, mesh->vertex_count);
    if (unit_normals)
        put_vectors(&state, "normal_vectors", "norm", unit_normals, normals.firsts, normals.count);
    if (mesh->uvs[0])
        put_uvs(&state, uvs);
    put_faces(&state, put_textures(&state, scratch));
    if (unit_normals)
        put_triples(&state, "normal_indices", "nindice", normals.labels, state.smooth_count);
    if (mesh->uvs[0])
        put_triples(&state, "uv_indices", "uvind", uvs.labels, state.triangles.count);
    tn_append_text(out, mesh->uvs[0] ? "  uv_mapping\n}\n" : "}\n");
    tn_arena_free(scratch);
}
