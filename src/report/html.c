/* The report page: one file with its pictures inside it, and no script. */
#include "base/text.h"
#include "report/advice.h"
#include "report/document.h"
#include "report/groups.h"
#include "report/markup.h"
#include "report/report.h"

enum {
    FINDINGS_LISTED = 200 /* of each group */
};

static void open_figure(tn_buffer *out, tn_bytes picture, const char *description) {
    tn_append_text(out, "<figure>");
    if (picture.size)
        tn_append_inline_picture(out, picture, description);
    tn_append_text(out, "<figcaption>");
}

static void append_pictures(tn_buffer *out, const tn_verdict *verdict, tn_picture_kind kind,
                            const char *opening) {
    bool opened = false;
    for (const tn_picture *at = verdict->pictures.items;
         at < verdict->pictures.items + verdict->pictures.count; at++) {
        if (at->kind != kind)
            continue;
        tn_append_text(out, opened ? "" : opening);
        opened = true;
        open_figure(out, at->file, at->caption);
        tn_append_element(out, "", at->caption, "</figcaption></figure>\n");
    }
    tn_append_text(out, opened ? "</div>\n" : "");
}

static void append_cards(tn_buffer *out, const tn_verdict *verdict, const tn_outcome *outcome) {
    tn_buffer cards = {.arena = out->arena};
    for (uint32_t i = 0; i < outcome->findings.count; i++) {
        const tn_finding *finding = &outcome->findings.items[i];
        if (finding->picture.size == 0)
            continue;
        const char *text = tn_finding_text(out->arena, verdict, finding);
        open_figure(&cards, finding->picture, text);
        tn_append_element(&cards, "", text, "</figcaption></figure>\n");
    }
    if (cards.size)
        tn_appendf(out, "<div class=\"grid\">%s</div>\n", tn_buffer_text(&cards));
}

/* What has no picture. The worst is in sight, and the rest are folded away. */
static void append_group(tn_buffer *out, const tn_verdict *verdict, const tn_finding_group *whole) {
    tn_finding_group group = {0};
    for (uint32_t i = 0; i < whole->findings.count; i++)
        if (whole->findings.items[i]->picture.size == 0)
            tn_push(out->arena, &group.findings, whole->findings.items[i]);
    uint32_t count = group.findings.count, shown = count && count == whole->findings.count;
    if (shown)
        tn_append_element(out, "<p>", tn_finding_text(out->arena, verdict, group.findings.items[0]),
                          "</p>\n");
    if (count == shown)
        return;
    tn_append_element(out, "<details><summary>", tn_rest_of_group_text(out->arena, &group, shown),
                      "</summary><ul>\n");
    for (uint32_t i = shown; i < count && i < FINDINGS_LISTED; i++)
        tn_append_element(out, "<li>",
                          tn_finding_text(out->arena, verdict, group.findings.items[i]), "</li>\n");
    if (count > FINDINGS_LISTED)
        tn_appendf(out, "<li>and %u more</li>\n", count - FINDINGS_LISTED);
    tn_append_text(out, "</ul></details>\n");
}

static void append_outcome(tn_buffer *out, const tn_verdict *verdict, const tn_outcome *outcome) {
    bool trouble = tn_is_trouble(outcome);
    tn_append_text(out, "<h3>");
    tn_append_tag(out, trouble ? outcome->status : TN_SKIP,
                  trouble ? tn_status_names[outcome->status] : "minor");
    tn_append_element(out, "", outcome->budget->name, "</h3>\n");
    if (trouble && tn_advice_for(outcome->budget))
        tn_append_element(out, "<p class=\"fix\">", tn_advice_for(outcome->budget), "</p>\n");
    append_cards(out, verdict, outcome);
    tn_finding_groups groups = tn_group_findings(out->arena, outcome);
    for (uint32_t i = 0; i < groups.count; i++)
        append_group(out, verdict, &groups.items[i]);
    if (outcome->unlisted)
        tn_appendf(out, "<p>and %llu more</p>\n", (unsigned long long)outcome->unlisted);
}

/* Those of the budgets that warn or fail, or else of those that pass. */
static void append_findings(tn_buffer *out, const tn_verdict *verdict, bool trouble,
                            const char *heading) {
    const uint32_t *order = tn_outcomes_worst_first(out->arena, verdict);
    for (uint32_t i = 0; i < verdict->outcomes.count; i++) {
        const tn_outcome *outcome = &verdict->outcomes.items[order[i]];
        if (outcome->findings.count == 0 || tn_is_trouble(outcome) != trouble)
            continue;
        tn_append_text(out, heading);
        heading = "";
        append_outcome(out, verdict, outcome);
    }
}

