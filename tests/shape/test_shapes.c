#include "support/check.h"

#include "base/random.h"
#include "curve/analytic.h"
#include "geometry/query.h"
#include "mesh/topology.h"
#include "mesh/triangulate.h"
#include "mesh/weld.h"
#include "shape/warp.h"
#include "spatial/contact.h"

static void check_charts(tn_arena *arena, const tn_mesh *mesh, double tolerance) {
    tn_triangles triangles = tn_triangulate(arena, mesh);
    double charted = 0;
    for (uint32_t i = 0; i < triangles.count; i++) {
        const uint32_t *c = triangles.corners + 3 * i;
        double area = tn_uv_area(mesh->uvs[0][c[0]], mesh->uvs[0][c[1]], mesh->uvs[0][c[2]]);
        check(area > 0);
        charted += area;
    }
    check_near(charted / tn_mesh_area(mesh), 1, tolerance);
}

/* One triangle from each cell of the strips, which is enough to judge their winding. */
static void list_strip_triangles(tn_arena *arena, tn_high_mesh *high) {
    uint32_t columns = high->strip_columns;
    high->triangles = tn_new(arena, uint32_t, 3 * high->vertex_count);
    for (uint32_t v = 0; v < high->vertex_count; v++)
        if (v % columns + 1 < columns && v / columns % high->strip_rows + 1 < high->strip_rows)
            memcpy(high->triangles + 3 * high->triangle_count++,
                   (uint32_t[]){v, v + 1, v + columns}, 3 * sizeof v);
}

/* The high mesh lies within its stated reach of the game mesh, and its normals suit its winding. */
static void check_high(tn_arena *arena, const tn_shape *shape, const tn_surface *surface) {
    if (!shape->member.make_high)
        return;
    tn_high_mesh high = shape->member.make_high(arena, shape->member.shape, 0.004);
    if (high.strip_rows)
        list_strip_triangles(arena, &high);
    check(high.triangle_count > 0);
    for (uint32_t v = 0; v < high.vertex_count; v += 7) {
        tn_dvec3 point = tn_transform_point(&shape->member.high_frame, tn_widen(high.positions[v]));
        check_between(tn_surface_nearest(surface, point, INFINITY).distance, 0, high.reach_m);
    }
    double agreement = 0, area = 0;
    for (const uint32_t *at = high.triangles; at < high.triangles + 3 * high.triangle_count;
         at += 3) {
        tn_dvec3 vector =
            tn_area_vector(tn_widen(high.positions[at[0]]), tn_widen(high.positions[at[1]]),
                           tn_widen(high.positions[at[2]]));
        agreement += tn_dot(vector, tn_widen(high.normals[at[0]]));
        area += tn_length(vector);
    }
    check_between(agreement / area, 0.85, 1.0001);
}

/* Checks all that every shape promises, and returns its volume. */
static double sound_volume(tn_arena *arena, tn_shape shape, double chart_tolerance) {
    tn_surfaces shells = tn_shell_surfaces(arena, shape.mesh);
    double volume = 0;
    uint32_t vertices = 0;
    for (uint32_t i = 0; i < shells.count; i++) {
        check(shells.items[i].closed);
        vertices += shells.items[i].vertex_count;
        volume += tn_surface_volume(&shells.items[i]);
    }
    check(shells.count == 1 || shape.reworks > 0); /* a cut may leave several */
    assert_int_equal(vertices, shape.mesh->vertex_count);
    assert_int_equal(tn_unsealed_corner(arena, shape.mesh), TN_NONE);
    for (uint32_t face = 0; face < shape.mesh->face_count; face++) {
        check_between(tn_face_size(shape.mesh, face), 3, 4);
        check(tn_length(tn_face_area_vector(shape.mesh, face)) > 2e-10);
    }
    uint32_t *places = tn_new(arena, uint32_t, vertices);
    assert_int_equal(tn_weld(arena, places, shape.mesh->positions, vertices, 1e-5), vertices);
    check_charts(arena, shape.mesh, chart_tolerance);
    tn_surface whole = tn_surface_of(arena, shape.mesh);
    check_high(arena, &shape, &whole);
    return volume;
}

