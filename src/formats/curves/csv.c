/* Points in a table, as spreadsheets, GIS and survey instruments save them. */
#include "base/groups.h"
#include "base/random.h"
#include "base/text.h"
#include "formats/curves/columns.h"

/* How the values run down a column. */
typedef struct column_runs {
    uint64_t last;
    uint32_t count, length, shortest; /* of runs of one value; an empty cell goes on with one */
    bool has_gaps, has_text;
} column_runs;

typedef struct reading {
    tn_sketch *sketch;
    csv_table rows;
    csv_columns columns;
    tn_indices naming; /* the columns that together say which curve a row is on */
    tn_error *error;
} reading;

static bool is_total(const reading *job, const csv_table *rows) {
    bool names_curves = job->columns.count && job->columns.headings[0].meaning == TN_MEANS_CURVE &&
                        job->columns.headings[0].certainty == TN_LITERAL;
    return !names_curves &&
           (tn_equal_any_case(rows->cells[0], "total") || tn_equal_any_case(rows->cells[0], "sum"));
}

static bool next_point(const reading *job, csv_table *rows) {
    while (tn_csv_next_row(rows))
        if (!is_total(job, rows))
            return true;
    return false;
}

static bool is_measured(const reading *job, uint32_t column) {
    for (tn_meaning meaning = 0; meaning < TN_MEANS_CURVE; meaning++)
        if (job->columns.of[meaning] == column)
            return true;
    return false;
}

/* It settles what 1,205 and 1.205 mean. 0 if the coordinates show neither mark, or both. */
static char usual_decimal_mark(const reading *job) {
    csv_table rows = job->rows;
    char usual = 0;
    for (uint32_t row = 0; row <= TN_MAX_DRAWN_POINTS && tn_csv_next_row(&rows); row++) {
        for (tn_meaning axis = TN_MEANS_X; axis <= TN_MEANS_Z; axis++) {
            char mark = tn_csv_decimal_mark(tn_csv_cell(&rows, job->columns.of[axis]));
            if (mark && usual && mark != usual)
                return 0;
            usual = (char)(mark ? mark : usual);
        }
    }
    return usual;
}

static void extend_runs(column_runs *runs, const csv_table *rows, uint32_t column) {
    const char *cell = tn_csv_cell(rows, column);
    runs->has_gaps |= !*cell;
    if (*cell && (runs->count == 0 || tn_hash_text(cell) != runs->last)) {
        runs->shortest = runs->count++ ? TN_MIN(runs->shortest, runs->length) : UINT32_MAX;
        runs->last = tn_hash_text(cell);
        runs->length = 0;
        runs->has_text |= !tn_csv_number(rows, column, &(double){0});
    }
    runs->length++;
}

/* A "curve" column always names curves. A "line" does unless it numbers the rows, and a "name" or
 * an "id" only if each of its values has several rows together. */
static bool names_curves(tn_heading heading, const column_runs *runs, uint32_t rows) {
    if (heading.meaning != TN_MEANS_CURVE || heading.certainty == TN_LITERAL)
        return heading.meaning == TN_MEANS_CURVE;
    if (heading.certainty == TN_SYNONYM)
        return runs->count > 1 && runs->count < rows;
    return runs->count > 1 && !runs->has_gaps && TN_MIN(runs->shortest, runs->length) > 1;
}

