#include "formats/curves/columns.h"

#include "base/text.h"

#include <string.h>

enum {
    SAMPLED_ROWS = 200 /* that tell the separator and the header */
};

#define HIGHEST_GROUND 9000.0
#define HOW_TO_HEAD "head them x, y and z, or easting and northing, or lon and lat"

static bool is_number(const csv_table *rows, uint32_t column) {
    return tn_csv_number(rows, column, &(double){0});
}

static uint32_t count_numbers(const csv_table *rows) {
    uint32_t numbers = 0;
    for (uint32_t i = 0; i < rows->count; i++)
        numbers += is_number(rows, i);
    return numbers;
}

/* Up to the last cell that is not empty. */
static uint32_t filled_width(const csv_table *rows) {
    uint32_t width = rows->count;
    while (width && !*rows->cells[width - 1])
        width--;
    return width;
}

/* The one that gives most rows with two numbers. A comma comes late, as it may mark decimals. */
static char likeliest_separator(const csv_table *start) {
    char best = ',';
    uint32_t most = 0;
    for (const char *separator = "\t;|, "; *separator; separator++) {
        csv_table rows = *start;
        rows.separator = *separator;
        uint32_t points = 0;
        for (int row = 0; row < SAMPLED_ROWS && tn_csv_next_row(&rows); row++)
            points += count_numbers(&rows) >= 2;
        if (points > most)
            best = *separator;
        most = TN_MAX(most, points);
    }
    return best;
}

/* Of the rows of numbers that follow. */
static uint32_t widest_row(const csv_table *start) {
    csv_table rows = *start;
    uint32_t widest = 0;
    rows.keeps_comments = false;
    for (int row = 0; row < SAMPLED_ROWS && tn_csv_next_row(&rows); row++)
        widest = count_numbers(&rows) >= 2 ? TN_MAX(widest, filled_width(&rows)) : widest;
    return widest;
}

/* Where spaces separate, "X (m)" is two cells, and so is "# x". */
static void read_names(tn_arena *arena, const csv_table *rows, csv_columns *columns) {
    bool spaced = rows->separator == ' ';
    uint32_t first =
        spaced && tn_equal(rows->cells[0], "#") && widest_row(rows) < filled_width(rows);
    columns->count = 0;
    for (uint32_t i = first; i < filled_width(rows); i++) {
        const char *cell = rows->cells[i], **last = &columns->names[columns->count];
        if (spaced && columns->count && (*cell == '(' || *cell == '['))
            last[-1] = tn_format(arena, "%s %s", last[-1], cell);
        else
            columns->names[columns->count++] = tn_string(arena, cell);
    }
}

/* Returns whether the row names both x and y. */
static bool read_header(tn_arena *arena, const csv_table *rows, csv_columns *columns) {
    read_names(arena, rows, columns);
    for (tn_meaning meaning = 0; meaning < TN_MEANS_NOTHING; meaning++)
        columns->of[meaning] = TN_NONE;
    for (uint32_t i = 0; i < columns->count; i++) {
        tn_heading heading = columns->headings[i] = tn_heading_of(arena, columns->names[i]);
        uint32_t *best = heading.meaning < TN_MEANS_CURVE ? &columns->of[heading.meaning] : NULL;
        if (best && (*best == TN_NONE || heading.certainty > columns->headings[*best].certainty))
            *best = i;
    }
    return columns->of[TN_MEANS_X] != TN_NONE && columns->of[TN_MEANS_Y] != TN_NONE &&
           (!tn_csv_is_comment(rows) || widest_row(rows) == columns->count);
}

static bool check_no_rival(const tn_sketch *sketch, const csv_table *rows,
                           const csv_columns *columns, tn_meaning axis, tn_error *error) {
    uint32_t chosen = columns->of[axis];
    for (uint32_t i = 0; chosen != TN_NONE && i < columns->count; i++)
        if (i != chosen && columns->headings[i].meaning == axis &&
            columns->headings[i].certainty == columns->headings[chosen].certainty)
            return tn_fail(error, TN_ERROR_INPUT,
                           "%s:%u: both '%s' and '%s' could be %c; head one of them '%c'",
                           sketch->path, rows->line, columns->names[chosen], columns->names[i],
                           "xyz"[axis], "xyz"[axis]);
    return true;
}

/* A "fence height" is no elevation, and a "sort order" may be anything's. */
static void drop_guesses(const tn_sketch *sketch, csv_columns *columns) {
    static const tn_meaning optional[] = {TN_MEANS_Z, TN_MEANS_ORDER, TN_MEANS_UNIT};
    bool guessing = columns->headings[columns->of[TN_MEANS_X]].certainty == TN_GUESSED;
    for (size_t i = 0; i < TN_COUNT(optional); i++) {
        uint32_t *column = &columns->of[optional[i]];
        if (*column == TN_NONE || columns->headings[*column].certainty != TN_GUESSED ||
            (guessing && optional[i] == TN_MEANS_Z))
            continue;
        tn_sketch_note(sketch, "the column '%s' is not used", columns->names[*column]);
        *column = TN_NONE;
    }
}

