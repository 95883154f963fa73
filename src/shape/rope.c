/* Laid rope. */
#include "shape/high.h"
#include "shape/tube.h"

static const tn_dvec2 *lobed_section(tn_arena *arena, const tn_rope *rope, uint32_t ring) {
    tn_dvec2 *points = tn_new(arena, tn_dvec2, rope->sides);
    double step = TN_TAU / rope->sides;
    for (uint32_t i = 0; i < rope->sides; i++) {
        double angle = step * i + rope->roll_radians;
        double radius = rope->radius * (1 + rope->lobes * cos(3 * (angle - step * ring)));
        points[i] = tn_d2(radius * cos(angle), radius * sin(angle));
    }
    return points;
}

/* The lobes are for the silhouette. Shaded, they look like lumps, so the normals are a round
 * tube's, and the baked strands supply the relief. */
static void shade_as_round(tn_mesh *mesh, const tn_tube *tube) {
    for (uint32_t c = 0; c < 4 * (tube->ring_count - 1) * tube->sides; c++) {
        uint32_t ring = mesh->corner_vertices[c] / tube->sides;
        mesh->normals[c] =
            tn_narrow(tn_unit(tn_sub(tn_corner_position(mesh, c), tube->rings[ring].frame.origin)));
    }
}

tn_shape tn_rope_shape(tn_arena *arena, const tn_rope *rope) {
    const tn_curve *path = &rope->path;
    tn_strands strands = {*rope, tn_mitred_frames(arena, path, rope->banking)};
    double *around = tn_new(arena, double, rope->sides + 1);
    tn_tube tube = {tn_new(arena, tn_ring, path->count + 1), path->count + path->closed,
                    rope->sides, path->closed, around};
    for (uint32_t i = 0; i < tube.ring_count; i++)
        tube.rings[i] =
            (tn_ring){strands.rings[i % path->count], lobed_section(arena, rope, i % path->count),
                      path->distances[i], path->distances[i], 0};

    double girth = 0;
    for (uint32_t i = 0; i < rope->sides; i++)
        girth += tn_distance(tube.rings[0].points[i], tube.rings[0].points[(i + 1) % rope->sides]);
    for (uint32_t i = 0; i <= rope->sides; i++)
        around[i] = girth * i / rope->sides;

    tn_builder builder = {.arena = arena};
    tn_add_tube(&builder, &tube);
    if (!path->closed) {
        tn_add_cap(&builder, &tube, false, rope->radius / 2);
        tn_add_cap(&builder, &tube, true, rope->radius / 2);
    }
    tn_mesh *mesh = tn_builder_mesh(&builder, 0);
    shade_as_round(mesh, &tube);
    return (tn_shape){mesh,
                      .member = tn_member_of(arena, tn_tube_frame(&tube), tn_rope_high, &strands)};
}
