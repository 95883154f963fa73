#include "report/batch.h"

#include "base/json.h"
#include "base/text.h"
#include "report/report.h"

int tn_batch_exit(const tn_batch_summary *summary) {
    for (uint32_t i = 0; i < summary->rows.count; i++)
        if (summary->rows.items[i].exit)
            return summary->rows.items[i].exit;
    return 0;
}

tn_batch_counts tn_batch_count(const tn_batch_summary *summary) {
    tn_batch_counts counts = {summary->rows.count, 0, 0};
    for (uint32_t i = 0; i < counts.all; i++) {
        counts.sound += summary->rows.items[i].exit == 0;
        counts.built += summary->rows.items[i].built;
    }
    return counts;
}

void tn_batch_text(tn_buffer *out, const tn_batch_summary *summary) {
    tn_batch_counts counts = tn_batch_count(summary);
    for (uint32_t i = 0; i < counts.all; i++) {
        const tn_batch_row *row = &summary->rows.items[i];
        if (row->exit)
            tn_appendf(out, "  FAIL  %s\n          %s\n", tn_printable(out->arena, row->label),
                       tn_printable(out->arena, row->verdict));
    }
    tn_appendf(out, "%u of %u are sound; %u built, %u unchanged.\n", counts.sound, counts.all,
               counts.built, counts.all - counts.built);
}

void tn_batch_json(tn_buffer *out, const tn_batch_summary *summary) {
    tn_batch_counts counts = tn_batch_count(summary);
    json_t *variants = json_array();
    for (uint32_t i = 0; i < counts.all; i++) {
        const tn_batch_row *row = &summary->rows.items[i];
        tn_json_push(&variants,
                     json_pack("{so si so sb so}", "name", tn_json_text(row->label), "exit",
                               row->exit, "verdict", tn_json_text(row->verdict), "built",
                               row->built, "outputs", tn_json_texts(row->written)));
    }
    tn_json_append(out,
                   json_pack("{si so si si si so}", "format", TN_REPORT_FORMAT, "source",
                             tn_json_text(summary->manifest), "exit", tn_batch_exit(summary),
                             "sound", (int)counts.sound, "built", (int)counts.built, "variants",
                             variants),
                   false);
}
