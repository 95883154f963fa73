/* A budget file that passes today and fails on whatever gets worse. */
#include "base/json.h"
#include "base/map.h"
#include "base/random.h"
#include "budget/budget_file.h"
#include "report/document.h"

typedef TN_LIST(tn_known) knowns;

static knowns knowns_of(tn_arena *arena, const tn_outcome *outcome) {
    knowns found = {tn_new(arena, tn_known, outcome->findings.count), 0, outcome->findings.count};
    tn_map by_part = tn_map_new(arena, outcome->findings.count);
    for (const tn_finding *at = outcome->findings.items;
         at < outcome->findings.items + outcome->findings.count; at++) {
        uint32_t *index = tn_map_slot(&by_part, at->part ? tn_hash_text(at->part) : 0);
        if (*index == TN_NONE) {
            *index = found.count;
            found.items[found.count++] = (tn_known){at->part, 0, at->value};
        }
        tn_known *known = &found.items[*index];
        known->count++;
        if (tn_excess(outcome->budget->limit, at->value) >
            tn_excess(outcome->budget->limit, known->value))
            known->value = at->value;
    }
    return found;
}

static void add(tn_document *document, const tn_verdict *verdict) {
    tn_buffer *out = &document->sections;
    tn_arena *arena = out->arena;
    tn_buffer limits = {.arena = arena}, accepted = {.arena = arena};
    for (const tn_outcome *at = verdict->outcomes.items;
         at < verdict->outcomes.items + verdict->outcomes.count; at++) {
        tn_range limit = at->budget->limit;
        if (isinf(limit.low) && isinf(limit.high) && isfinite(at->measured.high))
            tn_appendf(&limits, "%s\"%s\": %.0f", limits.size ? ", " : "", at->budget->name,
                       ceil(at->measured.high));
        knowns found = knowns_of(arena, at);
        for (const tn_known *known = found.items; known < found.items + found.count; known++) {
            tn_append_text(&accepted, accepted.size ? ",\n        " : "\n        ");
            tn_json_append(&accepted,
                           json_pack("{ss so sI so}", "budget", at->budget->name, "part",
                                     tn_json_text(known->part), "count", (json_int_t)known->count,
                                     "value", tn_json_figure(known->value)),
                           false);
            accepted.data[--accepted.size] = '\0'; /* its newline */
        }
    }
    tn_appendf(out, "%s\n    {\n      \"files\": ", out->size ? "," : "");
    tn_json_append(
        out,
        json_pack("[o]", tn_json_text(tn_budget_file_key(arena, document->path, verdict->source))),
        false);
    out->size--;
    tn_appendf(out, ",\n      \"limits\": {%s},\n      \"accept\": [%s%s]\n    }",
               tn_buffer_text(&limits), tn_buffer_text(&accepted), accepted.size ? "\n      " : "");
}

/* A file that cannot be read has no figures. */
static void add_error(tn_document *document, const char *source, int exit, const char *message) {
    (void)document, (void)source, (void)exit, (void)message;
}

static void finish(const tn_document *document, tn_buffer *out) {
    tn_appendf(out, "{\n  \"format\": %d,\n  \"strict\": true,\n  \"rules\": [%s\n  ]\n}\n",
               TN_BUDGET_FILE_FORMAT, tn_buffer_text(&document->sections));
}

const tn_document_format tn_baseline_format = {"json", false, add, add_error, finish};
