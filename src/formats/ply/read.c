/* The elements vertex, face, tristrips and edge become one part. */
#include "formats/ply/ply.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/colors.h"
#include "formats/ply/stream.h"

#include <string.h>

typedef enum field {
    X,
    Y,
    Z,
    NORMAL_X,
    NORMAL_Y,
    NORMAL_Z,
    U,
    V,
    RED,
    GREEN,
    BLUE,
    ALPHA,
    FROM,
    TO,
    TEXTURE,
    INDICES,
    CORNER_UVS, /* the two lists */
    UNKNOWN
} field;

typedef TN_LIST(double) numbers;

typedef struct row {
    bool has[UNKNOWN + 1];
    double values[UNKNOWN + 1];
    numbers lists[3]; /* from INDICES on */
} row;

typedef struct ply_reader {
    tn_import *import;
    ply_stream stream;
    uint32_t vertex_count;
    tn_dvec3 *positions;
    tn_vec3 *normals; /* these three are for each vertex */
    tn_vec2 *uvs;
    tn_vec4 *colors;
    tn_indices corners, face_starts, face_textures, edge_ends;
    TN_LIST(tn_vec2) corner_uvs;
    TN_LIST(tn_vec4) corner_colors;
} ply_reader;

static field field_of(const ply_property *property) {
    static const char *const names[UNKNOWN][4] = {{"x"},
                                                  {"y"},
                                                  {"z"},
                                                  {"nx", "normal_x"},
                                                  {"ny", "normal_y"},
                                                  {"nz", "normal_z"},
                                                  {"s", "u", "texture_u", "texture_s"},
                                                  {"t", "v", "texture_v", "texture_t"},
                                                  {"red", "r", "diffuse_red"},
                                                  {"green", "g", "diffuse_green"},
                                                  {"blue", "b", "diffuse_blue"},
                                                  {"alpha", "a", "diffuse_alpha"},
                                                  {"vertex1"},
                                                  {"vertex2"},
                                                  {"texnumber"},
                                                  {"vertex_indices", "vertex_index"},
                                                  {"texcoord"}};
    for (field f = X; f < UNKNOWN; f++)
        for (int i = 0; i < 4 && names[f][i]; i++)
            if (tn_word_is(property->name, names[f][i]) &&
                (f >= INDICES) == (property->length_type.size != 0))
                return f;
    return UNKNOWN;
}

static void read_row(ply_reader *reader, const ply_element *element, const field *fields,
                     row *out) {
    for (uint32_t i = 0; i < element->properties.count; i++) {
        const ply_property *property = &element->properties.items[i];
        field f = fields[i];
        if (!property->length_type.size) {
            out->values[f] = tn_ply_number(&reader->stream, property->type);
            if (f >= RED && f <= ALPHA && (!property->type.is_float || out->values[f] >= 2))
                out->values[f] /= property->type.size == 2 ? 65535 : 255;
            continue;
        }
        double length = tn_ply_number(&reader->stream, property->length_type);
        if (!(length >= 0 && length <= TN_MAX_VERTICES))
            tn_import_error(reader->import, "%g is not the length of a list", length);
        numbers *list = &out->lists[f - INDICES];
        for (list->count = 0; list->count < length && !reader->import->failed;)
            tn_push(reader->import->scratch, list, tn_ply_number(&reader->stream, property->type));
    }
    tn_ply_end_row(&reader->stream);
}

static tn_vec4 color_of(const row *at) {
    const double *v = at->values;
    return tn_color_from_srgb(tn_v4((float)v[RED], (float)v[GREEN], (float)v[BLUE],
                                    at->has[ALPHA] ? (float)v[ALPHA] : 1));
}

static void add_vertex(ply_reader *reader, const row *at, uint32_t index) {
    tn_arena *scratch = reader->import->scratch;
    const double *v = at->values;
    if (index == 0) {
        if (!at->has[X] || !at->has[Y])
            tn_import_error(reader->import, "its vertices have no x and y");
        reader->normals = at->has[NORMAL_X] ? tn_new(scratch, tn_vec3, reader->vertex_count) : NULL;
        reader->uvs = at->has[U] ? tn_new(scratch, tn_vec2, reader->vertex_count) : NULL;
        reader->colors = at->has[RED] ? tn_new(scratch, tn_vec4, reader->vertex_count) : NULL;
    }
    reader->positions[index] = tn_d3(v[X], v[Y], v[Z]);
    if (reader->normals)
        reader->normals[index] = tn_narrow(tn_unit(tn_d3(v[NORMAL_X], v[NORMAL_Y], v[NORMAL_Z])));
    if (reader->uvs)
        reader->uvs[index] = tn_narrow2(tn_d2(v[U], 1 - v[V]));
    if (reader->colors)
        reader->colors[index] = color_of(at);
}

