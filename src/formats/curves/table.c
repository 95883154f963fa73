#include "formats/curves/table.h"

#include "base/text.h"
#include "base/vec.h"

#include <string.h>

#define DIGITS "0123456789"

static bool is_blank(const csv_table *rows, char letter) {
    return letter == ' ' || (letter == '\t' && rows->separator != '\t');
}

/* A quote that opens a cell and is closed somewhere. Any other stands for inches. */
static bool opens_quote(const csv_table *rows, size_t length) {
    return (length == 0 || rows->at[-1] == '"') &&
           memchr(rows->at + 1, '"', (size_t)(rows->end - rows->at - 1));
}

static void read_cell(csv_table *rows, char *cell) {
    size_t length = 0;
    for (bool quoted = false; rows->at < rows->end; rows->at++) {
        char letter = *rows->at;
        if (letter == '"' && (quoted || opens_quote(rows, length)))
            quoted = !quoted;
        else if (length == 0 && is_blank(rows, letter))
            continue;
        else if (!quoted && (letter == rows->separator || letter == '\n' || letter == '\r'))
            break;
        else if (length + 1 < CSV_CELL_BYTES)
            cell[length++] = letter;
        rows->line += letter == '\n';
    }
    while (length > 0 && is_blank(rows, cell[length - 1]))
        length--;
    cell[length] = '\0';
}

/* A lone mark heads a column of row numbers, unless spaces separate; and #N/A and #REF! are a
 * formula's errors. */
bool tn_csv_is_comment(const csv_table *rows) {
    const char *cell = rows->cells[0];
    bool error = tn_equal(cell, "#N/A") || (!strchr(cell, ' ') && strpbrk(cell, "!?"));
    return cell[0] == '#' && (cell[1] || rows->separator == ' ') && !error;
}

bool tn_csv_next_row(csv_table *rows) {
    rows->follows_gap = false;
    for (bool filled = false; rows->at < rows->end; filled = false) {
        rows->line++;
        rows->count = 0;
        do {
            char *cell = rows->cells[rows->count];
            read_cell(rows, cell);
            rows->count += rows->count < CSV_MAX_CELLS;
            filled |= *cell != '\0';
        } while (rows->at < rows->end && *rows->at++ == rows->separator);
        rows->at += rows->at[-1] == '\r' && *rows->at == '\n';
        if (filled && (rows->keeps_comments || !tn_csv_is_comment(rows)))
            return true;
        rows->follows_gap |= !filled;
    }
    return false;
}

const char *tn_csv_cell(const csv_table *rows, uint32_t column) {
    return column < rows->count ? rows->cells[column] : "";
}

static bool is_group(const char *digits) {
    return strspn(digits, DIGITS) == 3;
}

char tn_csv_decimal_mark(const char *number) {
    const char *first = strpbrk(number, ".,"), *last = first;
    if (!first)
        return 0;
    while (strpbrk(last + 1, ".,"))
        last = strpbrk(last + 1, ".,");
    if (last != first && *last == *first)
        return *last == '.' ? ',' : '.';
    const char *whole = number + strspn(number, "+-");
    bool may_group = last == first && is_group(last + 1) && !last[4] && *whole != '0' &&
                     last > whole && last - whole <= 3;
    return (char)(may_group ? 0 : *last);
}

/* The bytes in a mark that stands between groups of digits; 0 if none does at `at`. */
static size_t grouping_size(const char *at, char decimal_mark) {
    static const char *const marks[] = {".", ",", "'", " ", "\u00a0", "\u202f"};
    for (size_t i = 0; i < TN_COUNT(marks) && *at != decimal_mark; i++) {
        size_t size = strlen(marks[i]);
        if (strncmp(at, marks[i], size) == 0 && is_group(at + size))
            return size;
    }
    return 0;
}

bool tn_csv_number(const csv_table *rows, uint32_t column, double *value) {
    static const char minus[] = "\u2212";
    const char *cell = tn_csv_cell(rows, column);
    if (tn_parse_number(cell, value) && rows->decimal_mark != ',')
        return true;
    char plain[CSV_CELL_BYTES], *out = plain;
    if (strncmp(cell, minus, sizeof minus - 1) == 0) {
        cell += sizeof minus - 1;
        *out++ = '-';
    }
    char mark = tn_csv_decimal_mark(cell);
    if (!mark)
        mark = (char)(rows->decimal_mark ? rows->decimal_mark : strchr(cell, ',') ? ',' : '.');
    for (const char *at = cell; *at; at++) {
        at += at > cell ? grouping_size(at, mark) : 0;
        *out++ = (char)(*at == mark ? '.' : *at == '.' ? '?' : *at);
    }
    *out = '\0';
    return tn_parse_number(plain, value);
}
