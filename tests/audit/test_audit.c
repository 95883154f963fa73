/* The audit alone, on boxes whose figures can be worked out on paper. */
#include "support/check.h"
#include "support/meshes.h"

#include "audit/audit.h"

static tn_asset *cube(tn_arena *arena) {
    tn_asset *asset = tn_asset_new(arena, "prop");
    tn_asset_add_mesh(asset, "base", box_mesh(arena, tn_d3(0, 0, 0.5), tn_d3(1, 1, 1)));
    return asset;
}

static tn_asset *with_box(tn_asset *asset, const char *name, tn_dvec3 center, tn_dvec3 size) {
    tn_asset_add_mesh(asset, name, box_mesh(asset->arena, center, size));
    return asset;
}

static tn_selector part(const char *name) {
    tn_selector selector = {true, name, .count = TN_ANY_VALUE};
    for (int axis = 0; axis < 3; axis++)
        selector.size[axis] = selector.center[axis] = TN_ANY_VALUE;
    return selector;
}

static tn_budget budget_of(tn_arena *arena, tn_check what, tn_range limit, int exit) {
    return (tn_budget){"budget", exit, .limit = limit, .checks = {tn_copy(arena, &what, 1), 1, 1}};
}

static tn_verdict audited(tn_arena *arena, tn_subject subject, tn_budget *budgets, uint32_t count,
                          bool strict) {
    tn_verdict verdict = {0};
    tn_audit(arena, &subject, (tn_budgets){budgets, count, count}, strict, &verdict);
    return verdict;
}

static double value_for(tn_subject subject, tn_check what) {
    tn_arena *arena = subject.asset->arena;
    tn_budget budget = budget_of(arena, what, TN_ANY_VALUE, 3);
    return audited(arena, subject, &budget, 1, false).outcomes.items[0].measured.high;
}

