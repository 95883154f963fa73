/* From a request to its plan. This is the one place where options are parsed. */
#pragma once

#include "jobs/destinations.h"
#include "pipeline/plan.h"
#include "recipe/recipe.h"

/* Each returns NULL on failure. `to` may be NULL, for no files. */

/* Loads the source if it is a recipe. Its budgets are taken now, so that nothing that its build
 * does can reach them. */
const tn_plan *tn_plan_build(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                             tn_error *error);

const tn_plan *tn_plan_check(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                             tn_error *error);

/* For a job that only reads and writes: it has no budgets. `recipe` may be NULL, or the loaded
 * source, whose defaults then apply. */
tn_plan *tn_plan_files(tn_arena *arena, const tn_request *request, tn_recipe *recipe,
                       const tn_destinations *to, tn_error *error);

/* The source as a recipe, with only its own budgets, of which there may be none. */
tn_plan *tn_plan_recipe(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                        tn_error *error);

/* The same with no budgets at all, for a job that judges nothing. */
tn_plan *tn_plan_shapes(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                        tn_error *error);

/* Whether to take `source` as a recipe. A bare word that names no file is a misspelt one. */
bool tn_means_recipe(tn_arena *arena, const char *source);
