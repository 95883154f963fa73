/* A report file, which may cover many sources. Its extension picks the format. */
#pragma once

#include "base/output.h"
#include "report/summary.h"

typedef struct tn_document tn_document;

/* One way to write a document. `finish` may be NULL, if the sections are all there is. */
typedef struct tn_document_format {
    const char *extension;
    bool has_pictures;
    void (*add)(tn_document *document, const tn_verdict *verdict);
    void (*add_error)(tn_document *document, const char *source, int exit, const char *message);
    void (*finish)(const tn_document *document, tn_buffer *out);
} tn_document_format;

struct tn_document {
    const tn_document_format *format;
    const char *path;
    tn_buffer sections;
    tn_buffer later[2]; /* for a format that puts some sections after the others */
    tn_summary summary;
};

typedef TN_LIST(tn_document) tn_documents;

extern const tn_document_format tn_html_format, tn_junit_format;

/* A budget file that holds today's figures and findings. No extension picks it. */
extern const tn_document_format tn_baseline_format;

/* Ends with NULL. */
extern const tn_document_format *const tn_document_formats[];

void tn_documents_add(tn_documents documents, const tn_verdict *verdict);
void tn_documents_add_error(tn_documents documents, const char *source, int exit,
                            const char *message);
void tn_documents_finish(tn_arena *arena, tn_documents documents, tn_outputs *files);
