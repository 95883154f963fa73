/* As-rigid-as-possible flattening (Liu, Zhang, Xu, Gotsman and Gortler 2008): turn each triangle's
 * true shape to lie as the triangle does, then solve for the points that best suit them all. */
#include "geometry/unwrap/patch.h"

#include "base/guard.h"
#include "geometry/hull2d.h"

#include <cs.h>
#include <errno.h>

/* Cotangent weights are kept positive and finite, so that any triangles give a definite matrix. */
static const double LEAST_WEIGHT = 0.02, MOST_WEIGHT = 1e3;

typedef struct rigid_system {
    tn_uv_patch *patch;
    double (*weights)[3]; /* of each triangle's side from corner i to corner i + 1 */
    cs_dis *ordering;
    cs_din *factor;
    double *right[2], *spare; /* for x and y */
} rigid_system;

static void release(void *resource) {
    rigid_system *system = resource;
    cs_di_nfree(system->factor);
    cs_di_sfree(system->ordering);
}

static double side_weight(const tn_uv_patch_triangle *triangle, int side) {
    tn_dvec2 apex = triangle->rest[(side + 2) % 3];
    double cosine =
        tn_dot(tn_sub(triangle->rest[side], apex), tn_sub(triangle->rest[(side + 1) % 3], apex));
    double cotangent = triangle->thin ? 1 : cosine / (2 * triangle->area);
    return TN_CLAMP(cotangent, LEAST_WEIGHT, MOST_WEIGHT);
}

static void add_entry(cs_di *matrix, uint32_t row, uint32_t column, double value) {
    matrix->i[matrix->nz] = (int)row;
    matrix->p[matrix->nz] = (int)column;
    matrix->x[matrix->nz++] = value;
}

/* The upper triangle of the Laplacian as triplets, with a row of the identity for a pinned point.
 */
static cs_di laplacian(tn_arena *arena, rigid_system *system) {
    const tn_uv_patch *patch = system->patch;
    size_t most = patch->point_count + 3 * (size_t)patch->triangle_count;
    cs_di matrix = {.nzmax = (int)most,
                    .m = (int)patch->point_count,
                    .n = (int)patch->point_count,
                    .p = tn_new(arena, int, most),
                    .i = tn_new(arena, int, most),
                    .x = tn_new(arena, double, most)};
    for (uint32_t point = 0; point < patch->point_count; point++)
        add_entry(&matrix, point, point, patch->pinned[point]);
    for (uint32_t t = 0; t < patch->triangle_count; t++) {
        for (int side = 0; side < 3; side++) {
            uint32_t a = patch->triangles[t].points[side];
            uint32_t b = patch->triangles[t].points[(side + 1) % 3];
            double weight = a == b ? 0 : side_weight(&patch->triangles[t], side);
            system->weights[t][side] = weight;
            matrix.x[a] += patch->pinned[a] ? 0 : weight;
            matrix.x[b] += patch->pinned[b] ? 0 : weight;
            if (!patch->pinned[a] && !patch->pinned[b])
                add_entry(&matrix, TN_MIN(a, b), TN_MAX(a, b), -weight);
        }
    }
    return matrix;
}

/* False if the matrix is not definite after all. */
static bool factorise(rigid_system *system, const cs_di *triplets) {
    cs_di *matrix = cs_di_compress(triplets);
    if (matrix && cs_di_dupl(matrix))
        system->ordering = cs_di_schol(matrix->n > 40, matrix); /* 1 is minimum degree */
    errno = 0; /* CXSparse gives NULL for that and for a failed allocation alike */
    if (system->ordering)
        system->factor = cs_di_chol(matrix, system->ordering);
    bool out_of_memory = !system->ordering || (!system->factor && errno == ENOMEM);
    cs_di_spfree(matrix);
    if (out_of_memory)
        tn_abandon(TN_ERROR_LIMIT, "out of memory while flattening a chart");
    return system->factor != NULL;
}

static void pull(const rigid_system *system, uint32_t point, uint32_t other, tn_dvec2 offset,
                 double weight) {
    const tn_uv_patch *patch = system->patch;
    if (patch->pinned[point])
        return;
    if (patch->pinned[other])
        offset = tn_add(offset, patch->points[other]);
    system->right[0][point] += weight * offset.x;
    system->right[1][point] += weight * offset.y;
}

static void pull_to_shape(const rigid_system *system, uint32_t index) {
    const tn_uv_patch_triangle *triangle = &system->patch->triangles[index];
    const tn_dvec2 *points = system->patch->points;
    const double *weights = system->weights[index];
    tn_dvec2 sides[3], turn = {0, 0};
    for (int i = 0, j = 1; i < 3; i++, j = (i + 1) % 3) {
        sides[i] = tn_sub(triangle->rest[j], triangle->rest[i]);
        tn_dvec2 now = tn_sub(points[triangle->points[j]], points[triangle->points[i]]);
        turn = tn_step(turn, tn_d2(tn_dot(sides[i], now), tn_cross(sides[i], now)), weights[i]);
    }
    turn = tn_unit(turn);
    for (int i = 0, j = 1; i < 3; i++, j = (i + 1) % 3) {
        tn_dvec2 wanted = tn_turned(sides[i], turn);
        pull(system, triangle->points[j], triangle->points[i], wanted, weights[i]);
        pull(system, triangle->points[i], triangle->points[j], tn_scale(wanted, -1), weights[i]);
    }
}

static void solve(const rigid_system *system, double *values) {
    int count = (int)system->patch->point_count;
    cs_di_ipvec(system->ordering->pinv, values, system->spare, count);
    cs_di_lsolve(system->factor->L, system->spare);
    cs_di_ltsolve(system->factor->L, system->spare);
    cs_di_pvec(system->ordering->pinv, system->spare, values, count);
}

static void take_step(const rigid_system *system) {
    tn_uv_patch *patch = system->patch;
    for (uint32_t point = 0; point < patch->point_count; point++)
        system->right[0][point] = system->right[1][point] = 0;
    for (uint32_t t = 0; t < patch->triangle_count; t++)
        pull_to_shape(system, t);
    solve(system, system->right[0]);
    solve(system, system->right[1]);
    for (uint32_t point = 0; point < patch->point_count; point++)
        if (!patch->pinned[point])
            patch->points[point] = tn_d2(system->right[0][point], system->right[1][point]);
}

void tn_uv_patch_relax(tn_arena *scratch, tn_uv_patch *patch, int steps) {
    uint32_t count = patch->point_count, pins = 0;
    for (uint32_t point = 0; point < count; point++)
        pins += patch->pinned[point];
    if (pins == count)
        return;
    patch->pinned[0] |= pins == 0; /* or the patch could lie anywhere */
    rigid_system *system = tn_new(scratch, rigid_system, 1);
    *system = (rigid_system){
        .patch = patch,
        .weights = tn_allocate(scratch, patch->triangle_count, sizeof *system->weights),
        .right = {tn_new(scratch, double, count), tn_new(scratch, double, count)},
        .spare = tn_new(scratch, double, count)};
    tn_arena_defer(scratch, release, system);
    cs_di triplets = laplacian(scratch, system);
    if (factorise(system, &triplets))
        for (int step = 0; step < steps; step++)
            take_step(system);
}
