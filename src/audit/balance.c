/* Whether a prop would stand: where its centre of mass lies over its feet. */
#include "audit/tally.h"
#include "geometry/hull2d.h"

#define FOOT_M 0.001

typedef TN_LIST(tn_dvec2) plan_points;

static plan_points feet_of(const tn_tally *tally, tn_indices supports) {
    const tn_shell *shells = tally->anatomy->shells;
    double level = INFINITY;
    for (uint32_t i = 0; i < supports.count; i++)
        level = fmin(level, shells[supports.items[i]].bounds.low.z);
    level += tally->check->within > 0 ? tally->check->within : FOOT_M;
    plan_points feet = {0};
    for (uint32_t i = 0; i < supports.count; i++) {
        const tn_shell *shell = &shells[supports.items[i]];
        for (uint32_t v = 0; v < shell->surface->vertex_count; v++) {
            tn_dvec3 vertex = tn_shell_vertex(shell, v);
            if (vertex.z <= level)
                tn_push(tally->scratch, &feet, tn_d2(vertex.x, vertex.y));
        }
    }
    return feet;
}

/* Positive inside. */
static double depth_in(plan_points outline, tn_dvec2 point) {
    double least = tn_distance(outline.items[0], point);
    bool inside = outline.count > 3;
    for (const tn_dvec2 *at = outline.items; at + 1 < outline.items + outline.count; at++) {
        tn_dvec3 flat = tn_d3(point.x, point.y, 0);
        tn_dvec3 nearest =
            tn_nearest_on_segment(tn_d3(at[0].x, at[0].y, 0), tn_d3(at[1].x, at[1].y, 0), flat);
        least = fmin(least, tn_distance(nearest, flat));
        inside &= tn_cross(tn_sub(at[1], at[0]), tn_sub(point, at[0])) >= 0;
    }
    return inside ? least : -least;
}

void tn_measure_balance(tn_tally *tally) {
    tn_mass whole = {0};
    for (uint32_t i = 0; i < tally->of.count; i++) {
        tn_mass part = tn_shell_mass(&tally->anatomy->shells[tally->of.items[i]]);
        whole.center = tn_step(whole.center, part.center, part.volume);
        whole.volume += part.volume;
    }
    plan_points feet = feet_of(tally, tally->check->host.given ? tally->hosts : tally->of);
    if (!(whole.volume > 0) || feet.count == 0) {
        tn_find(tally, TN_NOWHERE, "there is no closed shell to weigh");
        return;
    }
    tn_dvec3 center = tn_scale(whole.center, 1 / whole.volume);
    plan_points outline = {0};
    outline.items = tn_convex_hull2d(tally->scratch, feet.items, feet.count, &outline.count);
    double depth = depth_in(outline, tn_d2(center.x, center.y));
    if (tn_breaks(tally, depth))
        tn_find(tally, (tn_place){.located = true, .position = center},
                "the centre of mass is %.4f m %s the outline of the feet", fabs(depth),
                depth < 0 ? "outside" : "inside");
}
