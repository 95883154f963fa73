/* Tables of points as spreadsheets save them. */
#include "support/check.h"

#include "base/text.h"
#include "formats/curves/curves.h"

static bool read_csv(tn_arena *arena, const char *text, tn_curves *curves, tn_error *error) {
    const char *path = write_text(arena, temporary_folder(arena), "a.csv", text);
    tn_drawn_curves drawn = {0};
    bool read = tn_curves_read(arena, path, NULL, &drawn, error);
    *curves = drawn.curves;
    return read;
}

TEST(one_line_is_the_same_however_it_is_saved) {
    const char *const tables[] = {
        "x,y\n1205,-3.5\n1200.5,4\n",
        "x,y\n\"1,205\",-3.5\n\"1,200.5\",4\n",
        "x;y\n1.205;-3,5\n1.200,5;4\n",
        "x;y\n1\u00a0205;\u22123,5\n1'200,5;4\n",
        "x;y\n1205,000;-3,500\n1200,500;4,000\n",
        "id,x,y\n-,m,m\nP1,1205,-3.5\nP2,1200.5,4\nTotal,2405.5,0.5\n",
        "note,x,y\n\"by the \"\"old\"\",\r\ngate\",1205,-3.5\n4\" post,1200.5,4\n",
        "# a lane!\n1205 -3.5\n1200.5 4\n"};
    for (size_t i = 0; i < TN_COUNT(tables); i++) {
        tn_curves curves;
        tn_error error;
        check_ok(read_csv(arena, tables[i], &curves, &error), error);
        check(curves.count == 1 && curves.items[0].count == 2);
        check(tn_distance(curves.items[0].points[0], tn_d3(1205, -3.5, 0)) == 0);
        check(tn_distance(curves.items[0].points[1], tn_d3(1200.5, 4, 0)) == 0);
    }
}

TEST(three_decimals_are_not_taken_for_thousands) {
    const char *const tables[] = {"1.205,2.000\n3.000,4.000\n", "1,205;2,000\n3,000;4,000\n"};
    for (size_t i = 0; i < TN_COUNT(tables); i++) {
        tn_curves curves;
        tn_error error;
        check_ok(read_csv(arena, tables[i], &curves, &error), error);
        check(curves.items[0].points[0].x == 1.205);
    }
}

TEST(a_doubtful_number_is_refused_with_its_line) {
    const char *const cases[][2] = {
        {"x,y\n0,0\n\"1,205\",4\n", "a.csv:3: the comma in '1,205' may mark decimals or thousands"},
        {"#DIV/0!,0\n1,0\n2,0\n", "a.csv:1: x is '#DIV/0!'"},
        {"n,x,y\n\"a\nb\",0,0\nc,1.2.3,4\n", "a.csv:4: x is '1.2.3'"}};
    for (size_t i = 0; i < TN_COUNT(cases); i++) {
        tn_error error;
        check(!read_csv(arena, cases[i][0], &(tn_curves){0}, &error));
        check_contains(error.message, cases[i][1]);
    }
}

RUN_TESTS(CASE(one_line_is_the_same_however_it_is_saved),
          CASE(three_decimals_are_not_taken_for_thousands),
          CASE(a_doubtful_number_is_refused_with_its_line))
