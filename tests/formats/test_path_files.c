/* Headers, units and layers of tables, GeoJSON and DXF. A browser judges SVG. */
#include "support/check.h"

#include "base/context.h"
#include "base/random.h"
#include "base/text.h"
#include "formats/curves/curves.h"

typedef struct result {
    tn_curves curves;
    const char *said; /* the error, or else the notes */
} result;

static result read_with(tn_arena *owner, const char *name, const char *text,
                        const tn_curve_options *options) {
    tn_arena *arena = arena_with_threads(owner, 1);
    const char *path = write_text(arena, temporary_folder(arena), name, text);
    tn_drawn_curves drawn;
    tn_error error;
    if (!tn_curves_read(arena, path, options, &drawn, &error))
        return (result){.said = tn_string(arena, error.message)};
    return (result){drawn.curves, tn_join(arena, tn_context_warnings(tn_context_of(arena)), "\n")};
}

static result read_as(tn_arena *arena, const char *name, const char *text) {
    return read_with(arena, name, text, NULL);
}

/* It is one curve, whose last point is this far from its first. */
static void check_run(result got, tn_dvec3 run, double within, const char *text) {
    if (got.curves.count != 1)
        fail_check(__FILE__, __LINE__, "%u curves in %s\n%s", got.curves.count, text, got.said);
    const tn_curve *curve = got.curves.items;
    tn_dvec3 found = tn_sub(curve->points[curve->count - 1], curve->points[0]);
    if (!(tn_distance(found, run) <= within))
        fail_check(__FILE__, __LINE__, "%g, %g, %g from %s", found.x, found.y, found.z, text);
}

TEST(columns_are_found_by_what_their_headers_mean) {
    const char *const tables[] = {"FID,POINT_X,POINT_Y,POINT_Z,POINT_M\n0,0,0,0,0\n1,10,8,1,13\n",
                                  "P,N,E,Z,D\n1,0,0,0,FENCE\n2,8,10,1,FENCE\n",
                                  "Name;Hochwert;Rechtswert;H\u00f6he\na;0;0;0\nb;8;10;1\n",
                                  "Scale X,Position X,Position Y,Position Z\n1,0,0,0\n1,10,8,1\n",
                                  "xcoord,ycoord,zcoord\n0,0,0\n10,8,1\n",
                                  "posZ,posY,posX\n0,0,0\n1,8,10\n",
                                  "X (North),Y (East),Elev\n0,0,0\n8,10,1\n",
                                  "lon,lat,easting,northing,z\n7,45,0,0,0\n7.1,45.1,10,8,1\n",
                                  "# y x z\n0 0 0\n8 10 1\n",
                                  "# z,y,x\n0,0,0\n1,8,10\n",
                                  "//X,Y,Z\n0,0,0\n10,8,1\n",
                                  "Y (m) X (m) Z (m)\n0 0 0\n8 10 1\n",
                                  "line,x,y,z,fence height\n1,0,0,0,2\n2,10,8,1,3\n",
                                  "seq,x,y,z\n2,10,8,1\n1,0,0,0\n",
                                  "Back yard, 6 ft high\nx,y,z\n0,0,0\n10,8,1\n"};
    for (size_t i = 0; i < TN_COUNT(tables); i++)
        check_run(read_as(arena, "a.csv", tables[i]), tn_d3(10, 8, 1), 0, tables[i]);
}

TEST(shuffled_columns_give_the_same_points) {
    const char *const names[][3] = {{"x", "Easting (m)", "POINT_X"},
                                    {"y", "NORTHING", "Location.Y"},
                                    {"z", "Elev", "RL"},
                                    {"id", "Point", "OBJECTID"},
                                    {"note", "Code", "Description"}};
    const char *const rows[][5] = {{"1.5", "2", "3", "1", "a"}, {"4", "7", "9.25", "2", "b"}};
    for (uint64_t seed = 0; seed < 60; seed++) {
        tn_random random = {seed};
        uint32_t order[5] = {0, 1, 2, 3, 4};
        for (uint32_t i = 1; i < 5; i++) {
            uint32_t other = tn_random_below(&random, i + 1), held = order[i];
            order[i] = order[other];
            order[other] = held;
        }
        char separator = ",;\t|"[tn_random_below(&random, 4)];
        tn_buffer text = {.arena = arena};
        for (int row = -1; row < 2; row++)
            for (int i = 0; i < 5; i++)
                tn_appendf(&text, "%s%c",
                           row < 0 ? names[order[i]][tn_random_below(&random, 3)]
                                   : rows[row][order[i]],
                           i < 4 ? separator : '\n');
        check_run(read_as(arena, "a.csv", text.data), tn_d3(2.5, 5, 6.25), 0, text.data);
    }
}

