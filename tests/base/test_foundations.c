#include "support/check.h"

#include "base/base64.h"
#include "base/parallel.h"
#include "base/random.h"
#include "base/text.h"
#include "base/watch.h"

#include <locale.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

TEST(numbers_read_as_strtod_reads_them) {
    tn_random random = {7};
    for (int i = 0; i < 5000; i++) {
        char text[64];
        snprintf(text, sizeof text, "%.*g", 1 + i % 17,
                 tn_random_between(&random, -1, 1) * pow(10, i % 80 - 40));
        double value;
        check(tn_parse_number(text, &value) && value == strtod(text, NULL));
    }
    static const char *const refused[] = {"",    "-",   ".",     "1e",   "1,5",
                                          "nan", "inf", "1e999", "0x10", " 1"};
    for (size_t i = 0; i < TN_COUNT(refused); i++)
        check(!tn_parse_number(refused[i], &(double){0}));
}

TEST(text_is_made_safe) {
    assert_string_equal(tn_valid_utf8(arena, "caf\xe9 \xf0\x9f\x8c\x89 \xc0\xaf"),
                        "caf\xc3\xa9 \xf0\x9f\x8c\x89 \xc3\x80\xc2\xaf");
    assert_string_equal(tn_printable(arena, "a\033b"), "a\xef\xbf\xbd"
                                                       "b");
    assert_string_equal(tn_shell_word(arena, "it's $x"), "'it'\\''s $x'");
    static const uint8_t wide[] = {0xfe, 0xff, 0, 'a', 0xd8, 0x3c, 0xdf, 0x09};
    assert_string_equal((const char *)tn_decode_text(arena, (tn_bytes){wide, sizeof wide}).data,
                        "a\xf0\x9f\x8c\x89");
    static const uint8_t unmarked[] = {'a', 0, 'b', 0, 0x3c, 0xd8, 0xe9, 0, 'x'};
    assert_string_equal(
        (const char *)tn_decode_text(arena, (tn_bytes){unmarked, sizeof unmarked}).data,
        "ab\xc3\xa9");
    assert_string_equal(tn_caseless(arena, "GO\xcc\x82\xcc\x83.PNG"), "g\xe1\xbb\x97.png");
    check(tn_glob_matches("*.?lb", "a.b.glb") && !tn_glob_matches("*.?lb", "a.glbx"));
    check(tn_glob_matches("**/props/**/*.glb", "a/b/props/x.glb") &&
          tn_glob_matches("**/props/**/*.glb", "props/c/x.glb") &&
          !tn_glob_matches("**/props/**/*.glb", "oldprops/x.glb"));
    tn_buffer out = {.arena = arena};
    for (size_t size = 1; size <= 3; size++)
        tn_append_base64(&out, (tn_bytes){(const uint8_t *)"foo", size});
    assert_string_equal(out.data, "Zg==Zm8=Zm9v");
}

static void mark_cell(void *row, size_t index, const tn_worker *worker) {
    (void)worker;
    ((int *)row)[index]++;
}

static void mark_row(void *grid, size_t index, const tn_worker *worker) {
    tn_parallel_for(worker->scratch, 50, mark_cell, (int *)grid + 50 * index);
}

TEST(nested_loops_do_each_item_once) {
    int *grid = tn_new(arena, int, 50 * 50);
    tn_parallel_for(arena_with_threads(arena, 8), 50, mark_row, grid);
    for (int i = 0; i < 50 * 50; i++)
        assert_int_equal(grid[i], 1);
}

/* Gives up after about a minute, so that a failure is not a hang. */
static bool reaches(const atomic_int *count, int wanted) {
    for (int i = 0; i < 60000 && *count < wanted; i++)
        tn_sleep(0.001);
    return *count >= wanted;
}

typedef struct meeting {
    atomic_int arrived, met;
} meeting;

static void meet(void *data, size_t index, const tn_worker *worker) {
    (void)index, (void)worker;
    meeting *place = data;
    place->arrived++;
    place->met += reaches(&place->arrived, 2);
}

/* The second item keeps its core until the first one's inner loop has begun. */
static void meet_or_dawdle(void *data, size_t index, const tn_worker *worker) {
    if (index == 0)
        tn_parallel_for(worker->scratch, 2, meet, data);
    else
        reaches(&((meeting *)data)->arrived, 1);
}

TEST(a_core_that_comes_free_joins_a_running_loop) {
    tn_arena *two_cores = arena_with_threads(arena, 2);
    for (int round = 0; round < 20; round++) {
        meeting place = {0, 0};
        tn_parallel_for(two_cores, 2, meet_or_dawdle, &place);
        check(place.met == 2);
    }
}

static void note_letter_size(void *sizes, size_t index, const tn_worker *worker) {
    (void)worker;
    ((size_t *)sizes)[index] = MB_CUR_MAX;
    tn_sleep(0.001); /* so that no one thread takes them all */
}

/* No locale with a decimal comma need be installed, so one with long letters stands in for it. */
TEST(guarded_work_is_in_the_c_locale_on_every_thread) {
    size_t sizes[32];
    check(setlocale(LC_ALL, "C.UTF-8"));
    tn_parallel_for(arena_with_threads(arena, 4), 32, note_letter_size, sizes);
    check(MB_CUR_MAX > 1 && setlocale(LC_ALL, "C"));
    for (int i = 0; i < 32; i++)
        assert_int_equal(sizes[i], 1);
}

TEST(a_context_shares_its_parents_cap_and_cancelling) {
    tn_context *parent = tn_context_create((tn_context_options){.memory_cap_bytes = 100});
    tn_context *child =
        tn_context_create((tn_context_options){.memory_cap_bytes = 80, .parent = parent});
    check(!tn_context_charge(child, 81) && tn_context_charge(parent, 50));
    check(!tn_context_charge(child, 51) && tn_context_charge(child, 50) &&
          !tn_context_charge(parent, 1));
    tn_context_refund(child, 50);
    check(tn_context_charge(parent, 50) && !tn_cancelled(child));
    tn_cancel(parent);
    check(tn_cancelled(child));
    tn_context_destroy(child);
    tn_context_destroy(parent);
}

RUN_TESTS(CASE(a_context_shares_its_parents_cap_and_cancelling),
          CASE(numbers_read_as_strtod_reads_them), CASE(text_is_made_safe),
          CASE(a_core_that_comes_free_joins_a_running_loop), CASE(nested_loops_do_each_item_once),
          CASE(guarded_work_is_in_the_c_locale_on_every_thread))
