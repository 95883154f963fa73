/* Cuts an OBJ file into parts. Each group of each object is one, except that groups which share a
 * vertex stay together: they only label one surface, and cutting it would open its edges. */
#include "formats/obj/records.h"

#include "base/groups.h"

typedef struct cutter {
    tn_import *import;
    const obj_records *records;
    const tn_vec3 *positions;
    uint32_t *numbers; /* for each of the file's vertices, its number in the mesh in hand */
} cutter;

/* Faces without normals of their own take the mean of their smoothing group's, by area. */
static void fill_normals(const cutter *cut, tn_arena *scratch, tn_mesh *mesh, tn_indices faces) {
    tn_map fans = tn_map_new(scratch, mesh->vertex_count);
    uint32_t *corner_fans = tn_new_unset(scratch, mesh->corner_count);
    TN_LIST(tn_dvec3) sums = {.items = tn_new(scratch, tn_dvec3, 0)};
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        const obj_face *face = &cut->records->faces.items[faces.items[f]];
        tn_dvec3 area = tn_face_area_vector(mesh, f);
        for (uint32_t c = mesh->face_starts[f]; c < mesh->face_starts[f + 1]; c++) {
            if (tn_length2(mesh->normals[c]) != 0)
                continue;
            mesh->normals[c] = tn_narrow(tn_unit(area));
            if (!face->smoothing)
                continue;
            uint32_t *fan =
                tn_map_slot(&fans, tn_pair_key(mesh->corner_vertices[c], face->smoothing));
            if (*fan == TN_NONE) {
                *fan = sums.count;
                tn_push(scratch, &sums, tn_d3(0, 0, 0));
            }
            corner_fans[c] = *fan;
            sums.items[*fan] = tn_add(sums.items[*fan], area);
        }
    }
    for (uint32_t c = 0; sums.count && c < mesh->corner_count; c++)
        if (corner_fans[c] != TN_NONE)
            mesh->normals[c] = tn_narrow(tn_unit(sums.items[corner_fans[c]]));
}

static tn_mesh *allocate_mesh(const cutter *cut, tn_indices faces) {
    const obj_records *records = cut->records;
    tn_arena *arena = cut->import->asset->arena;
    uint32_t corners = 0;
    bool uvs = false, normals = false, materials = false;
    for (uint32_t f = 0; f < faces.count; f++) {
        const obj_face *face = &records->faces.items[faces.items[f]];
        corners += face->size;
        materials |= face->material != TN_NONE;
        for (uint32_t k = 0; k < face->size; k++) {
            const obj_corner *corner = &records->corners.items[face->first + k];
            uvs |= corner->uv != TN_NONE;
            normals |= face->size > 2 && (corner->normal != TN_NONE || face->smoothing);
        }
    }
    tn_mesh *mesh = tn_mesh_new(arena, 0, faces.count, corners);
    mesh->uvs[0] = uvs ? tn_new(arena, tn_vec2, corners) : NULL;
    mesh->normals = normals ? tn_new(arena, tn_vec3, corners) : NULL;
    mesh->colors = records->colors.count ? tn_new(arena, tn_vec4, corners) : NULL;
    mesh->face_materials = materials ? tn_new(arena, uint32_t, faces.count) : NULL;
    return mesh;
}

/* `vertices` starts with the loose ones that belong to it. */
static tn_mesh *make_mesh(const cutter *cut, tn_arena *scratch, tn_indices faces,
                          tn_indices vertices) {
    const obj_records *records = cut->records;
    tn_mesh *mesh = allocate_mesh(cut, faces);
    for (uint32_t f = 0, c = 0; f < faces.count; f++) {
        const obj_face *face = &records->faces.items[faces.items[f]];
        mesh->face_starts[f] = c;
        if (mesh->face_materials)
            mesh->face_materials[f] = face->material;
        for (uint32_t k = 0; k < face->size; k++, c++) {
            obj_corner corner = records->corners.items[face->first + k];
            if (cut->numbers[corner.vertex] == TN_NONE) {
                cut->numbers[corner.vertex] = vertices.count;
                tn_push(scratch, &vertices, corner.vertex);
            }
            mesh->corner_vertices[c] = cut->numbers[corner.vertex];
            if (mesh->uvs[0] && corner.uv != TN_NONE)
                mesh->uvs[0][c] = records->uvs.items[corner.uv];
            if (mesh->normals && corner.normal != TN_NONE)
                mesh->normals[c] = records->normals.items[corner.normal];
            if (mesh->colors)
                mesh->colors[c] = records->colors.items[corner.vertex];
        }
    }
    mesh->vertex_count = vertices.count;
    mesh->positions = tn_new(cut->import->asset->arena, tn_vec3, vertices.count);
    for (uint32_t v = 0; v < vertices.count; v++) {
        mesh->positions[v] = cut->positions[vertices.items[v]];
        cut->numbers[vertices.items[v]] = TN_NONE;
    }
    if (mesh->normals)
        fill_normals(cut, scratch, mesh, faces);
    return mesh;
}

