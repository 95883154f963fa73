/* A model file or a recipe as the source of a run, with the budgets that apply to it. */
#pragma once

#include "options/request.h"
#include "pipeline/run.h"
#include "recipe/recipe.h"

/* Reads a file with the request's reading options. --textures applies to its source alone. */
tn_asset *tn_read_model(tn_arena *arena, const tn_request *request, const char *path,
                        bool warn_of_losses, tn_error *error);

/* Sets the run's options, budgets and asset. Without --budgets, the standard ones apply. */
bool tn_open_model(tn_run *run, const tn_request *request, bool building, tn_error *error);

/* The size of the files that the run has read since it had `first_input`, each counted once. */
uint64_t tn_bytes_read_since(tn_arena *arena, uint32_t first_input);

/* Whether to take `source` as a recipe. A bare word that names no file is a misspelt one. */
bool tn_means_recipe(tn_arena *arena, const char *source);

/* Sets the run's options and budgets, and its asset as the recipe's build leaves it. */
const tn_recipe *tn_open_recipe(tn_run *run, const tn_request *request, tn_error *error);
