/* Edge collapse by quadric error (Garland and Heckbert 1997), under the link condition (Dey,
 * Edelsbrunner, Guha and Nekhayev 1999).
 *
 * Merging vertices nearly always makes their edges dearer, so an edge is priced again when its turn
 * comes and not each time a neighbour changes. One that is refused comes back at a higher price. */
#include "geometry/simplify/simplify.h"

#include "base/context.h"
#include "geometry/simplify/extract.h"
#include "geometry/simplify/proposal.h"
#include "geometry/simplify/queue.h"
#include "geometry/simplify/thinning.h"

enum {
    MOST_REFUSALS = 10
};

/* The least cosine between a triangle's normals before and after a collapse. */
static const double LEAST_TURN_COSINE = 0.25;

/* Collapses are checked for straying once the draft is within this multiple of its target. The
 * check is dear, and earlier ones cost too little to make a level's worst error. */
static const double LEASHED_FROM = 1.15, LAST_LEASHED_FROM = 1.8;

/* The queue's items are the edges, and then the shells. */
struct tn_simplifier {
    tn_draft *draft;
    tn_bonds bonds;
    tn_queue queue;
    uint32_t (*ends)[2];   /* of each edge, as it began */
    uint32_t *vertex_sets; /* the root is the vertex that is left */
    uint32_t *edge_sets;
    uint8_t *refusals;       /* for each item */
    uint32_t *marks, mark;   /* for each vertex */
    tn_indices corners;      /* the live ones at both ends of the edge in hand */
    tn_indices edge_corners; /* those at the kept end, in triangles that have the edge */
    uint64_t target, max_drifted_from, placed_at_refill;
    bool desperate; /* nothing else is left, so holes may close and tubes pinch */
};

static void propose(tn_proposal *plan, tn_simplifier *state, uint32_t edge) {
    tn_propose(plan, state->draft, tn_sets_root(state->vertex_sets, state->ends[edge][0]),
               tn_sets_root(state->vertex_sets, state->ends[edge][1]));
}

/* Appends a vertex's live corners, and drops the dead ones from its list. */
static void gather_corners(tn_simplifier *state, uint32_t vertex) {
    tn_draft *draft = state->draft;
    for (uint32_t *link = &draft->vertices[vertex].first_corner; *link != TN_NONE;) {
        if (tn_draft_has(draft, *link / 3)) {
            tn_push(draft->arena, &state->corners, *link);
            link = &draft->next_corners[*link];
        } else {
            *link = draft->next_corners[*link];
        }
    }
}

/* Gathers the corners round the edge. Returns whether its ends have a neighbour in common other
 * than across its own triangles, so that collapsing it would close a hole or pinch a tube. */
static bool survey(tn_simplifier *state, const tn_collapse *collapse) {
    const tn_draft *draft = state->draft;
    state->corners.count = state->edge_corners.count = 0;
    gather_corners(state, collapse->kept);
    uint32_t at_kept = state->corners.count, neighbour = ++state->mark, across = ++state->mark;
    gather_corners(state, collapse->lost);
    bool pinches = false;
    for (uint32_t i = 0; i < state->corners.count; i++) {
        uint32_t corner = state->corners.items[i];
        bool has_edge = i < at_kept && tn_corner_beside(draft, corner, collapse->lost) != TN_NONE;
        if (has_edge)
            tn_push(draft->arena, &state->edge_corners, corner);
        uint32_t others[] = {tn_corner_after(corner), tn_corner_before(corner)};
        for (int j = 0; j < 2; j++) {
            uint32_t *mark = &state->marks[draft->corner_vertices[others[j]]];
            if (i >= at_kept)
                pinches |= *mark == neighbour;
            else if (*mark != across)
                *mark = has_edge ? across : neighbour;
        }
    }
    return pinches || (state->edge_corners.count > 1 && draft->vertices[collapse->kept].on_border &&
                       draft->vertices[collapse->lost].on_border);
}

/* Where a seam ends on this edge, collapsing it would join the seam's two banks, and drag the
 * texture between them across a triangle. */
