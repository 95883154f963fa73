#include "support/check.h"
#include "support/meshes.h"

#include "base/random.h"
#include "mesh/assemble.h"
#include "mesh/ear_clipping.h"
#include "mesh/topology.h"
#include "mesh/triangulate.h"
#include "mesh/weld.h"

/* Every triangle has area, and together they have the outline's. */
static void check_covered(tn_arena *arena, const tn_dvec2 *points, uint32_t count) {
    uint32_t *triples = tn_new(arena, uint32_t, 3 * count);
    tn_triangulate_outline(arena, points, count, triples);
    double area = 0;
    for (uint32_t i = 0; i < count; i++)
        area += tn_cross(points[i], points[(i + 1) % count]);
    for (const uint32_t *at = triples; at < triples + 3 * (count - 2); at += 3) {
        double piece =
            tn_cross(tn_sub(points[at[1]], points[at[0]]), tn_sub(points[at[2]], points[at[0]]));
        check(piece > 1e-9);
        area -= piece;
    }
    check_near(area, 0, 1e-9);
}

TEST(random_stars_are_covered_exactly) {
    tn_random random = {5};
    for (uint32_t count = 4; count < 60; count++) {
        tn_dvec2 points[60];
        for (uint32_t i = 0; i < count; i++)
            points[i] = tn_scale(tn_d2(cos(TN_TAU * i / count), sin(TN_TAU * i / count)),
                                 tn_random_between(&random, 0.1, 1));
        check_covered(arena, points, count);
    }
}

TEST(cusps_that_are_nearly_in_line_leave_no_sliver) {
    tn_dvec2 points[58] = {{55, 1}, {0, 1}};
    for (int i = 0; i <= 55; i++)
        points[i + 2] = tn_d2(i, -pow(fabs(sin(i * TN_PI / 5)), 0.75));
    check_covered(arena, points, 58);
}

TEST(large_stars_combs_and_spirals_are_covered_exactly) {
    tn_random random = {7};
    for (uint32_t count = 132; count < 3000; count *= 2) {
        tn_dvec2 *star = tn_new(arena, tn_dvec2, count), *comb = tn_new(arena, tn_dvec2, count + 2),
                 *spiral = tn_new(arena, tn_dvec2, count);
        for (uint32_t i = 0; i < count; i++) {
            star[i] = tn_scale(tn_d2(cos(TN_TAU * i / count), sin(TN_TAU * i / count)),
                               tn_random_between(&random, 1, 10));
            uint32_t column = (count - i) / 2; /* many of its corners are in line */
            comb[i] = tn_d2(column, i % 4 < 2 ? 9 : 1);
            double angle = 0.2 * TN_MIN(i, count - 1 - i),
                   radius = 1 + angle / 16 + (2 * i < count ? 0.2 : 0);
            spiral[i] = tn_scale(tn_d2(cos(angle), sin(angle)), radius);
        }
        comb[count] = tn_d2(0, 0);
        comb[count + 1] = tn_d2(comb[0].x, 0);
        check_covered(arena, star, count);
        check_covered(arena, comb, count + 2);
        check_covered(arena, spiral, count);
    }
}

TEST(no_corner_of_a_large_disc_gathers_a_fan) {
    enum {
        COUNT = 1 << 12
    };
    tn_mesh *disc = tn_mesh_new(arena, COUNT, 1, COUNT);
    disc->face_starts[1] = COUNT;
    for (uint32_t i = 0; i < COUNT; i++) {
        disc->positions[i] = tn_narrow(tn_d3(cos(TN_TAU * i / COUNT), sin(TN_TAU * i / COUNT), 0));
        disc->corner_vertices[i] = i;
    }
    const tn_mesh *split = tn_mesh_triangulated(arena, disc);
    check_near(tn_mesh_area(split), COUNT * sin(TN_TAU / COUNT) / 2, 1e-6);
    uint32_t *valences = tn_new(arena, uint32_t, COUNT);
    for (uint32_t c = 0; c < split->corner_count; c++)
        check(++valences[split->corner_vertices[c]] <= 2 * 12); /* two for each halving */
}

TEST(a_large_tangle_still_gives_each_side_a_triangle) {
    enum {
        COUNT = 2000
    };
    tn_dvec2 points[COUNT];
    tn_random random = {8};
    for (uint32_t i = 0; i < COUNT; i++)
        points[i] = tn_d2(i % 97 ? (double)tn_random_below(&random, 30) : NAN,
                          tn_random_below(&random, 30));
    uint32_t *triples = tn_new(arena, uint32_t, 3 * COUNT), sides = 0;
    tn_triangulate_outline(arena, points, COUNT, triples);
    for (uint32_t c = 0; c < 3 * (COUNT - 2); c++)
        sides += triples[c % 3 == 2 ? c - 2 : c + 1] == (triples[c] + 1) % COUNT;
    assert_int_equal(sides, COUNT);
}

TEST(welding_agrees_with_comparing_every_pair) {
    enum {
        COUNT = 600
    };
    tn_vec3 points[COUNT];
    uint32_t labels[COUNT], *truth = tn_sets_new(arena, COUNT);
    tn_random random = {6};
    for (uint32_t i = 0; i < COUNT; i++) {
        points[i] =
            tn_narrow(tn_d3(tn_random_between(&random, -1, 1), tn_random_between(&random, -1, 1),
                            tn_random_below(&random, 2) ? 0.0 : -0.0));
        for (uint32_t k = 0; k < i; k++)
            if (tn_distance(tn_widen(points[i]), tn_widen(points[k])) <= 0.05)
                tn_sets_join(truth, i, k);
    }
    assert_int_equal(tn_weld(arena, labels, points, COUNT, 0.05), tn_sets_label(truth, COUNT));
    assert_memory_equal(labels, truth, sizeof labels);
}

TEST(a_torus_has_euler_characteristic_zero_and_one_island) {
    const tn_mesh *torus = torus_mesh(arena, 1, 0.3, 12, 7);
    const tn_mesh *split = tn_mesh_triangulated(arena, torus);
    assert_int_equal(split->vertex_count + split->face_count,
                     tn_find_edges(arena, split).sides.count);
    assert_int_equal(tn_find_islands(arena, split, split->uvs[0]).faces.count, 1);
    const tn_mesh *two = tn_mesh_select(arena, torus, (uint32_t[]){0, 40}, 2);
    assert_int_equal(two->vertex_count, 8);
    assert_int_equal(tn_find_shells(arena, two).faces.count, 2);
    check(tn_same(two->uvs[0][4], torus->uvs[0][160]));
}

RUN_TESTS(CASE(random_stars_are_covered_exactly),
          CASE(cusps_that_are_nearly_in_line_leave_no_sliver),
          CASE(large_stars_combs_and_spirals_are_covered_exactly),
          CASE(no_corner_of_a_large_disc_gathers_a_fan),
          CASE(a_large_tangle_still_gives_each_side_a_triangle),
          CASE(welding_agrees_with_comparing_every_pair),
          CASE(a_torus_has_euler_characteristic_zero_and_one_island))
