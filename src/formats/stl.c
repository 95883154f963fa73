#include "formats/stl.h"

#include "asset/layout.h"
#include "base/text.h"
#include "formats/lines.h"
#include "mesh/triangulate.h"

#include <string.h>

enum {
    TITLE_BYTES = 80,
    HEADER_BYTES = TITLE_BYTES + sizeof(uint32_t),
    FACET_BYTES = 4 * sizeof(tn_vec3) + 2 /* a normal, three corners, and a spare word */
};

/* The file's normals are left alone: many exporters write zeros, and the winding says the same. */
static void add_solid(tn_import *import, const char *name, tn_vec3 *corners, uint32_t count) {
    tn_arena *arena = import->asset->arena;
    tn_mesh *mesh = tn_mesh_new(arena, 0, count / 3, count);
    mesh->positions = corners;
    mesh->vertex_count = count;
    for (uint32_t c = 0; c < count; c++)
        mesh->corner_vertices[c] = c;
    tn_import_weld(import->scratch, mesh);
    mesh->positions = tn_copy(arena, corners, mesh->vertex_count);
    if (count)
        tn_import_mesh(import, *name ? name : import->asset->name, mesh);
}

static uint32_t facet_count(tn_bytes file) {
    uint32_t count;
    memcpy(&count, file.data + TITLE_BYTES, sizeof count);
    return count;
}

/* A program that streams its output may leave the count at 0. */
static bool read_binary(tn_import *import) {
    tn_bytes file = import->file;
    if (file.size < HEADER_BYTES)
        return tn_import_fail(import, "this is not an STL file: it is too short for a header");
    size_t room = (file.size - HEADER_BYTES) / FACET_BYTES;
    size_t count = facet_count(file) ? facet_count(file) : room;
    if (count > room)
        return tn_import_fail(import, "the file is cut short: it has %zu of its %zu triangles",
                              room, count);
    if (count < room)
        tn_import_warn(import, "the %zu bytes after its %zu triangles are passed over",
                       file.size - HEADER_BYTES - count * FACET_BYTES, count);
    if (!tn_import_count(import, count))
        return false;
    tn_vec3 *corners = tn_new(import->scratch, tn_vec3, 3 * count);
    bool colored = false;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *facet = file.data + HEADER_BYTES + i * FACET_BYTES;
        memcpy(&corners[3 * i], facet + sizeof(tn_vec3), 3 * sizeof(tn_vec3));
        colored |= facet[FACET_BYTES - 1] || facet[FACET_BYTES - 2];
    }
    if (colored)
        tn_import_loses(import, "the colours or attributes of facets");
    add_solid(import, "", corners, (uint32_t)(3 * count));
    return true;
}

typedef struct text_solid {
    const char *name;
    TN_LIST(tn_vec3) corners;
    uint32_t in_facet; /* corners so far */
} text_solid;

/* A facet of more than three corners becomes a fan. */
static void read_vertex(tn_lines *lines, text_solid *solid) {
    tn_import *import = lines->import;
    double v[3] = {0};
    for (int i = 0; i < 3; i++) {
        tn_text_has_more(lines);
        tn_take_number(lines, &v[i]);
    }
    if (solid->in_facet >= 3) {
        tn_vec3 hub = tn_last(&solid->corners)[-2], last = *tn_last(&solid->corners);
        tn_push(import->scratch, &solid->corners, hub);
        tn_push(import->scratch, &solid->corners, last);
    }
    tn_push(import->scratch, &solid->corners, tn_narrow(tn_d3(v[0], v[1], v[2])));
    tn_import_count(import, ++solid->in_facet >= 3);
}

static void end_facet(tn_import *import, text_solid *solid) {
    if (solid->in_facet == 1 || solid->in_facet == 2)
        tn_import_error(import, "a facet has only %u of its 3 vertices", solid->in_facet);
    solid->in_facet = 0;
}

static void end_solid(tn_import *import, text_solid *solid) {
    end_facet(import, solid);
    if (!import->failed)
        add_solid(import, solid->name, solid->corners.items, solid->corners.count);
    solid->corners.count = 0;
}

