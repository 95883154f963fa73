#include "spatial/probe.h"

#include <float.h>

bool tn_triangle_is_within(const tn_triangle *triangle, tn_dvec3 point, double reach2) {
    const tn_dvec3 *at = triangle->corners;
    tn_dvec3 normal = tn_triangle_area_vector(triangle);
    double height = tn_dot(normal, tn_sub(point, at[0])), normal2 = tn_length2(normal);
    if (height * height > reach2 * normal2)
        return false;
    bool over_face = normal2 > 0;
    for (int i = 0, j = 1; i < 3; i++, j = (i + 1) % 3) {
        tn_dvec3 side = tn_sub(at[j], at[i]), offset = tn_sub(point, at[i]);
        if (normal2 > 0 && tn_dot(tn_cross(side, offset), normal) >= 0)
            continue;
        double share = TN_CLAMP(tn_dot(offset, side) / tn_length2(side), 0, 1);
        if (tn_length2(tn_step(offset, side, -share)) <= reach2)
            return true;
        over_face = false;
    }
    return over_face;
}

/* Negative inside the box, so that of two boxes that hold a point, the surer one comes first. */
static inline float gap_to(const tn_bvh_node *node, tn_vec3 point) {
    tn_vec3 gap = tn_max(tn_sub(node->low, point), tn_sub(point, node->high));
    return TN_MAX(gap.x, TN_MAX(gap.y, gap.z));
}

static bool leaf_reaches(tn_probe *probe, const tn_bvh_node *leaf, tn_dvec3 point, double reach2) {
    for (uint32_t i = leaf->first; i < leaf->first + leaf->count; i++) {
        probe->last = tn_surface_triangle(probe->surface, probe->surface->tree.items[i]);
        if (tn_triangle_is_within(&probe->last, point, reach2))
            return true;
    }
    return false;
}

bool tn_probe_reaches(tn_probe *probe, tn_dvec3 point, double reach2) {
    if (tn_triangle_is_within(&probe->last, point, reach2))
        return true;
    const tn_bvh_node *nodes = probe->surface->tree.nodes;
    tn_vec3 near = tn_narrow(point);
    float reach =
        (float)(sqrt(reach2) + 2 * FLT_EPSILON * (fabs(point.x) + fabs(point.y) + fabs(point.z)));
    tn_bvh_search search = tn_bvh_start(&probe->surface->tree);
    for (uint32_t depth = search.depth; depth;) {
        const tn_bvh_node *node = &nodes[search.stack[--depth]];
        if (tn_bvh_slab_is_beyond(search.tree, search.stack[depth], point, reach2))
            continue;
        if (node->count) {
            if (leaf_reaches(probe, node, point, reach2))
                return true;
            continue;
        }
        float gaps[] = {gap_to(&nodes[node->first], near), gap_to(&nodes[node->first + 1], near)};
        uint32_t nearer = gaps[1] < gaps[0];
        search.stack[depth] = node->first + !nearer;
        depth += gaps[!nearer] <= reach;
        search.stack[depth] = node->first + nearer;
        depth += gaps[nearer] <= reach;
    }
    return false;
}
