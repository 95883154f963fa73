/* A verdict for the page: worded as the other reports word it, with the triangles to mark. */
#include "report/advice.h"
#include "report/report.h"
#include "studio/server.h"

/* glTF has Y up. */
static json_t *place_json(tn_dvec3 point, tn_dvec3 origin) {
    tn_dvec3 at = tn_add(point, origin);
    return json_pack("[ooo]", tn_json_figure(at.x), tn_json_figure(at.z), tn_json_figure(-at.y));
}

static json_t *finding_json(const tn_finding *finding, tn_dvec3 origin) {
    json_t *marks = json_array();
    for (uint32_t i = 0; i < finding->marks.count; i++)
        tn_json_push(&marks, place_json(finding->marks.items[i], origin));
    return json_pack("{so so sb so so}", "part", tn_json_text(finding->part), "message",
                     tn_json_text(finding->message), "minor", finding->minor, "place",
                     finding->located ? place_json(finding->position, origin) : json_null(),
                     "marks", marks);
}

static json_t *outcome_json(tn_arena *arena, const tn_outcome *outcome, tn_dvec3 origin) {
    const char *measured = tn_measured_text(arena, outcome), *limit = tn_limit_text(arena, outcome);
    json_t *findings = json_array();
    for (uint32_t i = 0; i < outcome->findings.count; i++)
        tn_json_push(&findings, finding_json(&outcome->findings.items[i], origin));
    return json_pack("{so ss so so so so sI}", "name", tn_json_text(outcome->budget->name),
                     "status", tn_status_names[outcome->status], "measured", tn_json_text(measured),
                     "limit", tn_json_text(limit), "advice",
                     tn_json_text(tn_advice_for(outcome->budget)), "findings", findings, "unlisted",
                     (json_int_t)outcome->unlisted);
}

json_t *tn_verdict_json(tn_arena *arena, const tn_verdict *verdict, tn_dvec3 origin) {
    const tn_census *census = &verdict->census;
    json_t *budgets = json_array();
    for (uint32_t i = 0; i < verdict->outcomes.count; i++)
        tn_json_push(&budgets, outcome_json(arena, &verdict->outcomes.items[i], origin));
    return json_pack("{si sI sI sI sI so}", "exit", verdict->exit, "triangles",
                     (json_int_t)census->triangles, "drawCalls", (json_int_t)census->draw_calls,
                     "textureBytes", (json_int_t)census->texture_bytes, "fileBytes",
                     (json_int_t)census->file_bytes, "budgets", budgets);
}
