#include "formats/sample.h"

#include "base/random.h"
#include "geometry/region.h"
#include "mesh/topology.h"
#include "spatial/surface.h"

#define Z_UP "#version 3.7; camera { sky z right -x look_at y }\n"

/* A circle of 32 sides has this share of its area, and a sphere of them this of its volume. */
#define ROUND (sin(TN_TAU / 32) * 32 / TN_TAU)
#define BALL (ROUND * (1 + cos(TN_TAU / 32)) / 2)

static tn_asset *scene(tn_arena *arena, const char *text) {
    return read_text(arena, "a.pov", tn_format(arena, Z_UP "%s", text));
}

static tn_mesh *whole(tn_arena *arena, const char *text) {
    return tn_asset_flatten(arena, scene(arena, text), 0);
}

static bool is_closed(tn_arena *arena, const tn_mesh *mesh) {
    tn_edges edges = tn_find_edges(arena, mesh);
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        if (tn_opposite_side(&edges, c) == TN_NONE)
            return false;
    return true;
}

/* Of the faces in one colour. */
static double area_in(const tn_asset *asset, const tn_mesh *mesh, tn_vec3 color) {
    double area = 0;
    for (uint32_t face = 0; face < mesh->face_count; face++)
        if (tn_same(tn_xyz(asset->materials.items[mesh->face_materials[face]].color), color))
            area += tn_length(tn_face_area_vector(mesh, face)) / 2;
    return area;
}

TEST(solids_have_their_volumes) {
    const struct {
        const char *text;
        double volume;
    } cases[] = {
        {"box { <1, 2, 3>, 0 }", 6},
        {"sphere { 5, -2 scale <-1, 1, 1> }", BALL * 32 * TN_PI / 3},
        {"cylinder { 1, <4, 5, 1> 2 }", ROUND * 20 * TN_PI},
        {"cone { 0, 0, 3 * x, 2 }", ROUND * 4 * TN_PI},
        {"cone { 0, 2, 3 * x, 1 }", ROUND * 7 * TN_PI},
        {"torus { 3, 1 }", ROUND * 3 * TN_TAU * 8 * sin(TN_TAU / 16)},
        {"prism { 2, 0, 10, 0, 3*v, 3, 3*u, 0, 1, <1, 2>, 2, <2, 1>, 1 }", 16},
        {"prism { conic_sweep 0, 3, 4, 0, u, 1, v }", 9},
        {"prism { conic_sweep -3, 3, 5, 0, u, 1, v, 0 }", 18},
        {"lathe { 4, 0, u, <1, 2>, 2 * v }", ROUND * TN_TAU},
        {"sor { 4, <1, -1>, u, <1, 2>, <1, 3> }", ROUND * TN_TAU},
        {"superellipsoid { <2, 2> }", 4.0 / 3},
        {"difference { box { 0, 2 } box { 1, 2 } box { 0, 1 } }", 6},
        {"difference { box { 0, 2 } box { <1, -1e9, -1e9>, 1e9 } translate 100 }", 4},
        {"difference { box { 5000, 5002 } box { 5001, 5001.99 } }", 8 - 0.99 * 0.99 * 0.99},
        {"intersection { box { 0, 2 } box { 1, 3 inverse } plane { 7 * z, 1.5 } }", 5.5},
        {"intersection { plane { -x, 0 } plane { y, 0 inverse } plane { -z, 0 } plane { 1, sqrt(3) "
         "} }",
         4.5},
        {"merge { box { 0, 2 } box { 1, 3 } box { <2, 0, 0>, <3, 1, 1> } }", 16},
        {"#declare A = box { 0, 2 } #declare B = box { 1, 3 } intersection { A B }", 1},
        {"difference { box { 0, 1 } cylinder { 0.5 - 1e6 * z, 0.5 + 1e6 * z, 0.25 } }",
         1 - ROUND * TN_PI / 16},
        {"difference { box { 0, 2 } mesh { triangle { 0, x, y } triangle { 0, x, z } "
         "triangle { 0, y, z } triangle { x, y, z } inside_vector z } }",
         8 - 1.0 / 6},
        {"#declare A = union { sphere { 0, 1 } box { 0, 3 } translate x }"
         "box { min_extent(A), max_extent(A) } sphere { 0, 9 no_image }",
         64}};
    for (size_t i = 0; i < TN_COUNT(cases); i++) {
        const tn_mesh *mesh = whole(arena, cases[i].text);
        print_message("%s\n", cases[i].text);
        check_near(volume_of(mesh), cases[i].volume, cases[i].volume * 2e-4);
        check(is_closed(arena, mesh));
        for (uint32_t c = 0; c < mesh->corner_count; c++)
            check(tn_dot(tn_widen(mesh->normals[c]), tn_face_area_vector(mesh, c / 3)) > 0);
    }
}

