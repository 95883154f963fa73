/* Vertices are rounded to a 40-bit grid, on which orientation tests are exact in 128-bit integers.
 * Ties are broken as if the second operand were moved by (e, e^2, e^3) for a vanishing e
 * (Edelsbrunner and Mücke 1990, "Simulation of simplicity"). So every answer is true of one real
 * arrangement, in which nothing is degenerate. */
#include "geometry/boolean/crossings.h"

#include "base/context.h"
#include "base/random.h"
#include "spatial/bvh.h"

#include <stdlib.h>

#define GRID_RADIUS 0x1p39
#define LONGEST_MITRE 8.0 /* in margins */
#define JITTER 0.05       /* of the smaller margin */

typedef __int128 wide;

typedef struct whole_vector {
    int64_t x, y, z;
} whole_vector;

typedef struct wide_vector {
    wide x, y, z;
} wide_vector;

static whole_vector between(tn_dvec3 from, tn_dvec3 to) {
    return (whole_vector){(int64_t)(to.x - from.x), (int64_t)(to.y - from.y),
                          (int64_t)(to.z - from.z)};
}

static wide_vector cross(whole_vector a, whole_vector b) {
    return (wide_vector){(wide)a.y * b.z - (wide)a.z * b.y, (wide)a.z * b.x - (wide)a.x * b.z,
                         (wide)a.x * b.y - (wide)a.y * b.x};
}

