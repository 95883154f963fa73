/* All that a job is to do, typed and settled. Nothing changes a plan once it is made. */
#pragma once

#include "asset/layout.h"
#include "bake/bake.h"
#include "budget/budget.h"
#include "budget/falsifier.h"
#include "collider/options.h"
#include "formats/formats.h"
#include "lod/lod.h"
#include "pipeline/model_options.h"
#include "relink/options.h"
#include "render/options.h"
#include "uv/lightmap.h"
#include "uv/options.h"

typedef struct tn_plan {
    /* The source. */
    const char *source;
    struct tn_recipe *recipe; /* with its parameters set; NULL for a model */
    tn_digest recipe_key;     /* of what the request tells the recipe */
    bool builds_on_zero;      /* it is a recipe, and follows no file that might lead downhill */
    tn_read_options reading;
    tn_relink_flags relinking;
    struct tn_catalog *catalog; /* the request's */

    /* The steps. */
    tn_model_options model;
    tn_uv_options uv;
    tn_bake_options bake;
    tn_collider_options collider;
    tn_layout_options layout;
    tn_lod_options lods;
    tn_lightmap_options lightmap;
    const tn_falsifier *falsifier; /* may be NULL */

    /* The verdict. */
    tn_budgets budgets;
    bool strict;
    bool as_found;       /* the budgets are the standard ones: see tn_subject */
    bool judges_framing; /* false if the user has aimed the camera */

    /* The files. */
    tn_strings outputs;                  /* as the user named them */
    tn_strings model_paths, still_paths; /* to be written */
    tn_write_options writing;
    tn_still_options still;
    bool names_target, wants_pictures, force;
} tn_plan;

static inline tn_sabotage tn_sabotage_of(const tn_plan *plan) {
    return plan->falsifier ? plan->falsifier->sabotage : TN_SABOTAGE_NONE;
}

/* When an option is last of use. */
typedef enum tn_phase {
    TN_PHASE_READING,
    TN_PHASE_STEPS,
    TN_PHASE_WRITING
} tn_phase;

/* A table of options, and the field of the plan that it sets. */
typedef struct tn_option_group {
    const tn_option *table; /* NULL ends the list */
    size_t offset;
    tn_phase phase;
    bool models_only;
} tn_option_group;

extern const tn_option_group tn_option_groups[];

tn_plan *tn_plan_new(tn_arena *arena);

/* Applies, in order, those of the settings that belong to the phase. The error names the option. */
bool tn_plan_apply(tn_arena *arena, tn_plan *plan, tn_phase phase, tn_settings settings,
                   tn_error *error);
