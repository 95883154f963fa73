/* Solids made from flat outlines: one that is extruded, or several that are joined. */
#include "geometry/weighted_normals.h"
#include "shape/tube.h"

tn_shape tn_extruded_shape(tn_arena *arena, const tn_outline *section, uint32_t hole_count,
                           double thickness, double chamfer, double smooth_radians) {
    const tn_dvec3 ends[] = {{0, thickness / 2, 0}, {0, -thickness / 2, 0}};
    tn_shape board =
        tn_sweep_shape(arena, &(tn_sweep){.path = tn_curve_through(arena, ends, 2, false),
                                          .banking.up = {0, 0, 1},
                                          .section = section,
                                          .hole_count = hole_count,
                                          .chamfer = chamfer,
                                          .smooth_radians = smooth_radians});
    board.member.frame = TN_IDENTITY;
    return tn_shape_grained(arena, &board,
                            &(tn_transform){{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}});
}

tn_shape tn_lofted_shape(tn_arena *arena, const tn_outline *outlines, const double *heights,
                         uint32_t count, double smooth_radians) {
    uint32_t sides = outlines[0].count;
    double *around = tn_new(arena, double, sides + 1), charted = 0;
    for (uint32_t i = 0; i < sides; i++)
        around[i + 1] =
            around[i] + tn_distance(outlines[0].points[i], outlines[0].points[(i + 1) % sides]);
    tn_tube tube = {tn_new(arena, tn_ring, count), count, sides, false, around};
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0)
            charted += hypot(heights[i] - heights[i - 1],
                             tn_distance(outlines[i].points[0], outlines[i - 1].points[0]));
        tn_transform frame = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {0, 0, heights[i]}};
        tube.rings[i] = (tn_ring){frame, outlines[i].points, heights[i], charted, 0};
    }
    tn_builder builder = {.arena = arena};
    tn_add_tube(&builder, &tube);
    tn_add_cap(&builder, &tube, false, 0);
    tn_add_cap(&builder, &tube, true, 0);
    tn_mesh *mesh = tn_builder_mesh(&builder, smooth_radians);
    tn_favour_flat_faces(arena, mesh);
    return (tn_shape){mesh,
                      {.frame = tn_tube_frame(&tube), .high_frame = TN_IDENTITY},
                      .edge_radius = TN_EDGE_RADIUS_M};
}