static void push_index(ply_reader *reader, tn_indices *list, double index) {
    if (index >= 0 && index < reader->vertex_count && index == floor(index))
        tn_push(reader->import->scratch, list, (uint32_t)index);
    else
        tn_import_error(reader->import, "there is no vertex %.10g; the file has %u, counted from 0",
                        index, reader->vertex_count);
}

static void add_polygon(ply_reader *reader, const row *at, const double *indices, uint32_t size) {
    tn_arena *scratch = reader->import->scratch;
    for (uint32_t k = 0; size == 2 && k < 2; k++)
        push_index(reader, &reader->edge_ends, indices[k]);
    if (size < 2 || !tn_import_count(reader->import, TN_MAX(size, 3) - 2) || size == 2)
        return;
    const numbers *uvs = &at->lists[CORNER_UVS - INDICES];
    tn_push(scratch, &reader->face_starts, reader->corners.count);
    tn_push(scratch, &reader->face_textures, (uint32_t)TN_CLAMP(at->values[TEXTURE], 0, 1e6));
    for (uint32_t k = 0; k < size; k++) {
        push_index(reader, &reader->corners, indices[k]);
        if (at->has[CORNER_UVS])
            tn_push(scratch, &reader->corner_uvs,
                    uvs->count < 2 * size
                        ? tn_v2(0, 0)
                        : tn_narrow2(tn_d2(uvs->items[2 * k], 1 - uvs->items[2 * k + 1])));
        if (at->has[RED])
            tn_push(scratch, &reader->corner_colors, color_of(at));
    }
}

static void add_face(ply_reader *reader, const row *at, uint32_t index) {
    if (index == 0 && !at->has[INDICES])
        tn_import_error(reader->import, "its faces have no list named vertex_indices");
    add_polygon(reader, at, at->lists[0].items, at->lists[0].count);
}

/* -1 starts a new strip. */
static void add_strips(ply_reader *reader, const row *at, uint32_t index) {
    (void)index;
    const double *v = at->lists[0].items;
    for (uint32_t i = 0, run = 0; i < at->lists[0].count; i++) {
        run = v[i] < 0 ? 0 : run + 1;
        if (run >= 3 && v[i] != v[i - 1] && v[i] != v[i - 2] && v[i - 1] != v[i - 2])
            add_polygon(reader, at, (double[]){v[i - 1 - run % 2], v[i - 2 + run % 2], v[i]}, 3);
    }
}

static void add_edge(ply_reader *reader, const row *at, uint32_t index) {
    (void)index;
    if (at->has[FROM] && at->has[TO])
        add_polygon(reader, at, &at->values[FROM], 2);
}

static void read_element(ply_reader *reader, const ply_element *element) {
    void (*add)(ply_reader *, const row *, uint32_t) = NULL;
    if (tn_word_is(element->name, "vertex") && element->count == reader->vertex_count)
        add = add_vertex;
    add = tn_word_is(element->name, "face") ? add_face : add;
    add = tn_word_is(element->name, "tristrips") ? add_strips : add;
    add = tn_word_is(element->name, "edge") ? add_edge : add;
    if (add && element->count && !element->properties.count)
        tn_import_error(reader->import, "the element '%.*s' has no properties",
                        element->name.length, element->name.text);
    if (!element->count || !element->properties.count)
        return;
    if (!add)
        tn_import_loses(reader->import, "the element '%.*s'", element->name.length,
                        element->name.text);
    field *fields = tn_new(reader->import->scratch, field, element->properties.count);
    row current = {0};
    for (uint32_t i = 0; i < element->properties.count; i++) {
        const ply_property *property = &element->properties.items[i];
        current.has[fields[i] = field_of(property)] = true;
        if (add && fields[i] == UNKNOWN)
            tn_import_loses(reader->import, "the property '%.*s'", property->name.length,
                            property->name.text);
    }
    for (uint32_t i = 0; i < element->count && !reader->import->failed; i++) {
        read_row(reader, element, fields, &current);
        if (add && !reader->import->failed)
            add(reader, &current, i);
    }
}

static void *for_corners(tn_arena *arena, const void *items, size_t size, tn_indices vertices) {
    char *spread = items ? tn_allocate(arena, vertices.count, size) : NULL;
    for (size_t c = 0; spread && c < vertices.count; c++)
        memcpy(spread + c * size, (const char *)items + vertices.items[c] * size, size);
    return spread;
}