/* The name ends at the line's end, or at the first facet if the file is all one line. */
static const char *take_name(tn_lines *lines) {
    tn_lines ahead = *lines;
    for (tn_word word; (word = tn_take_word(&ahead)).length;)
        if (tn_word_is(word, "facet") && tn_word_is(tn_take_word(&ahead), "normal"))
            return "";
    return tn_take_rest(lines);
}

static bool read_text(tn_import *import, tn_lines lines) {
    text_solid solid = {.name = ""};
    bool closed = false;
    while (!import->failed && tn_text_has_more(&lines)) {
        tn_word word = tn_take_word(&lines);
        closed &= !tn_word_is(word, "facet");
        if (tn_word_is(word, "vertex")) {
            read_vertex(&lines, &solid);
        } else if (tn_word_is(word, "endloop") || tn_word_is(word, "facet")) {
            end_facet(import, &solid);
        } else if (tn_word_is(word, "solid") || tn_word_is(word, "endsolid")) {
            end_solid(import, &solid);
            solid.name = take_name(&lines);
            closed = true;
        }
    }
    end_solid(import, &solid);
    if (!closed && !import->failed)
        tn_import_warn(import, "there is no endsolid: the file may be cut short");
    return !import->failed;
}

/* A binary file may begin with "solid" too, but its count holds a zero byte or fits its size. */
static bool opens_as_text(tn_import *import, tn_lines *lines) {
    tn_bytes file = import->file;
    if (file.size >= HEADER_BYTES && file.size + import->unread_bytes ==
                                         HEADER_BYTES + (uint64_t)facet_count(file) * FACET_BYTES)
        return false;
    tn_lines ahead = *lines = tn_lines_open(import, file);
    size_t head = TN_MIN((size_t)(lines->end - lines->at), HEADER_BYTES);
    tn_word word = !memchr(lines->at, 0, head) && tn_text_has_more(&ahead) ? tn_take_word(&ahead)
                                                                           : (tn_word){"", 0};
    bool text = tn_word_is(word, "solid") || tn_word_is(word, "facet");
    import->line = text;
    return text;
}

bool tn_stl_read_header(tn_import *import) {
    if (opens_as_text(import, &(tn_lines){0}))
        return true;
    uint64_t room = (import->file.size + import->unread_bytes - HEADER_BYTES) / FACET_BYTES;
    uint64_t count = facet_count(import->file) ? facet_count(import->file) : room;
    return count > room || tn_import_expect(import, (double)count);
}

bool tn_stl_read(tn_import *import) {
    tn_lines lines;
    return opens_as_text(import, &lines) ? read_text(import, lines) : read_binary(import);
}

bool tn_stl_write(tn_export *export) {
    static const char title[] = "Tenon " TN_VERSION ", metres, Z up";
    tn_export_keeps(export, 0);
    const tn_mesh *mesh = tn_asset_flatten(export->scratch, export->asset, 0);
    if (tn_length2(export->asset->origin) > 0)
        tn_export_loses(export, "the origin's survey coordinates, which floats cannot hold");
    tn_triangles triangles = tn_triangulate(export->scratch, mesh);
    size_t size = HEADER_BYTES + (size_t)triangles.count * FACET_BYTES;
    uint8_t *data = tn_new(export->arena, uint8_t, size + 1);
    memcpy(data, title, sizeof title);
    memcpy(data + TITLE_BYTES, &triangles.count, sizeof triangles.count);
    for (size_t i = 0; i < triangles.count; i++) {
        tn_vec3 facet[4];
        for (size_t k = 0; k < 3; k++)
            facet[k + 1] = mesh->positions[mesh->corner_vertices[triangles.corners[3 * i + k]]];
        facet[0] = tn_narrow(
            tn_unit(tn_area_vector(tn_widen(facet[1]), tn_widen(facet[2]), tn_widen(facet[3]))));
        memcpy(data + HEADER_BYTES + i * FACET_BYTES, facet, sizeof facet);
    }
    export->bytes = (tn_bytes){data, size};
    return true;
}
