/* Copies a shipped recipe for a user to edit. */
#pragma once

#include "base/error.h"
#include "base/output.h"

typedef struct tn_recipe_copy {
    tn_outputs files;      /* the recipe, and then the modules that are its own */
    const char *reference; /* the module whose budgets now only warn; may be NULL */
} tn_recipe_copy;

/* The copy at `path` is named after that file, and builds the same geometry. Its modules go into
 * NAME_parts beside it. An unknown recipe is a usage error. Nothing is written. */
bool tn_copy_recipe(tn_arena *arena, const char *shipped, const char *path, tn_recipe_copy *copy,
                    tn_error *error);
