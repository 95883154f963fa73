/* What the user asked for, as typed. */
#pragma once

#include "options/option.h"

typedef struct tn_request {
    const char *source;
    bool source_is_mesh; /* so that its name, whatever it is, does not stand for a recipe */
    tn_strings outputs;
    tn_settings options; /* of any option table; later ones win */
    tn_settings parameters, inputs;
    const char *falsifier;     /* may be NULL */
    const char *budgets;       /* a recipe or a budget file; NULL for the source's own */
    const char *write_budgets; /* where to record figures and findings; may be NULL */
    tn_strings only, ignore;   /* names of budgets or groups */
    const char *kit;           /* the name of the kit whose textures it shares; may be NULL */
    unsigned side_tags;        /* from tn_claim_side_files, if it is one of many */
    bool strict, force;
    struct tn_catalog *catalog; /* of --textures, if many requests share one; else NULL */
} tn_request;

/* These tables set a tn_request itself. */
extern const tn_option tn_output_flags[];   /* -o, --output */
extern const tn_option tn_recipe_flags[];   /* --set, --input */
extern const tn_option tn_falsify_flags[];  /* --falsify */
extern const tn_option tn_force_flags[];    /* --force */
extern const tn_option tn_budget_flags[];   /* --budgets, --only, --ignore, --strict */
extern const tn_option tn_baseline_flags[]; /* --write-budgets */

/* Applies an option of one of those tables at once. One of any other table joins
 * request->options, for the plan to parse. `value` must outlive the request. */
bool tn_request_set(tn_arena *arena, tn_request *request, const tn_option *table,
                    const tn_option *option, const char *value, tn_error *error);

/* Whether request->options has one of this name. */
bool tn_request_has(const tn_request *request, const char *option);
