/* Cuts with planes, as in Wei, Liu, Ling and Su 2022, but looks only one cut ahead: joining
 * afterward undoes the cuts that led nowhere. Planes are compared on a sketch of the piece. */
#include "collider/pieces.h"

#include "base/groups.h"
#include "base/map.h"
#include "base/parallel.h"

enum {
    SKETCH_CELLS = 12, /* along each side of a piece's box */
    SKETCH_VERTICES = 24,
    SKETCH_EDGES = 3000,
    STATIONS = 7, /* along an axis */
    FACE_PLANES = 12,
    MOST_PLANES = 4 * STATIONS + FACE_PLANES
};

double tn_hull_standoff(const tn_fit *fit, const tn_coarse_hull *hull, double enough) {
    double most = 0;
    for (uint32_t f = 0; f < hull->face_count && most <= enough; f++) {
        tn_triangle face = tn_coarse_face(hull, f);
        most = fmax(most, tn_standoff(&fit->field, &face, enough));
    }
    return most;
}

const tn_keep_clear *tn_hull_blocks(tn_arena *scratch, const tn_fit *fit,
                                    const tn_coarse_hull *hull) {
    tn_triangle faces[TN_COUNT(hull->faces)];
    for (uint32_t f = 0; f < hull->face_count; f++)
        faces[f] = tn_coarse_face(hull, f);
    return hull->face_count
               ? tn_way_blocked(scratch, &fit->ways, (tn_soup){faces, hull->face_count, 0})
               : NULL;
}

tn_convex_piece tn_convex_piece_of(tn_arena *arena, const tn_fit *fit, tn_soup soup) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_convex_piece piece = {.soup = soup};
    tn_find_coarse_hull(scratch, &piece.hull, (const tn_dvec3 *)soup.items, 3 * soup.count,
                        TN_COARSE_HULL_VERTICES, tn_jitter_for(fit));
    piece.standoff = tn_hull_standoff(fit, &piece.hull, INFINITY);
    piece.blocked = tn_hull_blocks(scratch, fit, &piece.hull);
    tn_arena_free(scratch);
    return piece;
}

typedef struct edge {
    tn_dvec3 from, to;
} edge;

