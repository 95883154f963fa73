/* Each node gets one more pair of planes (Kay and Kajiya 1986), which run along its slivers. */
#include "spatial/slabs.h"

#include <float.h>

/* Slabs pay where a line meets this many boxes, and boxes are this much larger than triangles. */
static const double DEEP = 32, LOOSE = 16;

static double half_area(tn_box box) {
    tn_dvec3 size = tn_box_size(box);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static bool has_crowded_slivers(const tn_surface *surface) {
    double boxes = 0;
    for (const tn_bvh_node *node = surface->tree.nodes;
         node < surface->tree.nodes + surface->tree.node_count; node++)
        boxes += node->count * half_area(tn_bvh_node_box(node));
    return boxes > DEEP * half_area(surface->bounds) && boxes > LOOSE * tn_surface_area(surface);
}

/* In its plane, and square to its longest side. Zero if it has no area. */
static tn_dvec3 across(const tn_triangle *triangle) {
    tn_dvec3 longest = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        tn_dvec3 side = tn_sub(triangle->corners[(i + 1) % 3], triangle->corners[i]);
        longest = tn_length2(side) > tn_length2(longest) ? side : longest;
    }
    return tn_unit(tn_cross(tn_triangle_area_vector(triangle), longest));
}

static tn_slab slab_round(const tn_surface *surface, const uint32_t *items, uint32_t count) {
    tn_triangle middle = tn_surface_triangle(surface, items[count / 2]);
    tn_slab slab = {across(&middle), INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        tn_triangle triangle = tn_surface_triangle(surface, items[i]);
        double a = tn_dot(slab.normal, triangle.corners[0]),
               b = tn_dot(slab.normal, triangle.corners[1]),
               c = tn_dot(slab.normal, triangle.corners[2]);
        slab.low = TN_MIN(slab.low, TN_MIN(a, TN_MIN(b, c)));
        slab.high = TN_MAX(slab.high, TN_MAX(a, TN_MAX(b, c)));
    }
    double rounding =
        FLT_EPSILON * (tn_length(middle.corners[0]) + tn_box_diagonal(surface->bounds));
    return (tn_slab){slab.normal, slab.low - rounding, slab.high + rounding};
}

/* The node's items start at `first`. Returns how many it has. */
static uint32_t fit_slabs(const tn_surface *surface, tn_slab *slabs, uint32_t index,
                          uint32_t first) {
    const tn_bvh_node *node = &surface->tree.nodes[index];
    uint32_t count = node->count;
    if (count == 0) {
        count = fit_slabs(surface, slabs, node->first, first);
        count += fit_slabs(surface, slabs, node->first + 1, first + count);
    }
    slabs[index] = slab_round(surface, surface->tree.items + first, count);
    return count;
}

const tn_slab *tn_sliver_slabs(tn_arena *arena, const tn_surface *surface) {
    if (!surface->tree.nodes || !has_crowded_slivers(surface))
        return NULL;
    tn_slab *slabs = tn_new(arena, tn_slab, surface->tree.node_count);
    fit_slabs(surface, slabs, 0, 0);
    return slabs;
}