static bool closes_seam(const tn_simplifier *state, const tn_collapse *collapse) {
    if (state->edge_corners.count != 2)
        return false;
    uint32_t *wedges = state->draft->wedges[TN_WEDGE_PAINT], kept[2], lost[2];
    for (int i = 0; i < 2; i++) {
        uint32_t corner = state->edge_corners.items[i];
        kept[i] = tn_sets_root(wedges, corner);
        lost[i] = tn_sets_root(wedges, tn_corner_beside(state->draft, corner, collapse->lost));
    }
    return (kept[0] == kept[1]) != (lost[0] == lost[1]);
}

/* Whether every triangle that is left would face as it does now, and as it began. */
static bool keeps_faces_forward(const tn_simplifier *state, const tn_collapse *collapse) {
    const tn_draft *draft = state->draft;
    tn_dvec3 moved = tn_widen(collapse->position);
    for (uint32_t i = 0; i < state->corners.count; i++) {
        uint32_t corner = state->corners.items[i];
        uint32_t far_end = collapse->kept ^ collapse->lost ^ draft->corner_vertices[corner];
        if (tn_corner_beside(draft, corner, far_end) != TN_NONE)
            continue;
        tn_dvec3 next = tn_draft_position(draft, tn_corner_after(corner));
        tn_dvec3 last = tn_draft_position(draft, tn_corner_before(corner));
        tn_dvec3 before = tn_area_vector(tn_draft_position(draft, corner), next, last);
        tn_dvec3 after = tn_area_vector(moved, next, last);
        double size = tn_length2(tn_sub(next, moved)) + tn_length2(tn_sub(last, moved));
        double sliver = 1e-10 * size * size, turn = tn_dot(before, after);
        if (tn_length2(before) <= 1e-4 * sliver)
            continue; /* it has no front to lose */
        if (turn <= 0 || tn_length2(after) < TN_MIN(sliver, tn_length2(before)) ||
            turn * turn <
                LEAST_TURN_COSINE * LEAST_TURN_COSINE * tn_length2(before) * tn_length2(after) ||
            tn_dot(after, tn_widen(draft->source_normals[corner / 3])) < 0)
            return false;
    }
    return true;
}

static void apply(tn_simplifier *state, const tn_proposal *plan) {
    tn_draft *draft = state->draft;
    const tn_collapse *collapse = &plan->collapse;
    for (uint32_t i = 0; i < state->edge_corners.count; i++) {
        uint32_t at_kept = state->edge_corners.items[i];
        uint32_t at_lost = tn_corner_beside(draft, at_kept, collapse->lost);
        for (int kind = 0; kind < TN_WEDGE_KINDS; kind++)
            tn_sets_join(draft->wedges[kind], at_kept, at_lost);
        uint32_t side = tn_corner_after(at_kept) == at_lost ? at_kept : at_lost;
        tn_sets_join(state->edge_sets, draft->corner_edges[tn_corner_after(side)],
                     draft->corner_edges[tn_corner_before(side)]);
        tn_draft_remove(draft, at_kept / 3);
    }
    tn_draft_vertex *kept = &draft->vertices[collapse->kept];
    kept->first_corner = TN_NONE;
    for (uint32_t i = 0; i < state->corners.count; i++) {
        uint32_t corner = state->corners.items[i];
        if (tn_draft_has(draft, corner / 3)) {
            draft->corner_vertices[corner] = collapse->kept;
            draft->next_corners[corner] = kept->first_corner;
            kept->first_corner = corner;
        }
    }
    uint32_t member = kept->next_member; /* swapping two links makes one ring of two */
    kept->next_member = draft->vertices[collapse->lost].next_member;
    draft->vertices[collapse->lost].next_member = member;
    kept->position = collapse->position;
    kept->on_border |= draft->vertices[collapse->lost].on_border;
    kept->hold = TN_MAX(kept->hold, draft->vertices[collapse->lost].hold);
    kept->grounded = plan->grounded;
    kept->changed = true;
    draft->quadrics[collapse->kept] = plan->quadric;
    kept->area = plan->area;
    kept->error =
        tn_quadric_at(&plan->quadric, tn_sub(tn_widen(kept->position), plan->shell->origin));
    state->vertex_sets[collapse->lost] = collapse->kept;
}

