/* Other libraries that run out of memory end in the usual error, and never in a wrong result. */
#include "formats/sample.h"

#include "base/guard.h"
#include "base/json.h"
#include "geometry/meshopt.h"
#include "geometry/unwrap/flatten.h"
#include "report/report.h"

#include <errno.h>
#include <stdlib.h>

static uint32_t doomed = TN_NONE; /* allocations until the one that fails */

static void *allocate_or_fail(size_t size) {
    if (doomed == TN_NONE || doomed-- != 0)
        return calloc(1, size);
    errno = ENOMEM;
    return NULL;
}

/* CXSparse takes this in place of its own. */
void *cs_di_malloc(int count, size_t size);
void *cs_di_malloc(int count, size_t size) {
    return allocate_or_fail((size_t)TN_MAX(count, 1) * size);
}

/* Fails each of the first allocations in turn. */
static void check_each_failure(tn_work *work, void *data, uint32_t most) {
    uint32_t failures = 0;
    for (bool spared = false; !spared && failures < most; failures += !spared) {
        tn_error error;
        doomed = failures;
        bool done = tn_guard(work, data, &error);
        spared = doomed != TN_NONE;
        check(spared ? done : !done && error.kind == TN_ERROR_LIMIT);
    }
    doomed = TN_NONE;
    check(failures > 30);
}

static bool write_report(void *arena, tn_error *error) {
    (void)error;
    tn_budget budget = {.name = "size", .checks = {&(tn_check){0}, 1, 1}};
    tn_outcome outcome = {&budget,
                          .findings = {&(tn_finding){.part = "leg", .message = "long"}, 1, 1}};
    tn_verdict verdict = {
        "a.glb", .outcomes = {&outcome, 1, 1}, .census.parts = {&(tn_tally_line){"leg", 4}, 1, 1},
        .timings = {&(tn_timing){"lod", 1, true}, 1, 1}, .notes = tn_split(arena, "a b", ' ')};
    tn_report_json(&(tn_buffer){.arena = arena}, &verdict);
    return true;
}

TEST(in_the_json_report) {
    json_set_alloc_funcs(allocate_or_fail, free);
    check_each_failure(write_report, arena, 10000);
    json_set_alloc_funcs(malloc, free);
}

static bool unwrap_torus(void *arena, tn_error *error) {
    (void)error;
    const tn_mesh *torus = torus_mesh(arena, 1, 0.3, 16, 12);
    tn_flatten(arena, torus, &(tn_flatten_options){tn_mesh_area(torus), 0.004, NULL});
    return true;
}

TEST(in_the_cholesky_solve) {
    check_each_failure(unwrap_torus, arena_with_threads(arena, 1), 60);
}

enum {
    INDICES = 300000
};

static bool reorder(void *arena, tn_error *error) {
    (void)error;
    static uint32_t indices[INDICES];
    for (uint32_t i = 0; i < INDICES; i++)
        indices[i] = i;
    tn_meshopt_reorder(arena, indices, INDICES, INDICES);
    return true;
}

TEST(in_meshoptimizer) {
    tn_context *capped = tn_context_create((tn_context_options){1, .memory_cap_bytes = 2 << 20});
    tn_error error;
    check(!tn_guard(reorder, tn_context_arena(capped), &error) && error.kind == TN_ERROR_LIMIT);
    tn_context_destroy(capped);
    check_ok(tn_guard(reorder, arena, &error), error);
}

RUN_TESTS(CASE(in_the_json_report), CASE(in_the_cholesky_solve), CASE(in_meshoptimizer))
