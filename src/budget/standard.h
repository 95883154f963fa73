/* The budgets for a model that declares none. */
#pragma once

#include "budget/budget.h"

typedef enum tn_level {
    TN_LEVEL_OFF,
    TN_LEVEL_WARN,
    TN_LEVEL_FAIL
} tn_level;

#define TN_LEVEL_NAMES "off|warn|fail"

typedef struct tn_standard {
    const char *name;
    int exit;
    tn_level level;
    tn_range limit;
    tn_measure measure;
    int axis;
    /* Whether it judges what a build adds to a mesh. A build only warns of the rest. */
    bool of_our_making;
    bool build_only; /* it needs something that only a build has */
    bool check_only; /* a build has a stricter one */
} tn_standard;

extern const tn_standard tn_standards[];
extern const uint32_t tn_standard_count;

/* What a budget file says of one standard budget, for one model. */
typedef struct tn_amendment {
    bool has_level, has_limit;
    tn_level level;
    tn_range limit;
    TN_LIST(tn_known) known;
} tn_amendment;

/* `amendments` has one for each standard, or is NULL. */
tn_budgets tn_standard_budgets(tn_arena *arena, const tn_amendment *amendments, bool building);
