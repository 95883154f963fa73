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

/* A convex solid. Slivers have no reliable planes, and are left out of those. */
typedef struct convex {
    tn_soup faces;
    TN_LIST(tn_plane) planes;
    tn_box bounds;
} convex;

static convex convex_of(tn_arena *arena, tn_soup faces) {
    convex solid = {faces, .bounds = TN_EMPTY_BOX};
    for (const tn_triangle *face = faces.items; face < faces.items + faces.count; face++) {
        tn_dvec3 area = tn_triangle_area_vector(face), out = tn_unit(area);
        solid.bounds = tn_box_union(solid.bounds, tn_triangle_bounds(face));
        if (tn_length(area) > 1e-5 * tn_length2(tn_sub(face->corners[1], face->corners[0])))
            tn_push(arena, &solid.planes, (tn_plane){out, tn_dot(out, face->corners[0])});
    }
    return solid;
}

/* Whether any of the axis is behind all the planes, each moved out by `margin`. */
static bool passes_within(const convex *solid, tn_upright axis, double margin) {
    double low = 0, high = axis.length;
    for (uint32_t i = 0; i < solid->planes.count && low <= high; i++) {
        const tn_plane *plane = &solid->planes.items[i];
        double room = margin - tn_plane_height(plane, axis.foot), rise = plane->normal.z;
        if (rise > 0)
            high = TN_MIN(high, room / rise);
        else if (rise < 0)
            low = TN_MAX(low, room / rise);
        else if (room < 0)
            return false;
    }
    return low <= high;
}

static bool enters(const convex *solid, const tn_keep_clear *space) {
    if (!tn_boxes_overlap(solid->bounds, space_bounds(space)) ||
        !passes_within(solid, space->axis, space->radius))
        return false;
    if (space->radius == 0 || passes_within(solid, space->axis, 0))
        return true;
    for (uint32_t i = 0; i < solid->faces.count; i++)
        if (tn_triangle_near_upright(&solid->faces.items[i], space->axis).distance < space->radius)
            return true;
    return false;
}

static bool may_meet(const convex *solid, tn_box box) {
    tn_dvec3 center = tn_box_center(box), half = tn_scale(tn_box_size(box), 0.5);
    bool may = tn_boxes_overlap(solid->bounds, box);
    for (uint32_t i = 0; may && i < solid->planes.count; i++) {
        tn_dvec3 out = solid->planes.items[i].normal;
        may = tn_plane_height(&solid->planes.items[i], center) <=
              fabs(out.x) * half.x + fabs(out.y) * half.y + fabs(out.z) * half.z;
    }
    return may;
}

static const tn_keep_clear *entered_under(const tn_ways *ways, const tn_bvh_node *node,
                                          const convex *solid) {
    if (!may_meet(solid, (tn_box){tn_widen(node->low), tn_widen(node->high)}))
        return NULL;
    for (uint32_t i = node->first; i < node->first + node->count; i++)
        if (enters(solid, &ways->spaces.items[ways->tree.items[i]]))
            return &ways->spaces.items[ways->tree.items[i]];
    if (node->count)
        return NULL;
    const tn_keep_clear *space = entered_under(ways, &ways->tree.nodes[node->first], solid);
    return space ? space : entered_under(ways, &ways->tree.nodes[node->first + 1], solid);
}

const tn_keep_clear *tn_way_blocked(tn_arena *scratch, const tn_ways *ways, tn_soup faces) {
    convex solid = convex_of(scratch, faces);
    return ways->spaces.count ? entered_under(ways, ways->tree.nodes, &solid) : NULL;
}

/* From `depth` under a space's floor up to the space. */
static tn_upright underfoot(const tn_ways *ways, const tn_keep_clear *space, double depth) {
    double length = ways->footing_m + depth;
    return (tn_upright){tn_sub(space->axis.foot, tn_d3(0, 0, length)), length};
}

bool tn_floors_borne(tn_arena *scratch, const tn_ways *ways, tn_soup piece, tn_soup shape) {
    convex wanted = convex_of(scratch, piece), made = convex_of(scratch, shape);
    tn_box bounds = tn_box_padded(wanted.bounds, 2 * ways->footing_m);
    for (tn_bvh_search s = tn_bvh_start(&ways->tree); tn_bvh_next_in(&s, &bounds);) {
        const tn_keep_clear *space = &ways->spaces.items[s.item];
        if (space->over_floor &&
            !passes_within(&made, underfoot(ways, space, ways->footing_m), 0) &&
            passes_within(&wanted, underfoot(ways, space, ways->footing_m / 4), 0))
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
