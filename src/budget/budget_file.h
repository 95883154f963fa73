/* A JSON file that amends the standard budgets, by file pattern. See docs/budgets.schema.json. */
#pragma once

#include "base/error.h"
#include "budget/standard.h"

enum {
    TN_BUDGET_FILE_FORMAT = 1
};

typedef struct tn_budget_rule {
    tn_strings patterns;
    tn_amendment *amendments; /* one for each standard budget */
} tn_budget_rule;

typedef struct tn_budget_file {
    const char *path;
    bool strict;
    TN_LIST(tn_budget_rule) rules;
} tn_budget_file;

bool tn_budget_file_read(tn_arena *arena, const char *path, tn_budget_file *file, tn_error *error);

/* What the rules that match a model say, later ones winning. `matched` is whether any did. */
const tn_amendment *tn_budget_file_amendments(tn_arena *arena, const tn_budget_file *file,
                                              const char *model_path, bool *matched);

/* A model's path as the patterns of a budget file at `file_path` see it: "./props/cart.glb". */
const char *tn_budget_file_key(tn_arena *arena, const char *file_path, const char *model_path);
