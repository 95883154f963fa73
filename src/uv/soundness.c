#include "uv/soundness.h"

#include "geometry/uv_gap.h"
#include "geometry/uv_overlap.h"
#include "mesh/topology.h"
#include "mesh/triangulate.h"
#include "spatial/triangle.h"

/* Lengths below this are rounding: in UV units, or as a share of the mesh's diagonal. */
static const double HAIR = 1e-6;

static bool is_sound(tn_arena *scratch, const tn_mesh *mesh, const tn_vec2 *uvs) {
    tn_triangles triangles = tn_triangulate(scratch, mesh);
    double hair = HAIR * tn_box_diagonal(tn_mesh_bounds(mesh, NULL));
    bool any_area = false;
    for (uint32_t t = 0; t < triangles.count; t++) {
        const uint32_t *corners = triangles.corners + 3 * (size_t)t;
        tn_triangle at;
        for (int i = 0; i < 3; i++) {
            tn_vec2 uv = uvs[corners[i]];
            if (!(fabs(uv.x - 0.5) <= 0.5 + HAIR && fabs(uv.y - 0.5) <= 0.5 + HAIR))
                return false;
            at.corners[i] = tn_corner_position(mesh, corners[i]);
        }
        if (tn_uv_area(uvs[corners[0]], uvs[corners[1]], uvs[corners[2]]) > 0)
            any_area = true;
        else if (tn_length(tn_triangle_area_vector(&at)) >
                 hair * tn_box_diagonal(tn_triangle_bounds(&at)))
            return false;
    }
    uint32_t face;
    return any_area && !tn_uv_overlaps(scratch, mesh, uvs) &&
           tn_uv_gap(scratch, mesh, uvs, TN_TOUCHING_UV, &face) >= TN_TOUCHING_UV;
}

bool tn_is_sound_lightmap(tn_arena *arena, const tn_mesh *mesh, const tn_vec2 *uvs) {
    if (!uvs)
        return false;
    tn_arena *scratch = tn_arena_child(arena);
    bool sound = is_sound(scratch, mesh, uvs);
    tn_arena_free(scratch);
    return sound;
}
