/* The mean is of points spread by area. For the greatest, a point is done with as soon as any
 * triangle is within the greatest distance so far (Taha and Hanbury 2015). */
#include "geometry/deviation.h"

#include "base/map.h"
#include "base/parallel.h"
#include "base/random.h"
#include "spatial/probe.h"

enum {
    AREA_SAMPLES = 600,
    MOST_TRIANGLES = 6000 /* whose corners and middles are tried */
};

/* Rays are spent only on points that lie further off than this share of the radius. */
static const double NEGLIGIBLE = 1e-3;

const tn_gauge *tn_gauge_new(tn_arena *arena, const tn_sight *sight) {
    tn_gauge gauge = {sight, .pieces = tn_new(arena, tn_shell, sight->piece_count)};
    tn_map known = tn_map_new(arena, 16);
    for (const tn_placed_mesh *at = sight->pieces; at < sight->pieces + sight->piece_count; at++) {
        if (!at->mesh->face_count || !isnormal(tn_determinant(&at->placement)))
            continue;
        uint32_t *first = tn_map_slot(&known, (uintptr_t)at->mesh);
        tn_shell *piece = &gauge.pieces[gauge.piece_count];
        if (*first == TN_NONE) {
            tn_surface surface = tn_surface_of(arena, at->mesh);
            piece->surface = tn_copy(arena, &surface, 1);
            *first = gauge.piece_count;
        }
        piece->surface = gauge.pieces[*first].surface;
        piece->placement = at->placement;
        piece->bounds = tn_transform_box(&at->placement, piece->surface->bounds);
        gauge.piece_count++;
    }
    gauge.tree = tn_shell_tree(arena, gauge.pieces, gauge.piece_count);
    return tn_copy(arena, &gauge, 1);
}

/* Measures from the points of one prop to the other. */
typedef struct sweep {
    const tn_gauge *from, *to;
    tn_triangle last; /* of `to`, as placed: it served the last point, and may serve the next */
    double greatest, squares, count;
} sweep;

static double distance_from(sweep *state, tn_dvec3 point) {
    double least = tn_distance(point, tn_nearest_on_triangle(&state->last, point));
    for (tn_bvh_search s = tn_bvh_start(&state->to->tree);
         tn_bvh_next_near(&s, point, least * least);) {
        const tn_shell *piece = &state->to->pieces[s.item];
        if (tn_box_distance2(piece->bounds, point) >= least * least)
            continue;
        const tn_transform *at = &piece->placement;
        double thinnest = fmin(tn_length(at->x), fmin(tn_length(at->y), tn_length(at->z)));
        tn_nearest found =
            tn_surface_nearest(piece->surface, tn_in_shell_frame(piece, point), least / thinnest);
        if (found.triangle == TN_NONE)
            continue;
        tn_triangle placed = tn_shell_triangle(piece, found.triangle);
        double distance = tn_distance(point, tn_nearest_on_triangle(&placed, point));
        if (distance < least) {
            least = distance;
            state->last = placed;
        }
    }
    return least;
}

static void add_to_mean(sweep *state, tn_dvec3 point) {
    const tn_sight *sight = state->from->sight;
    double distance = distance_from(state, point);
    if (distance > NEGLIGIBLE * sight->radius && !tn_sight_shows(sight, point))
        return;
    state->greatest = fmax(state->greatest, distance);
    state->squares += distance * distance;
    state->count++;
}

static void try_for_greatest(sweep *state, tn_dvec3 point) {
    if (tn_triangle_is_within(&state->last, point, state->greatest * state->greatest))
        return;
    double distance = distance_from(state, point);
    if (distance > state->greatest && tn_sight_shows(state->from->sight, point))
        state->greatest = distance;
}

typedef TN_LIST(tn_triangle) triangle_list;

/* Every so many of the placed triangles. */
static triangle_list pick_triangles(tn_arena *arena, const tn_gauge *gauge) {
    uint64_t total = 0, next = 0;
    for (uint32_t i = 0; i < gauge->piece_count; i++)
        total += gauge->pieces[i].surface->triangle_count;
    uint32_t stride = (uint32_t)(total / MOST_TRIANGLES) + 1;
    tn_random random = {0};
    triangle_list picked = {0};
    for (const tn_shell *at = gauge->pieces; at < gauge->pieces + gauge->piece_count; at++) {
        for (; next < at->surface->triangle_count;
             next += 1 + tn_random_below(&random, 2 * stride - 1))
            tn_push(arena, &picked, tn_shell_triangle(at, (uint32_t)next));
        next -= at->surface->triangle_count;
    }
    return picked;
}

static void sweep_one_way(void *data, size_t way, const tn_worker *worker) {
    sweep *state = (sweep *)data + way;
    triangle_list picked = pick_triangles(worker->scratch, state->from);
    const tn_triangle *end = picked.items + picked.count;
    double area = 0, owed = 0.5;
    for (const tn_triangle *at = picked.items; at < end; at++)
        area += tn_length(tn_triangle_area_vector(at));
    tn_random random = {way};
    for (const tn_triangle *at = picked.items; at < end && isnormal(area); at++) {
        for (owed += AREA_SAMPLES * tn_length(tn_triangle_area_vector(at)) / area; owed >= 1;
             owed--) {
            tn_dvec3 far =
                tn_lerp(at->corners[1], at->corners[2], tn_random_between(&random, 0, 1));
            add_to_mean(state,
                        tn_lerp(at->corners[0], far, sqrt(tn_random_between(&random, 0, 1))));
        }
    }
    for (const tn_triangle *at = picked.items; at < end; at++) {
        tn_dvec3 middle = tn_triangle_center(at);
        try_for_greatest(state, middle);
        for (int i = 0; i < 3; i++) /* a ray at the very corner could pass beside it */
            try_for_greatest(state, tn_lerp(at->corners[i], middle, 0.02));
    }
}

tn_deviation tn_deviation_between(tn_arena *scratch, const tn_gauge *a, const tn_gauge *b) {
    if (a->piece_count == 0 || b->piece_count == 0)
        return (tn_deviation){0, 0};
    sweep ways[] = {{.from = a, .to = b, .last = tn_shell_triangle(b->pieces, 0)},
                    {.from = b, .to = a, .last = tn_shell_triangle(a->pieces, 0)}};
    tn_parallel_for(scratch, 2, sweep_one_way, ways);
    double count = fmax(ways[0].count + ways[1].count, 1);
    return (tn_deviation){fmax(ways[0].greatest, ways[1].greatest),
                          sqrt((ways[0].squares + ways[1].squares) / count)};
}
