/* Bottom-left fill on rows of intervals (after Burke, Hellier, Kendall and Whitwell 2006): a span
 * that collides says how far right the whole stencil must move, so holes are found at the cost of
 * a few jumps to a row. */
#include "geometry/pack/canvas.h"

#include <string.h>

enum {
    MANY_STENCILS = 1024,
    ROWS_TRIED = 16,     /* in a stencil's own breadth */
    NARROWEST_USEFUL = 3 /* free stretches shorter than this are forgotten */
};

typedef struct stretch {
    int32_t start, end;
} stretch;

typedef struct tn_canvas_row {
    TN_LIST(stretch) free;
} canvas_row;

/* Each kind searches the whole canvas once, so many stencils are sorted into coarser kinds. */
tn_canvas tn_canvas_new(tn_arena *arena, int32_t size, uint32_t stencil_count) {
    tn_canvas canvas = {arena,
                        size,
                        tn_new(arena, canvas_row, (size_t)size),
                        tn_new(arena, int32_t, (size_t)size),
                        tn_map_new(arena, 256),
                        TN_CLAMP((double)MANY_STENCILS / stencil_count, 0.3, 1)};
    for (int32_t y = 0; y < size; y++) {
        tn_push(arena, &canvas.rows[y].free, (stretch){0, size});
        canvas.widest[y] = size;
    }
    return canvas;
}

/* The first free stretch that ends at `end` or later; one past the last if there is none. */
static inline stretch *first_reaching(const canvas_row *row, int32_t end) {
    stretch *first = row->free.items;
    uint32_t count = row->free.count;
    for (; count > 1; count -= count / 2)
        first += first[count / 2 - 1].end < end ? count / 2 : 0;
    return first + (count && first->end < end);
}

/* The least shift of at least `x` at which the span is free, or the canvas's size. */
static inline int32_t next_free(const tn_canvas *canvas, tn_span span, int32_t x, int32_t y) {
    const canvas_row *row = &canvas->rows[y + span.row];
    int32_t length = span.end - span.start;
    if (canvas->widest[y + span.row] < length)
        return canvas->size;
    const stretch *last = row->free.items + row->free.count;
    for (const stretch *gap = first_reaching(row, x + span.end); gap < last; gap++)
        if (gap->end - gap->start >= length)
            return TN_MAX(x, gap->start - span.start);
    return canvas->size;
}

typedef struct search {
    const tn_span *spans;
    uint32_t count;
    uint32_t stride; /* visits every span, and spreads the first few over the whole stencil */
    uint32_t widest, culprit;
} search;

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    return b ? common_divisor(b, a % b) : a;
}

static search search_for(const tn_stencil *stencil) {
    search job = {.spans = stencil->spans.items, .count = stencil->spans.count};
    job.stride = (uint32_t)(0.382 * job.count);
    while (common_divisor(job.count, job.stride) != 1)
        job.stride++;
    for (uint32_t i = 0; i < job.count; i++)
        if (job.spans[i].end - job.spans[i].start >=
            job.spans[job.widest].end - job.spans[job.widest].start)
            job.widest = i;
    job.culprit = job.widest;
    return job;
}

/* The leftmost free place in one row from `from.x` on; past `last_x` if there is none. */
static int32_t search_row(const tn_canvas *canvas, search *job, tn_cell from, int32_t last_x) {
    int32_t y = from.y, x = next_free(canvas, job->spans[job->widest], from.x, y);
    for (uint32_t agreed = 0, i = job->culprit; agreed < job->count && x <= last_x; agreed++) {
        int32_t next = next_free(canvas, job->spans[i], x, y);
        if (next > x) {
            job->culprit = i;
            agreed = 0;
            x = next > last_x ? next : next_free(canvas, job->spans[job->widest], next, y);
            agreed -= x > next; /* then this span has yet to agree */
        }
        i += job->stride;
        i -= i >= job->count ? job->count : 0;
    }
    return x;
}