static void find_naming_columns(reading *job) {
    const csv_columns *columns = &job->columns;
    tn_sketch *sketch = job->sketch;
    column_runs *runs = tn_new(sketch->arena, column_runs, columns->count);
    uint32_t count = 0, doubtful = TN_NONE;
    for (csv_table rows = job->rows; count <= TN_MAX_DRAWN_POINTS && next_point(job, &rows);
         count++)
        for (uint32_t i = 0; i < columns->count; i++)
            if (!is_measured(job, i))
                extend_runs(&runs[i], &rows, i);
    for (uint32_t i = 0; i < columns->count; i++)
        if (columns->headings[i].meaning == TN_MEANS_CURVE &&
            columns->headings[i].certainty == TN_LITERAL)
            tn_push(sketch->arena, &job->naming, i);
    bool stated = job->naming.count > 0;
    for (uint32_t i = 0; i < columns->count && !stated; i++) {
        if (names_curves(columns->headings[i], &runs[i], count)) {
            tn_push(sketch->arena, &job->naming, i);
            tn_sketch_note(sketch, "the column '%s' parts the rows into curves", columns->names[i]);
        } else if (runs[i].count > 1 && runs[i].count < count && !runs[i].has_gaps &&
                   (runs[i].has_text || TN_MIN(runs[i].shortest, runs[i].length) > 1)) {
            doubtful = i;
        }
    }
    if (columns->count == 0)
        tn_push(sketch->arena, &job->naming, columns->of[TN_MEANS_CURVE]);
    if (job->naming.count == 0 && doubtful != TN_NONE && sketch->options->layers.count == 0)
        tn_sketch_note(sketch,
                       "all rows are one curve; if '%s' tells curves apart, head it 'curve'",
                       columns->names[doubtful]);
}

/* An empty cell is 0, unless it is x or y. */
static bool read_number(const reading *job, tn_meaning meaning, double *value) {
    static const char *const names[] = {"x", "y", "z", "the width", "the order"};
    const csv_table *rows = &job->rows;
    const char *cell = tn_csv_cell(rows, job->columns.of[meaning]);
    *value = 0;
    if ((meaning <= TN_MEANS_Y || *cell) && !tn_csv_number(rows, job->columns.of[meaning], value))
        return tn_fail(job->error, TN_ERROR_INPUT, "%s:%u: %s is '%s', which is not a number%s",
                       job->sketch->path, rows->line, names[meaning], cell,
                       job->columns.count ? "" : "; a header would say which columns to read");
    if (rows->separator == ',' && !rows->decimal_mark && strchr(cell, ',') &&
        !tn_csv_decimal_mark(cell))
        return tn_fail(job->error, TN_ERROR_INPUT,
                       "%s:%u: the comma in '%s' may mark decimals or thousands; write the "
                       "numbers without commas",
                       job->sketch->path, rows->line, cell);
    return true;
}

/* A unit in a column of its own must be the same in every row. */
static bool read_unit(const reading *job) {
    tn_sketch *sketch = job->sketch;
    const char *cell = tn_csv_cell(&job->rows, job->columns.of[TN_MEANS_UNIT]);
    if (!*cell)
        return true;
    tn_arena *scratch = tn_arena_child(sketch->arena);
    const tn_unit_info *unit = tn_unit_in_cell(scratch, cell);
    tn_arena_free(scratch);
    if (!unit || (sketch->unit && unit != sketch->unit))
        return tn_fail(job->error, TN_ERROR_INPUT, "%s:%u: the unit '%s' is %s", sketch->path,
                       job->rows.line, cell, unit ? "not that of the rest" : "not known");
    sketch->unit = unit;
    return true;
}

static bool read_point(const reading *job, tn_dvec3 *point) {
    uint32_t named = job->columns.count;
    if (named && tn_csv_number(&job->rows, named, &(double){0}))
        return tn_fail(job->error, TN_ERROR_INPUT,
                       "%s:%u: the header names %u columns, and this row has a number after them",
                       job->sketch->path, job->rows.line, named);
    return read_number(job, TN_MEANS_X, &point->x) && read_number(job, TN_MEANS_Y, &point->y) &&
           read_number(job, TN_MEANS_Z, &point->z) && read_unit(job);
}

/* Any cell that is not a coordinate may name the row's layer. */
static bool is_wanted(const reading *job) {
    bool wanted = job->sketch->options->layers.count == 0;
    for (uint32_t i = 0; i < job->rows.count && !wanted; i++)
        wanted = !is_measured(job, i) && tn_wants_layer(job->sketch, job->rows.cells[i]);
    return wanted;
}

/* 0 if its cells are all empty, which means "as above". */
static uint64_t curve_key(const reading *job) {
    uint64_t key = 0;
    for (uint32_t i = 0; i < job->naming.count; i++) {
        const char *cell = tn_csv_cell(&job->rows, job->naming.items[i]);
        key = *cell ? tn_hash_pair(key, tn_hash_text(cell)) : key;
    }
    return key;
}

