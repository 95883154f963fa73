/* A record of one finished build, by which a batch knows that it need not be done again. */
#pragma once

#include "report/batch.h"

/* The stamp's file in `folder`, named from the build's words and this version of Tenon. */
const char *tn_stamp_path(tn_arena *arena, const char *folder, tn_strings words);

/* Fills in the row, but for its label, if the stamp is there and every file that the build read or
 * wrote still has the same content. */
bool tn_stamp_recall(tn_arena *arena, const char *path, tn_batch_row *row);

bool tn_stamp_write(tn_arena *arena, const char *path, const tn_batch_row *row, tn_error *error);
