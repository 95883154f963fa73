/* The separating axis test, on the pairs of triangles that a box tree offers. */
#include "geometry/uv_overlap.h"

#include "base/context.h"
#include "mesh/topology.h"
#include "mesh/triangulate.h"
#include "spatial/bvh.h"
#include "spatial/triangle.h"

/* In UV units. It is no laxer than the audit's. */
static const double ROUNDING = 2.5e-7;

/* The triangles that have area, all wound as an unmirrored one is. */
typedef struct layout {
    tn_triangle *triangles;
    tn_box *boxes;
    uint32_t *faces, count;
} layout;

static layout layout_of(tn_arena *arena, const tn_mesh *mesh, const tn_vec2 *uvs) {
    tn_triangles all = tn_triangulate(arena, mesh);
    layout flat = {tn_new(arena, tn_triangle, all.count), tn_new(arena, tn_box, all.count),
                   tn_new(arena, uint32_t, all.count), 0};
    for (uint32_t t = 0; t < all.count; t++) {
        const uint32_t *corners = all.corners + 3 * (size_t)t;
        double area = tn_uv_area(uvs[corners[0]], uvs[corners[1]], uvs[corners[2]]);
        if (area == 0 || !isfinite(area))
            continue;
        for (int i = 0; i < 3; i++) {
            tn_vec2 uv = uvs[corners[area > 0 ? i : 2 - i]];
            flat.triangles[flat.count].corners[i] = tn_d3(uv.x, uv.y, 0);
        }
        flat.boxes[flat.count] = tn_triangle_bounds(&flat.triangles[flat.count]);
        flat.faces[flat.count++] = all.faces[t];
    }
    return flat;
}

/* Whether all of `b` lies beyond some side of `a`. With v running down, outside is to the left. */
static bool is_beyond_a_side(const tn_triangle *a, const tn_triangle *b) {
    for (int i = 0; i < 3; i++) {
        tn_dvec3 from = a->corners[i], to = a->corners[(i + 1) % 3];
        double least = INFINITY;
        for (int j = 0; j < 3; j++)
            least = fmin(least, tn_area_vector(from, to, b->corners[j]).z);
        if (least >= -ROUNDING * tn_distance(from, to))
            return true;
    }
    return false;
}

static bool overlaps_another(const layout *flat, const tn_bvh *tree, uint32_t index) {
    const tn_triangle *own = &flat->triangles[index];
    for (tn_bvh_search s = tn_bvh_start(tree); tn_bvh_next_in(&s, &flat->boxes[index]);)
        if (s.item != index && !is_beyond_a_side(own, &flat->triangles[s.item]) &&
            !is_beyond_a_side(&flat->triangles[s.item], own))
            return true;
    return false;
}

const bool *tn_uv_overlaps(tn_arena *arena, const tn_mesh *mesh, const tn_vec2 *uvs) {
    tn_arena *scratch = tn_arena_child(arena);
    layout flat = layout_of(scratch, mesh, uvs);
    tn_bvh tree = tn_bvh_build(scratch, flat.boxes, flat.count);
    bool *overlapping = NULL;
    for (uint32_t t = 0; t < flat.count; t++) {
        tn_checkpoint(tn_context_of(arena));
        if (!overlaps_another(&flat, &tree, t))
            continue;
        overlapping = overlapping ? overlapping : tn_new(arena, bool, mesh->face_count);
        overlapping[flat.faces[t]] = true;
    }
    tn_arena_free(scratch);
    return overlapping;
}
