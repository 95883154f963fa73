#include "base/text.h"
#include "report/advice.h"
#include "report/groups.h"
#include "report/report.h"

#include <string.h>

enum {
    GROUPS_SHOWN = 5,
    FINDINGS_SHOWN = 3 /* of each group */
};

const char *const tn_status_names[] = {"pass", "warn", "fail", "skip"};
const char *const tn_status_labels[] = {"pass", "WARN", "FAIL", "skip"};

void tn_append_lines(tn_buffer *out, const char *opening, tn_strings lines) {
    tn_arena *scratch = tn_arena_child(out->arena);
    for (uint32_t i = 0; i < lines.count; i++)
        tn_appendf(out, "%s%s\n", opening, tn_printable(scratch, lines.items[i]));
    tn_arena_free(scratch);
}

static const char *with_unit(tn_arena *arena, const tn_outcome *outcome, tn_range range) {
    const char *unit = tn_budget_measure(outcome->budget)->unit;
    return tn_format(arena, "%s%s%s", tn_range_text(arena, range), *unit ? " " : "", unit);
}

const char *tn_limit_text(tn_arena *arena, const tn_outcome *outcome) {
    return with_unit(arena, outcome, outcome->budget->limit);
}

const char *tn_measured_text(tn_arena *arena, const tn_outcome *outcome) {
    return outcome->measured.low <= outcome->measured.high
               ? with_unit(arena, outcome, outcome->measured)
               : "-";
}

const char *tn_finding_text(tn_arena *arena, const tn_verdict *verdict, const tn_finding *finding) {
    tn_buffer text = {.arena = arena};
    tn_dvec3 at = tn_transform_point(&verdict->to_source, finding->position);
    tn_append_text(&text, finding->part ? finding->part : "");
    if (finding->located) {
        int decimals = tn_box_diagonal(verdict->census.bounds) < 0.5 ? 5 : 3;
        double zero = 0.5 * pow(10, -decimals); /* so that nothing reads -0.000 */
        tn_appendf(&text, "%sat (%.*f, %.*f, %.*f)", text.size ? " " : "", decimals,
                   fabs(at.x) < zero ? 0 : at.x, decimals, fabs(at.y) < zero ? 0 : at.y, decimals,
                   fabs(at.z) < zero ? 0 : at.z);
    }
    tn_appendf(&text, "%s%s", text.size ? ": " : "", finding->message);
    if (finding->minor)
        tn_append_text(&text, " (minor)");
    else if (finding->screen_share > 0)
        tn_appendf(&text, " (%.*f%% of the screen)", finding->screen_share < 0.01 ? 2 : 0,
                   100 * finding->screen_share);
    return tn_printable(arena, tn_buffer_text(&text));
}

static const char *counted(tn_arena *arena, uint64_t count, const char *noun) {
    return tn_format(arena, "%llu %s%s", (unsigned long long)count, noun, count == 1 ? "" : "s");
}

const char *tn_census_text(tn_arena *arena, const tn_census *census) {
    tn_dvec3 size = tn_box_size(census->bounds);
    int decimals = tn_length(size) < 0.5 ? 4 : 3;
    return tn_format(
        arena, "%s, %s in %s, %.*f x %.*f x %.*f m", counted(arena, census->triangles, "triangle"),
        counted(arena, census->shells, "shell"), counted(arena, census->components, "piece"),
        decimals, size.x, decimals, size.y, decimals, size.z);
}

static const char *size_text(tn_arena *arena, uint64_t bytes) {
    return bytes < 1000000 ? tn_format(arena, "%.0f kB", ceil((double)bytes / 1e3))
                           : tn_format(arena, "%.1f MB", (double)bytes / 1e6);
}

const char *tn_costs_text(tn_arena *arena, const tn_census *census) {
    tn_strings costs = {0};
    tn_push(arena, &costs, counted(arena, census->draw_calls, "draw call"));
    if (census->texture_bytes)
        tn_push(arena, &costs,
                tn_format(arena, "%s of texture memory", size_text(arena, census->texture_bytes)));
    if (census->file_bytes)
        tn_push(arena, &costs,
                tn_format(arena, "%s on disk", size_text(arena, census->file_bytes)));
    return tn_join(arena, costs, ", ");
}

