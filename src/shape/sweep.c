/* A section carried along a path. */
#include "shape/high.h"
#include "shape/tube.h"

#define EDGE_RADIUS_M 0.003

/* Slides the ring's points along the path until they lie on a plane through its middle. */
static void cut_end(tn_transform *frame, tn_dvec3 normal) {
    if (tn_length2(normal) == 0)
        return;
    frame->y = tn_step(frame->y, frame->x, -tn_dot(normal, frame->y) / tn_dot(normal, frame->x));
    frame->z = tn_step(frame->z, frame->x, -tn_dot(normal, frame->z) / tn_dot(normal, frame->x));
}

static tn_transform *twisted_frames(tn_arena *arena, const tn_sweep *sweep) {
    tn_transform *frames = tn_mitred_frames(arena, &sweep->path, sweep->banking);
    for (uint32_t i = 0; i < sweep->path.count; i++) {
        double share = sweep->path.distances[i] / tn_curve_length(&sweep->path);
        tn_dvec2 size = sweep->scales ? sweep->scales[i] : tn_d2(1, 1);
        tn_transform turn = tn_rotation(tn_d3(1, 0, 0), sweep->twist_radians * share);
        turn.y = tn_scale(turn.y, size.x);
        turn.z = tn_scale(turn.z, size.y);
        frames[i] = tn_compose(&frames[i], &turn);
    }
    cut_end(&frames[0], sweep->cuts[0]);
    cut_end(&frames[sweep->path.count - 1], sweep->cuts[1]);
    return frames;
}

/* Pulls an end ring back by the chamfer, and puts a smaller one where it was. */
static void chamfer_end(tn_ring *inner, tn_ring *outer, const tn_dvec2 *inset, double chamfer,
                        double way) {
    *outer = *inner;
    outer->points = inset;
    inner->frame.origin = tn_step(inner->frame.origin, inner->frame.x, -way * chamfer);
    inner->along -= way * chamfer;
    inner->charted -= way * chamfer;
    outer->charted = inner->charted + way * chamfer * sqrt(2);
}

/* Over the path's length. */
static tn_dvec2 mean_scale(const tn_sweep *sweep) {
    const tn_curve *path = &sweep->path;
    tn_dvec2 mean = sweep->scales ? tn_d2(0, 0) : tn_d2(1, 1);
    for (uint32_t i = 0; sweep->scales && i < tn_curve_segments(path); i++)
        mean = tn_step(mean, tn_lerp(sweep->scales[i], sweep->scales[(i + 1) % path->count], 0.5),
                       (path->distances[i + 1] - path->distances[i]) / tn_curve_length(path));
    return mean;
}

static const double *distances_around(tn_arena *arena, const tn_outline *loop, tn_dvec2 scale) {
    double *around = tn_new(arena, double, loop->count + 1);
    for (uint32_t i = 0; i < loop->count; i++) {
        tn_dvec2 side = tn_sub(loop->points[(i + 1) % loop->count], loop->points[i]);
        around[i + 1] = around[i] + tn_length(tn_mul(side, scale));
    }
    return around;
}

/* The wall that one loop of the section leaves behind it. */
static tn_tube tube_of(tn_arena *arena, const tn_sweep *sweep, const tn_transform *frames,
                       const tn_outline *loop) {
    const tn_curve *path = &sweep->path;
    uint32_t body = path->count + path->closed, extra = !path->closed && sweep->chamfer > 0;
    tn_tube tube = {tn_new(arena, tn_ring, body + 2), body + 2 * extra, loop->count, path->closed,
                    distances_around(arena, loop, mean_scale(sweep))};
    for (uint32_t i = 0; i < body; i++)
        tube.rings[i + extra] = (tn_ring){frames[i % path->count], loop->points, path->distances[i],
                                          path->distances[i], 0};
    if (extra) {
        const tn_dvec2 *inset = tn_outline_inset(arena, loop, sweep->chamfer).points;
        chamfer_end(&tube.rings[1], &tube.rings[0], inset, sweep->chamfer, -1);
        chamfer_end(&tube.rings[body], &tube.rings[body + 1], inset, sweep->chamfer, 1);
    }
    return tube;
}

tn_shape tn_sweep_shape(tn_arena *arena, const tn_sweep *sweep) {
    const tn_transform *frames = twisted_frames(arena, sweep);
    uint32_t loops = 1 + sweep->hole_count;
    tn_builder builder = {.arena = arena};
    tn_tube *tubes = tn_new(arena, tn_tube, loops);
    for (uint32_t i = 0; i < loops; i++) {
        tubes[i] = tube_of(arena, sweep, frames, &sweep->section[i]);
        tn_add_tube(&builder, &tubes[i]);
    }
    for (int last = 0; last < 2 && !sweep->path.closed; last++) {
        if (sweep->hole_count)
            tn_add_pierced_cap(&builder, tubes, loops, last);
        else
            tn_add_cap(&builder, tubes, last, 0);
    }
    tn_rounded_sweep high = {.path = sweep->path,
                             .rings = frames,
                             .section = tn_copy(arena, sweep->section, loops),
                             .hole_count = sweep->hole_count,
                             .radius = sweep->chamfer > 0 ? 1.5 * sweep->chamfer : EDGE_RADIUS_M,
                             .smooth_radians = sweep->smooth_radians,
                             .largest_scale = 1};
    for (uint32_t i = 0; sweep->scales && i < sweep->path.count; i++)
        high.largest_scale = fmax(high.largest_scale, fmax(sweep->scales[i].x, sweep->scales[i].y));
    tn_member member = tn_member_of(arena, tn_tube_frame(tubes), tn_sweep_high, &high);
    member.loop_m = sweep->path.closed ? (float)tn_curve_length(&sweep->path) : 0;
    return (tn_shape){tn_builder_mesh(&builder, sweep->smooth_radians), member,
                      .edge_radius = high.radius};
}
