#include "mesh/mesh.h"

#include "mesh/attribute.h"

tn_mesh *tn_mesh_new(tn_arena *arena, uint32_t vertex_count, uint32_t face_count,
                     uint32_t corner_count) {
    tn_mesh *mesh = tn_new(arena, tn_mesh, 1);
    *mesh = (tn_mesh){.vertex_count = vertex_count,
                      .face_count = face_count,
                      .corner_count = corner_count,
                      .positions = tn_new(arena, tn_vec3, vertex_count),
                      .face_starts = tn_new(arena, uint32_t, (size_t)face_count + 1),
                      .corner_vertices = tn_new(arena, uint32_t, corner_count)};
    if (corner_count == (size_t)face_count * 3)
        for (uint32_t face = 0; face < face_count; face++)
            mesh->face_starts[face] = 3 * face;
    mesh->face_starts[face_count] = corner_count;
    return mesh;
}

tn_mesh *tn_mesh_copy(tn_arena *arena, const tn_mesh *mesh) {
    tn_mesh *copy = tn_new(arena, tn_mesh, 1);
    *copy = tn_bare_mesh(mesh);
    copy->positions = tn_copy(arena, mesh->positions, mesh->vertex_count);
    copy->face_starts = tn_copy(arena, mesh->face_starts, (size_t)mesh->face_count + 1);
    copy->corner_vertices = tn_copy(arena, mesh->corner_vertices, mesh->corner_count);
    for (tn_attribute_walk walk = {.mesh = mesh}; tn_next_attribute(&walk);) {
        tn_attribute own = walk.at;
        own.values =
            tn_duplicate(arena, own.values, tn_domain_size(mesh, own.domain), tn_value_size(&own));
        tn_mesh_set_attribute(arena, copy, own);
    }
    copy->strokes = mesh->strokes ? tn_mesh_copy(arena, mesh->strokes) : NULL;
    return copy;
}

static void reverse_items(void *items, size_t size, uint32_t first, uint32_t last) {
    char spare[sizeof(tn_vec4)], *bytes = items;
    for (; first < last; first++, last--) {
        memcpy(spare, bytes + first * size, size);
        memcpy(bytes + first * size, bytes + last * size, size);
        memcpy(bytes + last * size, spare, size);
    }
}

void tn_face_reverse(tn_mesh *mesh, uint32_t face) {
    uint32_t second = mesh->face_starts[face] + 1, last = mesh->face_starts[face + 1] - 1;
    reverse_items(mesh->corner_vertices, sizeof *mesh->corner_vertices, second, last);
    for (tn_attribute_walk walk = {.mesh = mesh}; tn_next_attribute(&walk);)
        if (walk.at.domain == TN_PER_CORNER)
            reverse_items(walk.at.values, tn_value_size(&walk.at), second, last);
}

void tn_mesh_transform(tn_mesh *mesh, const tn_transform *transform) {
    if (tn_is_identity(transform))
        return;
    bool mirrors = tn_determinant(transform) < 0;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        mesh->positions[v] = tn_narrow(tn_transform_point(transform, tn_widen(mesh->positions[v])));
    for (uint32_t c = 0; mesh->normals && c < mesh->corner_count; c++)
        mesh->normals[c] = tn_narrow(tn_transform_normal(transform, tn_widen(mesh->normals[c])));
    for (uint32_t c = 0; mesh->tangents && c < mesh->corner_count; c++) {
        tn_vec4 old = mesh->tangents[c];
        tn_vec3 way = tn_narrow(tn_unit(tn_transform_vector(transform, tn_widen(tn_xyz(old)))));
        mesh->tangents[c] = tn_v4(way.x, way.y, way.z, mirrors ? -old.w : old.w);
    }
    for (uint32_t face = 0; mirrors && face < mesh->face_count; face++)
        tn_face_reverse(mesh, face);
    if (mesh->strokes)
        tn_mesh_transform(mesh->strokes, transform);
}

tn_dvec3 tn_face_area_vector(const tn_mesh *mesh, uint32_t face) {
    uint32_t first = mesh->face_starts[face];
    tn_dvec3 sum = {0}, hub = tn_corner_position(mesh, first);
    for (uint32_t c = first + 1; c + 1 < mesh->face_starts[face + 1]; c++)
        sum = tn_add(
            sum, tn_area_vector(hub, tn_corner_position(mesh, c), tn_corner_position(mesh, c + 1)));
    return sum;
}

tn_dvec3 tn_face_center(const tn_mesh *mesh, uint32_t face) {
    tn_dvec3 sum = {0};
    for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++)
        sum = tn_add(sum, tn_corner_position(mesh, c));
    return tn_scale(sum, 1.0 / tn_face_size(mesh, face));
}

uint32_t *tn_corner_faces(tn_arena *arena, const tn_mesh *mesh) {
    uint32_t *faces = tn_new(arena, uint32_t, mesh->corner_count);
    for (uint32_t face = 0; face < mesh->face_count; face++)
        for (uint32_t c = mesh->face_starts[face]; c < mesh->face_starts[face + 1]; c++)
            faces[c] = face;
    return faces;
}

bool tn_mesh_is_finite(const tn_mesh *mesh) {
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        if (!tn_finite(mesh->positions[v]))
            return false;
    return true;
}

double tn_mesh_area(const tn_mesh *mesh) {
    double area = 0;
    for (uint32_t face = 0; face < mesh->face_count; face++)
        area += tn_length(tn_face_area_vector(mesh, face)) / 2;
    return area;
}

tn_box tn_mesh_bounds(const tn_mesh *mesh, const tn_transform *placement) {
    tn_box bounds = mesh->strokes ? tn_mesh_bounds(mesh->strokes, placement) : TN_EMPTY_BOX;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        tn_dvec3 point = tn_widen(mesh->positions[v]);
        bounds = tn_box_with(bounds, placement ? tn_transform_point(placement, point) : point);
    }
    return bounds;
}
