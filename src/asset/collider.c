#include "asset/collider.h"

#include <string.h>

static tn_mesh *box_mesh(tn_arena *arena, tn_dvec3 half_size) {
    static const uint32_t corners[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                         2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    tn_mesh *mesh = tn_mesh_new(arena, 8, 12, 36);
    tn_box box = {tn_scale(half_size, -1), half_size};
    for (int i = 0; i < 8; i++)
        mesh->positions[i] = tn_narrow(tn_box_corner(box, i));
    memcpy(mesh->corner_vertices, corners, sizeof corners);
    return mesh;
}

static uint32_t *put_triangle(uint32_t *corners, uint32_t a, uint32_t b, uint32_t c) {
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
    return corners + 3;
}

/* Rings between two poles. A capsule is a sphere whose equator is doubled and pulled apart. */
static tn_mesh *round_mesh(tn_arena *arena, double radius, double half_shaft, uint32_t cap_rings) {
    uint32_t segments = 4 * cap_rings;
    uint32_t rings = 2 * cap_rings - (half_shaft <= 0), south = rings * segments, north = south + 1;
    tn_mesh *mesh = tn_mesh_new(arena, north + 1, 2 * south, 6 * south);
    mesh->positions[south] = tn_narrow(tn_d3(0, 0, -radius - half_shaft));
    mesh->positions[north] = tn_narrow(tn_d3(0, 0, radius + half_shaft));
    uint32_t *corners = mesh->corner_vertices;
    for (uint32_t ring = 0; ring < rings; ring++) {
        double side = ring < cap_rings ? -1 : 1;
        double from_pole = TN_PI / 2 / cap_rings * (ring < cap_rings ? ring + 1 : rings - ring);
        for (uint32_t i = 0; i < segments; i++) {
            double angle = TN_TAU * i / segments, out = radius * sin(from_pole);
            uint32_t here = ring * segments + i, next = ring * segments + (i + 1) % segments;
            mesh->positions[here] = tn_narrow(tn_d3(out * cos(angle), out * sin(angle),
                                                    side * (radius * cos(from_pole) + half_shaft)));
            corners = put_triangle(corners, here, next, ring + 1 < rings ? next + segments : north);
            corners = put_triangle(corners, next, here, ring > 0 ? here - segments : south);
        }
    }
    return mesh;
}

static tn_mesh *faceted(tn_arena *arena, const tn_collider *collider, uint32_t cap_rings) {
    tn_dvec3 half = collider->half_size;
    switch (collider->kind) {
    case TN_COLLIDER_BOX: return box_mesh(arena, half);
    case TN_COLLIDER_SPHERE: return round_mesh(arena, half.x, 0, cap_rings);
    case TN_COLLIDER_CAPSULE: return round_mesh(arena, half.x, fmax(half.z - half.x, 0), cap_rings);
    case TN_COLLIDER_HULL:
    case TN_COLLIDER_MESH: return tn_mesh_copy(arena, collider->hull);
    default: return tn_mesh_new(arena, 0, 0, 0);
    }
}

enum {
    CAP_RINGS = 3
};

uint32_t tn_collider_triangles(const tn_collider *collider) {
    uint32_t ring = 8 * CAP_RINGS;
    switch (collider->kind) {
    case TN_COLLIDER_BOX: return 12;
    case TN_COLLIDER_SPHERE: return ring * (2 * CAP_RINGS - 1);
    case TN_COLLIDER_CAPSULE:
        return ring * (2 * CAP_RINGS - (collider->half_size.z <= collider->half_size.x ? 1U : 0U));
    default: return collider->hull ? collider->hull->face_count : 0;
    }
}

tn_mesh *tn_collider_mesh(tn_arena *arena, const tn_collider *collider) {
    return faceted(arena, collider, CAP_RINGS);
}

tn_mesh *tn_collider_fine_mesh(tn_arena *arena, const tn_collider *collider) {
    return faceted(arena, collider, 12);
}
