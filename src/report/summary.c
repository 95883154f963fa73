#include "report/summary.h"

#include "base/text.h"
#include "report/advice.h"
#include "report/groups.h"

#include <string.h>

static tn_summary_row *row_for(tn_arena *arena, tn_summary *summary, const tn_budget *budget) {
    for (uint32_t i = 0; i < summary->rows.count; i++)
        if (tn_equal(summary->rows.items[i].budget, budget->name))
            return &summary->rows.items[i];
    tn_push(arena, &summary->rows,
            (tn_summary_row){tn_string(arena, budget->name), .advice = tn_advice_for(budget)});
    return tn_last(&summary->rows);
}

static bool is_worse(const tn_summary_row *a, const tn_summary_row *b) {
    return a->failed != b->failed   ? a->failed > b->failed
           : a->warned != b->warned ? a->warned > b->warned
                                    : a->minor > b->minor;
}

static void count_outcome(tn_arena *arena, tn_summary *summary, const tn_outcome *outcome) {
    tn_summary_row *row = row_for(arena, summary, outcome->budget);
    row->failed += outcome->status == TN_FAIL;
    row->warned += outcome->status == TN_WARN;
    row->minor += !tn_is_trouble(outcome);
    for (; row > summary->rows.items && is_worse(row, row - 1); row--) {
        tn_summary_row overtaken = row[-1];
        row[-1] = *row;
        *row = overtaken;
    }
}

void tn_summary_add(tn_arena *arena, tn_summary *summary, const tn_verdict *verdict) {
    bool warned = false;
    for (uint32_t i = 0; i < verdict->outcomes.count; i++) {
        const tn_outcome *outcome = &verdict->outcomes.items[i];
        warned |= outcome->status == TN_WARN;
        if (tn_is_trouble(outcome) || outcome->findings.count)
            count_outcome(arena, summary, outcome);
    }
    summary->sources++;
    summary->sound += verdict->exit == 0;
    summary->warned += verdict->exit == 0 && warned;
}

void tn_summary_add_error(tn_summary *summary) {
    summary->sources++;
    summary->unread++;
}

const char *tn_summary_sentence(tn_arena *arena, const tn_summary *summary) {
    tn_buffer text = {.arena = arena};
    tn_appendf(&text, "%u of %u are sound.", summary->sound, summary->sources);
    if (summary->warned)
        tn_appendf(&text, " %u of those %s warnings.", summary->warned,
                   summary->warned == 1 ? "has" : "have");
    if (summary->unread)
        tn_appendf(&text, " %u could not be judged.", summary->unread);
    return tn_buffer_text(&text);
}

void tn_summary_text(tn_buffer *out, const tn_summary *summary) {
    size_t width = strlen("budget");
    for (uint32_t i = 0; i < summary->rows.count; i++)
        width = TN_MAX(width, strlen(summary->rows.items[i].budget));
    if (summary->rows.count)
        tn_appendf(out, "  %-*s  failed  warned   minor\n", (int)width, "budget");
    for (uint32_t i = 0; i < summary->rows.count; i++) {
        const tn_summary_row *row = &summary->rows.items[i];
        tn_appendf(out, "  %-*s  %6u  %6u  %6u\n", (int)width,
                   tn_printable(out->arena, row->budget), row->failed, row->warned, row->minor);
    }
    tn_appendf(out, "%s%s\n", summary->rows.count ? "\n" : "",
               tn_summary_sentence(out->arena, summary));
}
