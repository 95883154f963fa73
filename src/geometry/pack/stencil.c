/* Each segment of the outline is drawn as a capsule, and the winding number fills between them. */
#include "geometry/pack/stencil.h"

/* Cells that capsules cover in one row. Stroke r heads the list of row r, from left to right. */
typedef struct tn_stroke {
    int32_t start, end;
    int32_t winding; /* of the segments that cross the middle of the row here */
    uint32_t next;   /* 0 ends a list */
} stroke;

/* The right-hand outline of a capsule round a segment that runs upward. */
typedef struct flank {
    tn_dvec2 low, high;
    tn_dvec2 start; /* of the straight stretch, which ends at end_y */
    double end_y, slope, peak_y, radius;
} flank;

static flank flank_of(tn_dvec2 low, tn_dvec2 high, double radius) {
    tn_dvec2 along = tn_sub(high, low), way = tn_unit(along);
    tn_dvec2 out = tn_scale(tn_d2(way.y, -way.x), radius);
    return (flank){.low = low,
                   .high = high,
                   .start = tn_add(low, out),
                   .end_y = high.y + out.y,
                   .slope = along.y > 0 ? along.x / along.y : 0,
                   .peak_y = along.x > 0 ? high.y : low.y,
                   .radius = radius};
}

/* The greatest x in a row. The flank is convex, so that is where the row is nearest its peak. */
static inline double reach_in_row(const flank *side, double row) {
    double y = TN_CLAMP(side->peak_y, row, row + 1);
    if (y >= side->start.y && y < side->end_y)
        return side->start.x + (y - side->start.y) * side->slope;
    tn_dvec2 center = y < side->start.y ? side->low : side->high;
    double square = side->radius * side->radius - (y - center.y) * (y - center.y);
    return center.x + sqrt(TN_MAX(square, 0));
}

static inline void add_stroke(tn_stencil *stencil, uint32_t row, stroke added) {
    stroke *all = stencil->strokes.items, *before = &all[row];
    while (before->next && all[before->next].end < added.start)
        before = &all[before->next];
    uint32_t slot = stencil->strokes.count;
    for (added.next = before->next; added.next && all[added.next].start <= added.end;) {
        slot = added.next;
        added = (stroke){TN_MIN(added.start, all[slot].start), TN_MAX(added.end, all[slot].end),
                         added.winding + all[slot].winding, all[slot].next};
    }
    stencil->strokes.count += slot == stencil->strokes.count;
    all[slot] = added;
    before->next = slot;
}

static void draw_capsule(tn_stencil *stencil, tn_dvec2 from, tn_dvec2 to, double radius) {
    int32_t winding = from.y < to.y ? 1 : -1;
    tn_dvec2 low = winding > 0 ? from : to, high = winding > 0 ? to : from;
    flank right = flank_of(low, high, radius);
    flank left = flank_of(tn_d2(-low.x, low.y), tn_d2(-high.x, high.y), radius);
    int32_t first = (int32_t)(low.y - radius);
    int32_t last = TN_MIN((int32_t)(high.y + radius), stencil->height - 1);
    tn_reserve(stencil->arena, &stencil->strokes, (size_t)(last - first) + 1);
    for (int32_t row = first; row <= last; row++) {
        int32_t start = (int32_t)-reach_in_row(&left, row);
        int32_t end = (int32_t)reach_in_row(&right, row) + 1;
        bool crosses = low.y <= row + 0.5 && row + 0.5 < high.y;
        add_stroke(stencil, (uint32_t)row,
                   (stroke){start, TN_MIN(end, stencil->width), crosses ? winding : 0, 0});
    }
}

static void fill_between_strokes(tn_stencil *stencil) {
    const stroke *all = stencil->strokes.items;
    stencil->spans.count = 0;
    tn_reserve(stencil->arena, &stencil->spans, stencil->strokes.count);
    int64_t cells = 0, twice_x = 0, twice_y = 0;
    for (int32_t row = 0; row < stencil->height; row++) {
        int32_t winding = 0, start = 0;
        for (uint32_t i = all[row].next; i; i = all[i].next) {
            start = winding ? start : all[i].start;
            winding += all[i].winding;
            if (winding && all[i].next)
                continue;
            stencil->spans.items[stencil->spans.count++] = (tn_span){row, start, all[i].end};
            int64_t length = all[i].end - start;
            cells += length;
            twice_x += length * (start + all[i].end);
            twice_y += length * (2 * row + 1);
        }
    }
    stencil->cells = (double)cells;
    stencil->center = tn_scale(tn_d2((double)twice_x, (double)twice_y), 0.5 / stencil->cells);
}

bool tn_stencil_draw(tn_stencil *stencil, const tn_island *island, tn_dvec2 stretch, tn_dvec2 turn,
                     double margin, int32_t limit) {
    tn_pose pose = {stretch, turn, {0, 0}};
    tn_dvec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < island->segment_count; i++) {
        tn_dvec2 from = tn_posed(&pose, island->outline[i].from);
        tn_dvec2 to = tn_posed(&pose, island->outline[i].to);
        low = tn_min(low, tn_min(from, to));
        high = tn_max(high, tn_max(from, to));
    }
    pose.shift = tn_sub(tn_d2(margin, margin), low);
    tn_dvec2 size = tn_add(tn_add(high, pose.shift), tn_d2(margin, margin));
    if (!(size.x < limit && size.y < limit))
        return false;
    stencil->pose = pose;
    stencil->width = (int32_t)size.x + 1;
    stencil->height = (int32_t)size.y + 1;
    stencil->strokes.count = 0;
    for (int32_t row = 0; row < stencil->height; row++)
        tn_push(stencil->arena, &stencil->strokes, (stroke){0});
    for (uint32_t i = 0; i < island->segment_count; i++)
        draw_capsule(stencil, tn_posed(&pose, island->outline[i].from),
                     tn_posed(&pose, island->outline[i].to), margin);
    fill_between_strokes(stencil);
    return true;
}

static tn_span spun(const tn_stencil *stencil, tn_span span) {
    return (tn_span){stencil->height - 1 - span.row, stencil->width - span.end,
                     stencil->width - span.start};
}

void tn_stencil_spin(tn_stencil *stencil) {
    tn_span *spans = stencil->spans.items;
    for (uint32_t i = 0, count = stencil->spans.count; 2 * i < count; i++) {
        tn_span early = spans[i], late = spans[count - 1 - i];
        spans[i] = spun(stencil, late);
        spans[count - 1 - i] = spun(stencil, early);
    }
    tn_dvec2 size = {stencil->width, stencil->height};
    stencil->center = tn_sub(size, stencil->center);
    stencil->pose.turn = tn_scale(stencil->pose.turn, -1);
    stencil->pose.shift = tn_sub(size, stencil->pose.shift);
}