static tn_outline square(tn_arena *arena, double side) {
    double h = side / 2;
    return tn_outline_through(arena, (tn_dvec2[]){{h, h}, {h, -h}, {-h, -h}, {-h, h}}, 4, true);
}

TEST(random_boxes_have_their_volume_and_one_exact_chart) {
    tn_random random = {3};
    for (int i = 0; i < 40; i++) {
        tn_dvec3 size = {tn_random_between(&random, 0.05, 2), tn_random_between(&random, 0.05, 2),
                         tn_random_between(&random, 0.05, 2)};
        double c = i % 4 ? tn_random_between(&random, 0.001, 0.02) : 0;
        tn_transform frame = tn_rotation(tn_unit(size), i);
        tn_shape box = tn_box_shape(arena, &frame, size, c);
        double volume =
            size.x * size.y * size.z - 2 * c * c * (size.x + size.y + size.z) + 16 * c * c * c / 3;
        check_near(sound_volume(arena, box, 1e-4), volume, 2e-6);
        assert_int_equal(box.mesh->face_count, c > 0 ? 26 : 6);
        assert_int_equal(tn_find_islands(arena, box.mesh, box.mesh->uvs[0]).faces.count, 1);
    }
}

static tn_shape turned(tn_arena *arena, const tn_dvec2 *points, uint32_t count, bool closed) {
    return tn_lathe_shape(
        arena, &(tn_lathe){TN_IDENTITY, tn_outline_through(arena, points, count, closed), 64, 1});
}

TEST(lathes_obey_pappus) {
    double facets = 64 * sin(TN_TAU / 64) / TN_TAU;
    tn_dvec2 cylinder[] = {{0, 0}, {1, 0}, {1, 2}, {0, 2}}, cone[] = {{0, 0}, {1, 0}, {0, 3}};
    tn_dvec2 spindle[] = {{0, 0}, {1, 3}, {0, 6}}, washer[] = {{1, 0}, {2, 0}, {2, 1}, {1, 1}};
    check_near(sound_volume(arena, turned(arena, cylinder, 4, false), 0.01), 2 * TN_PI * facets,
               1e-5);
    check_near(sound_volume(arena, turned(arena, cone, 3, false), 0.01), TN_PI * facets, 1e-5);
    check_near(sound_volume(arena, turned(arena, spindle, 3, false), 0.01), 2 * TN_PI * facets,
               1e-5);
    check_near(sound_volume(arena, turned(arena, washer, 4, true), 0.01), 3 * TN_PI * facets, 1e-5);
}

TEST(random_profiles_make_sound_lathes) {
    tn_random random = {4};
    for (int i = 0; i < 30; i++) {
        tn_dvec2 points[8] = {{0, 0}};
        for (int k = 1; k < 8; k++)
            points[k] = tn_d2(k < 7 ? tn_random_between(&random, 0.05, 0.4) : 0,
                              points[k - 1].y + tn_random_between(&random, 0.001, 0.3));
        check(sound_volume(arena, turned(arena, points, 8, false), 0.1) > 0);
    }
}

