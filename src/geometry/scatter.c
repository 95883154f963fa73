#include "geometry/scatter.h"

#include "mesh/topology.h"
#include "mesh/triangulate.h"

typedef struct tn_scatter_site {
    tn_dvec3 corner, a, b; /* `b` is zero for an edge */
    tn_dvec3 normal;
    double total; /* of the areas or lengths up to and with this one's */
} site;

static void add_site(tn_arena *arena, tn_scatter *scatter, site next) {
    if (!(next.total > 0))
        return;
    next.total += scatter->sites.count ? tn_last(&scatter->sites)->total : 0;
    tn_push(arena, &scatter->sites, next);
}

static void add_triangles(tn_arena *arena, tn_scatter *scatter, const tn_mesh *mesh) {
    tn_triangles triangles = tn_triangulate(arena, mesh);
    for (size_t i = 0; i < 3 * (size_t)triangles.count; i += 3) {
        tn_dvec3 corner = tn_corner_position(mesh, triangles.corners[i]);
        tn_dvec3 a = tn_sub(tn_corner_position(mesh, triangles.corners[i + 1]), corner);
        tn_dvec3 b = tn_sub(tn_corner_position(mesh, triangles.corners[i + 2]), corner);
        add_site(arena, scatter,
                 (site){corner, a, b, tn_unit(tn_cross(a, b)), tn_length(tn_cross(a, b))});
    }
}

static void add_edges(tn_arena *arena, tn_scatter *scatter, const tn_mesh *mesh, double radians) {
    tn_edges edges = tn_find_edges(arena, mesh);
    for (uint32_t side = 0; side < mesh->corner_count; side++) {
        uint32_t twin = tn_opposite_side(&edges, side);
        if (twin == TN_NONE || twin < side)
            continue;
        tn_dvec3 left = tn_unit(tn_face_area_vector(mesh, edges.corner_faces[side]));
        tn_dvec3 right = tn_unit(tn_face_area_vector(mesh, edges.corner_faces[twin]));
        tn_dvec3 corner = tn_corner_position(mesh, side);
        tn_dvec3 along = tn_sub(tn_corner_position(mesh, twin), corner);
        if (tn_angle_between(left, right) > radians && tn_dot(tn_cross(left, right), along) > 0)
            add_site(
                arena, scatter,
                (site){corner, along, {0, 0, 0}, tn_unit(tn_add(left, right)), tn_length(along)});
    }
}

tn_scatter tn_scatter_new(tn_arena *arena, const tn_mesh *mesh, double edge_radians,
                          uint64_t seed) {
    tn_scatter scatter = {.random = {seed}};
    if (edge_radians > 0)
        add_edges(arena, &scatter, mesh, edge_radians);
    else
        add_triangles(arena, &scatter, mesh);
    return scatter;
}

tn_transform tn_scatter_next(tn_scatter *scatter) {
    double pick = tn_random_between(&scatter->random, 0, tn_last(&scatter->sites)->total);
    uint32_t low = 0;
    for (uint32_t high = scatter->sites.count - 1; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (scatter->sites.items[middle].total > pick)
            high = middle;
        else
            low = middle + 1;
    }
    const site *at = &scatter->sites.items[low];
    double u = tn_random_between(&scatter->random, 0, 1);
    double v = tn_random_between(&scatter->random, 0, 1);
    bool edge = tn_length2(at->b) == 0, folded = u + v > 1 && !edge;
    double spin = edge ? 0 : tn_random_between(&scatter->random, 0, TN_TAU);
    tn_transform turn = tn_rotation(at->normal, spin);
    tn_dvec3 x = tn_transform_vector(&turn, tn_unit(at->a));
    return (tn_transform){
        x, tn_cross(at->normal, x), at->normal,
        tn_step(tn_step(at->corner, at->a, folded ? 1 - u : u), at->b, folded ? 1 - v : v)};
}

tn_spacing tn_spacing_new(tn_arena *arena, double distance) {
    return (tn_spacing){.distance = distance, .cells = tn_map_new(arena, 64)};
}

/* A cell's diagonal is under the distance, so the points that matter are within two cells. */
static uint64_t cell_key(const tn_spacing *spacing, tn_dvec3 point, int neighbour) {
    tn_dvec3 at = tn_scale(point, 1.75 / spacing->distance);
    const int64_t cell[] = {(int64_t)floor(at.x) + neighbour % 5,
                            (int64_t)floor(at.y) + neighbour / 5 % 5,
                            (int64_t)floor(at.z) + neighbour / 25};
    return tn_hash_bytes(cell, sizeof cell);
}

bool tn_spacing_admits(tn_spacing *spacing, tn_dvec3 point) {
    if (spacing->distance == 0)
        return true;
    for (int neighbour = 0; neighbour < 125; neighbour++) {
        uint32_t other = tn_map_get(&spacing->cells, cell_key(spacing, point, neighbour));
        if (other != TN_NONE &&
            tn_distance(spacing->points.items[other], point) < spacing->distance)
            return false;
    }
    *tn_map_slot(&spacing->cells, cell_key(spacing, point, 125 / 2)) = spacing->points.count;
    tn_push(spacing->cells.arena, &spacing->points, point);
    return true;
}
