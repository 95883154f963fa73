/* Symmetry and roundness: how true a prop is to a mirror or a circle. */
#include "audit/hosts.h"

enum {
    ROUNDNESS_DIRECTIONS = 720
};

void tn_measure_mirror_error(tn_tally *tally) {
    const tn_check *check = tally->check;
    tn_dvec3 normal = tn_d3(check->axis == 0, check->axis == 1, check->axis == 2);
    tn_hosts all = tn_index_hosts(tally, tally->of);
    for (uint32_t i = 0; i < tally->of.count; i++) {
        const tn_shell *shell = &tally->anatomy->shells[tally->of.items[i]];
        double worst = 0;
        tn_dvec3 where = tn_box_center(shell->bounds);
        for (uint32_t v = 0; v < shell->surface->vertex_count; v++) {
            tn_dvec3 vertex = tn_shell_vertex(shell, v);
            tn_dvec3 image = tn_step(vertex, normal, 2 * (check->at - tn_dot(vertex, normal)));
            double distance = tn_distance_to_hosts(&all, TN_NONE, image);
            where = distance > worst ? vertex : where;
            worst = fmax(worst, distance);
        }
        if (tn_breaks(tally, worst))
            tn_find(tally, tn_place_on(tally->anatomy, tally->of.items[i], where),
                    "its mirror image is %.5f m from any surface", worst);
    }
}

static tn_dvec2 seen_along(int axis, tn_dvec3 point) {
    return tn_d2(tn_axis(point, (axis + 1) % 3), tn_axis(point, (axis + 2) % 3));
}

/* Of the circle that fits best by least squares (Kasa 1976). Not finite for points in line. */
static tn_dvec2 circle_center(const tn_dvec2 *points, uint32_t count) {
    tn_dvec2 mean = {0}, by_x = {0}, by_y = {0}, by_square = {0};
    for (uint32_t i = 0; i < count; i++)
        mean = tn_step(mean, points[i], 1.0 / count);
    for (uint32_t i = 0; i < count; i++) {
        tn_dvec2 at = tn_sub(points[i], mean);
        by_x = tn_step(by_x, at, at.x);
        by_y = tn_step(by_y, at, at.y);
        by_square = tn_step(by_square, at, tn_length2(at) / 2);
    }
    double spread = tn_cross(by_x, by_y), size = by_x.x + by_y.y;
    return tn_step(mean, tn_d2(tn_cross(by_square, by_y), tn_cross(by_x, by_square)),
                   spread > 1e-10 * size * size ? 1 / spread : NAN);
}

void tn_measure_circle_error(tn_tally *tally) {
    uint32_t count = tally->of.count;
    tn_dvec2 *points = tn_new(tally->scratch, tn_dvec2, count);
    for (uint32_t i = 0; i < count; i++)
        points[i] = seen_along(tally->check->axis,
                               tn_shell_mass(&tally->anatomy->shells[tally->of.items[i]]).center);
    tn_dvec2 center = circle_center(points, count);
    if (count < 4 || !tn_finite(center)) {
        tn_find(tally, TN_NOWHERE, "it takes 4 or more shells, not in line, to test a circle");
        return;
    }
    double radius = 0;
    for (uint32_t i = 0; i < count; i++)
        radius += tn_distance(points[i], center) / count;
    for (uint32_t i = 0; i < count; i++) {
        double outward = tn_distance(points[i], center) - radius;
        if (tn_breaks(tally, fabs(outward)))
            tn_find(tally, tn_place_of(tally->anatomy, tally->of.items[i]),
                    "is %.5f m %s a circle of radius %.4f m", fabs(outward),
                    outward > 0 ? "outside" : "inside", radius);
    }
}

static tn_dvec2 direction(uint32_t index) {
    return tn_d2(cos(TN_TAU * index / ROUNDNESS_DIRECTIONS),
                 sin(TN_TAU * index / ROUNDNESS_DIRECTIONS));
}

/* A circle reaches r + c . u along each direction u, so the first terms of the Fourier series of a
 * shell's reach give the circle that fits it best. */
static double out_of_round(tn_arena *scratch, const tn_shell *shell, int axis) {
    tn_dvec2 *points = tn_new(scratch, tn_dvec2, shell->surface->vertex_count), center = {0};
    for (uint32_t v = 0; v < shell->surface->vertex_count; v++)
        points[v] = seen_along(axis, tn_sub(tn_shell_vertex(shell, v), shell->bounds.low));
    double reaches[ROUNDNESS_DIRECTIONS];
    for (uint32_t i = 0; i < ROUNDNESS_DIRECTIONS; i++) {
        tn_dvec2 way = direction(i);
        reaches[i] = -INFINITY;
        for (uint32_t v = 0; v < shell->surface->vertex_count; v++)
            reaches[i] = TN_MAX(reaches[i], tn_dot(points[v], way));
        center = tn_step(center, way, 2 * reaches[i] / ROUNDNESS_DIRECTIONS);
    }
    tn_range radii = TN_NO_VALUES;
    for (uint32_t i = 0; i < ROUNDNESS_DIRECTIONS; i++) {
        double radius = reaches[i] - tn_dot(center, direction(i));
        radii = (tn_range){fmin(radii.low, radius), fmax(radii.high, radius)};
    }
    return radii.high - radii.low;
}

void tn_measure_roundness_error(tn_tally *tally) {
    for (uint32_t i = 0; i < tally->of.count; i++) {
        double error = out_of_round(tally->scratch, &tally->anatomy->shells[tally->of.items[i]],
                                    tally->check->axis);
        if (tn_breaks(tally, error))
            tn_find(tally, tn_place_of(tally->anatomy, tally->of.items[i]),
                    "is %.5f m out of round", error);
    }
}
