#include "audit/board.h"

#define FLAT_COSINE 0.9999
#define FLAT_M 2e-4

enum {
    SEEDS = 16
}; /* a region is sought from each of this many of the largest triangles */

typedef struct facet {
    tn_triangle triangle;
    tn_dvec3 normal;
    double area;
} facet;

typedef TN_LIST(facet) facets;

static bool same_plane(const facet *seed, const facet *other) {
    tn_dvec3 apart = tn_sub(tn_triangle_center(&other->triangle), seed->triangle.corners[0]);
    return tn_dot(seed->normal, other->normal) >= FLAT_COSINE &&
           fabs(tn_dot(apart, seed->normal)) <= FLAT_M;
}

static const facet *widest_seed(tn_arena *scratch, facets upward) {
    double *less_area = tn_new(scratch, double, upward.count), most = 0;
    for (uint32_t i = 0; i < upward.count; i++)
        less_area[i] = -upward.items[i].area;
    const uint32_t *order = tn_order_by(scratch, less_area, upward.count);
    const facet *best = NULL;
    for (uint32_t i = 0; i < upward.count && i < SEEDS; i++) {
        double area = 0;
        for (uint32_t k = 0; k < upward.count; k++)
            area +=
                same_plane(&upward.items[order[i]], &upward.items[k]) ? upward.items[k].area : 0;
        if (area > most) {
            most = area;
            best = &upward.items[order[i]];
        }
    }
    return best;
}

/* From the second moments of area, which three edge midpoints give exactly for a triangle. */
static tn_dvec3 narrowest_way(facets region, const tn_top *top) {
    tn_dvec3 u = tn_perpendicular(top->normal), v = tn_cross(top->normal, u);
    double uu = 0, uv = 0, vv = 0;
    for (const facet *at = region.items; at < region.items + region.count; at++) {
        for (int i = 0; i < 3; i++) {
            tn_dvec3 point =
                tn_sub(tn_lerp(at->triangle.corners[i], at->triangle.corners[(i + 1) % 3], 0.5),
                       top->center);
            uu += at->area * tn_dot(point, u) * tn_dot(point, u);
            uv += at->area * tn_dot(point, u) * tn_dot(point, v);
            vv += at->area * tn_dot(point, v) * tn_dot(point, v);
        }
    }
    double longest = atan2(2 * uv, uu - vv) / 2;
    return tn_step(tn_scale(u, -sin(longest)), v, cos(longest));
}

static bool find_top(tn_arena *scratch, const tn_shell *shell, tn_top *top) {
    facets upward = {0}, region = {0};
    for (uint32_t i = 0; i < shell->surface->triangle_count; i++) {
        tn_triangle triangle = tn_shell_triangle(shell, i);
        tn_dvec3 vector = tn_triangle_area_vector(&triangle);
        if (vector.z > 0.1 * tn_length(vector))
            tn_push(scratch, &upward, (facet){triangle, tn_unit(vector), tn_length(vector) / 2});
    }
    const facet *seed = widest_seed(scratch, upward);
    double area = 0;
    for (const facet *at = upward.items; seed && at < upward.items + upward.count; at++) {
        if (!same_plane(seed, at))
            continue;
        tn_push(scratch, &region, *at);
        area += at->area;
        top->center = tn_lerp(top->center, tn_triangle_center(&at->triangle), at->area / area);
        top->normal = tn_lerp(top->normal, at->normal, at->area / area);
    }
    top->normal = tn_unit(top->normal);
    top->across = narrowest_way(region, top);
    return seed != NULL;
}

tn_tops tn_find_tops(tn_tally *tally, tn_indices shells) {
    tn_arena *scratch = tn_arena_child(tally->scratch);
    tn_tops tops = {0};
    for (uint32_t i = 0; i < shells.count; i++) {
        tn_top top = {.shell = shells.items[i]};
        if (find_top(scratch, &tally->anatomy->shells[top.shell], &top))
            tn_push(tally->scratch, &tops, top);
        else
            tn_find(tally, tn_place_of(tally->anatomy, top.shell), "has no face that looks upward");
        tn_arena_clear(scratch);
    }
    tn_arena_free(scratch);
    return tops;
}
