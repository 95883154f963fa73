#include "geometry/simplify/proposal.h"

#include "spatial/probe.h"

enum {
    MOST_MEMBERS_CHECKED = 24
};

/* An error on a small patch counts as if the patch had this much more area, in usual areas, or a
 * thin ring would be ruined to spare a broad post a dent. */
static const double SMALL_PATCH_BONUS = 0.7;

/* Keeping all of the volume overshoots at tight bends. */
static const double VOLUME_SHARE = 0.8;

/* Slides a point along `way` to the ground, if it is below it or has to stand on it. */
static tn_dvec3 kept_on_ground(const tn_proposal *plan, tn_dvec3 point, tn_dvec3 way) {
    double height = tn_height_above_ground(plan->part, tn_add(point, plan->shell->origin));
    double rise = tn_dot(plan->part->up, way);
    return (plan->grounded || height < 0) && rise > 0 ? tn_step(point, way, -height / rise) : point;
}

static double squared_length(const tn_proposal *plan) {
    return tn_length2(tn_sub(plan->ends[0], plan->ends[1]));
}

static tn_dvec3 best_place(const tn_proposal *plan) {
    tn_dvec3 best = tn_quadric_minimum(&plan->quadric);
    if (plan->grounded || tn_height_above_ground(plan->part, tn_add(best, plan->shell->origin)) < 0)
        best = kept_on_ground(plan, best, tn_quadric_solve(&plan->quadric, plan->part->up));
    /* Planes that are nearly parallel meet far away, and would draw the vertex out to a spike. */
    tn_dvec3 middle = tn_lerp(plan->ends[0], plan->ends[1], 0.5);
    if (tn_length2(tn_sub(best, middle)) <= squared_length(plan))
        return best;
    best = tn_quadric_minimum_between(&plan->quadric, plan->ends[0], plan->ends[1]);
    return kept_on_ground(plan, best, plan->part->up);
}

void tn_propose(tn_proposal *plan, const tn_draft *draft, uint32_t a, uint32_t b) {
    const tn_draft_vertex *first = &draft->vertices[a], *second = &draft->vertices[b];
    plan->collapse = (tn_collapse){.kept = TN_MIN(a, b), .lost = TN_MAX(a, b)};
    plan->shell = &draft->shells[first->shell];
    plan->part = &draft->parts[plan->shell->part];
    plan->quadric = draft->quadrics[a];
    tn_quadric_add(&plan->quadric, &draft->quadrics[b]);
    plan->ends[0] = tn_sub(tn_widen(first->position), plan->shell->origin);
    plan->ends[1] = tn_sub(tn_widen(second->position), plan->shell->origin);
    plan->area = first->area + second->area;
    plan->paid = first->error + second->error;
    plan->grounded = first->grounded || second->grounded;
    double scale2 = plan->part->scale * plan->part->scale;
    double bonus = plan->area > 0 ? SMALL_PATCH_BONUS * draft->usual_area / plan->area : 0;
    plan->weight = scale2 * (scale2 + bonus);
    plan->held = first->hold || second->hold;
    plan->best = plan->held ? plan->ends[second->hold > first->hold] : best_place(plan);
}

/* The best place that leaves the shell's volume as it is (Lindstrom and Turk 1998). Without it,
 * round things shrink and thin rods end as needles. */
static tn_dvec3 place_keeping_volume(const tn_proposal *plan, const tn_draft *draft,
                                     tn_indices corners) {
    tn_dvec3 best = tn_add(plan->best, plan->shell->origin), outward = {0, 0, 0};
    double lost = 0; /* six times the volume, were the vertex at the best place */
    for (uint32_t i = 0; i < corners.count; i++) {
        uint32_t corner = corners.items[i];
        if (draft->corner_vertices[corner] == plan->collapse.lost &&
            tn_corner_beside(draft, corner, plan->collapse.kept) != TN_NONE)
            continue; /* its triangle is listed at both ends */
        tn_dvec3 here = tn_draft_position(draft, corner);
        tn_dvec3 normal = tn_area_vector(here, tn_draft_position(draft, tn_corner_after(corner)),
                                         tn_draft_position(draft, tn_corner_before(corner)));
        outward = tn_add(outward, normal);
        lost += tn_dot(normal, tn_sub(here, best));
    }
    tn_dvec3 way = tn_quadric_solve(&plan->quadric, outward);
    tn_dvec3 step = tn_scale(way, VOLUME_SHARE * lost / tn_dot(way, outward));
    bool near = 4 * tn_length2(step) < squared_length(plan);
    return near && !plan->grounded ? tn_add(plan->best, step) : plan->best;
}

