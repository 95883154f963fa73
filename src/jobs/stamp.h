/* A record of one finished build, by which a batch knows that it need not be done again. */
#pragma once

#include "jobs/changes.h"
#include "report/batch.h"

/* The stamp's file in `folder`, named from the build's words and this version of Tenon. */
const char *tn_stamp_path(tn_arena *arena, const char *folder, tn_strings words);

/* Fills in the row, but for its label, if the stamp is there and nothing that the build depended on
 * has changed. */
bool tn_stamp_recall(tn_arena *arena, const char *path, const tn_written_set *written,
                     tn_batch_row *row);

/* The files that the stamp's build wrote, whether or not it is up to date. */
tn_strings tn_stamp_outputs(tn_arena *arena, const char *path);

bool tn_stamp_write(tn_arena *arena, const char *path, const tn_batch_row *row,
                    tn_dependencies dependencies, tn_error *error);
