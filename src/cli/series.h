/* Working through many sources, for `check` and `build`. */
#pragma once

#include "cli/cli.h"
#include "jobs/jobs.h"

typedef struct tn_series tn_series;

/* Handles one source, and passes each verdict to tn_series_report. */
typedef bool tn_source_fn(tn_arena *work, tn_series *series, const tn_request *request,
                          tn_error *error);

struct tn_series {
    tn_invocation *call;
    tn_documents documents;
    bool many;
    bool only_trouble; /* a source that neither warns nor fails is only counted */
    void *user;
    tn_summary summary;
};

/* Each source has a context of its own, so memory does not grow with their number. One that cannot
 * be read is reported and the rest go on. Then the documents are written. The exit code is the
 * first that is not 0. */
bool tn_run_series(tn_series *series, tn_strings sources, tn_source_fn *handle, tn_error *error);

void tn_series_report(void *series, const tn_verdict *verdict);

/* As text or JSON, whichever was asked for. */
void tn_print_verdict(const tn_invocation *call, const tn_verdict *verdict, bool brief);
