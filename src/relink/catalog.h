/* All that is known of a folder of images before any model is read. Many models may share it, one
 * after another. */
#pragma once

#include "relink/engine/project.h"
#include "relink/memo.h"
#include "relink/options.h"

typedef struct tn_catalog {
    tn_arena *arena; /* the caller's to set; it holds the rest */
    bool is_shared;  /* likewise */
    const tn_rules *rules;
    tn_folder *folder;         /* NULL until it is opened */
    const tn_project *project; /* NULL if there are no material files */
    bool *used_overrides;      /* for each of the rules': some material has had its name */
    tn_memo *memo;             /* NULL unless it is shared */
} tn_catalog;

/* Does nothing if it is open already. Material files are read only `for_models`. */
bool tn_catalog_open(tn_catalog *catalog, const tn_relink_flags *flags, tn_strings allowed,
                     bool for_models, tn_error *error);

/* The folder, for one model to add its textures to. `model` is its file, and may be NULL. */
tn_folder *tn_catalog_folder(tn_arena *arena, const tn_catalog *catalog, const char *model);

/* After the last model. */
void tn_warn_of_unused_rules(const tn_catalog *catalog);