typedef struct choice {
    const tn_fit *fit;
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
    tn_dvec3 size = tn_box_size(tn_box_padded(bounds, job->fit->field.cell_m));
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
    uint32_t stride = job->edges.count / SKETCH_EDGES + 1; /* foliage fills its box with them */
    job->edges.count /= stride;
    for (uint32_t i = 0; i < job->edges.count; i++)
        job->edges.items[i] = job->edges.items[i * stride];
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
    double margin = job->fit->field.cell_m / 2;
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
                  (tn_plane){normal, tn_dot(normal, face->corners[0]) + job->fit->grain_m / 8});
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
                            tn_jitter_for(job->fit));
        sizes[half] = hull.volume + hull.area * job->fit->field.cell_m / 4;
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
static bool choose_plane(tn_arena *scratch, const tn_fit *fit, const tn_convex_piece *piece,
                         tn_plane *plane) {
    choice job = {.fit = fit, .piece = piece};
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

/* The plane of the nearest face that has the blocked space wholly on one side: a jamb, a lintel or
 * a tread. Only faces that span `least_span` count. The back of a face counts only if nothing is
 * much nearer, as for a wall that is one sheet: otherwise the cut would peel the skin off a solid.
 */
static bool plane_beside_way(const tn_fit *fit, const tn_convex_piece *piece, double least_span,
                             tn_plane *plane) {
    const tn_keep_clear *space = piece->blocked;
    const tn_triangle *first = piece->soup.items, *end = first + piece->soup.count;
    tn_box ends = tn_upright_bounds(space->axis);
    double least = INFINITY, nearest = INFINITY;
    for (const tn_triangle *face = first; face < end; face++)
        nearest = fmin(nearest, tn_triangle_near_upright(face, space->axis).distance);
    for (const tn_triangle *face = first; face < end; face++) {
        tn_dvec3 normal = tn_unit(tn_triangle_area_vector(face));
        bool back = tn_dot(normal, tn_sub(ends.low, face->corners[0])) < 0;
        normal = tn_scale(normal, back ? -1 : 1);
        tn_plane tried = {normal, tn_dot(normal, face->corners[0]) + fit->grain_m / 8};
        if (tn_box_diagonal(tn_triangle_bounds(face)) < least_span ||
            fmin(tn_plane_height(&tried, ends.low), tn_plane_height(&tried, ends.high)) <=
                space->radius)
            continue;
        double distance = tn_triangle_near_upright(face, space->axis).distance;
        if (distance < least && !(back && distance > 1.1 * nearest) &&
            extent_along(&piece->hull, normal).high > tried.offset + fit->grain_m) {
            least = distance;
            *plane = tried;
        }
    }
    return isfinite(least);
}

/* False if the plane leaves all of the piece on one side. */
static bool cut_piece(tn_arena *arena, const tn_fit *fit, tn_convex_pieces *pieces, uint32_t index,
                      const tn_plane *plane) {
    tn_soup halves[2] = {{0}, {0}};
    tn_cut_soup(arena, pieces->items[index].soup, plane, halves);
    if (halves[0].count == 0 || halves[1].count == 0)
        return false;
    pieces->items[index] = tn_convex_piece_of(arena, fit, halves[0]);
    tn_push(arena, pieces, tn_convex_piece_of(arena, fit, halves[1]));
    return true;
}

bool tn_halve_piece(tn_arena *arena, const tn_fit *fit, tn_convex_pieces *pieces, uint32_t index) {
    const tn_dvec3 *ends = pieces->items[index].hull.vertices; /* its first two are far apart */
    tn_dvec3 along = tn_unit(tn_sub(ends[1], ends[0]));
    tn_plane middle = {along, tn_dot(along, tn_lerp(ends[0], ends[1], 0.5))};
    return cut_piece(arena, fit, pieces, index, &middle);
}

static bool cut_hollow(tn_arena *arena, const tn_fit *fit, tn_convex_pieces *pieces,
                       uint32_t index) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_plane plane;
    bool found = choose_plane(scratch, fit, &pieces->items[index], &plane);
    tn_arena_free(scratch);
    return found && cut_piece(arena, fit, pieces, index, &plane);
}

/* Built things are cut along their own large faces, and rounded ones where it saves most volume. */
static bool cut_for_way(tn_arena *arena, const tn_fit *fit, tn_convex_pieces *pieces,
                        uint32_t index) {
    tn_arena *scratch = tn_arena_child(arena);
    const tn_convex_piece *piece = &pieces->items[index];
    tn_plane plane;
    bool found = plane_beside_way(fit, piece, fit->ways.player.width_m, &plane) ||
                 choose_plane(scratch, fit, piece, &plane) ||
                 plane_beside_way(fit, piece, 0, &plane);
    tn_arena_free(scratch);
    return found && cut_piece(arena, fit, pieces, index, &plane);
}

/* In rounds, so that a limit leaves all the ways about as open. */
void tn_open_ways(tn_arena *arena, const tn_fit *fit, tn_convex_pieces *pieces, uint32_t most) {
    bool *settled = tn_new(arena, bool, TN_MAX(most, pieces->count));
    for (uint32_t before = 0; before < pieces->count;) {
        before = pieces->count;
        for (uint32_t i = 0; i < before && pieces->count < most; i++)
            if (pieces->items[i].blocked && !settled[i])
                settled[i] = !cut_for_way(arena, fit, pieces, i);
    }
}

void tn_cut_pieces(tn_arena *arena, const tn_fit *fit, tn_convex_pieces *pieces, double tolerance,
                   uint32_t most) {
    bool *settled = tn_new(arena, bool, TN_MAX(most, pieces->count));
    while (pieces->count < most) {
        uint32_t worst = TN_NONE;
        for (uint32_t i = 0; i < pieces->count; i++)
            if (!settled[i] && pieces->items[i].standoff >
                                   (worst == TN_NONE ? tolerance : pieces->items[worst].standoff))
                worst = i;
        if (worst == TN_NONE)
            break;
        settled[worst] = !cut_hollow(arena, fit, pieces, worst);
    }
}
