#include "shape/tube.h"

#include "base/groups.h"
#include "geometry/region.h"
#include "mesh/ear_clipping.h"

#define LONGEST_MITRE 4.0 /* times the thickness; reached at a bend of 151 degrees */

tn_transform *tn_mitred_frames(tn_arena *arena, const tn_curve *path, tn_banking banking) {
    tn_transform *frames = tn_curve_frames(arena, path, banking);
    for (uint32_t i = 0; i < path->count; i++) {
        tn_transform *frame = &frames[i];
        tn_dvec3 leaving = tn_curve_heading(path, i), bend = tn_unit(tn_across(leaving, frame->x));
        double extra = 1 / fmax(tn_dot(leaving, frame->x), 1 / LONGEST_MITRE) - 1;
        frame->y = tn_step(frame->y, bend, extra * tn_dot(frame->y, bend));
        frame->z = tn_step(frame->z, bend, extra * tn_dot(frame->z, bend));
    }
    return frames;
}

static tn_corner ring_corner(const tn_tube *tube, const tn_ring *ring, uint32_t side) {
    tn_dvec2 point = ring->points[side % tube->sides];
    return (tn_corner){ring->first_vertex + side % tube->sides,
                       {ring->charted, -tube->around[side]},
                       {ring->along, point.x, point.y}};
}

void tn_add_tube(tn_builder *builder, const tn_tube *tube) {
    for (uint32_t i = 0; i < tube->ring_count - tube->loop; i++) {
        tn_ring *ring = &tube->rings[i];
        ring->first_vertex = builder->positions.count;
        for (uint32_t side = 0; side < tube->sides; side++)
            tn_add_vertex(builder, tn_transform_point(&ring->frame, tn_d3(0, ring->points[side].x,
                                                                          ring->points[side].y)));
    }
    if (tube->loop)
        tube->rings[tube->ring_count - 1].first_vertex = tube->rings[0].first_vertex;
    tn_begin_chart(builder);
    for (const tn_ring *ring = tube->rings; ring + 1 < tube->rings + tube->ring_count; ring++) {
        for (uint32_t side = 0; side < tube->sides; side++) {
            tn_corner quad[] = {ring_corner(tube, ring, side), ring_corner(tube, ring, side + 1),
                                ring_corner(tube, ring + 1, side + 1),
                                ring_corner(tube, ring + 1, side)};
            tn_add_face(builder, quad, 4);
        }
    }
}

/* Takes the corners counter-clockwise in the ring; the first cap looks the other way. */
static void add_cap_face(tn_builder *builder, const tn_corner *corners, uint32_t count, bool last) {
    tn_corner ordered[4];
    for (uint32_t i = 0; i < count; i++) {
        ordered[i] = corners[last ? i : count - 1 - i];
        ordered[i].chart =
            tn_d2(last ? ordered[i].grain.y : -ordered[i].grain.y, ordered[i].grain.z);
    }
    tn_add_face(builder, ordered, count);
}

void tn_add_cap(tn_builder *builder, const tn_tube *tube, bool last, double cone_length) {
    const tn_ring *ring = &tube->rings[last ? tube->ring_count - 1 : 0];
    tn_corner face[4];
    tn_begin_chart(builder);
    if (cone_length > 0) {
        double out = last ? cone_length : -cone_length;
        face[2] =
            (tn_corner){tn_add_vertex(builder, tn_step(ring->frame.origin, ring->frame.x, out)),
                        .grain.x = ring->along + out};
        for (uint32_t side = 0; side < tube->sides; side++) {
            face[0] = ring_corner(tube, ring, side);
            face[1] = ring_corner(tube, ring, side + 1);
            add_cap_face(builder, face, 3, last);
        }
        return;
    }
    uint32_t size = tube->sides == 4 ? 4 : 3, faces = tube->sides == 4 ? 1 : tube->sides - 2;
    uint32_t *sides = tn_sets_new(builder->arena, size * faces);
    if (size == 3)
        tn_triangulate_outline(builder->arena, ring->points, tube->sides, sides);
    for (uint32_t i = 0; i < faces; i++) {
        for (uint32_t k = 0; k < size; k++)
            face[k] = ring_corner(tube, ring, *sides++);
        add_cap_face(builder, face, size, last);
    }
}

void tn_add_pierced_cap(tn_builder *builder, const tn_tube *tubes, uint32_t count, bool last) {
    tn_arena *arena = builder->arena;
    tn_outline *loops = tn_new(arena, tn_outline, count);
    uint32_t points = 0;
    for (uint32_t i = 0; i < count; i++)
        points += tubes[i].sides;
    tn_corner *corners = tn_new(arena, tn_corner, points), *next = corners;
    for (uint32_t i = 0; i < count; i++) {
        const tn_ring *ring = &tubes[i].rings[last ? tubes[i].ring_count - 1 : 0];
        loops[i] = (tn_outline){tubes[i].sides, true, tn_copy(arena, ring->points, tubes[i].sides)};
        for (uint32_t side = 0; side < tubes[i].sides; side++)
            *next++ = ring_corner(&tubes[i], ring, side);
    }
    tn_begin_chart(builder);
    tn_indices triples = tn_triangulate_region(arena, loops, count);
    for (const uint32_t *at = triples.items; at < triples.items + triples.count; at += 3)
        add_cap_face(builder, (tn_corner[]){corners[at[0]], corners[at[1]], corners[at[2]]}, 3,
                     last);
}

tn_transform tn_tube_frame(const tn_tube *tube) {
    const tn_transform *first = &tube->rings[0].frame;
    tn_dvec3 chord = tn_sub(tube->rings[tube->ring_count - 1].frame.origin, first->origin);
    return tn_frame(first->origin, tn_length2(chord) > 1e-12 ? chord : first->x, first->y);
}
