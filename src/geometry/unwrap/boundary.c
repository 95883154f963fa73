/* A map that turns no triangle over is one to one if its boundary is (Lipman 2014). Sides are
 * swept along the boundary's longer axis, so only those that overlap on it are compared. */
#include "geometry/unwrap/charting.h"

#include "base/groups.h"

/* Two stretches of a boundary that lie within a third of a gap would bleed into each other, which
 * does no harm if they are within a gap or two on the surface as well, as the sides of a notch are.
 */
static const double BLEED_GAPS = 1.0 / 3, HARMLESS_GAPS = 2;

typedef struct span {
    uint32_t corners[2], next;
    tn_dvec2 low, high;
} span;

static uint32_t next_on_boundary(const tn_charting *charting, uint32_t side) {
    side = tn_side_end(charting, side);
    while (charting->sewn[side])
        side = tn_side_end(charting, charting->mates[side]);
    return side;
}

static bool is_a_point(const tn_charting *charting, uint32_t side) {
    return tn_same(charting->flat[side], charting->flat[tn_side_end(charting, side)]);
}

/* For a side that has length: the next that has. */
static uint32_t next_span(const tn_charting *charting, uint32_t side) {
    do
        side = next_on_boundary(charting, side);
    while (is_a_point(charting, side));
    return side;
}

static bool keeps_off(const tn_charting *charting, uint32_t corner, const span *side) {
    uint32_t from = side->corners[0], to = side->corners[1];
    tn_dvec2 way = tn_sub(charting->flat[to], charting->flat[from]);
    tn_dvec2 offset = tn_sub(charting->flat[corner], charting->flat[from]);
    double share = TN_CLAMP(tn_dot(offset, way) / tn_length2(way), 0, 1);
    double distance = tn_length(tn_step(offset, way, -share));
    if (distance >= BLEED_GAPS * charting->gap_m && distance > charting->hair_m)
        return true;
    const tn_mesh *mesh = charting->mesh;
    tn_dvec3 nearest = tn_lerp(tn_corner_position(mesh, from), tn_corner_position(mesh, to), share);
    double apart = tn_distance(nearest, tn_corner_position(mesh, corner));
    /* The two ends of a very short side may be nearer than a hair. */
    bool at_an_end = share == 0 || share == 1;
    return apart <= HARMLESS_GAPS * charting->gap_m &&
           (distance > charting->hair_m / 2 || (at_an_end && distance >= apart / 2 && apart > 0));
}

static bool straddles(const tn_charting *charting, const span *side, const span *other) {
    tn_dvec2 from = charting->flat[side->corners[0]];
    tn_dvec2 way = tn_sub(charting->flat[side->corners[1]], from);
    double first = tn_cross(way, tn_sub(charting->flat[other->corners[0]], from));
    double second = tn_cross(way, tn_sub(charting->flat[other->corners[1]], from));
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

static bool are_clear(const tn_charting *charting, const span *a, const span *b) {
    bool a_leads = a->next == b->corners[0], b_leads = b->next == a->corners[0];
    return !(straddles(charting, a, b) && straddles(charting, b, a)) &&
           (a_leads ||
            (keeps_off(charting, a->corners[1], b) && keeps_off(charting, b->corners[0], a))) &&
           (b_leads ||
            (keeps_off(charting, a->corners[0], b) && keeps_off(charting, b->corners[1], a)));
}

bool tn_boundary_is_clear(tn_arena *scratch, const tn_charting *charting, tn_indices sides) {
    span *spans = tn_new(scratch, span, sides.count);
    uint32_t count = 0;
    double reach = fmax(BLEED_GAPS * charting->gap_m, charting->hair_m);
    tn_dvec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < sides.count; i++) {
        uint32_t from = sides.items[i], to = tn_side_end(charting, from);
        if (is_a_point(charting, from))
            continue;
        span *added = &spans[count++];
        *added =
            (span){{from, to},
                   next_span(charting, from),
                   tn_min(charting->flat[from], charting->flat[to]),
                   tn_add(tn_max(charting->flat[from], charting->flat[to]), tn_d2(reach, reach))};
        low = tn_min(low, added->low);
        high = tn_max(high, added->high);
    }
    int axis = high.y - low.y > high.x - low.x;
    double *starts = tn_new(scratch, double, count);
    for (uint32_t i = 0; i < count; i++)
        starts[i] = tn_axis(spans[i].low, axis);
    const uint32_t *order = tn_order_by(scratch, starts, count);
    for (uint32_t i = 0; i < count; i++) {
        const span *a = &spans[order[i]];
        for (uint32_t j = i + 1; j < count && starts[order[j]] <= tn_axis(a->high, axis); j++) {
            const span *b = &spans[order[j]];
            if (tn_axis(a->low, !axis) <= tn_axis(b->high, !axis) &&
                tn_axis(b->low, !axis) <= tn_axis(a->high, !axis) && !are_clear(charting, a, b))
                return false;
        }
    }
    return true;
}

bool tn_boundary_has_one_outside(tn_charting *charting, tn_indices boundary) {
    for (uint32_t i = 0; i < boundary.count; i++)
        charting->slots[boundary.items[i]] = TN_NONE;
    uint32_t outsides = 0;
    for (uint32_t i = 0; i < boundary.count; i++) {
        tn_dvec2 origin = charting->flat[boundary.items[i]];
        double twice_area = 0;
        for (uint32_t side = boundary.items[i]; charting->slots[side] == TN_NONE;
             side = next_on_boundary(charting, side)) {
            charting->slots[side] = i;
            twice_area += tn_cross(tn_sub(charting->flat[side], origin),
                                   tn_sub(charting->flat[tn_side_end(charting, side)], origin));
        }
        outsides += twice_area > charting->hair_m * charting->hair_m;
    }
    return outsides == 1;
}