static wide dot(wide_vector a, whole_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* The sign of `height`, a product with `normal`, once the other factor has moved by `shift` times
 * the vanishing vector. */
static int sign_of(wide height, wide_vector normal, int shift) {
    if (height == 0)
        height = shift * (normal.x ? normal.x : normal.y ? normal.y : normal.z);
    return (height > 0) - (height < 0);
}

/* Whether a segment passes through a triangle; if so, sets the step and the share. `shift` is 1 if
 * the segment is the second operand's, and otherwise -1. */
static bool crosses(tn_dvec3 from, tn_dvec3 to, const tn_dvec3 corners[3], int shift,
                    tn_crossing *crossing) {
    wide_vector normal = cross(between(corners[0], corners[1]), between(corners[0], corners[2]));
    wide start = dot(normal, between(corners[0], from)), end = dot(normal, between(corners[0], to));
    int step = sign_of(start, normal, shift);
    if (step == sign_of(end, normal, shift))
        return false;
    for (int k = 0; k < 3; k++) {
        wide_vector across = cross(between(from, to), between(corners[k], corners[(k + 1) % 3]));
        if (sign_of(dot(across, between(corners[k], from)), across, shift) != -step)
            return false;
    }
    crossing->step = step;
    crossing->share = (double)start / ((double)start - (double)end);
    return true;
}

/* A short move of a vertex that takes each face round it out by at least 1, by cyclic projection.
 * At a saddle whose faces look opposite ways there is none, and they stay about where they are. */
static tn_dvec3 mitre_at(const tn_halfedges *mesh, const tn_dvec3 *normals, uint32_t first) {
    tn_dvec3 move = {0};
    for (int goal = 1; goal >= 0; goal--) {
        for (int round = 0; round < 24; round++) {
            double worst = 0;
            TN_EACH_SIDE_ROUND(side, mesh, first) {
                tn_dvec3 normal = normals[side / 3];
                double lack = goal * tn_length2(normal) - tn_dot(move, normal);
                move = lack > 0 ? tn_step(move, normal, lack) : move;
                worst = TN_MAX(worst, lack);
            }
            if (worst < 0.05)
                return tn_scale(move, fmin(1, LONGEST_MITRE / (tn_length(move) + 1e-9)));
        }
    }
    return move;
}

/* Zero for a sliver, whose normal is mostly rounding. */
static tn_dvec3 *trusted_normals(tn_arena *arena, const tn_halfedges *mesh, double least_height) {
    tn_dvec3 *normals = tn_new(arena, tn_dvec3, mesh->labels.count);
    for (uint32_t t = 0; t < mesh->labels.count; t++) {
        tn_dvec3 a = tn_side_vector(mesh, 3 * t), b = tn_side_vector(mesh, 3 * t + 1);
        tn_dvec3 area = tn_cross(a, b);
        if (tn_length2(area) > least_height * least_height * (tn_length2(a) + tn_length2(b)))
            normals[t] = tn_unit(area);
    }
    return normals;
}

static tn_dvec3 jitter_of(uint32_t vertex) {
    tn_random random = {vertex};
    double x = tn_random_between(&random, -1, 1), y = tn_random_between(&random, -1, 1);
    return tn_d3(x, y, tn_random_between(&random, -1, 1));
}

/* The jitter keeps crossings apart, which spares the triangulation from ties. */
static tn_dvec3 *grid_points(tn_arena *arena, tn_arena *scratch, const tn_halfedges *mesh,
                             uint32_t split, const double margins[2]) {
    double unit = fmin(fabs(margins[0]), fabs(margins[1]));
    const tn_dvec3 *normals = trusted_normals(scratch, mesh, 4 * unit);
    tn_dvec3 *points = tn_new(arena, tn_dvec3, mesh->vertices.count);
    double radius = 0;
    for (uint32_t v = 0; v < mesh->vertices.count; v++) {
        const tn_halfedge_vertex *vertex = &mesh->vertices.items[v];
        if (vertex->side == TN_NONE)
            continue;
        points[v] =
            tn_step(tn_step(vertex->point, jitter_of(v), JITTER * unit),
                    mitre_at(mesh, normals, vertex->side), margins[vertex->side / 3 >= split]);
        radius = fmax(radius, tn_length(points[v]));
    }
    for (uint32_t v = 0; v < mesh->vertices.count; v++) {
        tn_dvec3 scaled = tn_scale(points[v], GRID_RADIUS / radius);
        points[v] =
            tn_d3((double)(int64_t)scaled.x, (double)(int64_t)scaled.y, (double)(int64_t)scaled.z);
    }
    return points;
}

typedef struct operand {
    uint32_t first, count; /* triangles */
    int shift;             /* of the other operand, as seen from this one */
    const tn_box *boxes;
    tn_bvh tree;
} operand;

typedef struct search {
    tn_arena *arena;
    const tn_halfedges *mesh;
    tn_crossings *found;
    operand operands[2];
} search;

static void corners_of(const search *job, uint32_t triangle, tn_dvec3 corners[3]) {
    for (uint32_t k = 0; k < 3; k++)
        corners[k] = job->found->points[job->mesh->starts.items[3 * triangle + k]];
}

static operand operand_of(tn_arena *scratch, const search *job, uint32_t first, uint32_t count) {
    tn_box *boxes = tn_new(scratch, tn_box, count);
    for (uint32_t t = 0; t < count; t++) {
        tn_dvec3 at[3];
        corners_of(job, first + t, at);
        boxes[t] = tn_box_with(tn_box_with((tn_box){at[0], at[0]}, at[1]), at[2]);
    }
    return (operand){first, count, first ? -1 : 1, boxes, tn_bvh_build(scratch, boxes, count)};
}

/* Lists a segment's crossings of an operand, and returns the sum of their steps. */
static int32_t trace(const search *job, const operand *other, tn_dvec3 from, tn_dvec3 to,
                     uint32_t side) {
    tn_box box = tn_box_with((tn_box){from, from}, to);
    int32_t sum = 0;
    for (tn_bvh_search s = tn_bvh_start(&other->tree); tn_bvh_next_in(&s, &box);) {
        if (!tn_boxes_overlap(box, other->boxes[s.item]))
            continue;
        tn_crossing crossing = {.side = side, .triangle = other->first + s.item};
        tn_dvec3 corners[3];
        corners_of(job, crossing.triangle, corners);
        if (!crosses(from, to, corners, other->shift, &crossing))
            continue;
        sum += crossing.step;
        if (side != TN_NONE)
            tn_push(job->arena, &job->found->list, crossing);
    }
    return sum;
}

static const operand *other_than(const search *job, uint32_t side) {
    return &job->operands[side / 3 < job->operands[1].first];
}

static int compare_shares(const void *first, const void *second) {
    const tn_crossing *a = first, *b = second;
    return a->share != b->share ? (a->share > b->share) - (a->share < b->share)
                                : (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

/* Fills in each side's change of winding number. */
static bool trace_edges(const search *job, int32_t *steps, uint32_t most) {
    const tn_halfedges *mesh = job->mesh;
    const tn_dvec3 *points = job->found->points;
    for (uint32_t side = 0; side < mesh->starts.count; side++) {
        uint32_t before = job->found->list.count;
        if (mesh->twins[side] < side)
            continue;
        steps[side] = trace(job, other_than(job, side), points[mesh->starts.items[side]],
                            points[tn_side_end(mesh, side)], side);
        steps[mesh->twins[side]] = -steps[side];
        if (job->found->list.count > most)
            return false;
        if (job->found->list.count > before + 1)
            qsort(job->found->list.items + before, job->found->list.count - before,
                  sizeof(tn_crossing), compare_shares);
        if (side % 1024 == 0)
            tn_checkpoint(tn_context_of(job->arena));
    }
    return true;
}

/* One ray for each shell. The rest of its vertices follow along its edges. */
static void find_windings(tn_arena *scratch, const search *job, const int32_t *steps) {
    const tn_halfedges *mesh = job->mesh;
    int32_t *windings = job->found->windings;
    bool *known = tn_new(scratch, bool, mesh->vertices.count);
    tn_indices front = {0};
    for (uint32_t seed = 0; seed < mesh->vertices.count; seed++) {
        uint32_t first = mesh->vertices.items[seed].side;
        if (known[seed] || first == TN_NONE)
            continue;
        tn_dvec3 point = job->found->points[seed], outside = {2 * GRID_RADIUS, point.y, point.z};
        windings[seed] = trace(job, other_than(job, first), outside, point, TN_NONE);
        known[seed] = true;
        tn_push(scratch, &front, seed);
        while (front.count) {
            uint32_t vertex = front.items[--front.count];
            TN_EACH_SIDE_ROUND(side, mesh, mesh->vertices.items[vertex].side) {
                uint32_t end = tn_side_end(mesh, side);
                if (known[end])
                    continue;
                known[end] = true;
                windings[end] = windings[vertex] + steps[side];
                tn_push(scratch, &front, end);
            }
        }
    }
}

bool tn_find_crossings(tn_arena *arena, const tn_halfedges *mesh, uint32_t split,
                       const double margins[2], uint32_t most, tn_crossings *found) {
    tn_arena *scratch = tn_arena_child(arena);
    *found = (tn_crossings){.points = grid_points(arena, scratch, mesh, split, margins),
                            .windings = tn_new(arena, int32_t, mesh->vertices.count)};
    search job = {.arena = arena, .mesh = mesh, .found = found};
    job.operands[0] = operand_of(scratch, &job, 0, split);
    job.operands[1] = operand_of(scratch, &job, split, mesh->labels.count - split);
    int32_t *steps = tn_new(scratch, int32_t, mesh->starts.count);
    bool within = trace_edges(&job, steps, most);
    if (within)
        find_windings(scratch, &job, steps);
    tn_arena_free(scratch);
    return within;
}