TEST(a_mitred_frame_keeps_its_section) {
    tn_dvec3 corners[] = {{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {0, 1, 0}};
    tn_outline section = square(arena, 0.1);
    tn_sweep sweep = {tn_curve_through(arena, corners, 4, true), .section = &section,
                      .smooth_radians = 0.5};
    check_near(sound_volume(arena, tn_sweep_shape(arena, &sweep), 1e-4), 6 * 0.01, 1e-7);
    sweep.path = tn_curve_through(arena, corners, 4, false);
    check_near(sound_volume(arena, tn_sweep_shape(arena, &sweep), 1e-4), 5 * 0.01, 1e-7);
    sweep.chamfer = 0.01;
    check_near(sound_volume(arena, tn_sweep_shape(arena, &sweep), 0.01),
               0.05 - 2 * (0.2 * 1e-4 - 4e-6 / 3), 1e-7);
}

TEST(a_concave_section_is_capped_exactly_and_can_twist) {
    tn_dvec2 ell[] = {{0, 0}, {0.2, 0}, {0.2, 0.1}, {0.1, 0.1}, {0.1, 0.2}, {0, 0.2}};
    tn_outline section = tn_outline_through(arena, ell, 6, true);
    tn_sweep sweep = {tn_parabola(arena, tn_d3(0, 0, 0), tn_d3(2, 0, 0), 0), .section = &section,
                      .smooth_radians = 0.5};
    check_near(sound_volume(arena, tn_sweep_shape(arena, &sweep), 1e-4), 0.06, 1e-7);
    sweep.twist_radians = TN_PI / 2;
    tn_shape twisted = tn_sweep_shape(arena, &sweep);
    check_near(sound_volume(arena, twisted, 0.02), 0.06, 2e-4);
    check_near(tn_mesh_bounds(twisted.mesh, NULL).low.y, -0.2, 1e-6);
}

TEST(rope_reaches_its_lobes_and_mirrors_soundly) {
    tn_rope rope = {
        tn_arc(arena, &TN_IDENTITY, 1, 0, 1, 12), {.side = {0, 0, 1}}, 0.02, 9, 0.2, 0, 0.16};
    tn_shape open = tn_rope_shape(arena, &rope);
    check_near(sound_volume(arena, open, 0.05), TN_PI * 0.02 * 0.02, 2e-4);
    assert_int_equal(open.mesh->face_count, 12 * 9 + 18);
    check_near(tn_mesh_reach(open.mesh, (tn_line){{1, 0, 0}, {0, 0, 1}}, 0.04), 0.024, 1e-6);
    tn_transform mirror = tn_scaling(tn_d3(-1, 1, 1));
    check(sound_volume(arena, tn_shape_transformed(arena, &open, &mirror), 0.05) > 0);
    rope.path = tn_arc(arena, &TN_IDENTITY, 0.2, 0, TN_TAU, 18);
    check(sound_volume(arena, tn_rope_shape(arena, &rope), 0.05) > 0);
}

TEST(a_cast_along_an_edge_of_a_lathe_finds_its_radius) {
    tn_shape post = turned(arena, (tn_dvec2[]){{0, 0}, {0.2, 0}, {0.1, 2}, {0, 2}}, 4, false);
    tn_dvec3 normal;
    check_near(tn_mesh_cast(arena, post.mesh, (tn_line){{1, 0, 0}, {0, 1, 0}}, &normal), 0.15,
               1e-7);
    check(normal.y > 0.99);
    check(isinf(tn_mesh_cast(arena, post.mesh, (tn_line){{3, 0, 0}, {0, 1, 0}}, &normal)));
}

static tn_outline star(tn_arena *arena, tn_random *random, tn_dvec2 center, double radius) {
    uint32_t count = 5 + tn_random_below(random, 12);
    tn_dvec2 *points = tn_new(arena, tn_dvec2, count);
    for (uint32_t i = 0; i < count; i++)
        points[i] = tn_step(center, tn_d2(cos(TN_TAU * i / count), sin(TN_TAU * i / count)),
                            radius * tn_random_between(random, 0.5, 1));
    return tn_outline_through(arena, points, count, true);
}

/* A plate 0.1 thick with up to nine holes on a grid: squares, which line up exactly, or stars. */
static tn_shape pierced_plate(tn_arena *arena, tn_random *random, bool squares, double *volume) {
    tn_outline loops[10] = {squares ? square(arena, 1) : star(arena, random, tn_d2(0, 0), 1.6)};
    uint32_t holes = 0;
    *volume = 0.1 * tn_outline_area(loops);
    for (int cell = 0; cell < 9; cell++) {
        if (tn_random_below(random, 4) == 0)
            continue;
        tn_outline *hole = &loops[++holes];
        *hole = squares ? square(arena, 0.125) : star(arena, random, tn_d2(0, 0), 0.12);
        for (uint32_t i = 0; i < hole->count; i++)
            hole->points[i] =
                tn_step(hole->points[i], tn_d2(cell % 3 - 1, (int)(cell / 3) - 1), 0.25);
        tn_outline_reverse(hole);
        *volume += 0.1 * tn_outline_area(hole);
    }
    return tn_extruded_shape(arena, loops, holes, 0.1, 0, 0.5);
}

TEST(random_holes_take_their_volume_from_a_plate) {
    tn_random random = {5};
    for (int i = 0; i < 40; i++) {
        double volume;
        tn_shape plate = pierced_plate(arena, &random, i % 2, &volume);
        check_near(sound_volume(arena, plate, 1e-4), volume, 1e-6);
    }
}

TEST(a_scaled_sweep_is_a_frustum) {
    tn_outline section = square(arena, 1);
    tn_sweep sweep = {tn_curve_through(arena, (tn_dvec3[]){{0, 0, 0}, {3, 0, 0}}, 2, false),
                      .section = &section, .scales = (tn_dvec2[]){{1, 1}, {0.5, 1}}};
    check_near(sound_volume(arena, tn_sweep_shape(arena, &sweep), 0.1), 2.25, 1e-6);
}

static tn_shape cut(tn_arena *arena, tn_shape shape, tn_dvec3 through, tn_dvec3 normal) {
    tn_error error;
    check_ok(tn_cut_shape(arena, &shape, through, tn_unit(normal), &error), error);
    return shape;
}

static tn_shape bar(tn_arena *arena, double length, double side) {
    tn_transform frame = tn_translation(tn_d3(length / 2, 0, 0));
    return tn_box_shape(arena, &frame, tn_d3(length, side, side), 0);
}

TEST(cuts_through_corners_edges_and_faces_have_their_volumes) {
    tn_shape cube = tn_box_shape(arena, &TN_IDENTITY, tn_d3(2, 2, 2), 0);
    tn_dvec3 middle = {0};
    check_near(sound_volume(arena, cut(arena, cube, middle, tn_d3(1, 1, 0)), 1e-4), 4, 1e-6);
    check_near(sound_volume(arena, cut(arena, cube, tn_d3(1, 1, -1), tn_d3(1, 1, 1)), 1e-4),
               8 - 8.0 / 6, 1e-6);
    check(cut(arena, cube, tn_d3(1, 0, 0), tn_d3(1, 0, 0)).mesh == cube.mesh);
    check(cut(arena, cube, tn_d3(1, 0, 0), tn_d3(-1, 0, 0)).mesh == NULL);

    double disc = 32 * sin(TN_TAU / 64); /* of radius 1 */
    tn_shape cup =
        turned(arena, (tn_dvec2[]){{0, 0}, {2, 0}, {2, 2}, {1, 2}, {1, 1}, {0, 1}}, 6, false);
    check_near(sound_volume(arena, cut(arena, cup, middle, tn_d3(0, 1, 0)), 0.01), 3.5 * disc,
               1e-5);
    check_near(sound_volume(arena, cut(arena, cup, tn_d3(1.5, 0, 0), tn_d3(1, 0, 0)), 0.01),
               5.5 * disc, 1e-5);
    check_near(sound_volume(arena, cut(arena, cup, tn_d3(1, 0, 0), tn_d3(1, 0, 0)), 0.01), 4 * disc,
               1e-5);
    check_near(sound_volume(arena, cut(arena, cup, tn_d3(1, 0, 0), tn_d3(-1, 0, 0)), 0.01),
               3 * disc, 1e-5);
}

TEST(a_cut_that_would_leave_no_thickness_is_refused) {
    tn_shape washer = turned(arena, (tn_dvec2[]){{1, 0}, {2, 0}, {2, 1}, {1, 1}}, 4, true);
    tn_error error;
    check(!tn_cut_shape(arena, &washer, tn_d3(0, 1, 0), tn_d3(0, 1, 0), &error));
    check_contains(error.message, "move it a little");
}

static tn_dvec3 random_point(tn_random *random, double reach) {
    double x = tn_random_between(random, -1, 1), y = tn_random_between(random, -1, 1);
    return tn_scale(tn_d3(x, y, tn_random_between(random, -1, 1)), reach);
}

TEST(the_two_sides_of_a_random_cut_add_up) {
    tn_random random = {6};
    double volume;
    tn_rope rope = {
        tn_arc(arena, &TN_IDENTITY, 0.3, 0, TN_TAU, 18), {.side = {0, 0, 1}}, 0.1, 9, 0.2, 0, 0.8};
    const tn_shape shapes[] = {
        turned(arena, (tn_dvec2[]){{0.2, -0.1}, {0.4, -0.1}, {0.4, 0.1}, {0.2, 0.1}}, 4, true),
        pierced_plate(arena, &random, true, &volume), pierced_plate(arena, &random, false, &volume),
        tn_box_shape(arena, &TN_IDENTITY, tn_d3(1, 0.4, 0.3), 0.02), tn_rope_shape(arena, &rope)};
    for (size_t i = 0; i < 6 * TN_COUNT(shapes); i++) {
        tn_shape whole = shapes[i % TN_COUNT(shapes)];
        tn_dvec3 through = random_point(&random, 0.025), normal = random_point(&random, 1);
        check_near(sound_volume(arena, cut(arena, whole, through, normal), 0.2) +
                       sound_volume(arena, cut(arena, whole, through, tn_scale(normal, -1)), 0.2),
                   sound_volume(arena, whole, 0.2), 2e-5);
    }
}

TEST(a_cut_across_a_sliver_leaves_no_doubled_vertex) {
    tn_dvec2 corners[] = {{0, 0}, {1, -0.01}, {1, 0.01}};
    tn_outline needle = tn_outline_through(arena, corners, 3, true);
    tn_shape blade = tn_extruded_shape(arena, &needle, 0, 0.1, 0, 0.5);
    check_near(sound_volume(arena, cut(arena, blade, tn_d3(3e-4, 0, 0), tn_d3(-1, 0, 0)), 0.01),
               0.001, 1e-6);
}

static tn_shape warp(tn_arena *arena, tn_shape shape, tn_warp how) {
    tn_error error;
    check_ok(tn_warp_shape(arena, &shape, &how, &error), error);
    return shape;
}

TEST(a_bent_bar_follows_its_arc_and_runs_on_straight) {
    tn_warp quarter = {TN_WARP_BEND, 32, TN_IDENTITY, TN_PI / 2, .radians = TN_PI / 2};
    tn_shape hook = warp(arena, bar(arena, TN_PI / 2 + 1, 0.2), quarter);
    check_near(sound_volume(arena, hook, 1e-4), 0.04 * (32 * sin(TN_PI / 64) + 1), 1e-6);
    check_near(tn_distance(tn_mesh_bounds(hook.mesh, NULL).high, tn_d3(1.1, 2, 0.1)), 0, 1e-6);
    tn_shape stout = bar(arena, 2, 2.1);
    tn_error error;
    check(!tn_warp_shape(arena, &stout, &quarter, &error));
    check_contains(error.message, "fold");
}

TEST(tapers_make_a_frustum_a_wedge_and_a_belly) {
    tn_warp taper = {TN_WARP_TAPER,   1, TN_IDENTITY, 3, .scales = (double[]){1, 0.5},
                     .scale_count = 2};
    check_near(sound_volume(arena, warp(arena, bar(arena, 3, 1), taper), 1e-4), 1.75, 1e-6);
    taper.only_y = true;
    check_near(sound_volume(arena, warp(arena, bar(arena, 3, 1), taper), 1e-4), 2.25, 1e-6);
    taper.scales = (double[]){0.5, 1, 0.5};
    taper.scale_count = 3;
    taper.segments = 30;
    check_near(sound_volume(arena, warp(arena, bar(arena, 3, 1), taper), 1e-4), 2.5, 2e-3);
}

TEST(noise_keeps_within_its_depth_and_follows_its_seed) {
    tn_shape block = bar(arena, 0.4, 0.2);
    tn_warp noise = {TN_WARP_NOISE, 4, .depth = 0.01, .size = 0.1};
    double last_volume = 0.016;
    for (noise.seed = 0; noise.seed < 5; noise.seed++) {
        tn_shape stone = warp(arena, block, noise);
        double volume = sound_volume(arena, stone, 1e-4);
        check_between(fabs(volume - last_volume), 1e-6, 0.003);
        last_volume = volume;
        tn_box bounds = tn_mesh_bounds(stone.mesh, NULL);
        check_near(bounds.high.x, 0.4, 0.01);
        check_near(bounds.low.z, -0.1, 0.01);
    }
}

TEST(random_chains_of_warps_and_cuts_stay_sound) {
    tn_random random = {7};
    for (uint32_t i = 0; i < 12; i++) {
        tn_transform middle = tn_translation(tn_d3(0.5, 0, 0));
        tn_shape shape = tn_box_shape(arena, &middle, tn_d3(1, 0.12, 0.08), 0.01);
        tn_transform frame =
            tn_frame(tn_d3(0.1, 0, 0), tn_add(tn_d3(1, 0, 0), random_point(&random, 0.1)),
                     random_point(&random, 1));
        shape = warp(arena, shape,
                     (tn_warp){TN_WARP_TAPER, 1 + i % 4, frame, 0.7,
                               .scales = (double[]){1, tn_random_between(&random, 0.6, 1.4), 0.8},
                               .scale_count = 3});
        shape = warp(arena, shape,
                     (tn_warp){TN_WARP_BEND, 3 + i % 5, frame, 0.8,
                               .radians = tn_random_between(&random, 0.2, 2)});
        shape = cut(arena, shape, tn_d3(0.2, 0, 0),
                    tn_add(tn_d3(-1, 0, 0), random_point(&random, 0.3)));
        shape =
            warp(arena, shape, (tn_warp){TN_WARP_NOISE, 1, .depth = 0.004, .size = 0.2, .seed = i});
        check_between(sound_volume(arena, shape, 0.1), 0.003, 0.015);
    }
}

RUN_TESTS(CASE(a_cut_across_a_sliver_leaves_no_doubled_vertex),
          CASE(random_holes_take_their_volume_from_a_plate), CASE(a_scaled_sweep_is_a_frustum),
          CASE(cuts_through_corners_edges_and_faces_have_their_volumes),
          CASE(a_cut_that_would_leave_no_thickness_is_refused),
          CASE(the_two_sides_of_a_random_cut_add_up),
          CASE(a_bent_bar_follows_its_arc_and_runs_on_straight),
          CASE(tapers_make_a_frustum_a_wedge_and_a_belly),
          CASE(noise_keeps_within_its_depth_and_follows_its_seed),
          CASE(random_chains_of_warps_and_cuts_stay_sound),
          CASE(random_boxes_have_their_volume_and_one_exact_chart), CASE(lathes_obey_pappus),
          CASE(random_profiles_make_sound_lathes), CASE(a_mitred_frame_keeps_its_section),
          CASE(a_concave_section_is_capped_exactly_and_can_twist),
          CASE(rope_reaches_its_lobes_and_mirrors_soundly),
          CASE(a_cast_along_an_edge_of_a_lathe_finds_its_radius))
