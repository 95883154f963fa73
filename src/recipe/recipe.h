/* Recipes: Lua files that declare parameters, a build, budgets and falsifiers. */
#pragma once

#include "asset/asset.h"
#include "budget/budget.h"
#include "budget/falsifier.h"
#include "collider/options.h"
#include "curve/plan.h"
#include "lod/lod.h"
#include "options/parameter.h"

enum {
    TN_RECIPE_FORMAT = 1
};

/* A file that the user may give a recipe. */
typedef struct tn_input {
    const char *name, *help;
    const char *path;         /* NULL if none was given */
    tn_strings allowed_paths; /* what it may use outside its folder, if it is a model */
    struct tn_ground *ground; /* once it has been read as one */
    tn_dvec3 ground_origin;   /* as its file has it */
    tn_curves curves;         /* once it has been read as those, where the recipe has put them */
} tn_input;

typedef struct tn_recipe {
    const char *name, *about;
    bool shipped;
    tn_parameters parameters; /* with seed, tint and wear, which every recipe has */
    TN_LIST(tn_input) inputs;
    tn_falsifiers falsifiers;
    tn_settings options; /* its defaults for a build, once the parameters are set */
    struct tn_sandbox *sandbox;
} tn_recipe;

tn_strings tn_shipped_recipes(tn_arena *arena);

/* Whether `source` is a shipped recipe's name or a .lua file. */
bool tn_is_recipe(tn_arena *arena, const char *source);

/* Runs the file as far as its declarations. */
tn_recipe *tn_recipe_load(tn_arena *arena, const char *source, tn_error *error);

/* Names the files for its inputs, before the parameters are set. A wrong name is a usage error. */
bool tn_recipe_set_inputs(tn_recipe *recipe, tn_settings files, tn_error *error);

/* Call this before the two below. A wrong name or value is a usage error. */
bool tn_recipe_set_parameters(tn_recipe *recipe, tn_settings values, tn_error *error);

/* NULL, with a usage error, if the recipe has no such falsifier. */
const tn_falsifier *tn_recipe_falsifier(const tn_recipe *recipe, const char *name, tn_error *error);

/* `falsifier` may be NULL. The asset lives in the recipe's arena. */
tn_asset *tn_recipe_build(tn_recipe *recipe, const tn_falsifier *falsifier, tn_error *error);

/* The budgets see the parameters and these two options, and never a falsifier. */
bool tn_recipe_budgets(tn_recipe *recipe, const tn_lod_options *lods, tn_collider_mode collider,
                       tn_budgets *budgets, tn_error *error);
