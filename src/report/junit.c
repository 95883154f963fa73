/* JUnit XML, for CI: a suite for each source and a case for each budget. A warning passes, with its
 * findings as output. */
#include "base/text.h"
#include "report/advice.h"
#include "report/document.h"
#include "report/groups.h"
#include "report/markup.h"
#include "report/report.h"

enum {
    FINDINGS_SHOWN = 100
};

static void open_suite(tn_buffer *out, const char *source, uint32_t tests,
                       const uint32_t *by_status, uint32_t errors) {
    tn_append_element(out, "  <testsuite name=\"", source, "\"");
    tn_appendf(out, " tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\">\n", tests,
               by_status[TN_FAIL], errors, by_status[TN_SKIP]);
}

static void open_case(tn_buffer *out, const char *source, const char *name) {
    tn_append_element(out, "    <testcase classname=\"", source, "\"");
    tn_append_element(out, " name=\"", name, "\">");
}

static void add_case(tn_buffer *out, const tn_verdict *verdict, const tn_outcome *outcome) {
    tn_arena *arena = out->arena;
    open_case(out, verdict->source, outcome->budget->name);
    if (outcome->status == TN_FAIL) {
        tn_append_text(out, "<failure message=\"");
        tn_append_escaped(out, tn_format(arena, "measured %s; the limit is %s",
                                         tn_measured_text(arena, outcome),
                                         tn_limit_text(arena, outcome)));
        tn_appendf(out, "\" type=\"exit %d\">", outcome->budget->exit);
    }
    tn_append_text(
        out, (const char *[]){"", "<system-out>Warning:\n", "", "<skipped/>"}[outcome->status]);
    for (uint32_t i = 0;
         tn_is_trouble(outcome) && i < outcome->findings.count && i < FINDINGS_SHOWN; i++)
        tn_append_element(out, "", tn_finding_text(arena, verdict, &outcome->findings.items[i]),
                          "\n");
    if (tn_is_trouble(outcome) && tn_advice_for(outcome->budget))
        tn_append_element(out, "Fix: ", tn_advice_for(outcome->budget), "\n");
    tn_appendf(out, "%s</testcase>\n",
               (const char *[]){"", "</system-out>", "</failure>", ""}[outcome->status]);
}

static void add(tn_document *document, const tn_verdict *verdict) {
    uint32_t by_status[4] = {0};
    for (uint32_t i = 0; i < verdict->outcomes.count; i++)
        by_status[verdict->outcomes.items[i].status]++;
    open_suite(&document->sections, verdict->source, verdict->outcomes.count, by_status, 0);
    for (uint32_t i = 0; i < verdict->outcomes.count; i++)
        add_case(&document->sections, verdict, &verdict->outcomes.items[i]);
    tn_append_text(&document->sections, "  </testsuite>\n");
}

static void add_error(tn_document *document, const char *source, int exit, const char *message) {
    tn_buffer *out = &document->sections;
    open_suite(out, source, 1, (const uint32_t[4]){0}, 1);
    open_case(out, source, "readable");
    tn_appendf(out, "<error type=\"exit %d\" message=\"", exit);
    tn_append_escaped(out, message);
    tn_append_text(out, "\"/></testcase>\n  </testsuite>\n");
}

static void finish(const tn_document *document, tn_buffer *out) {
    tn_appendf(out,
               "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
               "<testsuites name=\"tenon\">\n%s</testsuites>\n",
               tn_buffer_text(&document->sections));
}

const tn_document_format tn_junit_format = {"xml", false, add, add_error, finish};
