#include "spatial/upright.h"

static void offer(tn_nearest *nearest, tn_upright axis, tn_dvec3 point) {
    double distance = tn_distance(point, tn_nearest_on_upright(axis, point));
    if (distance < nearest->distance)
        *nearest = (tn_nearest){0, distance, point};
}

/* The nearest point is a crossing, or is nearest to an end, or is where a side passes in plan. */
tn_nearest tn_triangle_near_upright(const tn_triangle *triangle, tn_upright axis) {
    tn_dvec3 head = tn_upright_bounds(axis).high;
    double crossing = tn_segment_crossing(triangle, axis.foot, head);
    if (crossing >= 0)
        return (tn_nearest){0, 0, tn_lerp(axis.foot, head, crossing)};
    tn_nearest nearest = {0, INFINITY, axis.foot};
    offer(&nearest, axis, tn_nearest_on_triangle(triangle, axis.foot));
    offer(&nearest, axis, tn_nearest_on_triangle(triangle, head));
    for (int i = 0; i < 3; i++) {
        tn_dvec3 from = triangle->corners[i], side = tn_sub(triangle->corners[(i + 1) % 3], from);
        tn_dvec3 in_plan = {side.x, side.y, 0};
        double share = tn_dot(tn_sub(axis.foot, from), in_plan) / tn_length2(in_plan);
        offer(&nearest, axis, tn_step(from, side, TN_CLAMP(share, 0, 1)));
    }
    return nearest;
}

static double gap_to(tn_upright axis, tn_box box) {
    box.low.z -= axis.length;
    return sqrt(tn_box_distance2(box, axis.foot));
}

static double gap_to_node(tn_upright axis, const tn_bvh_node *node) {
    return gap_to(axis, (tn_box){tn_widen(node->low), tn_widen(node->high)});
}

static void descend(const tn_surface *surface, const tn_bvh_node *node, tn_upright axis,
                    tn_nearest *nearest) {
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        tn_triangle triangle = tn_surface_triangle(surface, surface->tree.items[i]);
        if (gap_to(axis, tn_triangle_bounds(&triangle)) >= nearest->distance)
            continue;
        tn_nearest found = tn_triangle_near_upright(&triangle, axis);
        if (found.distance < nearest->distance)
            *nearest = (tn_nearest){surface->tree.items[i], found.distance, found.point};
    }
    if (node->count)
        return;
    const tn_bvh_node *children = surface->tree.nodes + node->first;
    const double gaps[] = {gap_to_node(axis, &children[0]), gap_to_node(axis, &children[1])};
    for (int turn = 0, child = gaps[1] < gaps[0]; turn < 2; turn++, child = !child)
        if (gaps[child] < nearest->distance)
            descend(surface, &children[child], axis, nearest);
}

tn_nearest tn_surface_near_upright(const tn_surface *surface, tn_upright axis, double reach) {
    tn_nearest nearest = {TN_NONE, reach, axis.foot};
    if (surface->tree.nodes)
        descend(surface, surface->tree.nodes, axis, &nearest);
    return nearest;
}