#define VALUE(asset_, measure_, ...)           \
    value_for((tn_subject){.asset = (asset_)}, \
              (tn_check){.measure = TN_MEASURE_##measure_, __VA_ARGS__})

TEST(counts_and_sizes) {
    const tn_asset *asset = with_box(cube(arena), "post", tn_d3(0.2, 0, 1.4), tn_d3(0.1, 0.2, 1));
    check_near(VALUE(asset, triangles, ), 24, 0);
    check_near(VALUE(asset, shells, ), 2, 0);
    check_near(VALUE(asset, size, .axis = 2), 1.9, 1e-6);
    check_near(VALUE(asset, size, .of = part("post"), .axis = 1), 0.2, 1e-6);
    check_near(VALUE(asset, lowest, .of = part("po*")), 0.9, 1e-6);
    check_near(VALUE(asset, right_angle_edges, .degrees = 1), 24, 0);
}

TEST(contact_depth_and_clearance) {
    const tn_asset *sunk = with_box(cube(arena), "post", tn_d3(0, 0, 1.4), tn_d3(0.4, 0.4, 1));
    const tn_asset *afloat = with_box(cube(arena), "post", tn_d3(0, 0, 1.53), tn_d3(0.4, 0.4, 1));
    check_near(VALUE(sunk, bite, .of = part("post"), .host = part("base")), 0.1, 1e-6);
    check_near(VALUE(afloat, clearance, .of = part("post"), .host = part("base")), 0.03, 1e-6);
    check_near(VALUE(sunk, components, ), 1, 0);
    check_near(VALUE(afloat, components, ), 2, 0);
    check_near(VALUE(afloat, components, .within = 0.04), 1, 0);
    check_near(VALUE(afloat, floating_pieces, ), 1, 0);
}

TEST(balance_is_the_distance_inside_the_feet) {
    check_near(VALUE(cube(arena), balance, ), 0.5, 1e-6);
    /* A second cubic metre, 1.6 m out, puts the centre of mass 0.8 m out. */
    const tn_asset *laden = with_box(cube(arena), "load", tn_d3(1.6, 0, 2), tn_d3(1, 1, 1));
    check_near(VALUE(laden, balance, ), -0.3, 1e-6);
}

TEST(z_fighting_needs_faces_that_show) {
    const tn_asset *flush =
        with_box(cube(arena), "inlay", tn_d3(0.1, 0, 0.9), tn_d3(0.2, 0.3, 0.2));
    const tn_asset *stacked =
        with_box(cube(arena), "top", tn_d3(0.1, 0, 1.1), tn_d3(0.2, 0.3, 0.2));
    check(VALUE(flush, flickering_faces, ) > 0);
    check_near(VALUE(stacked, flickering_faces, ), 0, 0);
}

static double export_faults(const tn_asset *asset, tn_exported first, tn_exported second) {
    first.meant = second.meant = asset;
    tn_subject subject = {asset, .exports = {(tn_exported[]){first, second}, 2, 2}};
    return value_for(subject, (tn_check){.measure = TN_MEASURE_export_faults});
}

TEST(every_export_is_judged_by_what_its_format_holds) {
    tn_asset *asset = cube(arena), *moved = tn_asset_new(arena, "prop");
    tn_push(arena, &asset->parts.items[0].lods, (tn_lod){asset->parts.items[0].mesh, 0});
    tn_asset_add_mesh(moved, "base", box_mesh(arena, tn_d3(0, 0, 0), tn_d3(1, 1, 1.01)));
    tn_exported whole = {"a.glb", 1, true, .asset = asset, NULL};
    check_near(
        export_faults(asset, whole, (tn_exported){"a.stl", 1, false, .asset = cube(arena), NULL}),
        0, 0);
    check_near(
        export_faults(asset, whole, (tn_exported){"b.glb", 1, true, .asset = cube(arena), NULL}), 1,
        0);
    check_near(export_faults(asset, whole, (tn_exported){"a.stl", 1, false, .asset = moved, NULL}),
               1, 0);
    check_near(export_faults(asset, whole, (tn_exported){"a.stl", 1, .error = "cut short"}), 1, 0);
}

TEST(the_first_failure_sets_the_exit_code) {
    tn_subject subject = {.asset = cube(arena)};
    tn_check triangles = {.measure = TN_MEASURE_triangles};
    tn_budget budgets[] = {
        budget_of(arena, triangles, (tn_range){12, 12}, 3),
        budget_of(arena, (tn_check){.measure = TN_MEASURE_lod_growth}, TN_NO_VALUES, 4),
        budget_of(arena, triangles, (tn_range){0, 11}, 5),
        budget_of(arena, triangles, (tn_range){13, 99}, 6)};
    budgets[2].warns = true;
    tn_verdict verdict = audited(arena, subject, budgets, 4, false);
    const tn_status expected[] = {TN_PASS, TN_SKIP, TN_WARN, TN_FAIL};
    for (int i = 0; i < 4; i++)
        assert_int_equal(verdict.outcomes.items[i].status, expected[i]);
    assert_int_equal(verdict.exit, 6);
    assert_int_equal(audited(arena, subject, budgets, 4, true).exit, 5);
}

TEST(a_selector_that_finds_too_few_fails) {
    tn_check what = {TN_MEASURE_lowest, .of = part("leg")};
    what.of.count = (tn_range){4, 4};
    tn_budget budget = budget_of(arena, what, TN_ANY_VALUE, 7);
    tn_verdict verdict = audited(arena, (tn_subject){.asset = cube(arena)}, &budget, 1, false);
    assert_int_equal(verdict.exit, 7);
    check_contains(verdict.outcomes.items[0].findings.items[0].message, "found 0 shells");
}

RUN_TESTS(CASE(counts_and_sizes), CASE(contact_depth_and_clearance),
          CASE(balance_is_the_distance_inside_the_feet), CASE(z_fighting_needs_faces_that_show),
          CASE(every_export_is_judged_by_what_its_format_holds),
          CASE(the_first_failure_sets_the_exit_code), CASE(a_selector_that_finds_too_few_fails))