TEST(open_surfaces_have_their_areas_and_two_sides) {
    const double girth = 64 * sin(TN_PI / 32);
    const struct {
        const char *text;
        double area;
    } cases[] = {
        {"disc { 1, 1, 2, 1 }", ROUND * 3 * TN_PI},
        {"cylinder { 0, 2 * z, 1 open }", 2 * girth},
        {"prism { 0, 2, 5, 0, u, 1, v, 0 open }", 8},
        {"box { 0, <2, 0, 3> }", 6},
        {"polygon { 10, 0, 3*v, <3, 3>, 3*u, 0, <1, 1>, <1, 2>, <2, 2>, <2, 1>, <1, 1> }", 8},
        {"lathe { 3, u, 1, <2, 1> }", girth + ROUND * 3 * TN_PI},
        {"box { 0, 2 clipped_by { plane { z, 1 } } scale 2 }", 48},
        {"box { 0, 2 translate 5 clipped_by { plane { z, 6 } plane { x, 6 } } }", 6},
        {"plane { z, 1 bounded_by { box { 0, 2 } } translate x clipped_by { bounded_by } }", 4},
        {"difference { cylinder { 0, 2 * z, 1 open } plane { z, 1 } }", girth + ROUND * TN_PI},
        {"difference { mesh { triangle { 0, 4 * x, 4 * y } } box { <1, 1, -1>, 1.5 } }", 7.75},
        {"union { box { 0, 2 } box { 0.5, 1.5 } clipped_by { plane { z, 1 } } }", 15}};
    for (size_t i = 0; i < TN_COUNT(cases); i++) {
        const tn_asset *asset = scene(arena, cases[i].text);
        print_message("%s\n", cases[i].text);
        check_near(tn_mesh_area(tn_asset_flatten(arena, asset, 0)), cases[i].area, 1e-3);
        check(asset->materials.items[0].double_sided);
    }
    check(!scene(arena, "box { 0, 1 pigment { rgb 1 } }")->materials.items[0].double_sided);
}

TEST(a_cut_face_has_the_texture_of_its_cutter) {
    const struct {
        const char *cutter, *whole;
        tn_vec3 color;
    } cases[] = {{"pigment { rgb y }", "pigment { rgb z }", {0, 1, 0}},
                 {"", "pigment { rgb z }", {0, 0, 1}},
                 {"", "", {1, 1, 0}},
                 {"", "cutaway_textures", {1, 0, 0}}};
    for (size_t i = 0; i < TN_COUNT(cases); i++) {
        const tn_asset *asset =
            scene(arena, tn_format(arena,
                                   "#default { pigment { rgb x + y } } difference { box { 0, 2 "
                                   "pigment { rgb x } } box { 1, 3 %s } %s }",
                                   cases[i].cutter, cases[i].whole));
        check_near(area_in(asset, asset->parts.items[0].mesh, cases[i].color),
                   cases[i].color.y + cases[i].color.z > 0 ? 3 : 24, 1e-4);
    }
}

TEST(like_shapes_share_a_mesh) {
    const tn_asset *asset =
        scene(arena,
              "#macro Nut() difference { box { -1, 1 } cylinder { -2 * z, 2 * z, 0.5 } } #end\n"
              "#for (I, 1, 50) sphere { I * x, I clipped_by { box { -1e3, 2147483647 } } }\n"
              "cylinder { 0, <I, 1, 2>, 1 / I } torus { 3 * I, I } object { Nut() rotate I } #end");
    check(asset->parts.count == 4 && asset->nodes.count == 200);
}

TEST(a_large_merge_stays_a_union) {
    const tn_asset *asset = scene(arena, "merge { #for (I, 1, 3000) sphere { I * x, 1 } #end }");
    check(asset->parts.count == 1 && asset->nodes.count == 3001);
    check_contains(warnings(arena), "a large merge keeps its inner faces");
}

TEST(loose_triangles_become_one_part) {
    const tn_asset *asset = scene(
        arena, "#for (I, 0, 999) triangle { 0, x, y translate I * x pigment { rgb mod(I, 2) } }\n"
               "mesh2 { vertex_vectors { 3, x, x + y, y } face_indices { 1, <0, 1, 2> }\n"
               "translate I * x pigment { rgb 1 } } #end");
    check(asset->parts.count == 1 && asset->nodes.count == 1 && asset->materials.count == 2);
    const tn_mesh *mesh = asset->parts.items[0].mesh;
    check(mesh->face_count == 2000 && mesh->vertex_count == 2002);
    check_near(area_in(asset, mesh, tn_v3(0, 0, 0)), 250, 1e-6);

    asset = scene(arena, "union { #for (I, 0, 999) smooth_triangle { 0, z, x, z, y, z translate "
                         "I * z pigment { rgb I / 1000 } } #end }");
    check(asset->parts.count == 1 && asset->materials.count == 1);
    check(asset->parts.items[0].mesh->colors[1500].x == 0.5F);
}

