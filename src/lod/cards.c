/* From each side, the depths of what is seen are clustered by Lloyd's algorithm. A card stands at
 * the mean of each cluster, so a crown is sliced evenly and a wall gets a card in its own plane. */
#include "lod/cards.h"

#include "mesh/attribute.h"

enum {
    RAYS_ACROSS = 96,
    MOST_SLABS = 4,
    LLOYD_ROUNDS = 8
};

/* A slab that holds less than this share of what is seen from its side gets no card. */
static const double LEAST_SHARE = 0.01;

typedef struct card {
    tn_dvec3 corners[4];
    tn_vec2 slab;
} card;

typedef TN_LIST(card) card_list;
typedef TN_LIST(tn_dvec3) point_list;

/* In the frame of a view, whose z points to the eye. With `halfway`, each lies midway between what
 * is seen from the front and from behind. */
static point_list seen_points(tn_arena *arena, const tn_sight *sight, const tn_transform *view,
                              tn_box bounds, bool halfway) {
    point_list points = {0};
    tn_dvec3 step = tn_scale(tn_box_size(bounds), 1.0 / RAYS_ACROSS);
    for (int row = 0; row < RAYS_ACROSS; row++) {
        for (int column = 0; column < RAYS_ACROSS; column++) {
            tn_dvec3 at = {bounds.low.x + (column + 0.5) * step.x,
                           bounds.low.y + (row + 0.5) * step.y, 0};
            tn_dvec3 point = tn_transform_point(view, at);
            tn_sighting front = tn_sight_through(sight, point, tn_scale(view->z, -1));
            if (!front.placement)
                continue;
            tn_sighting back = halfway ? tn_sight_through(sight, point, view->z) : (tn_sighting){0};
            at.z = back.placement ? (back.distance - front.distance) / 2 : -front.distance;
            tn_push(arena, &points, at);
        }
    }
    return points;
}

typedef struct cluster {
    double depth, sum;
    uint32_t count;
    tn_box bounds;
} cluster;

/* Returns how many are left, from the back. */
static uint32_t cluster_depths(cluster *clusters, uint32_t count, point_list points) {
    tn_box all = TN_EMPTY_BOX;
    for (uint32_t i = 0; i < points.count; i++)
        all = tn_box_with(all, points.items[i]);
    for (uint32_t k = 0; k < count; k++)
        clusters[k].depth = all.low.z + (k + 0.5) / count * tn_box_size(all).z;
    for (int round = 0; round < LLOYD_ROUNDS && count; round++) {
        for (uint32_t k = 0; k < count; k++)
            clusters[k] = (cluster){clusters[k].depth, .bounds = TN_EMPTY_BOX};
        for (const tn_dvec3 *at = points.items; at < points.items + points.count; at++) {
            cluster *own = clusters;
            while (own + 1 < clusters + count && 2 * at->z > own[0].depth + own[1].depth)
                own++;
            *own = (cluster){own->depth, own->sum + at->z, own->count + 1,
                             tn_box_with(own->bounds, *at)};
        }
        uint32_t kept = 0;
        for (uint32_t k = 0; k < count; k++) {
            if (clusters[k].count > LEAST_SHARE * points.count) {
                clusters[kept] = clusters[k];
                clusters[kept++].depth = clusters[k].sum / clusters[k].count;
            }
        }
        count = kept;
    }
    return count;
}