const char *tn_verdict_text(tn_arena *arena, const tn_verdict *verdict) {
    uint32_t counts[4] = {0};
    for (uint32_t i = 0; i < verdict->outcomes.count; i++)
        counts[verdict->outcomes.items[i].status]++;
    const tn_outcome *failure = tn_first_failure(verdict);
    tn_buffer text = {.arena = arena};
    if (failure)
        tn_appendf(&text, "Failed first on %s (exit %d): %u failed, ",
                   tn_printable(arena, failure->budget->name), verdict->exit, counts[TN_FAIL]);
    else
        tn_append_text(&text,
                       counts[TN_PASS] + counts[TN_WARN] ? "Sound: " : "Nothing was measured: ");
    tn_appendf(&text, "%u passed", counts[TN_PASS]);
    if (counts[TN_WARN])
        tn_appendf(&text, ", %u warned", counts[TN_WARN]);
    if (counts[TN_SKIP])
        tn_appendf(&text, ", %u skipped", counts[TN_SKIP]);
    tn_append_text(&text, ".");
    return tn_buffer_text(&text);
}

static bool is_listed(const tn_outcome *outcome, bool brief) {
    return !brief || tn_is_trouble(outcome);
}

/* Returns how many findings it accounts for. */
static uint32_t append_group(tn_buffer *out, const tn_verdict *verdict,
                             const tn_finding_group *group) {
    uint32_t count = group->findings.count;
    uint32_t shown = count > FINDINGS_SHOWN + 1 ? FINDINGS_SHOWN : count;
    for (uint32_t i = 0; i < shown; i++)
        tn_appendf(out, "          %s\n",
                   tn_finding_text(out->arena, verdict, group->findings.items[i]));
    if (shown < count)
        tn_appendf(out, "          %s\n", tn_rest_of_group_text(out->arena, group, shown));
    return count;
}

/* Minor findings are only counted, unless they are what breaks the budget. */
static void append_findings(tn_buffer *out, const tn_verdict *verdict, const tn_outcome *outcome) {
    tn_finding_groups groups = tn_group_findings(out->arena, outcome);
    bool forgiven = outcome->status == TN_WARN && outcome->budget->lenient;
    uint64_t left = outcome->findings.count + outcome->unlisted;
    uint32_t shown = 0;
    while (shown < groups.count && shown < GROUPS_SHOWN &&
           !(forgiven && groups.items[shown].findings.items[0]->minor))
        left -= append_group(out, verdict, &groups.items[shown++]);
    if (left)
        tn_appendf(out, "          and %llu %s\n", (unsigned long long)left,
                   shown < groups.count && groups.items[shown].findings.items[0]->minor ? "minor"
                                                                                        : "more");
    if (tn_advice_for(outcome->budget))
        tn_appendf(out, "          Fix: %s\n", tn_advice_for(outcome->budget));
}

static void append_table(tn_buffer *out, const tn_verdict *verdict, bool brief) {
    const tn_outcome *first = verdict->outcomes.items, *end = first + verdict->outcomes.count;
    size_t name_width = 0, limit_width = strlen("limit");
    for (const tn_outcome *outcome = first; outcome < end; outcome++) {
        if (is_listed(outcome, brief)) {
            name_width =
                TN_MAX(TN_MAX(name_width, strlen("budget")), strlen(outcome->budget->name));
            limit_width = TN_MAX(limit_width, strlen(tn_limit_text(out->arena, outcome)));
        }
    }
    if (name_width == 0)
        return;
    tn_appendf(out, "\n        %-*s  %-*s  measured\n", (int)name_width, "budget", (int)limit_width,
               "limit");
    const uint32_t *order = tn_outcomes_worst_first(out->arena, verdict);
    for (uint32_t i = 0; i < verdict->outcomes.count; i++) {
        const tn_outcome *outcome = &first[order[i]];
        if (!is_listed(outcome, brief))
            continue;
        tn_appendf(out, "  %s  %-*s  %-*s  %s", tn_status_labels[outcome->status], (int)name_width,
                   tn_printable(out->arena, outcome->budget->name), (int)limit_width,
                   tn_limit_text(out->arena, outcome), tn_measured_text(out->arena, outcome));
        if (outcome->accepted)
            tn_appendf(out, " (%u known)", outcome->accepted);
        tn_append_text(out,
                       outcome->status == TN_PASS && outcome->findings.count ? " (minor)\n" : "\n");
        if (tn_is_trouble(outcome))
            append_findings(out, verdict, outcome);
    }
    tn_append_text(out, "\n");
}

void tn_report_text(tn_buffer *out, const tn_verdict *verdict, bool brief) {
    tn_appendf(out, "%s: %s\n", tn_printable(out->arena, verdict->source),
               tn_census_text(out->arena, &verdict->census));
    if (!brief)
        tn_appendf(out, "%s\n", tn_costs_text(out->arena, &verdict->census));
    append_table(out, verdict, brief);
    tn_appendf(out, "%s\n", tn_verdict_text(out->arena, verdict));
}
