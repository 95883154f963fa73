/* Only collapses and flips are used, so the mesh stays closed and manifold whatever they decide. */
#include "geometry/boolean/tidy.h"

#include "base/context.h"
#include "base/groups.h"

#define WIDEST_FOLD 256 /* tolerances: a triangle turned over by less is still a sliver */

/* Vertices 10 micrometres apart are doubles, so no edge is left that short, unless the operands are
 * so small that this is more than so many tolerances. */
static const double SHORTEST_EDGE_M = 1.2e-5, MOST_TOLERANCES = 24;

enum {
    MAX_ROUNDS = 4,
    EDITS_PER_TRIANGLE = 64 /* flips among slivers need not end by themselves */
};

typedef struct tidying {
    tn_halfedges *mesh;
    const tn_mesh *source;
    double tolerance;
    tn_indices touched, waiting; /* triangles */
    bool *is_touched, *is_waiting;
} tidying;

typedef bool edit_fn(tidying *job, uint32_t side);

static void revisit(tidying *job, uint32_t triangle) {
    if (!job->is_touched[triangle])
        tn_push(job->mesh->arena, &job->touched, triangle);
    if (!job->is_waiting[triangle])
        tn_push(job->mesh->arena, &job->waiting, triangle);
    job->is_touched[triangle] = job->is_waiting[triangle] = true;
}

static uint32_t label_of(const tidying *job, uint32_t side) {
    return job->mesh->labels.items[side / 3];
}

static tn_dvec3 normal_of(const tidying *job, uint32_t side) {
    return tn_unit(tn_face_area_vector(job->source, label_of(job, side)));
}

/* Over the longest side; negative if the triangle faces away from `normal`. */
static double height_of(tn_dvec3 a, tn_dvec3 b, tn_dvec3 c, tn_dvec3 normal) {
    double longest2 =
        fmax(tn_length2(tn_sub(a, b)), fmax(tn_length2(tn_sub(b, c)), tn_length2(tn_sub(c, a))));
    return longest2 > 0 ? tn_dot(tn_area_vector(a, b, c), normal) / sqrt(longest2) : 0;
}

static bool collapse(tidying *job, uint32_t side) {
    TN_EACH_SIDE_ROUND(moved, job->mesh, side) {
        revisit(job, moved / 3);
    }
    revisit(job, job->mesh->twins[tn_side_after(side)] / 3);
    tn_collapse_side(job->mesh, side);
    return true;
}

static bool flip(tidying *job, uint32_t side) {
    const tn_halfedges *mesh = job->mesh;
    revisit(job, side / 3);
    revisit(job, mesh->twins[side] / 3);
    tn_flip_side(job->mesh, side);
    return true;
}

/* The operands' own vertices have the lower numbers, and stay where they are. */
static bool collapse_if_short(tidying *job, uint32_t side) {
    const tn_halfedges *mesh = job->mesh;
    double shortest = TN_CLAMP(SHORTEST_EDGE_M, job->tolerance, MOST_TOLERANCES * job->tolerance);
    if (tn_length2(tn_side_vector(mesh, side)) > shortest * shortest)
        return false;
    bool start_is_newer = mesh->vertices.items[mesh->starts.items[side]].origin >
                          mesh->vertices.items[tn_side_end(mesh, side)].origin;
    return collapse(job, start_is_newer ? side : mesh->twins[side]);
}

/* The triangles a b c and b a d, where the side runs from a to b. */
typedef struct quad {
    tn_dvec3 a, b, c, d;
} quad;

static quad quad_round(const tn_halfedges *mesh, uint32_t side) {
    return (quad){tn_side_point(mesh, side), tn_side_point(mesh, tn_side_after(side)),
                  tn_side_point(mesh, tn_side_before(side)),
                  tn_side_point(mesh, tn_side_before(mesh->twins[side]))};
}

static double least_height_if_flipped(const quad *at, tn_dvec3 normal) {
    return fmin(height_of(at->c, at->a, at->d, normal), height_of(at->d, at->b, at->c, normal));
}

