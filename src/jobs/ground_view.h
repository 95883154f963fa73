/* A still of an asset on the ground that it was built for. */
#pragma once

#include "pipeline/run.h"
#include "recipe/recipe.h"

/* If the recipe was given a ground and the view suits one, draws the run's stills and empties its
 * `still_paths`. No budget judges such a still. */
bool tn_draw_on_ground(tn_run *run, const tn_recipe *recipe, tn_error *error);
