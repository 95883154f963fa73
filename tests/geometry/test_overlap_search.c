#include "support/check.h"

#include "base/random.h"
#include "geometry/overlap_search.h"

#include <stdatomic.h>

static const double DEPTH = 3e-7;

static atomic_uint pairs_tested;

static bool keeps_out(const tn_flat_triangle *a, const tn_flat_triangle *b) {
    for (int i = 0; i < 3; i++) {
        tn_dvec2 from = tn_widen2(a->at[i]),
                 way = tn_unit(tn_sub(tn_widen2(a->at[(i + 1) % 3]), from));
        int outside = 0;
        for (int k = 0; k < 3; k++)
            outside += tn_cross(way, tn_sub(tn_widen2(b->at[k]), from)) <= DEPTH;
        if (outside == 3)
            return true;
    }
    return false;
}

static bool overlap(const tn_flat_triangle *a, const tn_flat_triangle *b) {
    atomic_fetch_add(&pairs_tested, 1);
    return !keeps_out(a, b) && !keeps_out(b, a);
}

static tn_vec2 on_circle(double turns) {
    return tn_narrow2(tn_d2(0.5 + 0.5 * cos(TN_TAU * turns), 0.5 + 0.5 * sin(TN_TAU * turns)));
}

/* A disc, fanned from a point of its rim. */
static tn_flat_triangle *fan_of(tn_arena *arena, uint32_t count, double start) {
    tn_flat_triangle *fan = tn_new(arena, tn_flat_triangle, count);
    for (uint32_t i = 0; i < count; i++)
        fan[i] = (tn_flat_triangle){{on_circle(start), on_circle(start + (i + 1.0) / (count + 2)),
                                     on_circle(start + (i + 2.0) / (count + 2))}};
    return fan;
}

TEST(specks_on_a_fan_are_found_as_by_testing_every_pair) {
    enum {
        COUNT = 700
    };
    tn_random random = {3};
    for (int round = 0; round < 4; round++) {
        tn_flat_triangle *all = fan_of(arena, COUNT, tn_random_between(&random, 0, 1));
        for (int speck = 0; speck < 12; speck++) {
            float x = (float)tn_random_between(&random, 0, 1),
                  y = (float)tn_random_between(&random, 0, 1);
            all[tn_random_below(&random, COUNT)] =
                (tn_flat_triangle){{{x, y}, {x + 0.004F, y}, {x, y + 0.004F}}};
        }
        const bool *found = tn_find_overlapped(arena, all, COUNT, DEPTH / 2, overlap);
        for (uint32_t i = 0; i < COUNT; i++) {
            bool truth = false;
            for (uint32_t k = 0; k < COUNT; k++)
                truth = truth || (k != i && overlap(&all[i], &all[k]));
            check(found[i] == truth);
        }
        check(memchr(found, true, COUNT) && memchr(found, false, COUNT));
    }
}

TEST(a_fan_takes_a_bounded_number_of_tests_for_each_triangle) {
    enum {
        COUNT = 6000
    };
    atomic_store(&pairs_tested, 0);
    const bool *found =
        tn_find_overlapped(arena, fan_of(arena, COUNT, 0.1), COUNT, DEPTH / 2, overlap);
    check(!memchr(found, true, COUNT));
    check_between(atomic_load(&pairs_tested), COUNT, 250 * COUNT);
}

RUN_TESTS(CASE(specks_on_a_fan_are_found_as_by_testing_every_pair),
          CASE(a_fan_takes_a_bounded_number_of_tests_for_each_triangle))