/* A sliver's tip lies on its longest side, so a flip there just splits the neighbour in two. */
static bool flip_if_sliver(tidying *job, uint32_t side) {
    tn_halfedges *mesh = job->mesh;
    uint32_t twin = mesh->twins[side];
    quad at = quad_round(mesh, side);
    double length2 = tn_length2(tn_sub(at.a, at.b));
    if (length2 < tn_length2(tn_sub(at.b, at.c)) || length2 < tn_length2(tn_sub(at.c, at.a)))
        return false;
    double height = height_of(at.a, at.b, at.c, normal_of(job, side));
    if (height > job->tolerance ||
        (height < -WIDEST_FOLD * job->tolerance && label_of(job, side) != label_of(job, twin)))
        return false;
    tn_dvec3 normal = normal_of(job, twin);
    double beyond = height_of(at.b, at.a, at.d, normal);
    double first = height_of(at.c, at.a, at.d, normal),
           second = height_of(at.d, at.b, at.c, normal);
    /* Among slivers the edge must shorten, and otherwise the worst must gain: so none flips back.
     */
    bool all_slivers = fmax(beyond, fmax(first, second)) <= job->tolerance;
    if (all_slivers ? tn_length2(tn_sub(at.c, at.d)) >= length2
                    : fmin(first, second) <= fmin(height, beyond))
        return false;
    mesh->labels.items[side / 3] = label_of(job, twin);
    for (uint32_t k = 0; k < 3; k++) { /* slivers beside these may have been waiting on them */
        revisit(job, mesh->twins[side / 3 * 3 + k] / 3);
        revisit(job, mesh->twins[twin / 3 * 3 + k] / 3);
    }
    return flip(job, side);
}

/* Two triangles in one plane that are folded on each other cover less on their other diagonal. */
static bool flip_if_folded(tidying *job, uint32_t side) {
    tn_halfedges *mesh = job->mesh;
    uint32_t twin = mesh->twins[side];
    tn_dvec3 own = tn_side_area_vector(mesh, side), other = tn_side_area_vector(mesh, twin);
    if (tn_dot(own, other) >= 0 || tn_length2(own) > tn_length2(other))
        return false;
    quad at = quad_round(mesh, side);
    double slack = job->tolerance * tn_distance(at.a, at.b);
    if (fabs(tn_dot(tn_unit(other), tn_sub(at.c, at.a))) > job->tolerance ||
        tn_length(tn_area_vector(at.c, at.a, at.d)) + tn_length(tn_area_vector(at.d, at.b, at.c)) >
            tn_length(own) + tn_length(other) - slack)
        return false;
    mesh->labels.items[side / 3] = label_of(job, twin);
    return flip(job, side);
}

static bool mend(tidying *job, uint32_t side) {
    return collapse_if_short(job, side) || collapse_if_short(job, tn_side_after(side)) ||
           collapse_if_short(job, tn_side_before(side)) || flip_if_sliver(job, side) ||
           flip_if_folded(job, side);
}

static bool is_border(const tidying *job, uint32_t side) {
    return label_of(job, side) != label_of(job, job->mesh->twins[side]);
}

/* Whether the side's start is inside a flat region, or on a straight border along the side. */
static bool can_slide(const tidying *job, uint32_t along) {
    const tn_halfedges *mesh = job->mesh;
    uint32_t behind = TN_NONE;
    TN_EACH_SIDE_ROUND(side, mesh, along) {
        if (side == along || !is_border(job, side))
            continue;
        if (behind != TN_NONE || !is_border(job, along))
            return false;
        behind = side;
    }
    if (behind == TN_NONE)
        return true;
    tn_dvec3 ahead = tn_side_vector(mesh, along), back = tn_side_vector(mesh, behind);
    return tn_dot(ahead, back) < 0 &&
           tn_length(tn_cross(ahead, back)) <= job->tolerance * tn_distance(ahead, back);
}

static bool dissolve(tidying *job, uint32_t along) {
    const tn_halfedges *mesh = job->mesh;
    if (!can_slide(job, along))
        return false;
    tn_dvec3 target = tn_side_point(mesh, tn_side_after(along));
    TN_EACH_SIDE_ROUND(side, mesh, along) {
        if (side != along && tn_side_round(mesh, side) != along &&
            height_of(target, tn_side_point(mesh, tn_side_after(side)),
                      tn_side_point(mesh, tn_side_before(side)),
                      normal_of(job, side)) <= job->tolerance)
            return false;
    }
    return collapse(job, along);
}

