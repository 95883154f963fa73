/* The collider against what it stands for. */
#include "audit/board.h"

static bool has_collider(tn_tally *tally) {
    if (tally->subject->asset->colliders.count == 0)
        tn_find(tally, TN_NOWHERE, "the asset has no collider");
    return tally->subject->asset->colliders.count > 0;
}

void tn_measure_collider_triangles(tn_tally *tally) {
    tn_colliders colliders = tally->subject->asset->colliders;
    uint64_t count = 0;
    for (uint32_t i = 0; i < colliders.count; i++)
        count += tn_collider_triangles(&colliders.items[i]);
    if (has_collider(tally) && tn_breaks(tally, (double)count))
        tn_find(tally, TN_NOWHERE, "the %u shapes have %llu triangles", colliders.count,
                (unsigned long long)count);
}

/* Where something dropped from above a point would land; -INFINITY if it would fall through. */
static double landing_height(const tn_shell *shapes, const tn_bvh *tree, tn_dvec3 point) {
    point = tn_add(point, tn_d3(1.3e-6, 0.7e-6, 0)); /* off the diagonal of a box's top */
    tn_box column = {{point.x, point.y, -INFINITY}, {point.x, point.y, INFINITY}};
    double highest = -INFINITY;
    for (tn_bvh_search s = tn_bvh_start(tree); tn_bvh_next_in(&s, &column);) {
        const tn_shell *shape = &shapes[s.item];
        tn_dvec3 from = {point.x, point.y, shape->bounds.high.z + 1},
                 to = {point.x, point.y, shape->bounds.low.z - 1};
        for (uint32_t i = 0; i < shape->surface->triangle_count; i++) {
            tn_triangle triangle = tn_shell_triangle(shape, i);
            double share = tn_segment_crossing(&triangle, from, to);
            if (share >= 0)
                highest = fmax(highest, tn_lerp(from, to, share).z);
        }
    }
    return highest;
}

void tn_measure_collider_top(tn_tally *tally) {
    tn_colliders colliders = tally->subject->asset->colliders;
    if (!has_collider(tally))
        return;
    const tn_shell *shapes = tn_collider_shells(tally->scratch, colliders);
    tn_bvh tree = tn_shell_tree(tally->scratch, shapes, colliders.count);
    tn_tops tops = tn_find_tops(tally, tally->of);
    for (const tn_top *top = tops.items; top < tops.items + tops.count; top++) {
        double lift = landing_height(shapes, &tree, top->center) - top->center.z;
        tn_place place = tn_place_on(tally->anatomy, top->shell, top->center);
        if (isinf(lift))
            tn_find(tally, place, "has no collider, so a walker would fall through");
        else if (tn_breaks(tally, fabs(lift)))
            tn_find(tally, place, "a walker would stand %.4f m %s it", fabs(lift),
                    lift > 0 ? "above" : "below");
    }
}
