#include "mesh/assemble.h"

#include "base/guard.h"
#include "base/list.h"
#include "base/map.h"
#include "mesh/attribute.h"

static inline void *gather(tn_arena *arena, const void *items, size_t size, const uint32_t *sources,
                           uint32_t count) {
    char *gathered = tn_allocate(arena, count, size);
    for (uint32_t i = 0; i < count; i++)
        memcpy(gathered + i * size, (const char *)items + sources[i] * size, size);
    return gathered;
}

/* With each size a constant, so that the copies are inlined. */
static void *gather_values(tn_arena *arena, const tn_attribute *from, const uint32_t *sources,
                           uint32_t count) {
    switch (from->width) {
    case 1: return gather(arena, from->values, 4, sources, count);
    case 2: return gather(arena, from->values, 8, sources, count);
    case 3: return gather(arena, from->values, 12, sources, count);
    default: return gather(arena, from->values, 16, sources, count);
    }
}

void tn_mesh_gather_attributes(tn_arena *arena, tn_mesh *mesh, const tn_mesh *source,
                               const uint32_t *corner_sources, const uint32_t *face_sources) {
    for (tn_attribute_walk walk = {.mesh = source}; tn_next_attribute(&walk);) {
        tn_attribute own = walk.at;
        own.values =
            gather_values(arena, &own, own.domain == TN_PER_CORNER ? corner_sources : face_sources,
                          tn_domain_size(mesh, own.domain));
        tn_mesh_set_attribute(arena, mesh, own);
    }
}

tn_mesh *tn_mesh_select(tn_arena *arena, const tn_mesh *mesh, const uint32_t *faces,
                        uint32_t count) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_indices corners = {0}, vertices = {0};
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t c = mesh->face_starts[faces[i]]; c < mesh->face_starts[faces[i] + 1]; c++)
            tn_push(scratch, &corners, c);

    tn_mesh *chosen = tn_mesh_new(arena, 0, count, corners.count);
    for (uint32_t i = 0; i < count; i++)
        chosen->face_starts[i + 1] = chosen->face_starts[i] + tn_face_size(mesh, faces[i]);
    tn_map renumbered = tn_map_new(scratch, count);
    for (uint32_t c = 0; c < corners.count; c++) {
        uint32_t vertex = mesh->corner_vertices[corners.items[c]];
        uint32_t *number = tn_map_slot(&renumbered, vertex);
        if (*number == TN_NONE) {
            *number = vertices.count;
            tn_push(scratch, &vertices, vertex);
        }
        chosen->corner_vertices[c] = *number;
    }
    chosen->vertex_count = vertices.count;
    chosen->positions =
        gather(arena, mesh->positions, sizeof(tn_vec3), vertices.items, vertices.count);
    tn_mesh_gather_attributes(arena, chosen, mesh, corners.items, faces);
    tn_arena_free(scratch);
    return chosen;
}

/* Those of `like` that the mesh lacks, each 0 or, on faces, TN_NONE. */
static void add_blank_attributes(tn_arena *arena, tn_mesh *mesh, const tn_mesh *like) {
    for (tn_attribute_walk walk = {.mesh = like}; tn_next_attribute(&walk);) {
        tn_attribute blank = walk.at;
        if (tn_attribute_values(mesh, blank.name))
            continue;
        size_t count = (size_t)blank.width * tn_domain_size(mesh, blank.domain);
        blank.values = blank.domain == TN_PER_FACE ? tn_new_unset(arena, count)
                                                   : tn_new(arena, uint32_t, count);
        tn_mesh_set_attribute(arena, mesh, blank);
    }
}