static void append_budgets(tn_buffer *out, const tn_verdict *verdict) {
    tn_append_text(out, "<h2>Budgets</h2>\n"
                        "<table><tr><th>Status<th>Budget<th>Group<th>Limit<th>Measured<th>Exit\n");
    for (const tn_outcome *at = verdict->outcomes.items;
         at < verdict->outcomes.items + verdict->outcomes.count; at++) {
        tn_append_text(out, "<tr><td>");
        tn_append_tag(out, at->status, tn_status_names[at->status]);
        tn_append_element(out, "<td>", at->budget->name, "");
        tn_appendf(
            out, "<td>%s<td>%s<td>%s<td>%d\n", tn_group_names[tn_budget_measure(at->budget)->group],
            tn_limit_text(out->arena, at), tn_measured_text(out->arena, at), at->budget->exit);
    }
    tn_append_text(out, "</table>\n");
}

/* Sources that fail come first, then those that warn, and then the rest. */
static tn_buffer *section_for(tn_document *document, tn_status status) {
    tn_buffer *section =
        status == TN_FAIL ? &document->sections : &document->later[status == TN_PASS];
    section->arena = document->sections.arena;
    return section;
}

static void add(tn_document *document, const tn_verdict *verdict) {
    bool warned = false;
    for (uint32_t i = 0; i < verdict->outcomes.count; i++)
        warned |= verdict->outcomes.items[i].status == TN_WARN;
    tn_status status = verdict->exit ? TN_FAIL : warned ? TN_WARN : TN_PASS;
    tn_buffer *out = section_for(document, status);
    tn_append_element(out, "<section>\n<h1>", verdict->source, "</h1>\n");
    tn_appendf(out, "<div class=\"faint\">%s</div>\n<p class=\"verdict %s\">",
               tn_format(out->arena, "%s; %s", tn_census_text(out->arena, &verdict->census),
                         tn_costs_text(out->arena, &verdict->census)),
               tn_status_names[status]);
    tn_append_element(out, "", tn_verdict_text(out->arena, verdict), "</p>\n");
    for (uint32_t i = 0; i < verdict->notes.count; i++)
        tn_append_element(out, "<p>Note: ", verdict->notes.items[i], "</p>\n");
    append_findings(out, verdict, true, "<h2>Findings</h2>\n");
    append_pictures(out, verdict, TN_PICTURE_STILL,
                    "<h2>Stills</h2>\n<div class=\"grid stills\">\n");
    append_findings(out, verdict, false, "<h2>Minor findings</h2>\n");
    append_budgets(out, verdict);
    append_pictures(out, verdict, TN_PICTURE_LAYOUT, "<h2>UV layouts</h2>\n<div class=\"grid\">\n");
    append_pictures(out, verdict, TN_PICTURE_TEXTURE, "<h2>Textures</h2>\n<div class=\"grid\">\n");
    tn_append_text(out, "</section>\n");
}

static void add_error(tn_document *document, const char *source, int exit, const char *message) {
    tn_append_element(&document->sections, "<section>\n<h1>", source, "</h1>\n");
    tn_appendf(&document->sections,
               "<p class=\"verdict fail\">Could not be checked (exit %d).</p>\n", exit);
    tn_append_element(&document->sections, "<p>", message, "</p>\n</section>\n");
}

static void append_summary(tn_buffer *out, const tn_summary *summary) {
    tn_status status = summary->sound < summary->sources ? TN_FAIL
                       : summary->warned                 ? TN_WARN
                                                         : TN_PASS;
    tn_appendf(out, "<section>\n<p class=\"verdict %s\">%s</p>\n", tn_status_names[status],
               tn_summary_sentence(out->arena, summary));
    if (summary->rows.count)
        tn_append_text(
            out,
            "<table class=\"summary\"><tr><th>Budget<th>Failed<th>Warned<th>Minor<th>What to do\n");
    for (uint32_t i = 0; i < summary->rows.count; i++) {
        const tn_summary_row *row = &summary->rows.items[i];
        tn_append_element(out, "<tr><td>", row->budget, "");
        tn_appendf(out, "<td>%u<td>%u<td>%u", row->failed, row->warned, row->minor);
        tn_append_element(out, "<td>", row->advice && row->failed + row->warned ? row->advice : "",
                          "\n");
    }
    tn_append_text(out, summary->rows.count ? "</table>\n</section>\n" : "</section>\n");
}

static void finish(const tn_document *document, tn_buffer *out) {
    const tn_summary *summary = &document->summary;
    tn_open_page(out, summary->sound < summary->sources ? "failed" : "sound", TN_PICTURES_INLINE);
    if (summary->sources > 1)
        append_summary(out, summary);
    tn_append(out, document->sections.data, document->sections.size);
    for (size_t i = 0; i < TN_COUNT(document->later); i++)
        tn_append(out, document->later[i].data, document->later[i].size);
    tn_close_page(out);
}

const tn_document_format tn_html_format = {"html", true, add, add_error, finish};
