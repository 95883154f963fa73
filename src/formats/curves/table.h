/* Rows of cells, as spreadsheets save them (RFC 4180, with any separator), and the numbers in them.
 */
#pragma once

#include "base/buffer.h"

enum {
    CSV_MAX_CELLS = 256, /* further ones are passed over */
    CSV_CELL_BYTES = 96  /* longer text is cut */
};

/* A copy reads on without moving the original. */
typedef struct csv_table {
    const char *at, *end;
    char separator;
    char decimal_mark; /* 0 while it is not known */
    bool keeps_comments;
    bool follows_gap; /* an empty row came before the one that was last read */
    uint32_t line, count;
    char cells[CSV_MAX_CELLS + 1][CSV_CELL_BYTES]; /* of the row that was last read, trimmed */
} csv_table;

/* Passes over empty rows, and comments unless it keeps them. False at the end of the file. */
bool tn_csv_next_row(csv_table *rows);

bool tn_csv_is_comment(const csv_table *rows);

/* "" past the end of the row. */
const char *tn_csv_cell(const csv_table *rows, uint32_t column);

/* Takes either decimal mark, and thousands grouped by the other or by spaces. */
bool tn_csv_number(const csv_table *rows, uint32_t column, double *value);

/* The decimal mark that a number gives away: '.' or ',', or 0 for such as 12 and 1,205. */
char tn_csv_decimal_mark(const char *number);