static void refuse(tn_simplifier *state, uint32_t item) {
    uint32_t count = ++state->refusals[item];
    if (count < MOST_REFUSALS)
        tn_queue_push(&state->queue, item,
                      state->queue.level + (1U << count / 2) * TN_LEVELS_TO_A_DOUBLING / 2);
}

/* Whether the collapse would leave a tetrahedron or a card at least, and the vertex a triangle. */
static bool leaves_enough(const tn_simplifier *state, const tn_proposal *plan) {
    uint32_t dying = state->edge_corners.count;
    return plan->shell->live_triangles >= dying + (plan->shell->open ? 2 : 4) &&
           state->corners.count > 2 * dying;
}

/* Two held vertices may merge only along a border, and only if one of them may slide. */
static bool keeps_held_borders(const tn_simplifier *state, const tn_collapse *collapse) {
    const tn_draft_vertex *vertices = state->draft->vertices;
    tn_hold weaker = TN_MIN(vertices[collapse->kept].hold, vertices[collapse->lost].hold);
    return weaker == TN_HOLD_NONE || (weaker == TN_HOLD_IN_LINE && state->edge_corners.count == 1);
}

/* Whether the collapse can be made at this place. If so, it must be: see tn_bonds_follow. */
static bool accept_place(tn_simplifier *state, tn_proposal *plan, tn_place_kind kind,
                         double limit) {
    const tn_draft *draft = state->draft;
    tn_dvec3 place = tn_proposed_place(plan, draft, state->corners, kind);
    plan->collapse.position = tn_narrow(tn_add(place, plan->shell->origin));
    const tn_surface *original = &draft->surfaces[plan->shell - draft->shells];
    bool near_target = draft->placed_triangles < state->max_drifted_from;
    /* Quadrics do not see what keeping the volume is worth. */
    return tn_proposal_cost(plan, place) < limit * (kind == TN_PLACE_KEEPING_VOLUME ? 3 : 1) &&
           keeps_faces_forward(state, &plan->collapse) &&
           !(near_target &&
             tn_proposal_strays(plan, draft, state->corners, original, place, limit)) &&
           tn_bonds_follow(&state->bonds, &plan->collapse, state->corners);
}

static void try_edge(tn_simplifier *state, uint32_t edge) {
    tn_proposal plan;
    propose(&plan, state, edge);
    if (plan.collapse.kept == plan.collapse.lost || plan.shell->live_triangles == 0)
        return;
    double cost = tn_proposal_cost(&plan, plan.best), limit = tn_cost_above(state->queue.level);
    if (cost >= limit) {
        tn_queue_push(&state->queue, edge, TN_MAX(tn_level_of(cost), state->queue.level + 1));
        return;
    }
    bool pinches = survey(state, &plan.collapse);
    if (state->edge_corners.count == 0 || !leaves_enough(state, &plan) ||
        !keeps_held_borders(state, &plan.collapse))
        return;
    double length2 = tn_length2(tn_sub(plan.ends[0], plan.ends[1]));
    if (closes_seam(state, &plan.collapse))
        limit -= plan.weight * state->draft->options.seam_weight * length2 * length2;
    bool allowed = cost < limit && limit > 0 && (!pinches || state->desperate);
    for (tn_place_kind kind = 0; allowed && kind < TN_PLACE_KINDS; kind++) {
        if (accept_place(state, &plan, kind, limit)) {
            apply(state, &plan);
            return;
        }
    }
    refuse(state, edge);
}