/* Toward the Delaunay triangulation of each flat region (Lawson 1977). */
static bool flip_if_plumper(tidying *job, uint32_t side) {
    if (is_border(job, side))
        return false;
    quad at = quad_round(job->mesh, side);
    tn_dvec3 ca = tn_sub(at.a, at.c), cb = tn_sub(at.b, at.c);
    tn_dvec3 da = tn_sub(at.a, at.d), db = tn_sub(at.b, at.d);
    double sine_of_sum =
        tn_length(tn_cross(ca, cb)) * tn_dot(da, db) + tn_length(tn_cross(da, db)) * tn_dot(ca, cb);
    return sine_of_sum < 0 &&
           sine_of_sum * sine_of_sum >
               1e-8 * tn_length2(ca) * tn_length2(cb) * tn_length2(da) * tn_length2(db) &&
           least_height_if_flipped(&at, normal_of(job, side)) > job->tolerance && flip(job, side);
}

/* Tries an edit on each side of the touched triangles, until it takes on none. Returns how often
 * it did. */
static uint64_t apply(tidying *job, edit_fn *edit) {
    for (uint32_t i = job->touched.count; i-- > 0;)
        revisit(job, job->touched.items[i]);
    uint64_t edits = 0, most = (uint64_t)EDITS_PER_TRIANGLE * job->touched.count;
    while (job->waiting.count && edits < most) {
        uint32_t triangle = job->waiting.items[--job->waiting.count], side = 3 * triangle;
        job->is_waiting[triangle] = false;
        if (tn_side_is_live(job->mesh, side))
            edits += edit(job, side) || edit(job, side + 1) || edit(job, side + 2);
    }
    tn_checkpoint(tn_context_of(job->mesh->arena));
    return edits;
}

typedef struct shell {
    double volume, area; /* 6 and 2 times the true ones */
} shell;

static void remove_films(tn_arena *scratch, tn_halfedges *mesh, double tolerance) {
    uint32_t *sets = tn_sets_new(scratch, mesh->vertices.count);
    for (uint32_t side = 0; side < mesh->starts.count; side++)
        if (side % 3 && tn_side_is_live(mesh, side))
            tn_sets_join(sets, mesh->starts.items[side - 1], mesh->starts.items[side]);
    shell *shells = tn_new(scratch, shell, mesh->vertices.count);
    for (uint32_t side = 0; side < mesh->starts.count; side += 3) {
        if (!tn_side_is_live(mesh, side))
            continue;
        uint32_t root = tn_sets_root(sets, mesh->starts.items[side]);
        tn_dvec3 area = tn_side_area_vector(mesh, side);
        shells[root].volume +=
            tn_dot(area, tn_sub(tn_side_point(mesh, side), mesh->vertices.items[root].point));
        shells[root].area += tn_length(area);
    }
    for (uint32_t side = 0; side < mesh->starts.count; side += 3) {
        if (!tn_side_is_live(mesh, side))
            continue;
        const shell *own = &shells[tn_sets_root(sets, mesh->starts.items[side])];
        if (fabs(own->volume) <= 1.5 * tolerance * own->area)
            tn_remove_triangle(mesh, side / 3);
    }
}

void tn_tidy(tn_halfedges *mesh, const tn_mesh *source, tn_indices unsure, double tolerance) {
    tidying job = {mesh, source, tolerance,
                   .is_touched = tn_new(mesh->arena, bool, mesh->labels.count),
                   .is_waiting = tn_new(mesh->arena, bool, mesh->labels.count)};
    for (uint32_t i = 0; i < unsure.count; i++)
        revisit(&job, unsure.items[i]);
    apply(&job, collapse_if_short);
    for (int round = 0; round < MAX_ROUNDS; round++) {
        uint64_t edits = apply(&job, mend);
        edits += apply(&job, dissolve);
        if (round > 0 && edits == 0)
            break;
        apply(&job, flip_if_plumper);
    }
    remove_films(mesh->arena, mesh, tolerance);
}
