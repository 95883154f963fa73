/* From a request to a run of the pipeline. */
#pragma once

#include "jobs/destinations.h"
#include "pipeline/run.h"

tn_run tn_plan_run(tn_arena *arena, const tn_request *request, const tn_destinations *to);

/* Applies the source's own `defaults`, and then the request's options. */
bool tn_plan_options(tn_run *run, tn_settings defaults, const tn_request *request, tn_error *error);

/* Drops the budgets that --only and --ignore leave out. A name that matches none is an error. */
bool tn_plan_budgets(tn_run *run, const tn_request *request, tn_error *error);
