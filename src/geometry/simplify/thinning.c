/* A shell costs its area times its squared distance from the shells that are left. Each removal
 * makes its neighbours dearer, so foliage thins evenly. */
#include "geometry/simplify/thinning.h"

#include "base/random.h"

enum {
    MOST_SAMPLES = 12, /* on one shell */
    FEWEST_SAMPLES = 5,
    SAMPLES_IN_ALL = 16000,
    MOST_NEIGHBOURS = 128, /* tried for one sample, nearest first; fewer thin dense foliage badly */
    FEWEST_PRUNED = 512,   /* removed shells that are worth building the tree again for */
    MOST_SHELLS_SEARCHED = 128 /* for another way between a shell's neighbours */
};

/* What lies nearest to one point of a shell. It holds until that neighbour is removed. */
typedef struct tn_distance_sample {
    double distance;
    uint32_t shell;
    bool taken;
} tn_distance_sample;

/* A missing piece is noticed more than a dent of the same depth. */
static const double ABSENCE_WEIGHT = 5;

/* To bare a neighbour whose colour differs by 1 is like moving by this share of the shell's size.
 */
static const double CONTRAST_DISTANCE = 0.3;

/* Among many shells, no one choice matters much. */
static uint32_t sample_count(const tn_draft *draft) {
    return TN_CLAMP(SAMPLES_IN_ALL / draft->shell_triangles.count, (uint32_t)FEWEST_SAMPLES,
                    (uint32_t)MOST_SAMPLES);
}

/* From a point in the asset's frame to the nearest other live shell, as it began. If none is within
 * reach, the shell stands for its own neighbour. */
static tn_distance_sample sample_others(const tn_bonds *bonds, uint32_t shell, tn_dvec3 point,
                                        double reach) {
    uint32_t nearest = shell, tried = 0;
    for (tn_bvh_search s = tn_bvh_start(&bonds->tree);
         tried < MOST_NEIGHBOURS && tn_bvh_next_near(&s, point, reach * reach);) {
        const tn_shell *other = &bonds->placed[s.item];
        const tn_draft_shell *state = &bonds->draft->shells[bonds->placed_shells[s.item]];
        tried += bonds->placed_shells[s.item] != shell && state->live_triangles > 0;
        if (bonds->placed_shells[s.item] == shell || state->live_triangles == 0 ||
            tn_box_distance2(other->bounds, point) >= reach * reach ||
            tn_slab_gap(&bonds->slabs[s.item], point) > reach)
            continue;
        double scale = bonds->draft->parts[state->part].scale;
        tn_transform to_other = tn_inverse(&other->placement);
        tn_dvec3 local = tn_transform_point(&to_other, point);
        if (!tn_finite(local))
            continue;
        tn_nearest found = tn_surface_nearest(other->surface, local, reach / scale);
        if (found.triangle != TN_NONE) {
            reach = scale * found.distance;
            nearest = bonds->placed_shells[s.item];
        }
    }
    return (tn_distance_sample){reach, nearest, true};
}

/* The mean squared distance from the other shells, in place and in colour, or some part of it that
 * is above `enough`. */
static double isolation_of(const tn_bonds *bonds, uint32_t shell, double enough) {
    const tn_draft *draft = bonds->draft;
    uint32_t samples = sample_count(draft);
    tn_distance_sample **distance_samples = &draft->shells[shell].distance_samples;
    *distance_samples =
        *distance_samples ? *distance_samples : tn_new(draft->arena, tn_distance_sample, samples);
    const tn_shell *placed = &bonds->placed[bonds->first_placed[shell]];
    double size = tn_box_diagonal(placed->bounds);
    double mean = pow(0.005 * size, 2); /* even a decal that lies on its host is worth something */
    tn_random random = {shell};
    for (uint32_t i = 0; i < samples && mean <= enough; i++) {
        tn_triangle at =
            tn_shell_triangle(placed, tn_random_below(&random, placed->surface->triangle_count));
        tn_dvec3 point = tn_lerp(tn_triangle_center(&at), at.corners[i % 3], i % 2 ? 0.9 : 0.3);
        tn_distance_sample *known = &(*distance_samples)[i];
        if (!known->taken || draft->shells[known->shell].live_triangles == 0)
            *known = sample_others(bonds, shell, point, 8 * size);
        double contrast = tn_distance(draft->shells[shell].tone, draft->shells[known->shell].tone);
        mean += (pow(known->distance, 2) + pow(CONTRAST_DISTANCE * size * contrast, 2)) / samples;
    }
    return mean;
}

