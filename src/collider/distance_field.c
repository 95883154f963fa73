/* A vector distance transform (Danielsson 1980): cells hand their nearest sites along each axis. */
#include "collider/distance_field.h"

static const size_t MARGIN_CELLS = 2;

static size_t cell_of(const tn_distance_field *field, tn_dvec3 point) {
    tn_dvec3 at = tn_scale(tn_sub(point, field->low), 1 / field->cell_m);
    size_t x = (size_t)TN_CLAMP(at.x, 0, (double)(field->counts[0] - 1));
    size_t y = (size_t)TN_CLAMP(at.y, 0, (double)(field->counts[1] - 1));
    size_t z = (size_t)TN_CLAMP(at.z, 0, (double)(field->counts[2] - 1));
    return (z * field->counts[1] + y) * field->counts[0] + x;
}

/* Walks over a triangle in rows that are parallel to its shortest side, so slivers cost little. */
typedef struct walk {
    tn_dvec3 apex, left, right, point;
    uint32_t rows, columns, row, column, steps;
} walk;

static walk walk_over(const tn_triangle *triangle, double spacing) {
    double lengths[3];
    int apex = 0;
    for (int i = 0; i < 3; i++) {
        lengths[i] = tn_distance(triangle->corners[(i + 1) % 3], triangle->corners[(i + 2) % 3]);
        apex = lengths[i] < lengths[apex] ? i : apex;
    }
    double longest = fmax(lengths[0], fmax(lengths[1], lengths[2]));
    return (walk){triangle->corners[apex], triangle->corners[(apex + 1) % 3],
                  triangle->corners[(apex + 2) % 3], .rows = 1 + (uint32_t)(longest / spacing),
                  .columns = 1 + (uint32_t)(lengths[apex] / spacing)};
}

static inline bool walk_on(walk *at) {
    if (at->column > at->steps) {
        at->column = 0;
        at->steps = (at->columns * ++at->row + at->rows - 1) / at->rows;
    }
    tn_dvec3 base = tn_lerp(at->left, at->right, at->steps ? (double)at->column / at->steps : 0);
    at->point = tn_lerp(at->apex, base, (double)at->row / at->rows);
    at->column++;
    return at->row <= at->rows;
}

/* In cells from the grid's corner. */
static tn_vec3 middle_of(const tn_distance_field *field, size_t cell) {
    size_t row = cell / field->counts[0], layer = row / field->counts[1];
    return tn_v3((float)(cell % field->counts[0]) + 0.5F, (float)(row % field->counts[1]) + 0.5F,
                 (float)layer + 0.5F);
}

static tn_vec3 in_cells(const tn_distance_field *field, tn_dvec3 point) {
    return tn_narrow(tn_scale(tn_sub(point, field->low), 1 / field->cell_m));
}

static inline void offer_site(tn_vec3 *site, tn_vec3 offered, tn_vec3 middle) {
    if (tn_length2(tn_sub(offered, middle)) < tn_length2(tn_sub(*site, middle)))
        *site = offered;
}

static void mark_surface(const tn_distance_field *field, tn_soup soup, bool *on_surface) {
    for (uint32_t t = 0; t < soup.count; t++) {
        for (walk at = walk_over(&soup.items[t], 0.6 * field->cell_m); walk_on(&at);) {
            size_t cell = cell_of(field, at.point);
            offer_site(&field->sites[cell], in_cells(field, at.point), middle_of(field, cell));
            on_surface[cell] = true;
        }
    }
}

/* The ground stops the flood, so a shell with no underside is solid. */
static void flood_outside(tn_arena *scratch, const tn_distance_field *field,
                          const bool *on_surface) {
    size_t row = field->counts[0], layer = row * field->counts[1], count = layer * field->counts[2];
    size_t ground = MARGIN_CELLS * layer;
    uint32_t *waiting = tn_new(scratch, uint32_t, count), top = 1;
    waiting[0] = (uint32_t)(count - 1);
    field->outside[count - 1] = true;
    while (top) { /* a step off one side lands in the margin of the other, which is outside too */
        size_t cell = waiting[--top];
        size_t around[] = {cell + 1, cell - 1, cell + row, cell - row, cell + layer, cell - layer};
        for (size_t i = 0; i < TN_COUNT(around); i++) {
            if (around[i] >= ground && around[i] < count && !field->outside[around[i]] &&
                !on_surface[around[i]]) {
                field->outside[around[i]] = true;
                waiting[top++] = (uint32_t)around[i];
            }
        }
    }
    for (size_t cell = ground; cell-- > 0;)
        field->outside[cell] = field->outside[cell + layer];
}

/* Each cell is offered the sites of the three cells before it, or of the three after. */
static void spread_sites(const tn_distance_field *field, bool backward) {
    size_t row = field->counts[0], rows = field->counts[1] * field->counts[2];
    ptrdiff_t way = backward ? -1 : 1, layer = (ptrdiff_t)(row * field->counts[1]);
    for (size_t i = field->counts[1]; i < rows; i++) {
        size_t first = backward ? (rows - i) * row - 1 : i * row;
        tn_vec3 middle = middle_of(field, first), *site = field->sites + first;
        for (size_t x = 0; x < row; x++, site += way) {
            offer_site(site, site[-way], middle);
            offer_site(site, site[-way * (ptrdiff_t)row], middle);
            offer_site(site, site[-way * layer], middle);
            middle.x += (float)way;
        }
    }
}

tn_distance_field tn_distance_field_of(tn_arena *arena, tn_soups soups, tn_box bounds,
                                       double cell_m) {
    tn_distance_field field = {tn_box_padded(bounds, cell_m * (double)MARGIN_CELLS).low, cell_m,
                               .sites = NULL};
    for (int axis = 0; axis < 3; axis++)
        field.counts[axis] =
            (size_t)(tn_axis(tn_box_size(bounds), axis) / cell_m) + 1 + 2 * MARGIN_CELLS;
    size_t count = field.counts[0] * field.counts[1] * field.counts[2];
    field.sites = tn_new(arena, tn_vec3, count);
    field.outside = tn_new(arena, bool, count);
    for (size_t cell = 0; cell < count; cell++)
        field.sites[cell].x = 1e9F;
    tn_arena *scratch = tn_arena_child(arena);
    bool *on_surface = tn_new(scratch, bool, count);
    for (uint32_t i = 0; i < soups.count; i++)
        mark_surface(&field, soups.items[i], on_surface);
    flood_outside(scratch, &field, on_surface);
    tn_arena_free(scratch);
    for (int pass = 0; pass < 4; pass++)
        spread_sites(&field, pass % 2);
    return field;
}

double tn_standoff(const tn_distance_field *field, const tn_triangle *triangle, double enough) {
    float most2 = 0, enough2 = (float)pow(fmin(enough / field->cell_m, 1e9), 2);
    for (walk at = walk_over(triangle, 1.5 * field->cell_m); most2 <= enough2 && walk_on(&at);) {
        size_t cell = cell_of(field, at.point);
        if (field->outside[cell]) {
            float distance2 = tn_length2(tn_sub(field->sites[cell], in_cells(field, at.point)));
            most2 = TN_MAX(most2, distance2);
        }
    }
    return sqrtf(most2) * field->cell_m;
}
