#include "report/groups.h"

#include "base/groups.h"
#include "base/map.h"
#include "base/random.h"
#include "base/text.h"

enum {
    PARTS_NAMED = 3
};

/* A warning that is not measured in pixels ranks with one that changes this much of the screen. */
static const double UNMEASURED_SHARE = 0.01;

tn_finding_groups tn_group_findings(tn_arena *arena, const tn_outcome *outcome) {
    tn_finding_groups groups = {0};
    tn_map numbers = tn_map_new(arena, 4);
    for (uint32_t i = 0; i < outcome->findings.count; i++) {
        const tn_finding *finding = &outcome->findings.items[i];
        uint32_t *number = tn_map_slot(&numbers, tn_hash_pair(finding->kind, finding->minor));
        if (*number >= groups.count) {
            *number = groups.count;
            tn_push(arena, &groups, (tn_finding_group){0});
        }
        tn_push(arena, &groups.items[*number].findings, finding);
    }
    return groups;
}

const char *tn_rest_of_group_text(tn_arena *arena, const tn_finding_group *group, uint32_t shown) {
    tn_strings parts = {0};
    tn_map listed = tn_map_new(arena, 16);
    for (uint32_t i = shown; i < group->findings.count; i++) {
        const char *part = group->findings.items[i]->part;
        uint32_t *slot = part ? tn_map_slot(&listed, tn_hash_text(part)) : NULL;
        if (slot && *slot == TN_NONE) {
            *slot = parts.count;
            tn_push(arena, &parts, part);
        }
    }
    uint32_t others = parts.count > PARTS_NAMED + 1 ? parts.count - PARTS_NAMED : 0;
    parts.count -= others;
    return tn_printable(arena,
                        tn_format(arena, "and %u more like it%s%s%s", group->findings.count - shown,
                                  parts.count ? ", on " : "", tn_join(arena, parts, ", "),
                                  others ? tn_format(arena, " and %u other parts", others) : ""));
}

const uint32_t *tn_outcomes_worst_first(tn_arena *arena, const tn_verdict *verdict) {
    double *keys = tn_new(arena, double, verdict->outcomes.count);
    for (uint32_t i = 0; i < verdict->outcomes.count; i++) {
        const tn_outcome *outcome = &verdict->outcomes.items[i];
        double share = outcome->findings.count ? outcome->findings.items[0].screen_share : NAN;
        keys[i] = outcome->status == TN_FAIL   ? -3
                  : outcome->status == TN_WARN ? -1 - (isnan(share) ? UNMEASURED_SHARE : share)
                                               : 0;
    }
    return tn_order_by(arena, keys, verdict->outcomes.count);
}
