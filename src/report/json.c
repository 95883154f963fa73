#include "base/json.h"
#include "report/advice.h"
#include "report/report.h"

static json_t *range_json(tn_range range) {
    return json_pack("[oo]", tn_json_figure(range.low), tn_json_figure(range.high));
}

static json_t *point_json(tn_dvec3 point) {
    return json_pack("[ooo]", tn_json_figure(point.x), tn_json_figure(point.y),
                     tn_json_figure(point.z));
}

static json_t *lines_json(tn_tally_lines lines) {
    json_t *object = json_object();
    for (uint32_t i = 0; i < lines.count; i++) {
        json_t *key = tn_json_text(lines.items[i].name);
        tn_json_put(&object, json_string_value(key),
                    json_integer((json_int_t)lines.items[i].count));
        json_decref(key);
    }
    return object;
}

static json_t *measures_json(const tn_verdict *verdict) {
#define FAULT_KEY(key, one, several) #key,
    static const char *const fault_keys[] = {TN_FAULTS(FAULT_KEY)};
    const tn_census *census = &verdict->census;
    json_t *measures = json_pack(
        "{sIsIsIsIsososo}", "triangles", (json_int_t)census->triangles, "faces",
        (json_int_t)census->faces, "shells", (json_int_t)census->shells, "components",
        (json_int_t)census->components, "size", point_json(tn_box_size(census->bounds)), "lowest",
        tn_json_figure(tn_box_is_empty(census->bounds) ? 0 : census->bounds.low.z), "parts",
        lines_json(census->parts));
    for (int fault = 0; fault < TN_FAULT_COUNT; fault++)
        tn_json_put(&measures, fault_keys[fault], json_integer((json_int_t)census->faults[fault]));
    tn_json_put(&measures, "draw_calls", json_integer((json_int_t)census->draw_calls));
    tn_json_put(&measures, "texture_memory", json_integer((json_int_t)census->texture_bytes));
    if (census->file_bytes)
        tn_json_put(&measures, "file_size", json_integer((json_int_t)census->file_bytes));
    if (census->lightmap_islands.count)
        tn_json_put(&measures, "lightmap_islands", lines_json(census->lightmap_islands));
    return measures;
}

static json_t *budget_json(const tn_verdict *verdict, const tn_outcome *outcome) {
    json_t *findings = json_array();
    for (uint32_t i = 0; i < outcome->findings.count; i++) {
        const tn_finding *finding = &outcome->findings.items[i];
        tn_json_push(&findings,
                     json_pack("{sosososo sb so}", "part", tn_json_text(finding->part), "position",
                               finding->located ? point_json(tn_transform_point(&verdict->to_source,
                                                                                finding->position))
                                                : json_null(),
                               "value", tn_json_figure(finding->value), "message",
                               tn_json_text(finding->message), "minor", finding->minor,
                               "screen_share", tn_json_figure(finding->screen_share)));
    }
    const tn_budget *budget = outcome->budget;
    const tn_measure_info *measure = tn_budget_measure(budget);
    return json_pack("{sosssssisssosososo}", "name", tn_json_text(budget->name), "group",
                     tn_group_names[measure->group], "status", tn_status_names[outcome->status],
                     "exit", budget->exit, "unit", measure->unit, "measured",
                     outcome->measured.low <= outcome->measured.high ? range_json(outcome->measured)
                                                                     : json_null(),
                     "limit", range_json(budget->limit), "findings", findings, "advice",
                     tn_json_text(outcome->findings.count ? tn_advice_for(budget) : NULL));
}

void tn_report_json(tn_buffer *out, const tn_verdict *verdict) {
    json_t *budgets = json_array(), *seconds = json_object(), *reused = json_array();
    for (uint32_t i = 0; i < verdict->outcomes.count; i++)
        tn_json_push(&budgets, budget_json(verdict, &verdict->outcomes.items[i]));
    for (uint32_t i = 0; i < verdict->timings.count; i++)
        tn_json_put(&seconds, verdict->timings.items[i].stage,
                    json_real(round(verdict->timings.items[i].seconds * 1e4) / 1e4));
    for (uint32_t i = 0; i < verdict->timings.count; i++)
        if (verdict->timings.items[i].reused)
            tn_json_push(&reused, json_string(verdict->timings.items[i].stage));
    tn_json_append(out,
                   json_pack("{sisosisosososososo}", "format", TN_REPORT_FORMAT, "source",
                             tn_json_text(verdict->source), "exit", verdict->exit, "measures",
                             measures_json(verdict), "budgets", budgets, "notes",
                             tn_json_texts(verdict->notes), "written",
                             tn_json_texts(verdict->written), "seconds", seconds, "reused", reused),
                   false);
}

void tn_report_json_error(tn_buffer *out, const char *source, int exit, const char *message) {
    tn_json_append(out,
                   json_pack("{sisosiso}", "format", TN_REPORT_FORMAT, "source",
                             tn_json_text(source), "exit", exit, "error", tn_json_text(message)),
                   false);
}
