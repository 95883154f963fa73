/* The order in which people read a verdict: like findings together, and the worst first. */
#pragma once

#include "budget/verdict.h"

/* Findings of one budget that are worded alike, and are all minor or all not. */
typedef struct tn_finding_group {
    TN_LIST(const tn_finding *) findings; /* worst first */
} tn_finding_group;

typedef TN_LIST(tn_finding_group) tn_finding_groups;

tn_finding_groups tn_group_findings(tn_arena *arena, const tn_outcome *outcome);

/* "and 12 more like it, on roof, door and 3 other parts", for all but the first `shown`. */
const char *tn_rest_of_group_text(tn_arena *arena, const tn_finding_group *group, uint32_t shown);

/* The outcomes' indices: failures as declared, warnings by how much they show, and then the rest as
 * declared. */
const uint32_t *tn_outcomes_worst_first(tn_arena *arena, const tn_verdict *verdict);

static inline bool tn_is_trouble(const tn_outcome *outcome) {
    return outcome->status == TN_FAIL || outcome->status == TN_WARN;
}