/* Room for all the pieces, with every attribute that the result will have. */
static tn_mesh *allocate_joined(tn_arena *arena, const tn_placed_mesh *pieces, uint32_t count) {
    size_t vertices = 0, faces = 0, corners = 0;
    bool all_have_tangents = true;
    for (uint32_t i = 0; i < count; i++) {
        vertices += pieces[i].mesh->vertex_count;
        faces += pieces[i].mesh->face_count;
        corners += pieces[i].mesh->corner_count;
        all_have_tangents &= pieces[i].mesh->tangents || pieces[i].mesh->face_count == 0;
    }
    if (vertices >= TN_NONE || corners >= TN_NONE)
        tn_abandon(TN_ERROR_LIMIT, "a merged mesh would have more than 4 billion corners");
    tn_mesh *joined = tn_mesh_new(arena, (uint32_t)vertices, (uint32_t)faces, (uint32_t)corners);
    for (uint32_t i = 0; i < count; i++) {
        tn_mesh wanted = *pieces[i].mesh;
        wanted.tangents = all_have_tangents ? wanted.tangents : NULL;
        add_blank_attributes(arena, joined, &wanted);
    }
    return joined;
}

static void fill_missing(tn_mesh *window, const tn_mesh *piece) {
    for (uint32_t face = 0; window->normals && !piece->normals && face < piece->face_count; face++)
        for (uint32_t c = piece->face_starts[face]; c < piece->face_starts[face + 1]; c++)
            window->normals[c] = tn_narrow(tn_unit(tn_face_area_vector(piece, face)));
    for (uint32_t c = 0; window->colors && !piece->colors && c < piece->corner_count; c++)
        window->colors[c] = tn_v4(1, 1, 1, 1);
}

/* Where in the joined mesh the next piece goes. */
typedef struct cursor {
    uint32_t vertex, face, corner;
} cursor;

/* Copies a piece's attributes into the joined mesh, and points the window's at the copies. */
static void take_attributes(tn_arena *scratch, const tn_mesh *joined, cursor at,
                            const tn_mesh *piece, tn_mesh *window) {
    for (tn_attribute_walk walk = {.mesh = joined}; tn_next_attribute(&walk);) {
        tn_attribute part = walk.at;
        part.values = tn_value_at(&part, part.domain == TN_PER_CORNER ? at.corner : at.face);
        const void *own = tn_attribute_values(piece, part.name);
        if (own)
            memcpy(part.values, own, tn_domain_size(piece, part.domain) * tn_value_size(&part));
        tn_mesh_set_attribute(scratch, window, part);
    }
}

static void take_piece(tn_arena *scratch, const tn_mesh *joined, cursor at,
                       const tn_placed_mesh *placed) {
    const tn_mesh *piece = placed->mesh;
    tn_mesh window = tn_bare_mesh(piece);
    window.positions = joined->positions + at.vertex;
    window.corner_vertices = joined->corner_vertices + at.corner;
    for (uint32_t v = 0; v < piece->vertex_count; v++)
        window.positions[v] = piece->positions[v];
    for (uint32_t c = 0; c < piece->corner_count; c++)
        window.corner_vertices[c] = piece->corner_vertices[c] + at.vertex;
    for (uint32_t face = 0; face < piece->face_count; face++)
        joined->face_starts[at.face + face] = piece->face_starts[face] + at.corner;
    take_attributes(scratch, joined, at, piece, &window);
    fill_missing(&window, piece);
    tn_mesh_transform(&window, &placed->placement);
}

tn_mesh *tn_mesh_join(tn_arena *arena, const tn_placed_mesh *pieces, uint32_t count) {
    tn_mesh *joined = allocate_joined(arena, pieces, count);
    tn_arena *scratch = tn_arena_child(arena);
    TN_LIST(tn_placed_mesh) strokes = {0};
    cursor at = {0};
    for (uint32_t i = 0; i < count; i++) {
        take_piece(scratch, joined, at, &pieces[i]);
        at.vertex += pieces[i].mesh->vertex_count;
        at.face += pieces[i].mesh->face_count;
        at.corner += pieces[i].mesh->corner_count;
        if (pieces[i].mesh->strokes)
            tn_push(scratch, &strokes,
                    (tn_placed_mesh){pieces[i].mesh->strokes, pieces[i].placement});
    }
    if (strokes.count)
        joined->strokes = tn_mesh_join(arena, strokes.items, strokes.count);
    tn_arena_free(scratch);
    return joined;
}
