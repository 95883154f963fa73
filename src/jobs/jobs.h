/* Whole jobs, from a request to the files on the disk. Call them under a guard. */
#pragma once

#include "jobs/destinations.h"
#include "pipeline/run.h"

/* Builds a recipe or a mesh, judges it and writes what was asked for. It returns true whenever it
 * ran to the end; the verdict says whether the asset is sound. */
bool tn_run_build(tn_arena *arena, const tn_request *request, tn_verdict *verdict, tn_error *error);

/* The same, to destinations whose documents are the caller's to fill. */
bool tn_build_into(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                   tn_verdict *verdict, tn_error *error);

/* The part of a model's build that comes before the judging. */
bool tn_make_model(tn_run *run, const tn_request *request, tn_error *error);

/* Judges one model as it is, and writes its stills. The documents are the caller's to fill. */
bool tn_run_check(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                  tn_verdict *verdict, tn_error *error);

/* Appends each argument or, for a folder, the models at any depth in it. */
bool tn_gather_models(tn_arena *arena, tn_strings arguments, tn_strings *paths, tn_error *error);

/* 2 for wrong usage, else 1. */
static inline int tn_exit_for(const tn_error *error) {
    return error->kind == TN_ERROR_USAGE ? 2 : 1;
}
