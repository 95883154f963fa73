/* One run of the pipeline: make the asset, judge it, and have its files ready to write. */
#pragma once

#include "audit/audit.h"
#include "budget/falsifier.h"
#include "options/model_options.h"
#include "options/options.h"
#include "options/still.h"
#include "pipeline/file_options.h"

typedef struct tn_run {
    tn_arena *arena;

    /* What is asked. */
    tn_options options;
    tn_model_options model;
    tn_write_options writing;
    tn_still_options still;
    bool judge_export;  /* false for a file that is only checked */
    bool judge_framing; /* false if the user has aimed the camera */
    bool wants_gallery;
    /* Gives what a still shows in place of the asset, or NULL on failure. May be NULL itself. */
    const tn_asset *(*dress_set)(tn_arena *arena, const tn_asset *asset,
                                 const tn_camera_options *camera, tn_error *error);
    tn_strings asset_paths, still_paths;
    tn_sabotage sabotage;
    tn_budgets budgets;
    bool strict;

    /* What comes of it. */
    tn_asset *asset;
    tn_asset *high; /* the sculpt that --high names, or NULL */
    tn_subject subject;
    tn_outputs asset_files, still_files;
    tn_verdict verdict;
    double stage_start;
} tn_run;

/* Records the time since the last stage ended. */
void tn_end_stage(tn_run *run, const char *stage);

/* Runs the stages on `run->asset`, which a recipe has built. */
bool tn_make_from_recipe(tn_run *run, tn_error *error);

/* The same for one that was read from a file. */
bool tn_make_from_model(tn_run *run, tn_error *error);

/* Draws `run->asset` into `still_files`, once for all of `still_paths`. */
bool tn_draw_stills(tn_run *run, tn_error *error);

/* Encodes the asset, reads it back, renders it and audits it. */
bool tn_judge(tn_run *run, tn_error *error);
