/* Runs the table of steps, with timing, cancellation, falsifiers and the cache round each. */
#pragma once

#include "pipeline/steps.h"
#include "pipeline/stopwatch.h"

typedef struct tn_made {
    const tn_asset *asset;
    const tn_asset *before_lightmap; /* with copies of its UVs; NULL if that step did not run */
} tn_made;

/* Stops after the step `last`, for a preview, or runs them all if that is NULL. The source is left
 * as it was, and the result may share its memory. */
bool tn_make(tn_arena *arena, const tn_plan *plan, const tn_asset *source,
             const tn_build_step *last, tn_stopwatch *watch, tn_made *made, tn_error *error);

/* The same for an asset that has been through the steps up to `done`, which may be NULL. */
bool tn_make_after(tn_arena *arena, const tn_plan *plan, const tn_asset *source,
                   const tn_build_step *done, const tn_build_step *last, tn_stopwatch *watch,
                   tn_made *made, tn_error *error);