TEST(a_stated_unit_is_used_and_named) {
    const struct {
        const char *text, *name;
        double metres;
    } cases[] = {{"x [ft],y [ft],z\n0,0,0\n10,0,10\n", "feet", 0.3048},
                 {"x_mm,y_mm,z_mm\n0,0,0\n10,0,10\n", "millimetres", 0.001},
                 {"X in cm,Y in cm,Z\n0,0,0\n10,0,10\n", "centimetres", 0.01},
                 {"x (in),y (in),z\n0,0,0\n10,0,10\n", "inches", 0.0254},
                 {"E (US ft),N (US ft),Z\n0,0,0\n10,0,10\n", "US survey feet", 1200.0 / 3937},
                 {"x,y,z\nyd,yd,yd\n0,0,0\n10,0,10\n", "yards", 0.9144},
                 {"x,y,z,unit\n0,0,0,ft\n10,0,10,ft\n", "feet", 0.3048},
                 {"# Units: feet\n0.0,0,0\n10.0,0,10\n", "feet", 0.3048},
                 {"Plot 7 (mm)\nx,y,z\n0,0,0\n10,0,10\n", "millimetres", 0.001},
                 {"x (px),y (px),z\n0,0,0\n10,0,10\n", "'x (px)' names no unit", 1}};
    for (size_t i = 0; i < TN_COUNT(cases); i++) {
        result got = read_as(arena, "a.csv", cases[i].text);
        check_run(got, tn_scale(tn_d3(10, 0, 10), cases[i].metres), 1e-12, cases[i].text);
        check_contains(got.said, cases[i].name);
    }
    const char *mixed = "x (m),y (m),z (ft)\n0,0,0\n1,0,10\n";
    check_run(read_as(arena, "a.csv", mixed), tn_d3(1, 0, 3.048), 1e-12, mixed);
}

TEST(a_table_that_would_need_a_guess_is_refused) {
    const char *const cases[][2] = {
        {"a,b,c\n0,0,0\n1,10,0\n", "a.csv:1: it is not clear which of the columns 'a', 'b', 'c'"},
        {"1,5000.0,1000.0,100.0,FENCE\n2,5010.0,1000.0,100.2,FENCE\n", "there is no header"},
        {"1,5000.0,1000.0,100.0\n2,5010.0,1000.0,100.2\n", "there is no header"},
        {"1,0,0\n2,10,0\n3,10,8\n", "there is no header"},
        {"7,512345.1,5412345.2\n12,512355.1,5412345.2\n", "there is no header"},
        {"P1,0,0\nP2,10,0\n", "a.csv:1: x is 'P1', which is not a number; a header would"},
        {"Start X,Start Y,End X,End Y\n0,0,1,0\n1,0,1,1\n", "both 'Start X' and 'End X'"},
        {"x y\n1 0 0\n2 10 0\n", "a.csv:2: the header names 2 columns"},
        {"Point No X Y\n1 0 0\n2 10 0\n", "the header has 4 words"},
        {"WKT,id\n\"LINESTRING (0 0,10 0)\",1\n", "a.csv:2: the geometry is WKT"},
        {"x (ft),y (m)\n0,0\n1,1\n", "x is in feet, and y in metres"},
        {"lat,lon\n0,0\n512345,5\n", "curve 1, point 2: it is no longitude and latitude"}};
    for (size_t i = 0; i < TN_COUNT(cases); i++) {
        result got = read_as(arena, "a.csv", cases[i][0]);
        check_contains(got.said, cases[i][1]);
        check(got.curves.count == 0);
    }
}

