/* From evidence to a verdict, for builds and checks alike. */
#pragma once

#include "jobs/jobs.h"

/* A stopwatch whose first stage is the opening of the source. */
tn_stopwatch tn_stopwatch_after(tn_arena *arena, const tn_plan *plan, const tn_opened *source);

/* Adds the stills to the evidence, and audits it. */
bool tn_judge(tn_arena *arena, const tn_plan *plan, tn_evidence *evidence, tn_stopwatch *watch,
              tn_product *product, tn_error *error);
