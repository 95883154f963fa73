#include "support/check.h"
#include "support/meshes.h"

#include "base/random.h"
#include "spatial/probe.h"

TEST(a_probe_agrees_with_the_nearest_point) {
    tn_surface torus = tn_surface_of(arena, torus_mesh(arena, 1, 0.3, 24, 7));
    tn_probe probe = tn_probe_of(&torus);
    tn_random random = {1};
    for (int i = 0; i < 5000; i++) {
        tn_dvec3 point = {tn_random_between(&random, -2, 2), tn_random_between(&random, -2, 2),
                          tn_random_between(&random, -1, 1)};
        double distance = tn_surface_nearest(&torus, point, INFINITY).distance;
        check(!tn_probe_reaches(&probe, point, 0.999 * distance * distance));
        check(tn_probe_reaches(&probe, point, 1.001 * distance * distance));
    }
}

TEST(slabs_round_a_fan_change_no_distance) {
    enum {
        COUNT = 1500
    };
    tn_mesh *fan = tn_mesh_new(arena, COUNT + 2, COUNT, 3 * COUNT);
    for (uint32_t v = 0; v < COUNT + 2; v++) {
        double angle = TN_TAU * v / (COUNT + 2);
        fan->positions[v] = tn_narrow(tn_d3(cos(angle), sin(angle), 0.05 * cos(angle)));
    }
    for (uint32_t c = 0; c < 3 * COUNT; c++)
        fan->corner_vertices[c] = c % 3 ? c / 3 + c % 3 : 0;
    tn_surface bounded = tn_surface_of(arena, fan), plain = bounded;
    check(bounded.tree.slabs);
    plain.tree.slabs = NULL;
    tn_random random = {4};
    for (int i = 0; i < 500; i++) {
        tn_dvec3 point = {tn_random_between(&random, -1.2, 1.2),
                          tn_random_between(&random, -1.2, 1.2),
                          tn_random_between(&random, -0.05, 0.05)};
        double truth = tn_surface_nearest(&plain, point, INFINITY).distance;
        check_near(tn_surface_nearest(&bounded, point, INFINITY).distance, truth, 1e-12);
        tn_probe probe = {&bounded, tn_surface_triangle(&bounded, 0)};
        check(!tn_probe_reaches(&probe, point, 0.99 * truth * truth));
        check(tn_probe_reaches(&probe, point, 1.01 * truth * truth));
    }
}

RUN_TESTS(CASE(slabs_round_a_fan_change_no_distance), CASE(a_probe_agrees_with_the_nearest_point))
