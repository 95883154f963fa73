/* Whole jobs. Call them under a guard.
 *
 * Each has a function from a plan to what it makes, which the command and the C API share. The
 * tn_run functions put that between a request and the files on the disk. A job that judges returns
 * true whenever it ran to the end; the verdict says whether the asset is sound. */
#pragma once

#include "jobs/plan.h"
#include "jobs/source.h"
#include "pipeline/arrange.h"
#include "pipeline/evidence.h"

/* An asset, its verdict, and its files ready to write. */
typedef struct tn_product {
    const tn_asset *asset;
    tn_outputs models, stills;
    tn_verdict verdict;
} tn_product;

/* In build.c. */
bool tn_build_source(tn_arena *arena, const tn_plan *plan, const tn_opened *source,
                     tn_product *product, tn_error *error);
bool tn_run_build(tn_arena *arena, const tn_request *request, tn_verdict *verdict, tn_error *error);

/* The same, to destinations whose documents are the caller's to fill. `object` may be NULL, or a
 * piece of the source that is already read. */
bool tn_build_into(tn_arena *arena, const tn_request *request, const tn_asset *object,
                   const tn_destinations *to, tn_verdict *verdict, tn_error *error);

/* In check.c. Judges one model as it is. The documents are the caller's to fill. */
bool tn_check_source(tn_arena *arena, const tn_plan *plan, const tn_opened *source,
                     tn_product *product, tn_error *error);
bool tn_run_check(tn_arena *arena, const tn_request *request, const tn_destinations *to,
                  tn_verdict *verdict, tn_error *error);

/* Appends each argument or, for a folder, the models at any depth in it. */
bool tn_gather_models(tn_arena *arena, tn_strings arguments, tn_strings *paths, tn_error *error);

/* In convert.c. Appends the plan's models, with their triangles in the order that they came in. */
bool tn_convert_asset(tn_arena *arena, const tn_plan *plan, const tn_asset *asset,
                      tn_outputs *files, tn_error *error);
bool tn_run_convert(tn_arena *arena, const tn_request *request, tn_outputs *written,
                    tn_error *error);

/* In render.c. Adds the plan's stills, with the scenery that their view calls for. */
bool tn_render_asset(tn_arena *arena, const tn_plan *plan, tn_evidence *evidence, tn_error *error);

/* Draws the models in `files` as one scene. The request's source is the first. */
bool tn_run_render(tn_arena *arena, const tn_request *request, tn_strings files,
                   const tn_arrangement *arrangement, tn_outputs *written, tn_error *error);

/* In preview.c. A recipe's prop as it is early in its build, and unjudged: in plain colours, or
 * with small textures. Only the second uses the cache. `plan` is from tn_plan_shapes. */
const tn_asset *tn_preview(tn_arena *arena, const tn_plan *plan, bool textured, tn_error *error);

/* 2 for wrong usage, else 1. */
static inline int tn_exit_for(const tn_error *error) {
    return error->kind == TN_ERROR_USAGE ? 2 : 1;
}