TEST(a_scene_without_a_face_is_refused) {
    check_contains(
        refusal(arena, "a.pov", "plane { y, 0 } blob { sphere { 0, 1, 1 } }"),
        "a.pov: the scene gives no face; these are endless or not read: 1 plane, 1 blob");
    check_contains(refusal(arena, "a.pov", "difference { plane { y, 0 } sphere { 0, 1 } }"),
                   "1 difference");
    check_contains(refusal(arena, "a.pov", "difference { box { 0, 1 } box { -1, 2 } }"), "no face");
    check_contains(refusal(arena, "a.pov", "#declare Tool = box { 0, 1 } plane { y, 0 }"),
                   "no face");
    check_contains(refusal(arena, "a.pov", "camera { }"), "no face");
}

TEST(what_cannot_be_made_is_named) {
    const tn_mesh *mesh = whole(
        arena, "#include \"shapes.inc\" union { Round_Box(0, 1, 0.1, 0) sphere { trace(0), 1 }"
               "difference { box { 0, 1 } text { ttf \"a.ttf\" \"A\" 1, 0 } } }");
    check_near(volume_of(mesh), 1, 1e-6);
    check_contains(warnings(arena), "shapes that cannot be worked out without 'trace'");
    check_contains(warnings(arena), "1 Round_Box, 1 sphere, 1 text");
}

TEST(a_cut_that_fails_gives_its_line) {
    check_contains(refusal(arena, "a.pov", "\nintersection { box { 0, 1 } sphere { 0, 1e40 } }"),
                   "a.pov:2: this intersection cannot be made: a shape in it is too large");
}

TEST(colours_follow_the_gamma_of_the_scene) {
    const struct {
        const char *head, *color;
        double linear;
    } cases[] = {{"#version 3.7; camera { }", "rgb", 0.5},
                 {"camera { }", "rgb", 0.21404},
                 {"", "rgb", 0.5},
                 {"#version 3.6; global_settings { assumed_gamma 1 } camera { }", "rgb", 0.5},
                 {"global_settings { assumed_gamma 2 }", "rgb", 0.25},
                 {"global_settings { assumed_gamma 2 }", "srgb", 0.21404}};
    for (size_t i = 0; i < TN_COUNT(cases); i++) {
        const char *text =
            tn_format(arena, "%s box { 0, 1 pigment { %s 0.5 } }", cases[i].head, cases[i].color);
        check_near(read_text(arena, "a.pov", text)->materials.items[0].color.x, cases[i].linear,
                   1e-4);
    }
}

enum {
    SEEDS = 60,
    PROBES = 200
};

/* Writes a random solid, and each probe's signed distance from it, or a bound on that. */
static void write_solid(tn_buffer *out, tn_random *random, int depth, const tn_dvec3 *probes,
                        double *distances) {
    static const char *const kinds[] = {"sphere", "box",   "plane",        "cylinder",
                                        "union",  "merge", "intersection", "difference"};
    uint32_t kind = tn_random_below(random, depth ? 8 : 4);
    tn_dvec3 at = {tn_random_below(random, 3) / 2.0, tn_random_below(random, 3) / 2.0,
                   tn_random_below(random, 3) / 2.0};
    static const char *const numbers[] = {"0, 0.5", "-0.5, 0.5", "x + y, 0", "-z / 2, z / 2, 0.5"};
    tn_appendf(out, "%s { %s ", kinds[kind], kind < 4 ? numbers[kind] : "");
    for (int i = 0; kind < 4 && i < PROBES; i++) {
        tn_dvec3 p = tn_sub(probes[i], at);
        const double each[] = {tn_length(p) - 0.5,
                               fmax(fabs(p.x), fmax(fabs(p.y), fabs(p.z))) - 0.5,
                               (p.x + p.y) / sqrt(2), fmax(hypot(p.x, p.y), fabs(p.z)) - 0.5};
        distances[i] = each[kind];
    }
    if (kind < 4)
        tn_appendf(out, "translate <%g, %g, %g> ", at.x, at.y, at.z);
    for (int child = 0; kind >= 4 && child < 3; child++) {
        double more[PROBES];
        write_solid(out, random, depth - 1, probes, child ? more : distances);
        for (int i = 0; child && i < PROBES; i++)
            distances[i] = kind < 6 ? fmin(distances[i], more[i])
                                    : fmax(distances[i], kind == 6 ? more[i] : -more[i]);
    }
    bool inverse = tn_random_below(random, 5) == 0;
    for (int i = 0; inverse && i < PROBES; i++)
        distances[i] *= -1;
    tn_appendf(out, "%s} ", inverse ? "inverse " : "");
}

