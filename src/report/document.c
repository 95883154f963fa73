#include "report/document.h"

#include "base/text.h"
#include "report/report.h"

static void add_json(tn_document *document, const tn_verdict *verdict) {
    tn_report_json(&document->sections, verdict);
}

static void add_json_error(tn_document *document, const char *source, int exit,
                           const char *message) {
    tn_report_json_error(&document->sections, source, exit, message);
}

static void add_text(tn_document *document, const tn_verdict *verdict) {
    tn_report_text(&document->sections, verdict, false);
    tn_append_lines(&document->sections, "Note: ", verdict->notes);
}

static void add_text_error(tn_document *document, const char *source, int exit,
                           const char *message) {
    tn_arena *arena = document->sections.arena;
    tn_appendf(&document->sections, "%s could not be checked (exit %d): %s\n",
               tn_printable(arena, source), exit, tn_printable(arena, message));
}

static void finish_text(const tn_document *document, tn_buffer *out) {
    if (document->summary.sources > 1) {
        tn_summary_text(out, &document->summary);
        tn_append_text(out, "\n");
    }
    tn_append(out, document->sections.data, document->sections.size);
}

static const tn_document_format json_format = {"json", false, add_json, add_json_error, NULL};
static const tn_document_format text_format = {"txt", false, add_text, add_text_error, finish_text};

const tn_document_format *const tn_document_formats[] = {&tn_html_format, &json_format,
                                                         &text_format, &tn_junit_format, NULL};

void tn_documents_add(tn_documents documents, const tn_verdict *verdict) {
    for (tn_document *document = documents.items; document < documents.items + documents.count;
         document++) {
        document->format->add(document, verdict);
        tn_summary_add(document->sections.arena, &document->summary, verdict);
    }
}

void tn_documents_add_error(tn_documents documents, const char *source, int exit,
                            const char *message) {
    for (tn_document *document = documents.items; document < documents.items + documents.count;
         document++) {
        document->format->add_error(document, source, exit, message);
        tn_summary_add_error(&document->summary);
    }
}

void tn_documents_finish(tn_arena *arena, tn_documents documents, tn_outputs *files) {
    for (const tn_document *document = documents.items;
         document < documents.items + documents.count; document++) {
        tn_buffer whole = {.arena = arena};
        if (document->format->finish)
            document->format->finish(document, &whole);
        tn_push(arena, files,
                (tn_output){.path = document->path,
                            .bytes = tn_buffer_bytes(
                                document->format->finish ? &whole : &document->sections)});
    }
}
