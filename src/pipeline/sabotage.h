/* Carries out the falsifiers that need no knowledge of the prop. Each function returns what it was
 * given, or a spoilt copy if this is the falsifier's moment. */
#pragma once

#include "pipeline/steps.h"

/* The plan that the steps and the stills follow. */
const tn_plan *tn_sabotage_plan(tn_arena *arena, const tn_plan *plan);

/* The asset that the step `next` is given, or the finished one if that is NULL. */
const tn_asset *tn_sabotage_asset(tn_arena *arena, const tn_asset *asset, tn_sabotage sabotage,
                                  const tn_build_step *next);

/* The asset that the writers are given. */
const tn_asset *tn_sabotage_export(tn_arena *arena, const tn_asset *asset, tn_sabotage sabotage);
