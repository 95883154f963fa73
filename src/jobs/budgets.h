/* Which budgets a request asks for. */
#pragma once

#include "options/request.h"
#include "pipeline/plan.h"

/* Gives the plan the standard budgets, as the request's budget file amends them. */
bool tn_take_standard_budgets(tn_arena *arena, tn_plan *plan, const tn_request *request,
                              bool building, tn_error *error);

/* Drops those that --only and --ignore leave out. A name that matches none is an error. */
bool tn_filter_budgets(tn_arena *arena, tn_budgets *budgets, const tn_request *request,
                       tn_error *error);
