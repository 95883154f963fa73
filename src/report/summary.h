/* One account of many verdicts: how many sources break each budget. */
#pragma once

#include "base/buffer.h"
#include "budget/verdict.h"

typedef struct tn_summary_row {
    const char *budget, *advice;    /* the advice may be NULL */
    uint32_t failed, warned, minor; /* sources; the minor ones passed */
} tn_summary_row;

/* A zeroed one is empty. */
typedef struct tn_summary {
    uint32_t sources, sound, warned; /* those that warned are sound too */
    uint32_t unread;
    TN_LIST(tn_summary_row) rows; /* worst first */
} tn_summary;

/* It keeps nothing of the verdict's memory. */
void tn_summary_add(tn_arena *arena, tn_summary *summary, const tn_verdict *verdict);

/* For a source that got no verdict. */
void tn_summary_add_error(tn_summary *summary);

/* "220 of 222 are sound. 9 of those have warnings." */
const char *tn_summary_sentence(tn_arena *arena, const tn_summary *summary);

/* An aligned table, and then that sentence. */
void tn_summary_text(tn_buffer *out, const tn_summary *summary);
