/* Each face should move out by a share of its gap. A vertex takes the step that suits its faces
 * best, in least squares, and a face with no gap counts most. */
#include "collider/inflate.h"

#include "geometry/hull.h"

/* The mean gap over a face is about two thirds of its widest. */
static const double GAP_SHARE = 0.65;

/* Keeps a vertex from sliding far along faces that are nearly parallel. */
static const double DAMPING = 0.05;

/* The normal equations of one vertex: matrix * step = matrix.origin. */
typedef tn_transform equations;

static void add_plane(equations *sum, tn_dvec3 normal, double distance, double weight) {
    sum->x = tn_step(sum->x, normal, weight * normal.x);
    sum->y = tn_step(sum->y, normal, weight * normal.y);
    sum->z = tn_step(sum->z, normal, weight * normal.z);
    sum->origin = tn_step(sum->origin, normal, weight * distance);
}

static double gap_beyond(const tn_mesh *fine, tn_dvec3 point, tn_dvec3 normal) {
    double gap = 0;
    for (uint32_t v = 0; v < fine->vertex_count; v++)
        gap = fmax(gap, tn_dot(normal, tn_sub(tn_widen(fine->positions[v]), point)));
    return gap;
}

double tn_hull_shortfall(const tn_mesh *capped, const tn_mesh *fine) {
    double widest = 0;
    for (uint32_t face = 0; face < capped->face_count; face++)
        widest = fmax(widest, gap_beyond(fine, tn_face_center(capped, face),
                                         tn_unit(tn_face_area_vector(capped, face))));
    return widest;
}

/* Returns the widest gap. */
static double add_faces(equations *sums, const tn_mesh *capped, const tn_mesh *fine,
                        double enough) {
    double widest = 0;
    for (uint32_t face = 0; face < capped->face_count; face++) {
        tn_dvec3 normal = tn_unit(tn_face_area_vector(capped, face));
        double gap = gap_beyond(fine, tn_face_center(capped, face), normal);
        double weight = gap < enough / 100 ? 1e4 : 1;
        for (uint32_t c = capped->face_starts[face]; c < capped->face_starts[face + 1]; c++)
            add_plane(&sums[capped->corner_vertices[c]], normal, GAP_SHARE * gap, weight);
        widest = fmax(widest, gap);
    }
    return widest;
}

tn_mesh *tn_inflated_hull(tn_arena *arena, tn_mesh *capped, const tn_mesh *fine, double enough) {
    uint32_t count = capped->vertex_count;
    equations *sums = tn_new(arena, equations, count);
    for (uint32_t v = 0; v < count; v++)
        sums[v] = tn_scaling(tn_d3(DAMPING, DAMPING, DAMPING));
    if (add_faces(sums, capped, fine, enough) <= enough)
        return capped;
    tn_box bounds = tn_mesh_bounds(fine, NULL);
    tn_vec3 *points = tn_new(arena, tn_vec3, count);
    for (uint32_t v = 0; v < count; v++) {
        tn_transform inverse = tn_inverse(&sums[v]);
        tn_dvec3 moved =
            tn_add(tn_widen(capped->positions[v]), tn_transform_vector(&inverse, sums[v].origin));
        points[v] = tn_narrow(tn_min(tn_max(moved, bounds.low), bounds.high));
    }
    tn_mesh *swollen = tn_convex_hull(arena, points, count, count);
    return swollen ? swollen : capped;
}
