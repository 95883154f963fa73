/* Declared limits, as plain data. They say nothing of how the asset was made. */
#pragma once

#include "base/list.h"
#include "base/vec.h"
#include "budget/measure.h"
#include "options/range.h"

/* Picks shells. A shell must meet every condition. */
typedef struct tn_selector {
    bool given;                  /* otherwise the measure takes the whole asset */
    const char *part;            /* a pattern for the part's name; may be NULL */
    const char *material;        /* part of the material's name, in any case; may be NULL */
    tn_range size[3], center[3]; /* of the shell's bounds */
    tn_range count;              /* how many must be picked, or the budget fails */
} tn_selector;

struct tn_tally;

/* A measure with its arguments. Those that it does not take are 0. */
typedef struct tn_check {
    tn_measure measure;
    tn_selector of, host;
    double target; /* subtracted from each value, so that several checks can share one limit */
    double within, at, span, degrees;
    tn_range turn; /* degrees */
    int axis;
    uint32_t level;
    bool ends, whole;
    const struct tn_ground *ground; /* this and the points are in survey coordinates */
    const tn_dvec3 *points;
    uint32_t point_count;

    /* For a measure in a recipe's own code. */
    const tn_measure_info *info; /* in place of the table's */
    struct {
        void (*run)(struct tn_tally *tally);
        void *data;
        int number;
    } script;
} tn_check;

enum {
    TN_FIRST_BUDGET_EXIT = 3,
    TN_LAST_BUDGET_EXIT = 125
};

/* Findings on one part that the user has accepted, so long as they get no worse. */
typedef struct tn_known {
    const char *part; /* NULL for the whole asset */
    uint32_t count;
    double value; /* the worst; NaN to accept any */
} tn_known;

/* Holds if every value that its checks give is within the limit. */
typedef struct tn_budget {
    const char *name;
    int exit;
    bool warns;    /* it does not fail the run, unless that is strict */
    bool lenient;  /* if it only warns, it passes when all its findings are minor */
    bool standard; /* so Tenon's own falsifiers show that it can fail */
    tn_range limit;
    TN_LIST(tn_check) checks; /* one or more, of one group and unit */
    TN_LIST(tn_known) known;
} tn_budget;

typedef TN_LIST(tn_budget) tn_budgets;

/* The first check of any budget that takes this measure; NULL if none does. */
static inline const tn_check *tn_find_check(tn_budgets budgets, tn_measure measure) {
    for (const tn_budget *at = budgets.items; at < budgets.items + budgets.count; at++)
        for (uint32_t i = 0; i < at->checks.count; i++)
            if (at->checks.items[i].measure == measure)
                return &at->checks.items[i];
    return NULL;
}

static inline const tn_measure_info *tn_check_measure(const tn_check *check) {
    return check->info ? check->info : &tn_measures[check->measure];
}

/* For the group and the unit, which all its checks share. */
static inline const tn_measure_info *tn_budget_measure(const tn_budget *budget) {
    return tn_check_measure(&budget->checks.items[0]);
}
