/* Many builds side by side, leaving alone those that are up to date. */
#pragma once

#include "base/map.h"
#include "options/request.h"
#include "report/batch.h"

typedef struct tn_batch_item {
    tn_request request;
    const char *stamp; /* from tn_stamp_path */
    uint32_t owner;    /* of its outputs, among the reserved ones */
} tn_batch_item;

/* Builds item `i` into row `i`, whose label is set. A failure goes into its row, and the rest go
 * on. The items whose requests name a kit are built together, and stand or fall together. No
 * output may replace the file at `keep`, or one that any item names as an input, or one
 * that is `reserved` for another. */
void tn_run_batch(tn_arena *arena, const tn_batch_item *items, tn_batch_summary *summary,
                  const char *keep, const tn_map *reserved);
