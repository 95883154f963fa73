#include "support/check.h"

#include "base/random.h"
#include "formats/distinct.h"

enum {
    CORNERS = 600
};

static uint32_t *random_words(tn_arena *arena, tn_random *random, size_t count, uint32_t kinds) {
    uint32_t *words = tn_new(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        words[i] = (uint32_t)(tn_random_bits(random) % kinds);
    return words;
}

/* Compares every pair. */
static void check_labels(tn_distinct found, const uint32_t *vertices, const uint32_t *pairs) {
    uint32_t count = 0;
    for (size_t c = 0; c < CORNERS; c++) {
        size_t first = 0;
        while (vertices[first] != vertices[c] ||
               memcmp(&pairs[2 * first], &pairs[2 * c], 2 * sizeof *pairs) != 0)
            first++;
        check(found.labels[c] == (first == c ? count++ : found.labels[first]));
        check(found.firsts[found.labels[c]] == first);
    }
    check(found.count == count);
}

TEST(equal_rows_share_a_label_in_order_of_first_use) {
    for (uint32_t seed = 1; seed <= 40; seed++) {
        tn_random random = {seed};
        tn_mesh mesh = {.vertex_count = seed * seed, .corner_count = CORNERS};
        mesh.corner_vertices = random_words(arena, &random, CORNERS, mesh.vertex_count);
        const uint32_t *pairs = random_words(arena, &random, (size_t)2 * CORNERS, 1 + seed % 7);
        const tn_column columns[] = {{pairs, 2 * sizeof *pairs},
                                     {NULL, sizeof *pairs},
                                     {mesh.corner_vertices, sizeof(uint32_t)}};
        check_labels(tn_find_distinct(arena, columns, 3, CORNERS), mesh.corner_vertices, pairs);
        check_labels(tn_distinct_corners(arena, &mesh, columns, 2), mesh.corner_vertices, pairs);
    }
}

TEST(with_no_column_there_are_no_labels) {
    check(tn_find_distinct(arena, &(tn_column){NULL, 4}, 1, CORNERS).count == 0);
}

RUN_TESTS(CASE(equal_rows_share_a_label_in_order_of_first_use),
          CASE(with_no_column_there_are_no_labels))