static void add_side(tn_arena *arena, card_list *cards, const tn_sight *sight, tn_transform view,
                     uint32_t slabs) {
    tn_transform to_view = tn_inverse(&view);
    tn_box bounds = tn_mesh_bounds(sight->pieces->mesh, &to_view);
    tn_dvec3 size = tn_box_size(bounds), margin = tn_scale(size, 1.5 / RAYS_ACROSS);
    if (!(fmin(size.x, size.y) > 1e-4 * sight->radius))
        return;
    cluster clusters[MOST_SLABS];
    uint32_t count = cluster_depths(clusters, TN_CLAMP(slabs, 1U, (uint32_t)MOST_SLABS),
                                    seen_points(arena, sight, &view, bounds, slabs == 0));
    for (uint32_t k = 0; k < count; k++) {
        double depth = clusters[k].depth, spare = 0.01 * sight->radius;
        double front = k + 1 < count ? (depth + clusters[k + 1].depth) / 2 : bounds.high.z + spare;
        double back = k > 0 ? (depth + clusters[k - 1].depth) / 2 : bounds.low.z - spare;
        tn_dvec3 low = tn_max(tn_sub(clusters[k].bounds.low, margin), bounds.low);
        tn_dvec3 high = tn_min(tn_add(clusters[k].bounds.high, margin), bounds.high);
        card made = {{{low.x, low.y, depth},
                      {high.x, low.y, depth},
                      {high.x, high.y, depth},
                      {low.x, high.y, depth}},
                     {(float)(front - depth), (float)(depth - back)}};
        for (int i = 0; i < 4; i++)
            made.corners[i] = tn_transform_point(&view, made.corners[i]);
        tn_push(arena, cards, made);
    }
}

static tn_mesh *mesh_of(tn_arena *arena, card_list cards) {
    tn_mesh *mesh = tn_mesh_new(arena, 4 * cards.count, cards.count, 4 * cards.count);
    tn_vec2 *slabs = tn_new(arena, tn_vec2, mesh->corner_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        mesh->positions[c] = tn_narrow(cards.items[c / 4].corners[c % 4]);
        mesh->corner_vertices[c] = c;
        mesh->face_starts[c / 4 + 1] = c + 1;
        slabs[c] = cards.items[c / 4].slab;
    }
    tn_mesh_set_attribute(arena, mesh,
                          (tn_attribute){TN_SLAB_ATTRIBUTE, TN_PER_CORNER, TN_LINEAR, 2, slabs});
    return mesh;
}

/* `upright` has the asset's axes, in the part's frame. */
static tn_mesh *cards_for(tn_arena *arena, const tn_sight *sight, const tn_transform *upright,
                          const tn_card_layout *layout) {
    tn_arena *scratch = tn_arena_child(arena);
    card_list cards = {0};
    for (uint32_t side = 0; side < layout->sides; side++) {
        double turn = TN_TAU * side / layout->sides;
        tn_dvec3 right = tn_transform_vector(upright, tn_d3(cos(turn), sin(turn), 0));
        add_side(scratch, &cards, sight, tn_frame(sight->center, right, upright->z), layout->slabs);
    }
    add_side(scratch, &cards, sight, tn_frame(sight->center, upright->x, upright->y),
             layout->top_slabs);
    add_side(scratch, &cards, sight, tn_frame(sight->center, upright->x, tn_scale(upright->y, -1)),
             1);
    tn_mesh *mesh = mesh_of(arena, cards);
    tn_arena_free(scratch);
    return mesh;
}

tn_asset *tn_card_shape(tn_arena *arena, const tn_original *original,
                        const tn_card_layout *layout) {
    tn_asset *shape = tn_asset_fork(arena, original->asset);
    tn_placements placed = tn_asset_placements(arena, shape);
    bool *done = tn_new(arena, bool, shape->parts.count);
    for (const tn_placement *at = placed.items; at < placed.items + placed.count; at++) {
        if (done[at->part] || !isnormal(tn_determinant(&at->world)))
            continue;
        done[at->part] = true;
        tn_transform to_part = tn_inverse(&at->world),
                     upright = tn_frame(tn_d3(0, 0, 0), to_part.x, to_part.y);
        tn_mesh **mesh = &shape->parts.items[at->part].mesh;
        tn_mesh *cards = cards_for(arena, original->parts[at->part], &upright, layout);
        if (cards->face_count && tn_triangle_count(cards) < tn_triangle_count(*mesh))
            *mesh = cards;
    }
    return shape;
}