/* The ends of edges move to the strokes, unless a face uses them too. */
static void split_off_edges(const ply_reader *reader, tn_mesh *mesh) {
    tn_arena *arena = reader->import->asset->arena;
    tn_indices ends = reader->edge_ends;
    tn_mesh *strokes = mesh->strokes = tn_mesh_new(arena, ends.count, ends.count / 2, ends.count);
    strokes->positions = for_corners(arena, mesh->positions, sizeof(tn_vec3), ends);
    strokes->colors = for_corners(arena, reader->colors, sizeof(tn_vec4), ends);
    uint32_t *numbers_kept = tn_new(reader->import->scratch, uint32_t, mesh->vertex_count),
             kept = 0;
    for (uint32_t c = 0; c < ends.count; c++) {
        strokes->corner_vertices[c] = c;
        strokes->face_starts[c / 2] = c & ~1U;
        numbers_kept[ends.items[c]] = TN_NONE;
    }
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        numbers_kept[mesh->corner_vertices[c]] = 0;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        if (numbers_kept[v] != TN_NONE)
            mesh->positions[numbers_kept[v] = kept++] = mesh->positions[v];
    mesh->vertex_count = kept;
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        mesh->corner_vertices[c] = numbers_kept[mesh->corner_vertices[c]];
}

static void add_materials(const ply_reader *reader, tn_mesh *mesh) {
    tn_import *import = reader->import;
    tn_strings files = reader->stream.texture_files;
    for (uint32_t i = 0; i < files.count; i++) {
        uint32_t texture = tn_import_texture_file(
            import, tn_path_folder(import->scratch, import->path), files.items[i]);
        tn_import_material(import, import->asset->textures.items[texture].name);
        tn_last(&import->asset->materials)->slots[TN_SLOT_COLOR].texture = texture;
    }
    mesh->face_materials =
        tn_copy(import->asset->arena, reader->face_textures.items, mesh->face_count);
    for (uint32_t face = 0; face < mesh->face_count; face++)
        if (mesh->face_materials[face] >= files.count)
            mesh->face_materials[face] = TN_NONE;
}

static tn_mesh *make_mesh(const ply_reader *reader) {
    tn_import *import = reader->import;
    tn_arena *arena = import->asset->arena;
    tn_indices corners = reader->corners;
    tn_vec3 *positions = tn_import_points(import, arena, reader->positions, reader->vertex_count);
    if (!corners.count && !reader->edge_ends.count)
        return tn_point_cloud(arena, positions, reader->colors, reader->vertex_count);
    tn_mesh *mesh = tn_mesh_new(arena, 0, reader->face_starts.count, corners.count);
    mesh->vertex_count = reader->vertex_count;
    mesh->positions = positions;
    for (uint32_t face = 0; face < mesh->face_count; face++)
        mesh->face_starts[face] = reader->face_starts.items[face];
    for (uint32_t c = 0; c < corners.count; c++)
        mesh->corner_vertices[c] = corners.items[c];
    mesh->normals = for_corners(arena, reader->normals, sizeof(tn_vec3), corners);
    mesh->uvs[0] = reader->corner_uvs.count == corners.count
                       ? tn_copy(arena, reader->corner_uvs.items, corners.count)
                       : for_corners(arena, reader->uvs, sizeof(tn_vec2), corners);
    mesh->colors = reader->corner_colors.count == corners.count && !reader->colors
                       ? tn_copy(arena, reader->corner_colors.items, corners.count)
                       : for_corners(arena, reader->colors, sizeof(tn_vec4), corners);
    if (reader->edge_ends.count)
        split_off_edges(reader, mesh);
    if (reader->stream.texture_files.count)
        add_materials(reader, mesh);
    if (reader->normals || reader->uvs || reader->colors)
        tn_import_weld(import->scratch, mesh);
    return mesh;
}

bool tn_ply_read_header(tn_import *import) {
    return tn_ply_open(import, &(ply_stream){0});
}

bool tn_ply_read(tn_import *import) {
    ply_reader reader = {.import = import};
    if (!tn_ply_open(import, &reader.stream))
        return false;
    const ply_element *elements = reader.stream.elements.items;
    for (uint32_t i = reader.stream.elements.count; i-- > 0;)
        if (tn_word_is(elements[i].name, "vertex") && elements[i].properties.count)
            reader.vertex_count = elements[i].count;
    reader.positions = tn_new(import->scratch, tn_dvec3, reader.vertex_count);
    for (uint32_t i = 0; i < reader.stream.elements.count; i++)
        read_element(&reader, &elements[i]);
    if (!import->failed && !reader.stream.binary && tn_text_has_more(&reader.stream.lines))
        tn_import_warn(import, "the header's counts end here, and the rest is passed over");
    import->line = 0;
    if (!import->failed && reader.vertex_count)
        tn_import_mesh(import, import->asset->name, make_mesh(&reader));
    return !import->failed;
}
