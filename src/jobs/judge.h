/* From evidence to a verdict, for builds and checks alike. */
#pragma once

#include "jobs/jobs.h"

/* A stopwatch whose first stage is the opening of the source. */
tn_stopwatch tn_stopwatch_after(tn_arena *arena, const tn_plan *plan, const tn_opened *source);

/* Adds the stills to the evidence, and audits it. */
bool tn_judge(tn_arena *arena, const tn_plan *plan, tn_evidence *evidence, tn_stopwatch *watch,
              tn_product *product, tn_error *error);

/* In build.c. Exports and judges what the steps have made of `source`. */
bool tn_judge_made(tn_arena *arena, const tn_plan *plan, const tn_asset *source,
                   const tn_made *made, tn_stopwatch *watch, tn_product *product, tn_error *error);

/* In build.c. The files to write, with the documents filled in. The verdict lists them. */
tn_outputs tn_files_of(tn_arena *arena, tn_product *product, bool with_models,
                       tn_documents documents);
