#include "spatial/surface.h"

#include "mesh/triangulate.h"
#include "spatial/slabs.h"

/* Works out the bounds and the tree of a surface whose other fields are set. */
static void index_surface(tn_arena *arena, tn_surface *surface) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_box *boxes = tn_new(scratch, tn_box, surface->triangle_count);
    surface->bounds = TN_EMPTY_BOX;
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        tn_triangle triangle = tn_surface_triangle(surface, i);
        boxes[i] = tn_triangle_bounds(&triangle);
        surface->bounds = tn_box_union(surface->bounds, boxes[i]);
    }
    surface->tree = tn_bvh_build(arena, boxes, surface->triangle_count);
    surface->tree.slabs = tn_sliver_slabs(arena, surface);
    tn_arena_free(scratch);
}

tn_surface tn_surface_of(tn_arena *arena, const tn_mesh *mesh) {
    tn_triangles split = tn_triangulate(arena, mesh);
    for (size_t i = 0; i < 3 * (size_t)split.count; i++)
        split.corners[i] = mesh->corner_vertices[split.corners[i]];
    tn_surface surface = {.vertex_count = mesh->vertex_count,
                          .triangle_count = split.count,
                          .positions = mesh->positions,
                          .triangles = split.corners,
                          .faces = split.faces};
    index_surface(arena, &surface);
    return surface;
}

tn_nearest tn_surface_nearest(const tn_surface *surface, tn_dvec3 point, double reach) {
    tn_nearest nearest = {TN_NONE, reach, point};
    double least = reach * reach;
    for (tn_bvh_search s = tn_bvh_start(&surface->tree); tn_bvh_next_near(&s, point, least);) {
        tn_triangle triangle = tn_surface_triangle(surface, s.item);
        if (tn_box_distance2(tn_triangle_bounds(&triangle), point) > least)
            continue;
        tn_dvec3 on_it = tn_nearest_on_triangle(&triangle, point);
        double distance2 = tn_length2(tn_sub(on_it, point));
        if (distance2 <= least) {
            least = distance2;
            nearest = (tn_nearest){s.item, sqrt(distance2), on_it};
        }
    }
    return nearest;
}

/* Which side of an edge the x axis passes. Reversing the edge always reverses the answer, so a
 * line through a shared edge or corner meets exactly one of the triangles there. */
static int side_of(tn_dvec3 from, tn_dvec3 to) {
    double area = from.y * to.z - from.z * to.y;
    double lean = area != 0 ? area : from.z != to.z ? from.z - to.z : to.y - from.y;
    return (lean > 0) - (lean < 0);
}

bool tn_surface_holds(const tn_surface *surface, tn_dvec3 point) {
    if (tn_box_distance2(surface->bounds, point) > 0)
        return false;
    int winding = 0;
    tn_box ray = {point, {INFINITY, point.y, point.z}};
    for (tn_bvh_search s = tn_bvh_start(&surface->tree); tn_bvh_next_in(&s, &ray);) {
        tn_triangle triangle = tn_surface_triangle(surface, s.item);
        tn_dvec3 a = tn_sub(triangle.corners[0], point), b = tn_sub(triangle.corners[1], point),
                 c = tn_sub(triangle.corners[2], point);
        int side = side_of(a, b);
        if (side == side_of(b, c) && side == side_of(c, a) && side * tn_dot(a, tn_cross(b, c)) > 0)
            winding += side;
    }
    return winding != 0;
}

double tn_surface_volume(const tn_surface *surface) {
    tn_dvec3 center = tn_box_center(surface->bounds);
    double volume = 0;
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        tn_triangle triangle = tn_surface_triangle(surface, i);
        volume += tn_dot(tn_sub(triangle.corners[0], center), tn_triangle_area_vector(&triangle));
    }
    return volume / 6;
}

double tn_surface_area(const tn_surface *surface) {
    double area = 0;
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        tn_triangle triangle = tn_surface_triangle(surface, i);
        area += tn_length(tn_triangle_area_vector(&triangle)) / 2;
    }
    return area;
}