TEST(a_column_parts_curves_only_if_it_can_mean_that) {
    const char *rows = "1,0,0\n1,5,0\n2,0,3\n2,5,3\n";
    const char *const parting[] = {"curve", "id", "ORIG_FID", "Line No", "name"};
    for (size_t i = 0; i < TN_COUNT(parting); i++)
        check(read_as(arena, "a.csv", tn_format(arena, "%s,x,y\n%s", parting[i], rows))
                  .curves.count == 2);
    result whole = read_as(arena, "a.csv", tn_format(arena, "material,x,y\n%s", rows));
    check(whole.curves.count == 1);
    check_contains(whole.said, "if 'material' tells curves apart");
    check(read_as(arena, "a.csv", "name,x,y\ngate,0,0\n,5,0\npond,5,3\n,0,3\n").curves.count == 1);
    check_contains(read_as(arena, "a.csv", "0,0\n5,0\n\n0,3\n5,3\n").said, "empty rows do not end");
}

static const char *in_crs(tn_arena *arena, const char *crs, const char *points) {
    return tn_format(
        arena,
        "{\"type\": \"LineString\", \"coordinates\": %s, \"crs\": {\"type\": \"name\", "
        "\"properties\": {\"name\": \"%s\"}}}",
        points, crs);
}

/* At 45 degrees north, a degree is 78847 m east. At 60, Web Mercator doubles lengths on its sphere,
 * and the ellipsoid is 0.25% wider. */
TEST(grids_and_degrees_become_true_metres) {
    const struct {
        const char *crs, *points, *note;
        double east;
    } cases[] = {
        {"urn:ogc:def:crs:EPSG::2263", "[[1e6, 2e5], [1000100, 2e5]]", "US survey feet", 30.48006},
        {"EPSG:2222", "[[1e6, 2e5], [1000100, 2e5]]", "feet", 30.48},
        {"urn:ogc:def:crs:EPSG:6.6:32632", "[[5e5, 5e6], [500100, 5e6]]", "", 100},
        {"EPSG:3857", "[[1e6, 8399737.89], [1000020, 8399737.89]]", "Web Mercator", 10.0252},
        {"EPSG:7844", "[[7, 45], [7.0001, 45]]", "east and north of 7, 45", 7.8847},
        {"EPSG:2314", "[[1e6, 2e5], [1000100, 2e5]]", "though its crs is 'EPSG:2314'", 100}};
    for (size_t i = 0; i < TN_COUNT(cases); i++) {
        result got = read_as(arena, "a.geojson", in_crs(arena, cases[i].crs, cases[i].points));
        check_run(got, tn_d3(cases[i].east, 0, 0), 1e-4, cases[i].crs);
        check_contains(got.said, cases[i].note);
    }
    const char *table = "Latitude,Longitude\n45,7\n45,7.0001\n";
    check_run(read_as(arena, "a.csv", table), tn_d3(7.8847, 0, 0), 1e-4, table);
    result anchored =
        read_with(arena, "a.csv", table, &(tn_curve_options){.anchor = &tn_d3(7.0001, 45, 2)});
    check(anchored.curves.count == 1);
    check_near(tn_distance(anchored.curves.items[0].points[1], tn_d3(0, 0, -2)), 0, 1e-9);
}

/* Groups are written with spaces between them, and get a line each. */
static const char *dxf(tn_arena *arena, const char *before, const char *entities) {
    char *text = tn_format(arena, "%s 0 SECTION 2 ENTITIES %s 0 ENDSEC 0 EOF", before, entities);
    return tn_join(arena, tn_split(arena, text, ' '), "\r\n");
}