static void scatter(tn_random *random, tn_dvec3 *probes, double low, double high) {
    for (int i = 0; i < PROBES; i++) {
        probes[i].x = tn_random_between(random, low, high);
        probes[i].y = tn_random_between(random, low, high);
        probes[i].z = tn_random_between(random, low, high);
    }
}

/* On a grid, so that faces often coincide. The far box keeps every scene from being empty. */
TEST(random_solids_hold_the_points_that_they_should) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        tn_random random = {seed};
        tn_arena *scratch = tn_arena_child(arena);
        tn_buffer solid = {.arena = scratch};
        tn_dvec3 probes[PROBES];
        double distances[PROBES];
        scatter(&random, probes, -0.45, 1.45);
        write_solid(&solid, &random, 2, probes, distances);
        const tn_mesh *mesh =
            whole(scratch, tn_format(scratch, "box { 8, 9 } intersection { box { -0.5, 1.5 } %s }",
                                     solid.data));
        tn_surface surface = tn_surface_of(scratch, mesh);
        check(is_closed(scratch, mesh));
        for (int i = 0; i < PROBES; i++)
            if (fabs(distances[i]) > 0.01 &&
                tn_surface_holds(&surface, probes[i]) != (distances[i] < 0))
                fail_msg("%s", solid.data);
        tn_arena_free(scratch);
    }
}

TEST(a_clip_and_its_inverse_share_out_a_surface) {
    static const char *const surfaces[] = {
        "disc { 0.51, <1, 2, 3>, 1, 0.2", "cone { 0.1, 0.7, 0.9, 0.2 open", "sphere { 0.45, 0.6",
        "mesh { triangle { -0.1, x, y } triangle { x, y, 1.1 } triangle { x, y, 1.3 * z }",
        "polygon { 4, <-1, -1, 0.3>, <2, -1, 0.3>, <2, 2, 0.3>, <-1, 2, 0.3>"};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        tn_random random = {seed};
        tn_arena *scratch = tn_arena_child(arena);
        tn_buffer clip = {.arena = scratch};
        const tn_dvec3 probes[PROBES] = {0};
        write_solid(&clip, &random, 1, probes, (double[PROBES]){0});
        const char *surface = surfaces[seed % TN_COUNT(surfaces)];
        const char *both =
            tn_format(scratch, "%s clipped_by { %s } } %s clipped_by { object { %s inverse } } }",
                      surface, clip.data, surface, clip.data);
        check_near(tn_mesh_area(whole(scratch, both)),
                   tn_mesh_area(whole(scratch, tn_format(scratch, "%s }", surface))), 2e-3);
        tn_arena_free(scratch);
    }
}

/* On a grid, so that sides cross, touch and run along each other. */
TEST(prisms_follow_the_even_odd_rule) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        tn_random random = {seed};
        tn_dvec2 points[8];
        tn_buffer text = {.arena = arena};
        tn_append_text(&text, "box { 8, 9 } prism { 0, 5, 8");
        for (int i = 0; i < 8; i++) {
            points[i].x = i ? (double)tn_random_below(&random, 6) : -1;
            points[i].y = tn_random_below(&random, 6);
            tn_appendf(&text, ", <%g, %g>", points[i].x, points[i].y);
        }
        tn_append_text(&text, " }");
        tn_surface surface = tn_surface_of(arena, whole(arena, text.data));
        tn_dvec3 probes[PROBES];
        scatter(&random, probes, 0, 5);
        for (int i = 0; i < PROBES; i++)
            if (tn_surface_holds(&surface, probes[i]) !=
                tn_outline_holds(&(tn_outline){8, true, points}, tn_d2(probes[i].x, probes[i].z)))
                fail_msg("%s", text.data);
    }
}

RUN_TESTS(CASE(solids_have_their_volumes), CASE(open_surfaces_have_their_areas_and_two_sides),
          CASE(a_cut_face_has_the_texture_of_its_cutter), CASE(like_shapes_share_a_mesh),
          CASE(a_large_merge_stays_a_union), CASE(loose_triangles_become_one_part),
          CASE(a_scene_without_a_face_is_refused), CASE(what_cannot_be_made_is_named),
          CASE(a_cut_that_fails_gives_its_line), CASE(colours_follow_the_gamma_of_the_scene),
          CASE(random_solids_hold_the_points_that_they_should),
          CASE(a_clip_and_its_inverse_share_out_a_surface), CASE(prisms_follow_the_even_odd_rule))