static bool check_header(const tn_sketch *sketch, const csv_table *rows, const csv_columns *columns,
                         tn_error *error) {
    uint32_t widest = widest_row(rows);
    if (rows->separator == ' ' && widest && widest < columns->count)
        return tn_fail(error, TN_ERROR_INPUT,
                       "%s:%u: the header has %u words, and the rows have %u cells; put quotes "
                       "round a name that has a space",
                       sketch->path, rows->line, columns->count, widest);
    for (tn_meaning axis = TN_MEANS_X; axis <= TN_MEANS_Z; axis++) {
        uint32_t column = columns->of[axis];
        if (!check_no_rival(sketch, rows, columns, axis, error))
            return false;
        if (column != TN_NONE && columns->headings[column].certainty == TN_GUESSED)
            tn_sketch_note(sketch, "the column '%s' is taken as %c", columns->names[column],
                           "xyz"[axis]);
        if (column != TN_NONE && columns->headings[column].has_remark &&
            !columns->headings[column].unit)
            tn_sketch_note(sketch, "'%s' names no unit that is known, so it is taken as metres",
                           columns->names[column]);
    }
    return true;
}

/* From the headings, or else from a row of units under them, which is passed. */
static void read_units(const tn_sketch *sketch, csv_table *rows, csv_columns *columns) {
    csv_table ahead = *rows;
    bool unit_row = tn_csv_next_row(&ahead) && !is_number(&ahead, columns->of[TN_MEANS_X]) &&
                    !is_number(&ahead, columns->of[TN_MEANS_Y]) &&
                    !strpbrk(tn_csv_cell(&ahead, columns->of[TN_MEANS_X]), "0123456789");
    for (tn_meaning meaning = 0; meaning <= TN_MEANS_WIDTH; meaning++) {
        uint32_t column = columns->of[meaning];
        const char *cell = unit_row ? tn_csv_cell(&ahead, column) : "";
        const tn_unit_info *below = tn_unit_in_cell(sketch->arena, cell);
        const tn_unit_info *own = column == TN_NONE ? NULL : columns->headings[column].unit;
        columns->units[meaning] = own ? own : below;
        if (*cell && !columns->units[meaning])
            tn_sketch_note(sketch, "'%s', under '%s', is no unit that is known", cell,
                           columns->names[column]);
    }
    if (unit_row)
        *rows = ahead;
}

/* What the rows of a table with no header look like. */
typedef struct survey {
    uint32_t rows, width;
    bool counts, rises;       /* the first column: by one each time; in whole numbers */
    bool third_varies, lofty; /* the third: it is not all one value; it is higher than any ground */
    bool fourth_repeats;
} survey;

static survey survey_rows(const csv_table *start) {
    csv_table rows = *start;
    survey found = {.width = widest_row(start), .counts = true, .rises = true};
    char fourth[CSV_CELL_BYTES] = "";
    for (double before[2] = {0}; found.rows < SAMPLED_ROWS && tn_csv_next_row(&rows);
         found.rows++) {
        double first = NAN, third = 0;
        tn_csv_number(&rows, 0, &first);
        tn_csv_number(&rows, 2, &third);
        found.rises &= !strpbrk(rows.cells[0], ".,-") && (!found.rows || first > before[0]);
        found.counts &= found.rises && (!found.rows || first == before[0] + 1);
        found.third_varies |= found.rows && third != before[1];
        found.lofty |= fabs(third) > HIGHEST_GROUND;
        found.fourth_repeats |=
            found.rows && (!*tn_csv_cell(&rows, 3) || tn_equal(fourth, tn_csv_cell(&rows, 3)));
        memcpy(fourth, tn_csv_cell(&rows, 3), strlen(tn_csv_cell(&rows, 3)) + 1);
        before[0] = first;
        before[1] = third;
    }
    return found;
}

/* With no header the columns are x, y, z and curve, unless the first looks like point numbers. */
static bool assume_columns(const tn_sketch *sketch, const csv_table *rows, csv_columns *columns,
                           tn_error *error) {
    csv_table first = *rows;
    tn_csv_next_row(&first);
    bool named_third = *tn_csv_cell(&first, 2) && !is_number(&first, 2);
    survey found = survey_rows(rows);
    bool numbered = found.rows > 1 && found.width > 2 && !named_third && found.rises;
    if (found.width > 4 || (found.width == 4 && !named_third && !found.fourth_repeats) ||
        (numbered && (found.lofty || (found.counts && found.third_varies && found.rows > 2))))
        return tn_fail(error, TN_ERROR_INPUT,
                       "%s:%u: there is no header, and it is not clear which of the %u columns are "
                       "coordinates; add one, such as 'point,northing,easting,z,note' or 'x,y,z'",
                       sketch->path, first.line, found.width);
    if (numbered && (found.counts || found.third_varies))
        tn_sketch_note(sketch, "with no header, the columns are taken as x, y and z; if the first "
                               "numbers the points, add a header such as 'id,x,y'");
    *columns = (csv_columns){
        .of = {0, 1, named_third ? TN_NONE : 2, TN_NONE, TN_NONE, TN_NONE, named_third ? 2 : 3}};
    return true;
}