/* The lowest free place from `from` on, or one above `last.y`. A large stencil steps over rows, and
 * then bisects its last step. */
static tn_cell search_rows(const tn_canvas *canvas, const tn_stencil *stencil, tn_cell from,
                           tn_cell last) {
    search job = search_for(stencil);
    int32_t step = 1 + TN_MIN(stencil->width, stencil->height) / ROWS_TRIED, low = from.y;
    tn_cell place = from;
    while (low <= last.y && (place.x = search_row(canvas, &job, place, last.x)) > last.x) {
        low = place.y + 1;
        place = (tn_cell){0, TN_CLAMP(last.y, low, place.y + step)};
    }
    while (low < place.y) {
        tn_cell tried = {0, (low + place.y) / 2};
        tried.x = search_row(canvas, &job, tried, last.x);
        if (tried.x <= last.x)
            place = tried;
        else
            low = tried.y + 1;
    }
    return place;
}

/* At the finest, stencils are of one kind if they agree in size to a sixteenth, and roughly in
 * weight and lean. */
static uint64_t kind_of(const tn_stencil *stencil, double fineness) {
    double width = stencil->width, height = stencil->height;
    const double traits[] = {11 * log2(width), 11 * log2(height),
                             12 * stencil->cells / (width * height), 9 * stencil->center.x / width,
                             9 * stencil->center.y / height};
    uint64_t kind = 0;
    for (size_t i = 0; i < TN_COUNT(traits); i++)
        kind = kind << 8 | (uint64_t)(fineness * traits[i]);
    return kind;
}

bool tn_canvas_find(tn_canvas *canvas, const tn_stencil *stencil, int32_t last_row,
                    tn_cell *place) {
    uint32_t *resume = tn_map_slot(&canvas->first_cells, kind_of(stencil, canvas->fineness));
    int32_t cell = *resume == TN_NONE ? 0 : (int32_t)*resume;
    last_row = TN_MIN(last_row, canvas->size - stencil->height);
    *place = search_rows(canvas, stencil, (tn_cell){cell % canvas->size, cell / canvas->size},
                         (tn_cell){canvas->size - stencil->width, last_row});
    /* Few stencils can afford to search the last row again. */
    *resume = (uint32_t)(place->y * canvas->size + (canvas->fineness < 1 ? place->x : 0));
    return place->y <= last_row;
}

static void take_run(tn_canvas *canvas, int32_t y, stretch taken) {
    canvas_row *row = &canvas->rows[y];
    tn_reserve(canvas->arena, &row->free, 1);
    stretch *gap = first_reaching(row, taken.end), whole = *gap, left_over[2];
    uint32_t count = 0;
    if (taken.start - whole.start >= NARROWEST_USEFUL)
        left_over[count++] = (stretch){whole.start, taken.start};
    if (taken.end < whole.end) /* however short: the stencil's next span may lie in it */
        left_over[count++] = (stretch){taken.end, whole.end};
    if (count != 1)
        memmove(gap + count, gap + 1,
                (size_t)(row->free.items + row->free.count - gap - 1) * sizeof *gap);
    for (uint32_t i = 0; i < count; i++)
        gap[i] = left_over[i];
    row->free.count = row->free.count + count - 1;
    if (whole.end - whole.start < canvas->widest[y])
        return;
    int32_t widest = 0;
    for (uint32_t i = 0; i < row->free.count; i++)
        widest = TN_MAX(widest, row->free.items[i].end - row->free.items[i].start);
    canvas->widest[y] = widest;
}

void tn_canvas_take(tn_canvas *canvas, const tn_stencil *stencil, tn_cell place) {
    for (uint32_t i = 0; i < stencil->spans.count; i++) {
        tn_span span = stencil->spans.items[i];
        take_run(canvas, place.y + span.row, (stretch){place.x + span.start, place.x + span.end});
    }
}
