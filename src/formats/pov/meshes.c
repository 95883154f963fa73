/* The lists of a mesh2, and the triangles of a mesh. */
#include "formats/pov/meshes.h"

#include "base/text.h"
#include "formats/pov/winding.h"

#include <string.h>

enum {
    MOST_LOOSE_MATERIALS = 256 /* loose triangles in more colours than this get vertex colours */
};

/* A list opens with its count. */
typedef struct list_reader {
    pov_parser *pov;
    pov_token name;
    uint32_t declared, count;
    pov_value item;
    pov_place place; /* of the item */
} list_reader;

static const char *skip_blanks(const char *at) {
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

static const char *scan_plain(const char *at, pov_value *item) {
    *item = (pov_value){.kind = POV_VECTOR, .size = 1};
    if (*at != '<')
        return tn_scan_number(at, &item->terms[0]);
    for (item->size = 0; item->size < 3 && (item->size == 0 || *at == ','); at = skip_blanks(at))
        if (!(at = tn_scan_number(skip_blanks(at + 1), &item->terms[item->size++])))
            return NULL;
    return *at == '>' && item->size > 1 ? at + 1 : NULL;
}

/* Nearly every item is plain numbers and a comma, which need no tokens and no expression. */
static bool take_plain(list_reader *list) {
    pov_parser *pov = list->pov;
    pov_cursor *cursor = cursor_of(pov);
    if (pov->has_token || !tn_pov_next_char(cursor))
        return false;
    pov_cursor after = *cursor;
    if (!(after.at = scan_plain(cursor->at, &list->item)))
        return false;
    char next = tn_pov_next_char(&after);
    if (next != ',' && next != '<' && next != '}')
        return false;
    list->place = cursor->place;
    after.at += next == ',';
    *cursor = after;
    return tn_pov_spend(pov, 1);
}

static bool next_item(list_reader *list) {
    pov_parser *pov = list->pov;
    if (take_plain(list))
        return true;
    if (!tn_pov_inside(pov, '}'))
        return false;
    list->place = pov->token.place;
    list->item = tn_pov_expression(pov);
    if (!tn_finite(xyz_of(&list->item)))
        tn_pov_not_finite(pov, list->place, "this item");
    tn_pov_accept(pov, ',');
    return !pov->import->failed;
}

static list_reader open_list(pov_parser *pov) {
    list_reader list = {pov, .name = tn_pov_take(pov)};
    tn_pov_expect(pov, '{');
    list.name.place = tn_pov_peek(pov)->place;
    pov_value count = tn_pov_expression(pov);
    if (count.size != 1 || !(term_of(&count, 0) >= 0))
        tn_pov_error(pov, list.name.place, "%.*s must open with its count", list.name.length,
                     list.name.text);
    else if (count.terms[0] > TN_MAX_VERTICES)
        tn_import_over_limit(pov->import, "items in a list", TN_MAX_VERTICES);
    else
        list.declared = (uint32_t)count.terms[0];
    tn_pov_accept(pov, ',');
    return list;
}

static void close_list(const list_reader *list) {
    if (list->count != list->declared)
        tn_pov_error(list->pov, list->name.place, "%.*s has a count of %u, but %u items",
                     list->name.length, list->name.text, list->declared, list->count);
}

static void take_vectors(pov_parser *pov, pov_vectors *out) {
    list_reader list = open_list(pov);
    for (out->count = 0; next_item(&list); list.count++)
        tn_push(pov->arena, out, tn_narrow(xyz_of(&list.item)));
    close_list(&list);
}

static uint32_t index_in(const list_reader *list, uint32_t term, const char *what, uint32_t count) {
    double index = term_of(&list->item, term);
    if (index > -1 && index < count)
        return (uint32_t)index;
    tn_pov_error(list->pov, list->place, "there is no %s %.0f; the mesh has %u, counted from 0",
                 what, trunc(index), count);
    return 0;
}

static void take_triples(pov_parser *pov, tn_indices *out, const char *what, uint32_t count) {
    list_reader list = open_list(pov);
    for (out->count = 0; next_item(&list); list.count++)
        for (uint32_t k = 0; k < 3; k++)
            tn_push(pov->arena, out, index_in(&list, k, what, count));
    close_list(&list);
}

/* A face's first texture is for all its corners, until a second and a third follow. */
static void set_texture(pov_parser *pov, pov_mesh_lists *lists, uint32_t corner, uint32_t texture) {
    while (lists->texture_indices.count < lists->faces.count)
        tn_push(pov->arena, &lists->texture_indices, TN_NONE);
    for (; corner < 3; corner++)
        lists->texture_indices.items[lists->faces.count - 3 + corner] = texture;
}

static void take_faces(pov_parser *pov, pov_mesh_lists *lists) {
    list_reader list = open_list(pov);
    tn_import_count(pov->import, list.declared);
    lists->faces.count = lists->texture_indices.count = 0;
    for (uint32_t textures = 3; next_item(&list);) {
        if (list.item.size == 1 && textures < 3) {
            set_texture(pov, lists, textures++,
                        index_in(&list, 0, "texture", lists->textures.count));
            continue;
        }
        for (uint32_t k = 0; k < 3; k++)
            tn_push(pov->arena, &lists->faces,
                    index_in(&list, k, "vertex", lists->positions.count));
        list.count++;
        textures = 0;
    }
    close_list(&list);
}

static void take_textures(pov_parser *pov, pov_textures *textures) {
    list_reader list = open_list(pov);
    for (pov_texture *texture = NULL; tn_pov_inside(pov, '}'); list.count++, texture = NULL) {
        if (!tn_pov_surface(pov, &texture))
            tn_pov_expected(pov, "a texture");
        tn_push(pov->arena, textures, texture);
        tn_pov_accept(pov, ',');
    }
    close_list(&list);
}

static bool take_corner_vector(pov_parser *pov, pov_vectors *values, tn_indices *indices) {
    tn_push(pov->arena, indices, values->count);
    tn_push(pov->arena, values, tn_narrow(tn_pov_vector(pov)));
    tn_pov_accept(pov, ',');
    return tn_finite(*tn_last(values));
}

static void pad_to(tn_arena *arena, tn_indices *indices, uint32_t count) {
    while (indices->count < count)
        tn_push(arena, indices, TN_NONE);
}

/* texture_list { A B C } gives each corner a declared texture. */
static void take_corner_textures(pov_parser *pov, pov_mesh_lists *lists) {
    tn_pov_expect(pov, '{');
    for (uint32_t corner = 0; tn_pov_inside(pov, '}'); corner++) {
        pov_value value = tn_pov_expression(pov);
        if (value.kind == POV_TEXTURE && value.texture) {
            set_texture(pov, lists, corner, lists->textures.count);
            tn_push(pov->arena, &lists->textures, value.texture);
        }
        tn_pov_accept(pov, ',');
    }
}

bool tn_pov_corners(pov_parser *pov, pov_mesh_lists *lists, bool smooth) {
    bool finite = true;
    pad_to(pov->arena, &lists->normal_indices, lists->faces.count);
    pad_to(pov->arena, &lists->uv_indices, lists->faces.count + 3);
    tn_import_count(pov->import, 1);
    for (int corner = 0; corner < 3; corner++) {
        finite &= take_corner_vector(pov, &lists->positions, &lists->faces);
        if (smooth)
            finite &= take_corner_vector(pov, &lists->normals, &lists->normal_indices);
    }
    lists->has_normal_indices = true;
    return finite;
}

static void take_triangle(pov_parser *pov, pov_mesh_lists *lists) {
    pov_token kind = tn_pov_take(pov);
    uint32_t first = lists->faces.count;
    tn_pov_expect(pov, '{');
    bool finite = tn_pov_corners(pov, lists, is_word(&kind, "smooth_triangle"));
    for (pov_texture *texture = NULL; tn_pov_inside(pov, '}');) {
        if (tn_pov_accept_word(pov, "uv_vectors")) {
            lists->uv_indices.count = first;
            for (int corner = 0; corner < 3; corner++)
                finite &= take_corner_vector(pov, &lists->uvs, &lists->uv_indices);
        } else if (tn_pov_accept_word(pov, "texture_list")) {
            take_corner_textures(pov, lists);
        } else if (tn_pov_surface(pov, &texture)) {
            set_texture(pov, lists, 0, lists->textures.count);
            tn_push(pov->arena, &lists->textures, texture);
        } else {
            tn_pov_skip(pov);
        }
    }
    if (!finite)
        tn_pov_not_finite(pov, kind.place, "this triangle");
}

pov_mesh_lists *tn_pov_new_lists(pov_parser *pov) {
    pov_mesh_lists *lists =
        pov->spare_lists ? pov->spare_lists : tn_new(pov->arena, pov_mesh_lists, 1);
    pov->spare_lists = NULL;
    return lists;
}

void tn_pov_give_back_lists(pov_parser *pov, pov_mesh_lists *lists) {
    lists->positions.count = lists->normals.count = lists->uvs.count = lists->textures.count = 0;
    if (lists->normal_indices.items == lists->faces.items)
        lists->normal_indices = (tn_indices){0};
    if (lists->uv_indices.items == lists->faces.items)
        lists->uv_indices = (tn_indices){0};
    lists->faces.count = lists->normal_indices.count = lists->uv_indices.count = 0;
    lists->texture_indices.count = 0;
    lists->has_normal_indices = lists->has_inside = false;
    pov->spare_lists = lists;
}

bool tn_pov_mesh_item(pov_parser *pov, pov_mesh_lists *to) {
    const pov_token *next = tn_pov_peek(pov);
    to->has_normal_indices |= is_word(next, "normal_indices");
    if (to->faces.count &&
        tn_pov_is_among(next, "vertex_vectors normal_vectors uv_vectors texture_list "))
        tn_pov_error(pov, next->place, "%.*s must come before face_indices", next->length,
                     next->text);
    else if (tn_pov_is_among(next, "triangle smooth_triangle "))
        take_triangle(pov, to);
    else if (is_word(next, "vertex_vectors"))
        take_vectors(pov, &to->positions);
    else if (is_word(next, "normal_vectors"))
        take_vectors(pov, &to->normals);
    else if (is_word(next, "uv_vectors"))
        take_vectors(pov, &to->uvs);
    else if (is_word(next, "texture_list"))
        take_textures(pov, &to->textures);
    else if (is_word(next, "face_indices"))
        take_faces(pov, to);
    else if (is_word(next, "normal_indices"))
        take_triples(pov, &to->normal_indices, "normal", to->normals.count);
    else if (is_word(next, "uv_indices"))
        take_triples(pov, &to->uv_indices, "UV", TN_MAX(to->uvs.count, 1));
    else if (tn_pov_accept_word(pov, "inside_vector"))
        to->has_inside = tn_length2(tn_pov_vector(pov)) > 0;
    else
        return false;
    return true;
}

/* Without their own indices, normals and UVs go by the vertices'. */
bool tn_pov_settle_indices(pov_parser *pov, pov_mesh_lists *lists, pov_place place) {
    uint32_t vertices = lists->positions.count, corners = lists->faces.count;
    if (!lists->has_normal_indices && lists->normals.count == vertices)
        lists->normal_indices = lists->faces;
    if (!lists->uv_indices.count && lists->uvs.count == vertices)
        lists->uv_indices = lists->faces;
    if (!lists->has_normal_indices && lists->normals.count && lists->normals.count != vertices)
        tn_pov_error(pov, place, "this mesh has %u normals for %u vertices, and no normal_indices",
                     lists->normals.count, vertices);
    if (lists->normal_indices.count > corners)
        tn_pov_error(pov, place, "this mesh has %u normal_indices for %u faces",
                     lists->normal_indices.count / 3, corners / 3);
    if ((lists->uv_indices.count || lists->uvs.count > 1) && lists->uv_indices.count != corners)
        tn_pov_error(pov, place, "this mesh has %u uv_indices for %u faces",
                     lists->uv_indices.count / 3, corners / 3);
    return !pov->import->failed;
}

/* Gives the corners their textures' colours. The rest of a face's look is its first corner's. */
static void color_corners(pov_parser *pov, const pov_mesh_lists *lists, pov_mesh *made) {
    tn_mesh *mesh = made->mesh;
    const uint32_t *indices = lists->texture_indices.items;
    mesh->colors = tn_new(pov->import->asset->arena, tn_vec4, mesh->corner_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        mesh->colors[c] = c < lists->texture_indices.count && indices[c] != TN_NONE
                              ? lists->textures.items[indices[c]]->color
                              : tn_v4(1, 1, 1, 1);
    for (uint32_t i = 0; i < made->textures.count; i++) {
        made->textures.items[i] = tn_copy(pov->arena, made->textures.items[i], 1);
        made->textures.items[i]->on_corners = true;
    }
}

static void set_textures(pov_parser *pov, const pov_mesh_lists *lists, pov_mesh *made) {
    const uint32_t *indices = lists->texture_indices.items;
    tn_mesh *mesh = made->mesh;
    bool blends = lists->texture_numbers.count > MOST_LOOSE_MATERIALS;
    made->textures.count = made->textures.capacity = lists->textures.count;
    made->textures.items = tn_duplicate(pov->arena, lists->textures.items, lists->textures.count,
                                        sizeof(pov_texture *));
    mesh->face_materials = tn_new_unset(pov->import->asset->arena, mesh->face_count);
    for (uint32_t c = 0; c < lists->texture_indices.count; c += 3) {
        mesh->face_materials[c / 3] = indices[c];
        blends |= indices[c] != indices[c + 1] || indices[c] != indices[c + 2];
    }
    for (uint32_t face = 0; face < mesh->face_count; face++)
        made->has_bare_faces |= mesh->face_materials[face] == TN_NONE;
    if (blends)
        color_corners(pov, lists, made);
}

static tn_mesh *mesh_of(tn_arena *arena, const pov_mesh_lists *lists) {
    uint32_t corners = lists->faces.count;
    tn_mesh *mesh = tn_mesh_new(arena, lists->positions.count, corners / 3, corners);
    memcpy(mesh->positions, lists->positions.items, mesh->vertex_count * sizeof(tn_vec3));
    memcpy(mesh->corner_vertices, lists->faces.items, corners * sizeof(uint32_t));
    mesh->normals = lists->normals.count ? tn_new(arena, tn_vec3, corners) : NULL;
    for (uint32_t c = 0; mesh->normals && c < lists->normal_indices.count; c++)
        if (lists->normal_indices.items[c] != TN_NONE)
            mesh->normals[c] = tn_unit(lists->normals.items[lists->normal_indices.items[c]]);
    mesh->uvs[0] = lists->uvs.count > 1 ? tn_new(arena, tn_vec2, corners) : NULL;
    for (uint32_t c = 0; mesh->uvs[0] && c < corners; c++) {
        uint32_t index = lists->uv_indices.items[c];
        if (index != TN_NONE)
            mesh->uvs[0][c] = tn_v2(lists->uvs.items[index].x, 1 - lists->uvs.items[index].y);
    }
    return mesh;
}

void tn_pov_finish_mesh(pov_parser *pov, pov_mesh_lists *lists, pov_object *object) {
    if (!lists->faces.count)
        tn_pov_error(pov, object->place, "this mesh has no triangles");
    if (!tn_pov_settle_indices(pov, lists, object->place))
        return;
    tn_arena *scratch = tn_arena_child(pov->arena);
    pov_mesh *made = tn_new(pov->arena, pov_mesh, 1);
    made->mesh = mesh_of(pov->import->asset->arena, lists);
    set_textures(pov, lists, made);
    tn_import_weld(scratch, made->mesh);
    made->two_sided = tn_pov_settle_winding(scratch, made->mesh);
    made->bounds = tn_mesh_bounds(made->mesh, NULL);
    made->has_inside = lists->has_inside;
    tn_arena_free(scratch);
    tn_pov_set_form(object, POV_MESH, made);
}