static bool check_not_wkt(const tn_sketch *sketch, const csv_table *start, tn_error *error) {
    csv_table rows = *start;
    for (int row = 0; row < 2 && tn_csv_next_row(&rows); row++)
        for (uint32_t i = 0; i < rows.count; i++)
            if (strchr(rows.cells[i], '(') &&
                (tn_contains_any_case(rows.cells[i], "linestring") ||
                 strstr(rows.cells[i], "POLYGON") || strncmp(rows.cells[i], "POINT", 5) == 0))
                return tn_fail(
                    error, TN_ERROR_INPUT,
                    "%s:%u: the geometry is WKT; export it as GeoJSON, or as columns x and y",
                    sketch->path, rows.line);
    return true;
}

/* Passes the titles. One that has a cell for each column is a header that we do not understand. */
static bool pass_titles(const tn_sketch *sketch, csv_table *rows, tn_error *error) {
    uint32_t width = widest_row(rows), line = 0;
    tn_buffer header = {.arena = sketch->arena};
    for (csv_table ahead = *rows; tn_csv_next_row(&ahead) && !is_number(&ahead, 0) &&
                                  !is_number(&ahead, 1) && count_numbers(&ahead) < 2;) {
        rows->at = ahead.at;
        rows->line = ahead.line;
        if (filled_width(&ahead) < 2 || filled_width(&ahead) != width || line)
            continue;
        line = ahead.line;
        for (uint32_t i = 0; i < width && i < 8; i++)
            tn_appendf(&header, "%s'%.30s'", i ? ", " : "", ahead.cells[i]);
    }
    return !line || tn_fail(error, TN_ERROR_INPUT,
                            "%s:%u: it is not clear which of the columns %s are coordinates; %s",
                            sketch->path, line, tn_buffer_text(&header), HOW_TO_HEAD);
}

/* From the titles and comments above the first row of numbers. */
static const tn_unit_info *unit_above(tn_arena *arena, const csv_table *start, uint32_t header) {
    csv_table rows = *start;
    const tn_unit_info *unit = NULL;
    rows.keeps_comments = true;
    for (int row = 0; row < SAMPLED_ROWS && !unit && tn_csv_next_row(&rows); row++) {
        if (!tn_csv_is_comment(&rows) && rows.line > header && count_numbers(&rows) >= 2)
            break;
        tn_buffer text = {.arena = arena};
        for (uint32_t i = 0; i < rows.count && rows.line != header; i++)
            tn_appendf(&text, "%s ", rows.cells[i]);
        unit = tn_unit_in_title(arena, tn_buffer_text(&text));
    }
    return unit;
}

/* Returns its line, or 0 if there is none. */
static uint32_t pass_header(tn_arena *arena, csv_table *rows, csv_columns *columns) {
    csv_table ahead = *rows;
    ahead.keeps_comments = true;
    for (int row = 0; row < SAMPLED_ROWS && tn_csv_next_row(&ahead); row++) {
        if (count_numbers(&ahead) < 2 && read_header(arena, &ahead, columns)) {
            ahead.keeps_comments = false;
            *rows = ahead;
            return rows->line;
        }
    }
    return 0;
}

bool tn_csv_find_columns(const tn_sketch *sketch, csv_table *rows, csv_columns *columns,
                         tn_error *error) {
    rows->separator = likeliest_separator(rows);
    csv_table start = *rows;
    uint32_t header = pass_header(sketch->arena, rows, columns);
    if (header) {
        drop_guesses(sketch, columns);
        if (!check_header(sketch, rows, columns, error))
            return false;
        read_units(sketch, rows, columns);
    } else if (!check_not_wkt(sketch, rows, error) || !pass_titles(sketch, rows, error) ||
               !assume_columns(sketch, rows, columns, error)) {
        return false;
    }
    const tn_unit_info **x = &columns->units[TN_MEANS_X], **y = &columns->units[TN_MEANS_Y];
    *x = *x ? *x : *y ? *y : unit_above(sketch->arena, &start, header);
    *y = *y ? *y : *x;
    return *x == *y || tn_fail(error, TN_ERROR_INPUT, "%s:%u: x is in %s, and y in %s",
                               sketch->path, header, (*x)->name, (*y)->name);
}