TEST(dxf_entities_have_their_true_lengths) {
    const struct {
        const char *entities;
        double length;
        bool closed;
    } cases[] = {
        {"0 LWPOLYLINE 90 3 70 1 10 0 20 0 10 3 20 0 10 3 20 4", 12, true},
        {"0 LWPOLYLINE 90 2 70 1 10 0 20 0 42 1 10 2 20 0", 2 + TN_PI, true},
        {"0 POLYLINE 70 8 0 VERTEX 10 0 20 0 30 0 0 VERTEX 10 3 20 0 30 4 0 SEQEND", 5, false},
        {"0 LINE 10 0 20 0 11 4 21 0 0 LINE 10 5 20 3 11 5 21 1 0 ARC 10 4 20 1 40 1 50 270 51 0",
         6 + TN_PI / 2, false},
        {"0 CIRCLE 10 9 20 9 40 2 0 TEXT 1 note 0 LINE 67 1 10 0 20 0 11 9 21 0", 4 * TN_PI, true},
        {"0 ELLIPSE 10 0 20 0 11 2 21 0 40 0.5 41 0 42 6.283185307179586", 9.68845, true},
        {"0 SPLINE 71 2 40 0 40 0 40 0 40 1 40 1 40 1 41 1 41 0.7071067811865 41 1 "
         "10 1 20 0 10 1 20 1 10 0 20 1",
         TN_PI / 2, false}};
    for (size_t i = 0; i < TN_COUNT(cases); i++) {
        result got = read_as(arena, "a.dxf", dxf(arena, "", cases[i].entities));
        check(got.curves.count == 1 && got.curves.items[0].closed == cases[i].closed);
        check_near(tn_curve_length(got.curves.items), cases[i].length, 2e-4 * cases[i].length);
    }
}

TEST(dxf_blocks_mirrors_and_bulges_are_in_place) {
    const char *blocks =
        "0 SECTION 2 HEADER 9 $INSUNITS 70 4 0 ENDSEC 0 SECTION 2 BLOCKS "
        "0 BLOCK 2 Bay 10 100 20 0 0 LINE 10 100 20 0 11 1100 21 0 0 ENDBLK 0 ENDSEC";
    const char *placed = dxf(arena, blocks, "0 INSERT 2 BAY 10 500 20 0 41 2 50 90");
    result got = read_as(arena, "a.dxf", placed);
    check_run(got, tn_d3(0, 2, 0), 1e-12, placed);
    check_near(got.curves.items[0].points[0].x, 0.5, 1e-12);
    const char *mirrored = dxf(arena, "", "0 LWPOLYLINE 10 1 20 0 42 1 10 3 20 0 230 -1");
    got = read_as(arena, "a.dxf", mirrored);
    check_run(got, tn_d3(-2, 0, 0), 1e-12, mirrored);
    check_near(tn_curve_at(got.curves.items, TN_PI / 2).point.y, -1, 1e-3);
    check_contains(got.said, "states no unit");
}

TEST(layers_are_listed_hidden_and_chosen) {
    const char *plan =
        dxf(arena, "0 SECTION 2 TABLES 0 LAYER 2 Old 62 -7 0 ENDSEC",
            "0 LINE 8 House 10 0 20 5 11 1 21 5 0 LINE 8 Fence-A 10 0 20 0 11 7 21 0 "
            "0 LINE 8 Old 10 0 20 9 11 3 21 9 0 MLINE 8 House");
    result all = read_as(arena, "a.dxf", plan);
    check(all.curves.count == 2);
    check_contains(all.said, "'House', 'Fence-A'");
    check_contains(all.said, "MLINE");
    tn_curve_options fence = {.layers = tn_split(arena, "fence*", ',')};
    const char *const files[][2] = {
        {"a.dxf", plan},
        {"a.csv", "x,y,code\n0,0,FENCE\n3,3,TREE\n7,0,FENCE\n"},
        {"a.svg", "<svg width='9m' height='9m' viewBox='0 0 9 9'><path d='M0 1h2'/>"
                  "<g inkscape:label='Fences'><path d='M0 2h7'/></g></svg>"},
        {"a.geojson",
         "[{\"properties\": {\"kind\": \"fence\"}, \"geometry\": {\"type\": \"LineString\","
         "\"coordinates\": [[500, 0], [507, 0]]}}, {\"geometry\": {\"type\": "
         "\"LineString\", \"coordinates\": [[500, 2], [501, 2]]}}]"}};
    for (size_t i = 0; i < TN_COUNT(files); i++)
        check_run(read_with(arena, files[i][0], files[i][1], &fence), tn_d3(7, 0, 0), 1e-9,
                  files[i][1]);
    tn_curve_options wall = {.layers = tn_split(arena, "wall", ',')};
    check_contains(read_with(arena, "a.dxf", plan, &wall).said, "'wall'; it has 'House'");
}

