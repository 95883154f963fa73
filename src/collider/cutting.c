/* Cuts with planes, as in Wei, Liu, Ling and Su 2022, but looks only one cut ahead: joining
 * afterward undoes the cuts that led nowhere. Planes are compared on a sketch of the piece. */
#include "collider/pieces.h"

#include "base/groups.h"
#include "base/map.h"
#include "base/parallel.h"

enum {
    SKETCH_CELLS = 12, /* along each side of a piece's box */
    SKETCH_VERTICES = 24,
    STATIONS = 7, /* along an axis */
    FACE_PLANES = 12,
    MOST_PLANES = 4 * STATIONS + FACE_PLANES
};

double tn_hull_standoff(const tn_distance_field *field, const tn_coarse_hull *hull, double enough) {
    double most = 0;
    for (uint32_t f = 0; f < hull->face_count && most <= enough; f++) {
        const uint8_t *at = hull->faces[f];
        tn_triangle face = {{hull->vertices[at[0]], hull->vertices[at[1]], hull->vertices[at[2]]}};
        most = fmax(most, tn_standoff(field, &face, enough));
    }
    return most;
}

tn_convex_piece tn_convex_piece_of(tn_arena *arena, const tn_distance_field *field, tn_soup soup) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_convex_piece piece = {.soup = soup};
    tn_find_coarse_hull(scratch, &piece.hull, (const tn_dvec3 *)soup.items, 3 * soup.count,
                        TN_COARSE_HULL_VERTICES, tn_jitter_for(field));
    piece.standoff = tn_hull_standoff(field, &piece.hull, INFINITY);
    tn_arena_free(scratch);
    return piece;
}

typedef struct edge {
    tn_dvec3 from, to;
} edge;

typedef struct choice {
    const tn_distance_field *field;
    const tn_convex_piece *piece;
    TN_LIST(tn_dvec3) points;
    TN_LIST(edge) edges;
    tn_plane planes[MOST_PLANES];
    double costs[MOST_PLANES];
    uint32_t plane_count;
} choice;

static bool is_first(tn_map *seen, uint64_t key) {
    uint32_t *slot = tn_map_slot(seen, key), before = *slot;
    *slot = 0;
    return before == TN_NONE;
}

/* Keeps the hull's vertices, a point in each cell, and an edge between each pair of cells. */
static void sketch(tn_arena *arena, choice *job) {
    const tn_convex_piece *piece = job->piece;
    tn_box bounds = TN_EMPTY_BOX;
    for (uint32_t v = 0; v < piece->hull.vertex_count; v++) {
        bounds = tn_box_with(bounds, piece->hull.vertices[v]);
        tn_push(arena, &job->points, piece->hull.vertices[v]);
    }
    tn_dvec3 size = tn_box_size(tn_box_padded(bounds, job->field->cell_m));
    tn_dvec3 cells_per_m = {SKETCH_CELLS / size.x, SKETCH_CELLS / size.y, SKETCH_CELLS / size.z};
    tn_map seen = tn_map_new(arena, 2048);
    for (uint32_t t = 0; t < piece->soup.count; t++) {
        const tn_dvec3 *at = piece->soup.items[t].corners;
        uint64_t keys[3];
        for (int i = 0; i < 3; i++)
            keys[i] = tn_cell_key(at[i], cells_per_m);
        for (int i = 0, j = 1; i < 3; i++, j = (i + 1) % 3) {
            if (is_first(&seen, keys[i]))
                tn_push(arena, &job->points, at[i]);
            if (keys[i] != keys[j] && is_first(&seen, keys[i] + keys[j]))
                tn_push(arena, &job->edges, (edge){at[i], at[j]});
        }
    }
}

typedef struct extent {
    double low, high;
} extent;

static extent extent_along(const tn_coarse_hull *hull, tn_dvec3 axis) {
    extent found = {INFINITY, -INFINITY};
    for (uint32_t v = 0; v < hull->vertex_count; v++) {
        double along = tn_dot(axis, hull->vertices[v]);
        found = (extent){TN_MIN(found.low, along), TN_MAX(found.high, along)};
    }
    return found;
}

/* Adds a plane unless it only grazes the piece, or is much like one that is there. */
static void add_plane(choice *job, tn_plane plane) {
    extent reach = extent_along(&job->piece->hull, plane.normal);
    double margin = job->field->cell_m / 2;
    if (!(plane.offset > reach.low + margin && plane.offset < reach.high - margin))
        return;
    for (uint32_t i = 0; i < job->plane_count; i++)
        if (tn_dot(job->planes[i].normal, plane.normal) > 0.99 &&
            fabs(job->planes[i].offset - plane.offset) < margin / 2)
            return;
    job->planes[job->plane_count++] = plane;
}

