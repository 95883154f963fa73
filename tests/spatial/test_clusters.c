#include "support/check.h"

#include "base/groups.h"
#include "base/random.h"
#include "spatial/clusters.h"

typedef struct crowd {
    tn_box *boxes;
    uint32_t count, offers;
} crowd;

/* Unit cubes, scattered over a cube of this side. */
static crowd crowd_of(tn_arena *arena, uint32_t count, double side) {
    crowd all = {tn_new(arena, tn_box, count), count, 0};
    tn_random random = {count};
    for (uint32_t i = 0; i < count; i++) {
        tn_dvec3 at = {tn_random_between(&random, 0, side), tn_random_between(&random, 0, side),
                       tn_random_between(&random, 0, side)};
        all.boxes[i] = tn_box_padded((tn_box){at, at}, 0.5);
    }
    return all;
}

static bool boxes_meet(void *data, uint32_t item, uint32_t other) {
    crowd *all = data;
    all->offers++;
    return tn_boxes_overlap(all->boxes[item], all->boxes[other]);
}

static uint32_t *sets_of(tn_arena *arena, crowd *all) {
    tn_bvh tree = tn_bvh_build(arena, all->boxes, all->count);
    tn_clusters clusters = tn_clusters_new(arena, &tree, all->count);
    for (uint32_t i = 0; i < all->count; i++)
        tn_clusters_join_near(&clusters, i, all->boxes[i], boxes_meet, all);
    return clusters.sets;
}

TEST(clusters_agree_with_testing_every_pair) {
    for (uint32_t side = 4; side < 16; side++) {
        crowd all = crowd_of(arena, 300 + side, side);
        uint32_t *found = sets_of(arena, &all), *truth = tn_sets_new(arena, all.count);
        for (uint32_t i = 0; i < all.count; i++)
            for (uint32_t k = 0; k < i; k++)
                if (boxes_meet(&all, i, k))
                    tn_sets_join(truth, i, k);
        assert_int_equal(tn_sets_label(found, all.count), tn_sets_label(truth, all.count));
        assert_memory_equal(found, truth, all.count * sizeof *found);
    }
}

TEST(each_item_on_one_spot_is_offered_once) {
    crowd all = crowd_of(arena, 5000, 0);
    assert_int_equal(tn_sets_label(sets_of(arena, &all), all.count), 1);
    assert_int_equal(all.offers, all.count - 1);
}

TEST(a_search_from_any_place_starts_there_and_yields_each_item_once) {
    crowd all = crowd_of(arena, 200, 0.5);
    tn_bvh tree = tn_bvh_build(arena, all.boxes, all.count);
    for (uint32_t place = 0; place < all.count; place++) {
        uint32_t *turns = tn_new_unset(arena, all.count), count = 0;
        for (tn_bvh_search s = tn_bvh_start_at(&tree, place); tn_bvh_next_in(&s, all.boxes);) {
            check(turns[s.item] == TN_NONE);
            turns[s.item] = count++;
        }
        check(count == all.count && turns[tree.items[place]] < 4);
    }
}

RUN_TESTS(CASE(clusters_agree_with_testing_every_pair), CASE(each_item_on_one_spot_is_offered_once),
          CASE(a_search_from_any_place_starts_there_and_yields_each_item_once))
