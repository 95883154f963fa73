/* Which columns of a table hold what. */
#pragma once

#include "formats/curves/heading.h"
#include "formats/curves/sketch.h"
#include "formats/curves/table.h"

typedef struct csv_columns {
    uint32_t count;                            /* in the header; 0 if there is none */
    const char *names[CSV_MAX_CELLS];          /* from it */
    tn_heading headings[CSV_MAX_CELLS];        /* likewise */
    uint32_t of[TN_MEANS_NOTHING];             /* the column with each meaning, or TN_NONE */
    const tn_unit_info *units[TN_MEANS_ORDER]; /* of x, y, z and the width; NULL if not stated */
} csv_columns;

/* Finds the separator and the columns, and leaves the table before its first point. Fails where it
 * would have to guess. */
bool tn_csv_find_columns(const tn_sketch *sketch, csv_table *rows, csv_columns *columns,
                         tn_error *error);
