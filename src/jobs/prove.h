/* Shows that a recipe's budgets can be trusted: the sound build passes, and each falsifier makes
 * its own budget the first to fail. */
#pragma once

#include "budget/falsifier.h"
#include "budget/verdict.h"
#include "options/request.h"

typedef struct tn_trial {
    const tn_falsifier *falsifier; /* NULL for a sound build */
    tn_settings parameters;
    bool draws_still; /* for the budgets that judge one; it is not written */
    bool may_lack;    /* the budget, since this is not the default prop */
    tn_status status; /* skipped if the falsifier's budget is not measured, or they are refused */
    int exit;
    const char *first_failure; /* a budget's name; NULL if none failed */
    const char *detail;        /* its first finding, or why the build could not run; may be NULL */
} tn_trial;

typedef struct tn_proof {
    TN_LIST(tn_trial) trials; /* the sound build, the falsifiers, and then the sweep */
    uint32_t sweep_count;
    tn_strings untested; /* budgets that no falsifier trips */
    int exit;            /* that of a sound build that failed; else 3 if a falsifier missed */
} tn_proof;

/* The sweep is that many more sound builds, with seeded parameters from their declared ranges.
 * Those that the request sets stay fixed. */
bool tn_run_prove(tn_arena *arena, const tn_request *request, uint32_t sweep_count, tn_proof *proof,
                  tn_error *error);
