#include "geometry/query.h"

#include "mesh/triangulate.h"

double tn_mesh_reach(const tn_mesh *mesh, tn_line line, double radius) {
    double reach = -INFINITY;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        tn_dvec3 offset = tn_sub(tn_widen(mesh->positions[v]), line.from);
        if (tn_length2(tn_across(offset, line.way)) <= radius * radius)
            reach = fmax(reach, tn_dot(offset, line.way));
    }
    return reach;
}

double tn_mesh_cast(tn_arena *arena, const tn_mesh *mesh, tn_line line, tn_dvec3 *normal) {
    const double slack = 1e-6; /* recipes aim straight at edges and corners */
    tn_arena *scratch = tn_arena_child(arena);
    tn_triangles triangles = tn_triangulate(scratch, mesh);
    double nearest = INFINITY;
    for (uint32_t i = 0; i < triangles.count; i++) {
        tn_dvec3 at[3];
        for (uint32_t k = 0; k < 3; k++)
            at[k] = tn_sub(tn_corner_position(mesh, triangles.corners[3 * i + k]), line.from);
        tn_dvec3 area = tn_area_vector(at[0], at[1], at[2]);
        double facing = tn_dot(area, line.way);
        if (facing == 0)
            continue;
        double distance = tn_dot(area, at[0]) / facing;
        bool inside = distance >= 0 && distance < nearest;
        for (int k = 0; k < 3 && inside; k++)
            inside = tn_dot(tn_cross(at[k], at[(k + 1) % 3]), line.way) / facing >= -slack;
        if (inside) {
            nearest = distance;
            *normal = tn_unit(area);
        }
    }
    tn_arena_free(scratch);
    return nearest;
}