typedef struct listed_points {
    TN_LIST(tn_dvec3) points;
    TN_LIST(double) orders;
    tn_indices curves;
    uint32_t curve_count;
} listed_points;

static void draw_in_order(tn_sketch *sketch, const listed_points *listed) {
    uint32_t count = listed->points.count, *curves = tn_new(sketch->arena, uint32_t, count);
    const uint32_t *order = tn_order_by(sketch->arena, listed->orders.items, count);
    for (uint32_t i = 0; i < count; i++)
        curves[i] = listed->curves.items[order[i]];
    tn_groups groups = tn_group_by(sketch->arena, curves, count, listed->curve_count);
    for (uint32_t curve = 0; curve < groups.count; curve++) {
        for (uint32_t i = groups.starts[curve]; i < groups.starts[curve + 1]; i++)
            tn_draw_to(sketch, listed->points.items[order[groups.items[i]]]);
        tn_lift_pen(sketch, false);
    }
}

static bool read_curves(reading *job) {
    tn_arena *arena = job->sketch->arena;
    listed_points listed = {0};
    tn_map numbers = tn_map_new(arena, 16);
    uint32_t blocks = 1;
    uint64_t key = 0;
    bool wanted = false;
    find_naming_columns(job);
    while (listed.points.count <= TN_MAX_DRAWN_POINTS && next_point(job, &job->rows)) {
        tn_dvec3 point;
        double order;
        if (!read_point(job, &point) || !read_number(job, TN_MEANS_ORDER, &order))
            return false;
        bool as_above = job->naming.count && !curve_key(job) && key;
        key = as_above ? key : curve_key(job);
        wanted = (as_above && wanted) || is_wanted(job);
        if (!wanted)
            continue;
        uint32_t *number = tn_map_slot(&numbers, key);
        *number = *number == TN_NONE ? listed.curve_count++ : *number;
        blocks += job->rows.follows_gap && listed.points.count;
        tn_push(arena, &listed.points, point);
        tn_push(arena, &listed.orders, order);
        tn_push(arena, &listed.curves, *number);
    }
    if (listed.curve_count == 1 && blocks > 1 && 2 * blocks <= listed.points.count)
        tn_sketch_note(job->sketch, "empty rows do not end a curve; a column 'curve' would");
    draw_in_order(job->sketch, &listed);
    return true;
}

static bool read_markers(reading *job) {
    tn_sketch *sketch = job->sketch;
    const tn_unit_info *own = job->columns.units[TN_MEANS_WIDTH];
    while (!tn_sketch_is_full(sketch) && next_point(job, &job->rows)) {
        tn_marker marker = {0};
        if (!read_point(job, &marker.at) || !read_number(job, TN_MEANS_WIDTH, &marker.width))
            return false;
        marker.width *= own ? own->metres : sketch->unit ? sketch->unit->metres : 1;
        for (uint32_t i = 0; i < job->columns.count; i++) {
            if (is_measured(job, i))
                continue;
            tn_push(sketch->arena, &marker.fields, job->columns.names[i]);
            tn_push(sketch->arena, &marker.fields,
                    tn_string(sketch->arena, tn_csv_cell(&job->rows, i)));
        }
        if (job->columns.count == 0 && *tn_csv_cell(&job->rows, 2))
            tn_sketch_note(sketch, "with no header, only the first two columns place a point; "
                                   "a header such as 'x,y,width' would name the rest");
        if (is_wanted(job))
            tn_draw_marker(sketch, marker);
    }
    return true;
}

bool tn_draw_csv(tn_sketch *sketch, tn_bytes text, tn_error *error) {
    reading *job = tn_new(sketch->arena, reading, 1);
    job->sketch = sketch;
    job->error = error;
    job->rows.at = (const char *)text.data;
    job->rows.end = job->rows.at + text.size;
    if (!tn_csv_find_columns(sketch, &job->rows, &job->columns, error))
        return false;
    job->rows.decimal_mark = usual_decimal_mark(job);
    sketch->unit = job->columns.units[TN_MEANS_X];
    sketch->height_unit = job->columns.units[TN_MEANS_Z];
    return sketch->wants_markers ? read_markers(job) : read_curves(job);
}