double tn_removal_cost(const tn_bonds *bonds, uint32_t shell, double limit) {
    const tn_draft *draft = bonds->draft;
    tn_draft_shell *state = &draft->shells[shell];
    double scale = draft->parts[state->part].scale;
    double area = state->area * scale * scale * 2 / state->live_triangles;
    double shown = state->area > 0 ? state->shown_area / state->area : 1;
    double weight = ABSENCE_WEIGHT * shown * (area + draft->usual_area / TN_MAX_DRIFT);
    if (weight * state->isolation < limit) /* looking well past it spares most later looks */
        state->isolation = isolation_of(bonds, shell, 1024 * limit / weight);
    return weight * state->isolation;
}

static uint32_t neighbour_of(const tn_bonds *bonds, uint32_t shell, uint32_t index) {
    return bonds->end_shells[tn_group_items(&bonds->shell_ends, shell)[index] ^ 1];
}

/* Searches from one live neighbour of `shell` for all the others, without passing through it. */
static bool holds_others_together(tn_bonds *bonds, uint32_t shell) {
    const tn_draft *draft = bonds->draft;
    uint32_t *marks = bonds->shell_marks, wanted = ++bonds->mark, seen = ++bonds->mark, missing = 0;
    tn_indices *reached = &bonds->reached;
    marks[shell] = seen;
    reached->count = 0;
    for (uint32_t i = 0; i < tn_group_size(&bonds->shell_ends, shell); i++) {
        uint32_t other = neighbour_of(bonds, shell, i);
        if (!draft->shells[other].live_triangles || marks[other] >= wanted)
            continue;
        marks[other] = reached->count ? wanted : seen;
        if (reached->count)
            missing++;
        else
            tn_push(draft->arena, reached, other);
    }
    for (uint32_t next = 0; missing && next < TN_MIN(reached->count, MOST_SHELLS_SEARCHED);
         next++) {
        uint32_t from = reached->items[next];
        for (uint32_t i = 0; i < tn_group_size(&bonds->shell_ends, from); i++) {
            uint32_t other = neighbour_of(bonds, from, i);
            if (marks[other] == seen || !draft->shells[other].live_triangles)
                continue;
            missing -= marks[other] == wanted;
            marks[other] = seen;
            tn_push(draft->arena, reached, other);
        }
    }
    return missing > 0;
}

bool tn_may_remove(tn_bonds *bonds, uint32_t shell) {
    const tn_draft *draft = bonds->draft;
    const tn_draft_shell *state = &draft->shells[shell];
    return draft->parts[state->part].live_shells > 1 &&
           !(state->grounded && draft->grounded_shells == 1) &&
           !holds_others_together(bonds, shell);
}

/* Shares a leaf's area among the leaves nearest to it, which will grow to cover for it (Cook,
 * Halstead, Planck and Ryu 2007). A decal lies nearest to its host, and has no heirs. */
static void bequeath(tn_draft *draft, const tn_draft_shell *leaf) {
    tn_draft_shell *heirs[MOST_SAMPLES];
    uint32_t samples = sample_count(draft), count = 0;
    for (uint32_t i = 0; i < samples && leaf->distance_samples; i++) {
        tn_draft_shell *near = &draft->shells[leaf->distance_samples[i].shell];
        if (leaf->distance_samples[i].taken && near != leaf && near->leaf && near->live_triangles)
            heirs[count++] = near;
    }
    for (uint32_t i = 0; i < count && 2 * count > samples; i++)
        heirs[i]->heritage += (leaf->area + leaf->heritage) / count;
}

/* Searches would otherwise wade through ever more removed shells for each live one. */
static void prune_tree(tn_bonds *bonds) {
    const tn_draft *draft = bonds->draft;
    tn_arena *scratch = tn_arena_child(draft->arena);
    tn_box *boxes = tn_new(scratch, tn_box, bonds->placed_count);
    for (uint32_t i = 0; i < bonds->placed_count; i++)
        boxes[i] = draft->shells[bonds->placed_shells[i]].live_triangles ? bonds->placed[i].bounds
                                                                         : TN_EMPTY_BOX;
    bonds->tree = tn_bvh_build(draft->arena, boxes, bonds->placed_count);
    bonds->stale = 0;
    tn_arena_free(scratch);
}

void tn_remove_shell(tn_bonds *bonds, uint32_t shell) {
    tn_draft *draft = bonds->draft;
    if (draft->shells[shell].leaf)
        bequeath(draft, &draft->shells[shell]);
    const uint32_t *triangles = tn_group_items(&draft->shell_triangles, shell);
    for (uint32_t i = 0; i < tn_group_size(&draft->shell_triangles, shell); i++)
        if (tn_draft_has(draft, triangles[i]))
            tn_draft_remove(draft, triangles[i]);
    bonds->stale += draft->parts[draft->shells[shell].part].uses;
    if (bonds->stale > TN_MAX(bonds->tree.count / 3, (uint32_t)FEWEST_PRUNED))
        prune_tree(bonds);
}