TEST(broken_drawings_are_refused_with_their_place) {
    const char *loop = "0 SECTION 2 BLOCKS 0 BLOCK 2 A 0 INSERT 2 A 0 ENDBLK 0 ENDSEC";
    const char *const cases[][3] = {
        {"a.dxf", dxf(arena, "", "0 LINE 10 0 20 zero"), "a.dxf:10: 'zero' is not a number"},
        {"a.dxf", "0\nSECTION\n2\nENTITIES\n0\nLINE\n10\n0\n", "a.dxf:9: the file is cut short"},
        {"a.dxf", "AutoCAD Binary DXF\r\n", "save it as ASCII DXF"},
        {"a.dxf", dxf(arena, "", "0 SPLINE 71 3 40 0 10 0 20 0"), "a.dxf:5: the SPLINE's degree"},
        {"a.dxf", dxf(arena, loop, "0 INSERT 2 A"), "nests over 32 deep"},
        {"a.svg", "<svg><path d='M0 0h9' fill='none'/></svg>", "it holds no curve"}};
    for (size_t i = 0; i < TN_COUNT(cases); i++)
        check_contains(read_as(arena, cases[i][0], cases[i][1]).said, cases[i][2]);
}

TEST(clones_of_clones_are_refused_past_the_limit) {
    tn_buffer text = {.arena = arena};
    tn_appendf(&text, "<svg><defs><path id='g0' d='M0 0%*s'/>", 20000, "");
    for (int i = 1; i < 40; i++)
        tn_appendf(&text, "<g id='g%d'><use href='#g%d'/><use href='#g%d'/></g>", i, i - 1, i - 1);
    tn_append_text(&text, "</defs><use href='#g39'/></svg>");
    check_contains(read_as(arena, "a.svg", text.data).said, "it has over 4000000 elements");
}

TEST(svg_frames_and_backdrops_are_not_curves) {
    const char *const others[][2] = {
        {"<rect width='100%' height='100%' fill='#fff'/>", "fills the page"},
        {"<rect x='1' y='1' width='5' height='5' style='fill:none'/>", "neither fill nor stroke"},
        {"<path d='M20 1h4'/>", "off the page"},
        {"<style>g:not(.a) { display: none }</style>", "'g:not(.a)' is not followed"},
        {"<flowRoot><flowRegion><rect width='3' height='2'/></flowRegion></flowRoot>", ""}};
    for (size_t i = 0; i < TN_COUNT(others); i++) {
        const char *text = tn_format(
            arena, "<svg width='9m' height='9m' viewBox='0 0 9 9'>%s<path d='M1 1h4'/></svg>",
            others[i][0]);
        result got = read_as(arena, "a.svg", text);
        check_run(got, tn_d3(4, 0, 0), 1e-9, text);
        check_contains(got.said, others[i][1]);
    }
}

RUN_TESTS(CASE(columns_are_found_by_what_their_headers_mean),
          CASE(shuffled_columns_give_the_same_points), CASE(a_stated_unit_is_used_and_named),
          CASE(a_table_that_would_need_a_guess_is_refused),
          CASE(a_column_parts_curves_only_if_it_can_mean_that),
          CASE(grids_and_degrees_become_true_metres), CASE(dxf_entities_have_their_true_lengths),
          CASE(dxf_blocks_mirrors_and_bulges_are_in_place),
          CASE(layers_are_listed_hidden_and_chosen),
          CASE(broken_drawings_are_refused_with_their_place),
          CASE(clones_of_clones_are_refused_past_the_limit),
          CASE(svg_frames_and_backdrops_are_not_curves))
