/* A greedy set cover, in reverse: smallest shape first, over points on the pieces' surfaces. */
#include "collider/pruning.h"

#include "base/groups.h"
#include "base/map.h"
#include "collider/primitive.h"
#include "spatial/surface.h"

enum {
    MOST_STEPS = 64 /* across a piece. A larger one is kept */
};

typedef TN_LIST(tn_dvec3) points;

typedef struct solid {
    tn_surface surface;
    bool kept;
    points wards; /* the points that it answers for */
} solid;

static points points_on(tn_arena *arena, tn_soup soup, double spacing) {
    points found = {0};
    tn_map seen = tn_map_new(arena, soup.count);
    for (const tn_triangle *at = soup.items; at < soup.items + soup.count; at++) {
        int steps = 1 + (int)(tn_box_diagonal(tn_triangle_bounds(at)) / spacing);
        for (int row = 0; row <= steps; row++) {
            for (int column = 0; column <= row; column++) {
                tn_dvec3 base =
                    tn_lerp(at->corners[1], at->corners[2], row ? (double)column / row : 0);
                tn_dvec3 point = tn_lerp(at->corners[0], base, (double)row / steps);
                uint32_t *slot =
                    tn_map_slot(&seen, tn_cell_key(point, tn_scale(tn_d3(4, 4, 4), 1 / spacing)));
                if (*slot == TN_NONE)
                    tn_push(arena, &found, point);
                *slot = 0;
            }
        }
    }
    return found;
}

static bool covers(const solid *shape, tn_dvec3 point, double reach) {
    return shape->kept && tn_box_distance2(shape->surface.bounds, point) <= reach * reach &&
           (tn_surface_nearest(&shape->surface, point, reach).triangle != TN_NONE ||
            tn_surface_holds(&shape->surface, point));
}

static uint32_t coverer_of(const solid *solids, uint32_t count, tn_dvec3 point, double reach) {
    for (uint32_t i = 0; i < count; i++)
        if (covers(&solids[i], point, reach))
            return i;
    return TN_NONE;
}

/* Hands the shape's points to the others, if they can take them all. */
static bool hand_over(tn_arena *arena, solid *solids, uint32_t count, uint32_t index,
                      const tn_convex_piece *piece, double reach) {
    solid *own = &solids[index];
    if (tn_box_diagonal(own->surface.bounds) > MOST_STEPS * reach)
        return false;
    for (uint32_t v = 0; v < piece->hull.vertex_count; v++)
        if (coverer_of(solids, count, piece->hull.vertices[v], reach) == TN_NONE)
            return false;
    points all = points_on(arena, piece->soup, reach);
    for (uint32_t i = 0; i < own->wards.count; i++)
        tn_push(arena, &all, own->wards.items[i]);
    uint32_t *heirs = tn_new(arena, uint32_t, all.count);
    for (uint32_t i = 0; i < all.count; i++)
        if ((heirs[i] = coverer_of(solids, count, all.items[i], reach)) == TN_NONE)
            return false;
    for (uint32_t i = 0; i < all.count; i++)
        tn_push(arena, &solids[heirs[i]].wards, all.items[i]);
    return true;
}

void tn_prune_shapes(tn_arena *arena, const tn_fit *fit, tn_convex_pieces pieces,
                     tn_collider *shapes, double reach) {
    tn_arena *scratch = tn_arena_child(arena);
    solid *solids = tn_new(scratch, solid, pieces.count);
    double *volumes = tn_new(scratch, double, pieces.count);
    for (uint32_t i = 0; i < pieces.count; i++) {
        tn_mesh *mesh = tn_collider_mesh(scratch, &shapes[i]);
        tn_mesh_transform(mesh, &shapes[i].frame);
        solids[i] = (solid){tn_surface_of(scratch, mesh), .kept = mesh->face_count > 0};
        volumes[i] = tn_collider_volume(&shapes[i]);
    }
    const uint32_t *order = tn_order_by(scratch, volumes, pieces.count);
    for (const uint32_t *i = order; i + 1 < order + pieces.count; i++) {
        if (!solids[*i].kept)
            continue;
        double own_reach = tn_bears_a_floor(&fit->ways, &solids[*i].surface)
                               ? fmin(reach, 1.25 * fit->ways.footing_m)
                               : reach;
        solids[*i].kept = false;
        if (hand_over(scratch, solids, pieces.count, *i, &pieces.items[*i], own_reach))
            shapes[*i] = (tn_collider){.kind = TN_COLLIDER_NONE};
        else
            solids[*i].kept = true;
    }
    tn_arena_free(scratch);
}
