#include "collider/reduced_hull.h"

#include "collider/coarse_hull.h"
#include "geometry/hull.h"
#include "spatial/triangle.h"

static double distance_outside(const tn_coarse_hull *hull, tn_dvec3 point) {
    double least = INFINITY;
    for (uint32_t f = 0; f < hull->face_count; f++) {
        tn_triangle face = tn_coarse_face(hull, f);
        if (tn_dot(tn_triangle_area_vector(&face), tn_sub(point, face.corners[0])) > 0)
            least = fmin(least, tn_distance(point, tn_nearest_on_triangle(&face, point)));
    }
    return isfinite(least) ? least : 0;
}

/* `gaps` only fall as the hull grows, so most need not be measured again. */
static uint32_t furthest_vertex(const tn_coarse_hull *hull, const tn_mesh *fine, double *gaps) {
    uint32_t furthest = 0;
    for (uint32_t v = 0; v < fine->vertex_count; v++) {
        if (v == 0 || gaps[v] > gaps[furthest])
            gaps[v] = fmin(gaps[v], distance_outside(hull, tn_widen(fine->positions[v])));
        furthest = gaps[v] > gaps[furthest] ? v : furthest;
    }
    return furthest;
}

/* Past what a coarse hull holds, Qhull's own order is good enough. */
tn_mesh *tn_reduced_hull(tn_arena *arena, const tn_mesh *fine, uint32_t most, double enough,
                         double *missed) {
    tn_arena *scratch = tn_arena_child(arena);
    double jitter = 1e-6 * tn_box_diagonal(tn_mesh_bounds(fine, NULL));
    double *gaps = tn_new(scratch, double, fine->vertex_count);
    for (uint32_t v = 0; v < fine->vertex_count; v++)
        gaps[v] = INFINITY;
    tn_dvec3 chosen[TN_COARSE_HULL_VERTICES] = {tn_widen(fine->positions[0])};
    tn_vec3 points[TN_COARSE_HULL_VERTICES] = {fine->positions[0]};
    uint32_t count = 1;
    for (;; count++) {
        tn_coarse_hull hull;
        tn_find_coarse_hull(scratch, &hull, chosen, count, TN_COARSE_HULL_VERTICES, jitter);
        uint32_t next = furthest_vertex(&hull, fine, gaps);
        *missed = gaps[next];
        if (count >= TN_MIN(most, TN_COARSE_HULL_VERTICES) || (*missed <= enough && count >= 4))
            break;
        points[count] = fine->positions[next];
        chosen[count] = tn_widen(points[count]);
        gaps[next] = 0;
    }
    tn_arena_free(scratch);
    if (*missed > enough && most > count)
        return tn_convex_hull(arena, fine->positions, fine->vertex_count, most);
    return tn_convex_hull(arena, points, count, most);
}
