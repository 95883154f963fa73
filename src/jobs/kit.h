/* Builds the props of a kit, which share one set of textures. */
#pragma once

#include "budget/verdict.h"
#include "options/request.h"

typedef struct tn_kit_prop {
    const tn_request *request; /* all have the same kit, texture size and maps */
    const char *label;         /* for errors */

    /* The results, which live as long as the arena. */
    tn_verdict verdict;
    tn_strings read, stills; /* the files that it read, and the stills that it asked for */
} tn_kit_prop;

/* Writes the stills and reports. A model is of no use with another build's textures, so the models
 * and textures are written only if every prop is sound or forced. `unsound` is the first that is
 * neither, or NULL. */
bool tn_run_kit(tn_arena *arena, tn_kit_prop *props, uint32_t count, const tn_kit_prop **unsound,
                tn_error *error);
