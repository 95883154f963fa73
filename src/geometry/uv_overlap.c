/* The separating axis test, on the pairs of triangles that come near each other. */
#include "geometry/uv_overlap.h"

#include "geometry/overlap_search.h"
#include "mesh/topology.h"
#include "mesh/triangulate.h"

/* In UV units. It is no laxer than the audit's. */
static const double ROUNDING = 2.5e-7;

/* The triangles that have area, all wound one way. */
typedef struct layout {
    tn_flat_triangle *triangles;
    uint32_t *faces, count;
} layout;

static layout layout_of(tn_arena *arena, const tn_mesh *mesh, const tn_vec2 *uvs) {
    tn_triangles all = tn_triangulate(arena, mesh);
    layout flat = {tn_new(arena, tn_flat_triangle, all.count), tn_new(arena, uint32_t, all.count),
                   0};
    for (uint32_t t = 0; t < all.count; t++) {
        const uint32_t *corners = all.corners + 3 * (size_t)t;
        double area = tn_uv_area(uvs[corners[0]], uvs[corners[1]], uvs[corners[2]]);
        if (area == 0 || !isfinite(area))
            continue;
        for (int i = 0; i < 3; i++)
            flat.triangles[flat.count].at[i] = uvs[corners[area > 0 ? 2 - i : i]];
        flat.faces[flat.count++] = all.faces[t];
    }
    return flat;
}

/* Whether all of `b` lies beyond some side of `a`. */
static bool is_beyond_a_side(const tn_flat_triangle *a, const tn_flat_triangle *b) {
    for (int i = 0; i < 3; i++) {
        tn_dvec2 from = tn_widen2(a->at[i]), side = tn_sub(tn_widen2(a->at[(i + 1) % 3]), from);
        double most = -INFINITY;
        for (int j = 0; j < 3; j++)
            most = fmax(most, tn_cross(side, tn_sub(tn_widen2(b->at[j]), from)));
        if (most <= ROUNDING * tn_length(side))
            return true;
    }
    return false;
}

static bool overlap(const tn_flat_triangle *a, const tn_flat_triangle *b) {
    return !is_beyond_a_side(a, b) && !is_beyond_a_side(b, a);
}

const bool *tn_uv_overlaps(tn_arena *arena, const tn_mesh *mesh, const tn_vec2 *uvs) {
    tn_arena *scratch = tn_arena_child(arena);
    layout flat = layout_of(scratch, mesh, uvs);
    const bool *overlapped =
        tn_find_overlapped(scratch, flat.triangles, flat.count, ROUNDING / 2, overlap);
    bool *overlapping = NULL;
    for (uint32_t t = 0; t < flat.count; t++) {
        if (!overlapped[t])
            continue;
        overlapping = overlapping ? overlapping : tn_new(arena, bool, mesh->face_count);
        overlapping[flat.faces[t]] = true;
    }
    tn_arena_free(scratch);
    return overlapping;
}
