/* A verdict, for people and for programs. */
#pragma once

#include "base/buffer.h"
#include "budget/verdict.h"

enum {
    TN_REPORT_FORMAT = 1 /* the "format" of all the JSON that we print */
};

/* By tn_status. In the labels, which are for a terminal, trouble stands out in capitals. */
extern const char *const tn_status_names[];
extern const char *const tn_status_labels[];

/* An aligned table. With `brief`, only the budgets that warn or fail are listed. */
void tn_report_text(tn_buffer *out, const tn_verdict *verdict, bool brief);

/* One line of JSON. */
void tn_report_json(tn_buffer *out, const tn_verdict *verdict);

/* The same for a run that could not finish. */
void tn_report_json_error(tn_buffer *out, const char *source, int exit, const char *message);

/* A line for each text, made printable, after `opening`. */
void tn_append_lines(tn_buffer *out, const char *opening, tn_strings lines);

/* Pieces that every report words alike. */
const char *tn_limit_text(tn_arena *arena, const tn_outcome *outcome);
const char *tn_measured_text(tn_arena *arena, const tn_outcome *outcome);
const char *tn_finding_text(tn_arena *arena, const tn_verdict *verdict, const tn_finding *finding);
const char *tn_census_text(tn_arena *arena, const tn_census *census);
const char *tn_costs_text(tn_arena *arena, const tn_census *census);
const char *tn_verdict_text(tn_arena *arena, const tn_verdict *verdict);
