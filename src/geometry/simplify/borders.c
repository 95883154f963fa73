#include "geometry/simplify/borders.h"

#include "spatial/bvh.h"

enum {
    MOST_PLACEMENTS = 16 /* of one part that are looked at; later ones are much the same */
};

/* Borders meet, and are straight, to within this share of the asset's diagonal. */
static const double TOLERANCE = 1e-5;

typedef struct border {
    uint32_t side, placement;
    tn_triangle at; /* as placed, from the start of the side */
} border;

typedef TN_LIST(border) border_list;

static border_list place_borders(tn_arena *arena, const tn_draft *draft, tn_indices sides) {
    uint32_t *parts = tn_new(arena, uint32_t, sides.count);
    for (uint32_t i = 0; i < sides.count; i++)
        parts[i] =
            draft->shells[draft->vertices[draft->corner_vertices[sides.items[i]]].shell].part;
    tn_groups by_part = tn_group_by(arena, parts, sides.count, draft->part_count);
    uint32_t *times_placed = tn_new(arena, uint32_t, draft->part_count);
    border_list placed = {0};
    for (uint32_t p = 0; p < draft->placements.count; p++) {
        const tn_placement *placement = &draft->placements.items[p];
        if (times_placed[placement->part]++ >= MOST_PLACEMENTS)
            continue;
        for (uint32_t i = 0; i < tn_group_size(&by_part, placement->part); i++) {
            uint32_t side = sides.items[tn_group_items(&by_part, placement->part)[i]];
            tn_triangle at = {{tn_draft_position(draft, side),
                               tn_draft_position(draft, tn_corner_after(side)),
                               tn_draft_position(draft, tn_corner_before(side))}};
            tn_push(arena, &placed, (border){side, p, tn_triangle_moved(&at, &placement->world)});
        }
    }
    return placed;
}

static bool ends_at(const border *edge, int axis, double plane, double tolerance) {
    const tn_dvec3 *at = edge->at.corners;
    return fabs(tn_axis(at[0], axis) - plane) <= tolerance &&
           fabs(tn_axis(at[1], axis) - plane) <= tolerance &&
           fabs(tn_axis(at[2], axis) - plane) > tolerance;
}

/* What stands on the ground is kept on it anyway. */
static bool lies_on_bounds(const border *edge, tn_box bounds, double tolerance) {
    for (int axis = 0; axis < 3; axis++)
        if (ends_at(edge, axis, tn_axis(bounds.high, axis), tolerance) ||
            (axis < 2 && ends_at(edge, axis, tn_axis(bounds.low, axis), tolerance)))
            return true;
    return false;
}

static bool is_on_segment(tn_dvec3 from, tn_dvec3 to, tn_dvec3 point, double tolerance) {
    return tn_distance(point, tn_nearest_on_segment(from, to, point)) <= tolerance;
}

static bool meets_another(const border *edge, const border *all, const tn_bvh *tree,
                          double tolerance) {
    tn_dvec3 middle = tn_lerp(edge->at.corners[0], edge->at.corners[1], 0.5);
    tn_box near = tn_box_padded((tn_box){middle, middle}, tolerance);
    for (tn_bvh_search s = tn_bvh_start(tree); tn_bvh_next_in(&s, &near);)
        if (all[s.item].placement != edge->placement &&
            is_on_segment(all[s.item].at.corners[0], all[s.item].at.corners[1], middle, tolerance))
            return true;
    return false;
}

/* A vertex between just two held sides may slide if they are in line. */
static void hold_vertices(tn_arena *scratch, tn_draft *draft, tn_indices held, double tolerance) {
    uint32_t *befores = tn_new_unset(scratch, draft->source->vertex_count);
    uint32_t *counts = tn_new(scratch, uint32_t, draft->source->vertex_count);
    for (uint32_t i = 0; i < held.count; i++) {
        uint32_t from = draft->corner_vertices[held.items[i]],
                 to = draft->corner_vertices[tn_corner_after(held.items[i])];
        befores[to] = from;
        counts[from]++;
        counts[to]++;
        draft->vertices[from].hold = draft->vertices[to].hold = TN_HOLD_STILL;
        draft->shells[draft->vertices[from].shell].held = true;
    }
    for (uint32_t i = 0; i < held.count; i++) {
        uint32_t index = draft->corner_vertices[held.items[i]];
        tn_draft_vertex *vertex = &draft->vertices[index];
        if (counts[index] == 2 && befores[index] != TN_NONE &&
            is_on_segment(tn_widen(draft->vertices[befores[index]].position),
                          tn_draft_position(draft, tn_corner_after(held.items[i])),
                          tn_widen(vertex->position),
                          tolerance / draft->parts[draft->shells[vertex->shell].part].scale))
            vertex->hold = TN_HOLD_IN_LINE;
    }
}

bool tn_hold_borders(tn_draft *draft, tn_box bounds, tn_indices open_sides) {
    tn_arena *scratch = tn_arena_child(draft->arena);
    double tolerance = TOLERANCE * tn_box_diagonal(bounds);
    border_list placed = place_borders(scratch, draft, open_sides);
    uint32_t box_count = draft->placements.count > 1 ? placed.count : 0;
    tn_box *boxes = tn_new(scratch, tn_box, box_count);
    for (uint32_t i = 0; i < box_count; i++)
        boxes[i] = tn_box_with(tn_box_with(TN_EMPTY_BOX, placed.items[i].at.corners[0]),
                               placed.items[i].at.corners[1]);
    tn_bvh tree = tn_bvh_build(scratch, boxes, box_count);
    bool *listed = tn_new(scratch, bool, draft->source->corner_count);
    tn_indices held = {0};
    for (const border *edge = placed.items; edge < placed.items + placed.count; edge++) {
        if (!listed[edge->side] && (lies_on_bounds(edge, bounds, tolerance) ||
                                    meets_another(edge, placed.items, &tree, tolerance))) {
            listed[edge->side] = true;
            tn_push(scratch, &held, edge->side);
        }
    }
    hold_vertices(scratch, draft, held, tolerance / 10);
    tn_arena_free(scratch);
    return held.count > 0;
}
