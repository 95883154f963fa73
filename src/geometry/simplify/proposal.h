/* A candidate edge collapse: where the merged vertex might go, and what that would cost. */
#pragma once

#include "geometry/simplify/draft.h"
#include "spatial/surface.h"

/* Places are measured from the shell's origin, as its quadrics are. */
typedef struct tn_proposal {
    tn_collapse collapse; /* its position is for the caller to choose */
    const tn_draft_shell *shell;
    const tn_draft_part *part;
    tn_quadric quadric;
    tn_dvec3 ends[2], best;
    double area, paid, weight;
    bool grounded;
    bool held; /* `best` is an end that cannot move, and the only place allowed */
} tn_proposal;

/* In order of preference. */
typedef enum tn_place_kind {
    TN_PLACE_KEEPING_VOLUME,
    TN_PLACE_BEST,
    TN_PLACE_FIRST_END,
    TN_PLACE_SECOND_END,
    TN_PLACE_MIDDLE,
    TN_PLACE_KINDS
} tn_place_kind;

void tn_propose(tn_proposal *plan, const tn_draft *draft, uint32_t a, uint32_t b);

/* `corners` are the live ones at both ends. */
tn_dvec3 tn_proposed_place(const tn_proposal *plan, const tn_draft *draft, tn_indices corners,
                           tn_place_kind kind);

/* In metres to the fourth: about the squared error that it adds, summed over the surface. */
static inline double tn_proposal_cost(const tn_proposal *plan, tn_dvec3 place) {
    return plan->weight * (tn_quadric_at(&plan->quadric, place) - plan->paid);
}

/* Whether, with the vertex at `place`, the shell and its original surface would part by more than
 * is usual for collapses that cost `limit`. */
bool tn_proposal_strays(const tn_proposal *plan, const tn_draft *draft, tn_indices corners,
                        const tn_surface *original, tn_dvec3 place, double limit);
