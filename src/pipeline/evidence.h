/* Gathers what the audit sees: the files as they read back, and the stills. */
#pragma once

#include "audit/audit.h"
#include "pipeline/make.h"
#include "pipeline/scenery.h"

typedef struct tn_evidence {
    tn_subject subject;
    tn_outputs models, stills; /* the very bytes that are judged, ready to write */
} tn_evidence;

/* Starts with the asset itself, and with what the plan asks of it. */
tn_evidence tn_evidence_of(const tn_plan *plan, const tn_made *made);

/* The model as it was read, for the exports to be compared with. Before tn_add_exports. */
void tn_add_source(tn_arena *arena, const tn_plan *plan, const tn_asset *model,
                   tn_evidence *evidence);

/* Encodes each of the plan's models, and reads it back if a budget needs that. If the plan has
 * none, those budgets get a GLB that is never written. */
bool tn_add_exports(tn_arena *arena, const tn_plan *plan, tn_evidence *evidence, tn_error *error);

/* Draws once for all of the plan's stills. `scenery` may be NULL. */
bool tn_add_stills(tn_arena *arena, const tn_plan *plan, const tn_scenery *scenery,
                   tn_evidence *evidence, tn_error *error);