tn_dvec3 tn_proposed_place(const tn_proposal *plan, const tn_draft *draft, tn_indices corners,
                           tn_place_kind kind) {
    tn_dvec3 place = plan->best;
    if (plan->held)
        return place;
    switch (kind) {
    case TN_PLACE_KEEPING_VOLUME: place = place_keeping_volume(plan, draft, corners); break;
    case TN_PLACE_FIRST_END: place = plan->ends[0]; break;
    case TN_PLACE_SECOND_END: place = plan->ends[1]; break;
    case TN_PLACE_MIDDLE: place = tn_lerp(plan->ends[0], plan->ends[1], 0.5); break;
    default: break;
    }
    return kept_on_ground(plan, place, plan->part->up);
}

typedef struct max_drift {
    const tn_draft *draft;
    const tn_collapse *collapse;
    tn_indices corners;
    tn_dvec3 point; /* where the vertex would be */
    double reach2;
} max_drift;

static bool is_an_end(const max_drift *test, uint32_t corner) {
    uint32_t vertex = test->draft->corner_vertices[corner];
    return vertex == test->collapse->kept || vertex == test->collapse->lost;
}

/* Whether the vertex, or the middle of one of its edges, would be out of the original's reach. */
static bool sticks_out(const max_drift *test, const tn_surface *original) {
    const tn_draft *draft = test->draft;
    tn_probe probe = {original, tn_source_triangle(draft, test->corners.items[0] / 3)};
    if (!tn_probe_reaches(&probe, test->point, test->reach2))
        return true;
    for (uint32_t i = 0; i < test->corners.count; i++) {
        uint32_t after = tn_corner_after(test->corners.items[i]);
        if (is_an_end(test, after))
            continue;
        tn_dvec3 middle = tn_lerp(test->point, tn_draft_position(draft, after), 0.5);
        tn_triangle began = tn_source_triangle(draft, after / 3); /* it is often still near */
        if (!tn_triangle_is_within(&began, middle, test->reach2) &&
            !tn_probe_reaches(&probe, middle, test->reach2))
            return true;
    }
    return false;
}

static bool is_covered(const max_drift *test, tn_dvec3 point) {
    if (tn_length2(tn_sub(point, test->point)) <= test->reach2)
        return true;
    for (uint32_t i = 0; i < test->corners.count; i++) {
        uint32_t after = tn_corner_after(test->corners.items[i]), before = tn_corner_after(after);
        tn_triangle left = {{test->point, tn_draft_position(test->draft, after),
                             tn_draft_position(test->draft, before)}};
        if (!is_an_end(test, after) && !is_an_end(test, before) &&
            tn_triangle_is_within(&left, point, test->reach2))
            return true;
    }
    return false;
}

/* Whether an original vertex that `end` stands for would be out of the new triangles' reach. */
static bool leaves_behind(const max_drift *test, uint32_t end) {
    uint32_t member = end;
    for (int checked = 0; checked < MOST_MEMBERS_CHECKED; checked++) {
        if (!is_covered(test, tn_widen(test->draft->source->positions[member])))
            return true;
        member = test->draft->vertices[member].next_member;
        if (member == end)
            break;
    }
    return false;
}

bool tn_proposal_strays(const tn_proposal *plan, const tn_draft *draft, tn_indices corners,
                        const tn_surface *original, tn_dvec3 place, double limit) {
    max_drift test = {draft, &plan->collapse, corners, tn_add(place, plan->shell->origin),
                      TN_MAX_DRIFT * limit /
                          (draft->usual_area * plan->part->scale * plan->part->scale)};
    if (!(25 * tn_quadric_at(&plan->quadric, place) > test.reach2 * plan->area))
        return false; /* its planes are well within reach */
    return leaves_behind(&test, plan->collapse.kept) || leaves_behind(&test, plan->collapse.lost) ||
           sticks_out(&test, original);
}
