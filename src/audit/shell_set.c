#include "audit/shell_set.h"

#include "base/random.h"

enum {
    SAMPLES = 4000,
    CROWD = 256 /* shells, whose boxes overlap so much that one tree of triangles is quicker */
};

/* No other shell could be nearer by enough to matter, however many lie there. */
static const double ON_SURFACE_M = 1e-9;

tn_shell_set tn_shells_of(tn_arena *arena, const tn_anatomy *anatomy) {
    tn_shell_set set = {anatomy->shells, anatomy->shell_count,
                        .tree =
                            tn_distinct_shell_tree(arena, anatomy->shells, anatomy->shell_count)};
    if (set.count >= CROWD && set.tree.count == set.count && anatomy->instances.count == 1) {
        tn_surface whole = tn_surface_of(arena, tn_shell_mesh(anatomy, 0));
        set.whole = tn_copy(arena, &whole, 1);
    }
    return set;
}

tn_surface_points tn_spread_over(tn_arena *arena, const tn_shell_set *set) {
    double area = 0;
    for (uint32_t i = 0; i < set->count; i++)
        area += tn_surface_area(set->shells[i].surface);
    tn_surface_points taken = {0};
    tn_random random = {0};
    double owed = 0.5;
    for (uint32_t i = 0; i < set->count && area > 0 && isfinite(area); i++) {
        for (uint32_t t = 0; t < set->shells[i].surface->triangle_count; t++) {
            tn_triangle triangle = tn_shell_triangle(&set->shells[i], t);
            owed += tn_length(tn_triangle_area_vector(&triangle)) / 2 / area * SAMPLES;
            while (owed >= 1) {
                tn_dvec3 on_side = tn_lerp(triangle.corners[1], triangle.corners[2],
                                           tn_random_between(&random, 0, 1));
                tn_push(arena, &taken,
                        (tn_surface_point){tn_lerp(triangle.corners[0], on_side,
                                                   sqrt(tn_random_between(&random, 0, 1))),
                                           tn_unit(tn_triangle_area_vector(&triangle)), i});
                owed--;
            }
        }
    }
    return taken;
}

double tn_distance_to_shells(const tn_shell_set *set, tn_dvec3 point) {
    if (set->whole)
        return tn_surface_nearest(set->whole, tn_in_shell_frame(set->shells, point), INFINITY)
            .distance;
    double least = INFINITY;
    for (tn_bvh_search s = tn_bvh_start(&set->tree);
         least > ON_SURFACE_M && tn_bvh_next_near(&s, point, least * least);)
        if (tn_box_distance2(set->shells[s.item].bounds, point) < least * least)
            least = tn_surface_nearest(set->shells[s.item].surface,
                                       tn_in_shell_frame(&set->shells[s.item], point), least)
                        .distance;
    return least;
}