/* The planes of the largest faces that look into a hollow: a cut there takes off a wall whole. */
static void add_face_planes(tn_arena *arena, choice *job) {
    tn_soup soup = job->piece->soup;
    double *keys = tn_new(arena, double, soup.count);
    for (uint32_t t = 0; t < soup.count; t++)
        keys[t] = -tn_length2(tn_triangle_area_vector(&soup.items[t]));
    const uint32_t *order = tn_order_by(arena, keys, soup.count);
    for (uint32_t i = 0; i < soup.count && i < 256 && job->plane_count < FACE_PLANES; i++) {
        const tn_triangle *face = &soup.items[order[i]];
        tn_dvec3 normal = tn_unit(tn_triangle_area_vector(face));
        add_plane(job,
                  (tn_plane){normal, tn_dot(normal, face->corners[0]) + job->field->cell_m / 8});
    }
}

static void add_axis_planes(choice *job) {
    const tn_dvec3 *ends = job->piece->hull.vertices; /* its first two are far apart */
    const tn_dvec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, tn_unit(tn_sub(ends[1], ends[0]))};
    for (size_t i = 0; i < TN_COUNT(axes); i++) {
        extent reach = extent_along(&job->piece->hull, axes[i]);
        for (int station = 1; station <= STATIONS; station++)
            add_plane(job, (tn_plane){axes[i], reach.low + (reach.high - reach.low) * station /
                                                               (STATIONS + 1)});
    }
}

/* The volume of the two hulls, each with a thin skin so that flat pieces count. Where no cut saves
 * anything, as on a cup, a little extra for unequal halves prefers the middle. */
static void price_plane(void *data, size_t index, const tn_worker *worker) {
    choice *job = data;
    const tn_plane *plane = &job->planes[index];
    tn_dvec3 *sides[2];
    uint32_t counts[2] = {0, 0};
    for (int half = 0; half < 2; half++)
        sides[half] =
            tn_new(worker->scratch, tn_dvec3, (size_t)job->points.count + job->edges.count);
    for (uint32_t i = 0; i < job->points.count; i++) {
        int half = tn_plane_height(plane, job->points.items[i]) > 0;
        sides[half][counts[half]++] = job->points.items[i];
    }
    for (const edge *at = job->edges.items; at && at < job->edges.items + job->edges.count; at++) {
        double start = tn_plane_height(plane, at->from), end = tn_plane_height(plane, at->to);
        for (int half = 0; half < 2 && (start > 0) != (end > 0); half++)
            sides[half][counts[half]++] = tn_lerp(at->from, at->to, start / (start - end));
    }
    double sizes[2];
    for (int half = 0; half < 2; half++) {
        tn_coarse_hull hull;
        tn_find_coarse_hull(worker->scratch, &hull, sides[half], counts[half], SKETCH_VERTICES,
                            tn_jitter_for(job->field));
        sizes[half] = hull.volume + hull.area * job->field->cell_m / 4;
    }
    job->costs[index] = sizes[0] + sizes[1] + 0.04 * fabs(sizes[0] - sizes[1]);
}

static uint32_t cheapest_plane(tn_arena *arena, choice *job) {
    tn_parallel_for(arena, job->plane_count, price_plane, job);
    uint32_t best = 0;
    for (uint32_t i = 1; i < job->plane_count; i++)
        best = job->costs[i] < job->costs[best] ? i : best;
    return best;
}

/* False if the piece is too small to cut. */
static bool choose_plane(tn_arena *scratch, const tn_distance_field *field,
                         const tn_convex_piece *piece, tn_plane *plane) {
    choice job = {.field = field, .piece = piece};
    sketch(scratch, &job);
    add_face_planes(scratch, &job);
    add_axis_planes(&job);
    if (job.plane_count == 0)
        return false;
    *plane = job.planes[cheapest_plane(scratch, &job)];
    extent reach = extent_along(&piece->hull, plane->normal);
    job.planes[0] = *plane;
    job.plane_count = 1;
    for (int step = -4; step <= 4; step++) /* between the stations on either side */
        add_plane(&job, (tn_plane){plane->normal, plane->offset + (reach.high - reach.low) * step /
                                                                      (5 * (STATIONS + 1))});
    *plane = job.planes[cheapest_plane(scratch, &job)];
    return true;
}

void tn_cut_pieces(tn_arena *arena, const tn_distance_field *field, tn_convex_pieces *pieces,
                   double tolerance, uint32_t most) {
    tn_arena *scratch = tn_arena_child(arena);
    bool *settled = tn_new(arena, bool, TN_MAX(most, pieces->count));
    while (pieces->count < most) {
        uint32_t worst = TN_NONE;
        for (uint32_t i = 0; i < pieces->count; i++)
            if (!settled[i] && pieces->items[i].standoff >
                                   (worst == TN_NONE ? tolerance : pieces->items[worst].standoff))
                worst = i;
        if (worst == TN_NONE)
            break;
        tn_plane plane;
        tn_soup halves[2] = {{0}, {0}};
        if (choose_plane(scratch, field, &pieces->items[worst], &plane))
            tn_cut_soup(arena, pieces->items[worst].soup, &plane, halves);
        settled[worst] = halves[0].count == 0 || halves[1].count == 0;
        if (!settled[worst]) {
            pieces->items[worst] = tn_convex_piece_of(arena, field, halves[0]);
            tn_push(arena, pieces, tn_convex_piece_of(arena, field, halves[1]));
        }
        tn_arena_clear(scratch);
    }
    tn_arena_free(scratch);
}
