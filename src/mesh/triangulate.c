#include "mesh/triangulate.h"

#include "mesh/assemble.h"
#include "mesh/ear_clipping.h"

/* Whether the fan from the first corner has no folded or empty triangle. */
static bool fans_cleanly(const tn_mesh *mesh, uint32_t face, tn_dvec3 normal) {
    uint32_t first = mesh->face_starts[face];
    for (uint32_t c = first + 1; c + 1 < mesh->face_starts[face + 1]; c++) {
        tn_dvec3 area = tn_area_vector(tn_corner_position(mesh, first), tn_corner_position(mesh, c),
                                       tn_corner_position(mesh, c + 1));
        if (tn_dot(area, normal) <= 1e-9 * tn_length2(normal))
            return false;
    }
    return true;
}

static void split_face(tn_arena *scratch, const tn_mesh *mesh, uint32_t face, uint32_t *corners) {
    uint32_t first = mesh->face_starts[face], size = tn_face_size(mesh, face);
    tn_dvec3 normal = size > 3 ? tn_face_area_vector(mesh, face) : tn_d3(0, 0, 0);
    if (!(tn_length2(normal) > 0) ||
        (size <= TN_MOST_FANNED_CORNERS && fans_cleanly(mesh, face, normal))) {
        for (uint32_t i = 1; i + 1 < size; i++) {
            *corners++ = first;
            *corners++ = first + i;
            *corners++ = first + i + 1;
        }
        return;
    }
    /* Dropping the normal's largest axis is exact, so points in line stay in line. */
    int up = fabs(normal.x) > fabs(normal.y) ? 0 : 1;
    up = fabs(normal.z) > fabs(tn_axis(normal, up)) ? 2 : up;
    tn_dvec2 *outline = tn_new(scratch, tn_dvec2, size);
    for (uint32_t i = 0; i < size; i++) {
        tn_dvec3 point = tn_corner_position(mesh, first + i);
        outline[i] = tn_d2(tn_axis(point, (up + 1) % 3) * copysign(1, tn_axis(normal, up)),
                           tn_axis(point, (up + 2) % 3));
    }
    tn_triangulate_outline(scratch, outline, size, corners);
    for (uint32_t i = 0; i < 3 * (size - 2); i++)
        corners[i] += first;
    tn_arena_clear(scratch);
}

tn_triangles tn_triangulate(tn_arena *arena, const tn_mesh *mesh) {
    uint32_t count = tn_triangle_count(mesh), done = 0;
    tn_triangles triangles = {count, tn_new(arena, uint32_t, (size_t)count * 3),
                              tn_new(arena, uint32_t, count)};
    tn_arena *scratch = tn_arena_child(arena);
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        split_face(scratch, mesh, face, triangles.corners + (size_t)done * 3);
        for (uint32_t i = 2; i < tn_face_size(mesh, face); i++)
            triangles.faces[done++] = face;
    }
    tn_arena_free(scratch);
    return triangles;
}

tn_mesh *tn_mesh_triangulated(tn_arena *arena, const tn_mesh *mesh) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_triangles triangles = tn_triangulate(scratch, mesh);
    tn_mesh *split = tn_mesh_new(arena, 0, triangles.count, 3 * triangles.count);
    split->vertex_count = mesh->vertex_count;
    split->positions = mesh->positions;
    split->strokes = mesh->strokes;
    for (uint32_t c = 0; c < split->corner_count; c++)
        split->corner_vertices[c] = mesh->corner_vertices[triangles.corners[c]];
    tn_mesh_gather_attributes(arena, split, mesh, triangles.corners, triangles.faces);
    tn_arena_free(scratch);
    return split;
}