static void try_shell(tn_simplifier *state, uint32_t shell) {
    tn_draft *draft = state->draft;
    const tn_draft_shell *doomed = &draft->shells[shell];
    if (doomed->live_triangles == 0 || doomed->held || draft->parts[doomed->part].live_shells == 1)
        return;
    uint32_t item = draft->edge_count + shell;
    double limit = tn_cost_above(state->queue.level);
    double cost = tn_removal_cost(&state->bonds, shell, limit);
    uint64_t left = draft->placed_triangles -
                    (uint64_t)doomed->live_triangles * draft->parts[doomed->part].uses;
    if (cost >= limit)
        tn_queue_push(&state->queue, item, TN_MAX(tn_level_of(cost), state->queue.level + 1));
    else if ((left >= state->target - state->target / 50 || state->desperate) &&
             tn_may_remove(&state->bonds, shell))
        tn_remove_shell(&state->bonds, shell);
    else
        refuse(state, item);
}

static void fill_queue(tn_simplifier *state) {
    const tn_draft *draft = state->draft;
    state->placed_at_refill = draft->placed_triangles;
    memset(state->refusals, 0, (size_t)draft->edge_count + draft->shell_triangles.count);
    for (uint32_t edge = 0; edge < draft->edge_count; edge++) {
        if (state->edge_sets[edge] != edge)
            continue;
        tn_proposal plan;
        propose(&plan, state, edge);
        tn_queue_push(&state->queue, edge, tn_level_of(tn_proposal_cost(&plan, plan.best)));
    }
    for (uint32_t shell = 0; shell < draft->shell_triangles.count; shell++)
        if (state->bonds.first_placed[shell] != TN_NONE)
            tn_queue_push(&state->queue, draft->edge_count + shell, 0);
}

tn_simplifier *tn_simplifier_new(tn_draft *draft) {
    tn_arena *arena = draft->arena;
    const tn_mesh *source = draft->source;
    size_t items = (size_t)draft->edge_count + draft->shell_triangles.count;
    tn_simplifier *state = tn_new(arena, tn_simplifier, 1);
    *state = (tn_simplifier){.draft = draft,
                             .bonds = tn_find_bonds(draft),
                             .queue = tn_queue_new(arena, items),
                             .ends = tn_allocate(arena, draft->edge_count, sizeof *state->ends),
                             .vertex_sets = tn_sets_new(arena, source->vertex_count),
                             .edge_sets = tn_sets_new(arena, draft->edge_count),
                             .refusals = tn_new(arena, uint8_t, items),
                             .marks = tn_new(arena, uint32_t, source->vertex_count)};
    for (uint32_t c = 0; c < source->corner_count; c++) {
        if (draft->corner_edges[c] != TN_NONE) {
            state->ends[draft->corner_edges[c]][0] = source->corner_vertices[c];
            state->ends[draft->corner_edges[c]][1] = source->corner_vertices[tn_corner_after(c)];
        }
    }
    fill_queue(state);
    return state;
}

void tn_simplify(tn_simplifier *state, uint64_t placed_triangles, bool last) {
    const tn_draft *draft = state->draft;
    state->target = placed_triangles;
    state->max_drifted_from =
        (uint64_t)((last ? LAST_LEASHED_FROM : LEASHED_FROM) * (double)placed_triangles);
    for (uint32_t step = 1; draft->placed_triangles > placed_triangles; step++) {
        if (step % 4096 == 0)
            tn_checkpoint(tn_context_of(draft->arena));
        uint32_t item = tn_queue_pop(&state->queue);
        if (item == TN_NONE) {
            bool stuck = draft->placed_triangles == state->placed_at_refill;
            if (stuck && state->desperate)
                return;
            state->desperate |= stuck;
            fill_queue(state);
        } else if (item >= draft->edge_count) {
            try_shell(state, item - draft->edge_count);
        } else if (state->edge_sets[item] == item) {
            try_edge(state, item);
        }
    }
}

tn_asset *tn_decimated(tn_arena *arena, const tn_asset *asset, uint64_t triangles,
                       const tn_draft_options *options, bool *has_held_borders) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_draft *draft = tn_draft_new(scratch, asset, options);
    tn_simplify(tn_simplifier_new(draft), triangles, true);
    tn_asset *result = tn_asset_fork(arena, tn_extract_asset(arena, draft, asset));
    if (has_held_borders)
        *has_held_borders = draft->has_held_borders;
    tn_arena_free(scratch);
    return result;
}