static tn_mesh *make_part(const cutter *cut, const tn_groups *faces, const tn_groups *loose,
                          uint32_t part) {
    tn_arena *scratch = tn_arena_child(cut->import->scratch);
    tn_indices polygons = {0}, strokes = {0}, vertices = {0};
    for (uint32_t i = 0; i < tn_group_size(faces, part); i++) {
        uint32_t face = tn_group_items(faces, part)[i];
        tn_push(scratch, cut->records->faces.items[face].size > 2 ? &polygons : &strokes, face);
    }
    for (uint32_t i = 0; i < tn_group_size(loose, part); i++)
        tn_push(scratch, &vertices, tn_group_items(loose, part)[i]);
    tn_mesh *mesh = make_mesh(cut, scratch, polygons, vertices);
    mesh->strokes = strokes.count ? make_mesh(cut, scratch, strokes, (tn_indices){0}) : NULL;
    tn_arena_free(scratch);
    return mesh;
}

/* `users` gets, for each vertex, a group that uses it. Returns disjoint sets of groups. */
static uint32_t *join_groups(tn_import *import, const obj_records *records, uint32_t *users) {
    uint32_t *sets = tn_sets_new(import->scratch, records->groups.count);
    const obj_group *groups = records->groups.items;
    bool joined = false;
    for (uint32_t f = 0; f < records->faces.count; f++) {
        const obj_face *face = &records->faces.items[f];
        for (uint32_t k = 0; k < face->size; k++) {
            uint32_t *user = &users[records->corners.items[face->first + k].vertex];
            if (*user != TN_NONE && *user != face->group &&
                groups[*user].object == groups[face->group].object) {
                tn_sets_join(sets, *user, face->group);
                joined = true;
            }
            *user = face->group;
        }
    }
    if (joined)
        tn_import_loses(import, "the names of groups that share vertices, which stay one part");
    return sets;
}

/* A loose vertex goes to the first part of the object that listed it, or else to the first of
 * all. `users` is overwritten. */
static tn_groups group_loose_vertices(tn_arena *arena, const obj_records *records, uint32_t *users,
                                      const uint32_t *first_parts, uint32_t part_count) {
    uint32_t object = 0;
    for (uint32_t v = 0; v < records->positions.count; v++) {
        while (object + 1 < records->objects.count &&
               records->objects.items[object + 1].first_vertex <= v)
            object++;
        users[v] = users[v] == TN_NONE ? first_parts[object] : TN_NONE;
    }
    return tn_group_by(arena, users, records->positions.count, part_count);
}

/* An object of several parts is a node above them. */
static void place_part(tn_import *import, const obj_records *records, const obj_group *group,
                       bool alone, uint32_t *object_node, tn_mesh *mesh) {
    const char *object = records->objects.items[group->object].name;
    const char *name = *object && (alone || !*group->name) ? object : group->name;
    name = *name ? name : import->asset->name;
    if (!alone && *object && *object_node == TN_NONE)
        *object_node =
            tn_import_node(import, (tn_node){object, TN_NONE, TN_NONE, .local = TN_IDENTITY});
    tn_import_node(import, (tn_node){name, *object_node, tn_import_part(import, name, mesh),
                                     .local = TN_IDENTITY});
}

void tn_obj_make_parts(tn_import *import, const obj_records *records) {
    tn_arena *scratch = import->scratch;
    uint32_t vertex_count = records->positions.count, object_count = records->objects.count;
    cutter cut = {import, records,
                  tn_import_points(import, scratch, records->positions.items, vertex_count),
                  tn_new_unset(scratch, vertex_count)};
    if (!records->faces.count) {
        if (vertex_count)
            tn_import_mesh(import, import->asset->name,
                           tn_point_cloud(import->asset->arena, cut.positions,
                                          records->colors.items, vertex_count));
        return;
    }
    uint32_t *users = tn_new_unset(scratch, vertex_count),
             *sets = join_groups(import, records, users);
    uint32_t *set_parts = tn_new_unset(scratch, records->groups.count);
    uint32_t *face_parts = tn_new(scratch, uint32_t, records->faces.count);
    uint32_t *first_parts = tn_new(scratch, uint32_t, object_count);
    uint32_t *part_counts = tn_new(scratch, uint32_t, object_count);
    TN_LIST(const obj_group *) parts = {0};
    for (uint32_t f = 0; f < records->faces.count; f++) {
        const obj_group *group = &records->groups.items[records->faces.items[f].group];
        uint32_t *part = &set_parts[tn_sets_root(sets, records->faces.items[f].group)];
        if (*part == TN_NONE) {
            *part = parts.count;
            tn_push(scratch, &parts, group);
            if (part_counts[group->object]++ == 0)
                first_parts[group->object] = *part;
        }
        face_parts[f] = *part;
    }
    tn_groups faces = tn_group_by(scratch, face_parts, records->faces.count, parts.count);
    tn_groups loose = group_loose_vertices(scratch, records, users, first_parts, parts.count);
    uint32_t *object_nodes = tn_new_unset(scratch, object_count);
    for (uint32_t part = 0; part < parts.count && !import->failed; part++) {
        uint32_t object = parts.items[part]->object;
        place_part(import, records, parts.items[part], part_counts[object] == 1,
                   &object_nodes[object], make_part(&cut, &faces, &loose, part));
    }
}
