/* What to do about a budget that is broken. */
#pragma once

#include "budget/budget.h"

/* One sentence; NULL if the measure is too particular to a recipe for any. */
const char *tn_advice_for(const tn_budget *budget);
