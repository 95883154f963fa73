#include "collider/ways.h"

enum {
    PASSES = 4
};

/* Of the room that a player has to spare, up to a fifth of its width, a collider leaves this share.
 * It covers the places between samples, and an engine's own margin. */
static const double SPARE_SHARE = 0.6;

static const double FOOTING_SHARE = 0.6; /* of what would show */
static const double ROUNDING = 0.005;    /* of the player's width */

static tn_box space_bounds(const tn_keep_clear *space) {
    return tn_box_padded(tn_upright_bounds(space->axis), space->radius);
}

tn_ways tn_ways_of(tn_arena *arena, const tn_asset *asset, tn_dvec3 origin, tn_player player) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_walkways found = tn_find_walkways(scratch, asset, origin, player, 0, PASSES);
    tn_ways ways = {.player = player, .footing_m = FOOTING_SHARE * tn_footing_tolerance(player)};
    double radius = player.width_m / 2;
    for (uint32_t i = 0; i < found.stances.count; i++) {
        const tn_stance *at = &found.stances.items[i];
        double spare = SPARE_SHARE * fmin(at->clearance - radius, player.width_m / 5);
        tn_push(arena, &ways.spaces,
                (tn_keep_clear){at->axis, radius + spare - ROUNDING * player.width_m, false});
    }
    for (uint32_t i = 0; i < found.footings.count; i++) {
        const tn_footing *at = &found.footings.items[i];
        tn_upright shin = {tn_add(at->point, tn_d3(0, 0, ways.footing_m)), player.height_m / 3};
        tn_push(arena, &ways.spaces, (tn_keep_clear){shin, 0, !at->on_ground});
    }
    tn_box *boxes = tn_new(scratch, tn_box, ways.spaces.count);
    for (uint32_t i = 0; i < ways.spaces.count; i++)
        boxes[i] = space_bounds(&ways.spaces.items[i]);
    ways.tree = tn_bvh_build(arena, boxes, ways.spaces.count);
    tn_arena_free(scratch);
    return ways;
}

/* Whether any of the axis is behind the planes of all the faces, each moved out by `margin`. */
static bool passes_within(const tn_triangle *faces, uint32_t count, tn_upright axis,
                          double margin) {
    double low = 0, high = axis.length;
    for (const tn_triangle *face = faces; face < faces + count && low <= high; face++) {
        tn_dvec3 out = tn_triangle_area_vector(face);
        double size = tn_length(out),
               room = margin * size - tn_dot(out, tn_sub(axis.foot, face->corners[0]));
        if (size < 1e-5 * tn_length2(tn_sub(face->corners[1], face->corners[0])))
            continue; /* a sliver has no reliable plane */
        if (out.z > 0)
            high = fmin(high, room / out.z);
        else if (out.z < 0)
            low = fmax(low, room / out.z);
        else if (room < 0)
            return false;
    }
    return low <= high;
}

static bool enters(const tn_triangle *faces, uint32_t count, const tn_keep_clear *space) {
    if (!passes_within(faces, count, space->axis, space->radius))
        return false;
    if (space->radius == 0 || passes_within(faces, count, space->axis, 0))
        return true;
    for (uint32_t i = 0; i < count; i++)
        if (tn_triangle_near_upright(&faces[i], space->axis).distance < space->radius)
            return true;
    return false;
}

static tn_box faces_bounds(const tn_triangle *faces, uint32_t count) {
    tn_box bounds = TN_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        bounds = tn_box_union(bounds, tn_triangle_bounds(&faces[i]));
    return bounds;
}

const tn_keep_clear *tn_way_blocked(const tn_ways *ways, const tn_triangle *faces, uint32_t count) {
    tn_box bounds = faces_bounds(faces, count);
    for (tn_bvh_search s = tn_bvh_start(&ways->tree); tn_bvh_next_in(&s, &bounds);) {
        const tn_keep_clear *space = &ways->spaces.items[s.item];
        if (tn_boxes_overlap(bounds, space_bounds(space)) && enters(faces, count, space))
            return space;
    }
    return NULL;
}

/* From `depth` under a space's floor up to the space. */
static tn_upright underfoot(const tn_ways *ways, const tn_keep_clear *space, double depth) {
    double length = ways->footing_m + depth;
    return (tn_upright){tn_sub(space->axis.foot, tn_d3(0, 0, length)), length};
}

bool tn_floors_borne(const tn_ways *ways, tn_soup piece, tn_soup shape) {
    tn_box bounds = tn_box_padded(faces_bounds(piece.items, piece.count), 2 * ways->footing_m);
    for (tn_bvh_search s = tn_bvh_start(&ways->tree); tn_bvh_next_in(&s, &bounds);) {
        const tn_keep_clear *space = &ways->spaces.items[s.item];
        if (space->over_floor &&
            passes_within(piece.items, piece.count, underfoot(ways, space, ways->footing_m / 4),
                          0) &&
            !passes_within(shape.items, shape.count, underfoot(ways, space, ways->footing_m), 0))
            return false;
    }
    return true;
}

static bool touches(const tn_surface *surface, tn_upright axis, double reach) {
    return tn_surface_near_upright(surface, axis, reach).triangle != TN_NONE;
}

bool tn_bears_a_floor(const tn_ways *ways, const tn_surface *surface) {
    tn_box bounds = tn_box_padded(surface->bounds, 2 * ways->footing_m);
    for (tn_bvh_search s = tn_bvh_start(&ways->tree); tn_bvh_next_in(&s, &bounds);) {
        const tn_keep_clear *space = &ways->spaces.items[s.item];
        if (space->over_floor && touches(surface, underfoot(ways, space, ways->footing_m), 1e-9))
            return true;
    }
    return false;
}

bool tn_surface_keeps_ways(const tn_ways *ways, const tn_surface *surface) {
    double hair = ROUNDING * ways->player.width_m;
    for (uint32_t i = 0; i < ways->spaces.count; i++) {
        const tn_keep_clear *space = &ways->spaces.items[i];
        if (touches(surface, space->axis, fmax(space->radius, 1e-9)) ||
            (space->over_floor && !touches(surface, underfoot(ways, space, ways->footing_m), hair)))
            return false;
    }
    return true;
}
