/* The mean is of points spread by area. For the greatest, a point is done with as soon as any
 * triangle is within the greatest distance so far (Taha and Hanbury 2015). */
#include "geometry/deviation.h"

#include "base/map.h"
#include "base/parallel.h"
#include "base/random.h"
#include "spatial/probe.h"

enum {
    AREA_SAMPLES = 600,
    MOST_TRIANGLES = 4000, /* that are sampled */
    SPARSE_STRIDE = 61,
    FEW_TRIANGLES =
        600 /* among more, neighbours stand for each other, so each tries fewer points */
};

/* Rays are spent only on points that lie further off than this share of the radius. */
static const double NEGLIGIBLE = 1e-3;

/* No other triangle could be nearer by enough to matter, however many lie there. */
static const double ON_SURFACE_M = 1e-9;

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
    gauge.tree = tn_distinct_shell_tree(arena, gauge.pieces, gauge.piece_count);
    return tn_copy(arena, &gauge, 1);
}

/* Measures from the points of one prop to the other. */
typedef struct sweep {
    const tn_gauge *from, *to;
    tn_triangle last; /* of `to`, as placed: it served the last point, and may serve the next */
    double greatest, squares, count;
} sweep;

/* Returns whether the piece has a triangle within `*least`, and if so lowers that. With `any`, the
 * first will do. */
static bool search_piece(sweep *state, const tn_shell *piece, tn_dvec3 point, double *least,
                         bool any) {
    const tn_transform *at = &piece->placement;
    double thinnest2 = fmin(tn_length2(at->x), fmin(tn_length2(at->y), tn_length2(at->z)));
    tn_dvec3 local = tn_in_shell_frame(piece, point);
    bool found = false;
    for (tn_bvh_search s = tn_bvh_start(&piece->surface->tree);
         !(found && any) && tn_bvh_next_near(&s, local, *least * *least / thinnest2);) {
        tn_triangle placed = tn_shell_triangle(piece, s.item);
        if (tn_triangle_is_within(&placed, point, *least * *least)) {
            *least = any ? *least : tn_distance(point, tn_nearest_on_triangle(&placed, point));
            state->last = placed;
            found = true;
        }
    }
    return found;
}

static bool search(sweep *state, tn_dvec3 point, double *least, bool any) {
    bool found = false;
    for (tn_bvh_search s = tn_bvh_start(&state->to->tree);
         !(found && any) && (any || *least > ON_SURFACE_M) &&
         tn_bvh_next_near(&s, point, *least * *least);)
        found |= search_piece(state, &state->to->pieces[s.item], point, least, any);
    return found;
}

static double distance_from(sweep *state, tn_dvec3 point) {
    double least = tn_distance(point, tn_nearest_on_triangle(&state->last, point));
    search(state, point, &least, false);
    return least;
}

static void add_to_mean(sweep *state, tn_dvec3 point) {
    const tn_sight *sight = state->from->sight;
    double distance = distance_from(state, point);
    if (distance > NEGLIGIBLE * sight->radius && !tn_sight_shows(sight, point))
        return;
    state->squares += distance * distance;
    state->count++;
}

static void try_for_greatest(sweep *state, tn_dvec3 point) {
    if (tn_triangle_is_within(&state->last, point, state->greatest * state->greatest) ||
        search(state, point, &state->greatest, true))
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

static void sweep_for_mean(void *data, size_t way, const tn_worker *worker) {
    sweep *state = (sweep *)data + way;
    triangle_list picked = pick_triangles(worker->scratch, state->from);
    const tn_triangle *end = picked.items + picked.count;
    double area = 0, owed = 0.5;
    for (const tn_triangle *at = picked.items; at < end; at++)
        area += tn_length(tn_triangle_area_vector(at));
    tn_random random = {way};
    for (const tn_triangle *at = picked.items; at < end && isnormal(area); at++) {
        double due;
        owed = modf(owed + AREA_SAMPLES * tn_length(tn_triangle_area_vector(at)) / area, &due);
        for (int i = 0; i < (int)due; i++) {
            tn_dvec3 far =
                tn_lerp(at->corners[1], at->corners[2], tn_random_between(&random, 0, 1));
            add_to_mean(state,
                        tn_lerp(at->corners[0], far, sqrt(tn_random_between(&random, 0, 1))));
        }
    }
}

/* A sparse pass comes first, so that the greatest so far is soon large. */
static void sweep_for_greatest(void *data, size_t way, const tn_worker *worker) {
    sweep *state = (sweep *)data + way;
    triangle_list picked = pick_triangles(worker->scratch, state->from);
    for (uint32_t t = 0; t < picked.count; t += SPARSE_STRIDE)
        try_for_greatest(state, tn_triangle_center(&picked.items[t]));
    for (uint32_t t = 0; t < picked.count; t++) {
        tn_dvec3 middle = tn_triangle_center(&picked.items[t]);
        if (picked.count <= FEW_TRIANGLES || t % 2)
            try_for_greatest(state, middle);
        for (uint32_t i = 0; i < 3; i++) /* a ray at the very corner could pass beside it */
            if (picked.count <= FEW_TRIANGLES || i == tn_hash(t) % 3)
                try_for_greatest(state, tn_lerp(picked.items[t].corners[i], middle, 0.02));
    }
}

static sweep both_ways(tn_arena *scratch, const tn_gauge *a, const tn_gauge *b,
                       void (*one_way)(void *, size_t, const tn_worker *)) {
    if (a->piece_count == 0 || b->piece_count == 0)
        return (sweep){0};
    sweep ways[] = {{.from = a, .to = b, .last = tn_shell_triangle(b->pieces, 0)},
                    {.from = b, .to = a, .last = tn_shell_triangle(a->pieces, 0)}};
    tn_parallel_for(scratch, 2, one_way, ways);
    return (sweep){.greatest = fmax(ways[0].greatest, ways[1].greatest),
                   .squares = ways[0].squares + ways[1].squares,
                   .count = ways[0].count + ways[1].count};
}

double tn_greatest_deviation(tn_arena *scratch, const tn_gauge *a, const tn_gauge *b) {
    return both_ways(scratch, a, b, sweep_for_greatest).greatest;
}

double tn_rms_deviation(tn_arena *scratch, const tn_gauge *a, const tn_gauge *b) {
    sweep sum = both_ways(scratch, a, b, sweep_for_mean);
    return sqrt(sum.squares / fmax(sum.count, 1));
}
