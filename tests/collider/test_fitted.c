#include "support/check.h"
#include "support/contacts.h"
#include "support/meshes.h"

#include "base/random.h"
#include "collider/coarse_hull.h"
#include "collider/fitted.h"
#include "collider/primitive.h"
#include "geometry/hull.h"
#include "spatial/surface.h"

static tn_asset *asset_of(tn_arena *arena, tn_mesh *mesh) {
    tn_asset *asset = tn_asset_new(arena, "test");
    tn_asset_add_mesh(asset, "test", mesh);
    return asset;
}

static tn_colliders fitted(const tn_asset *asset, tn_collider_options options) {
    tn_colliders shapes = {0};
    tn_fitted_colliders(asset->arena, asset, &options, &shapes);
    return shapes;
}

/* Positive inside some shape. */
static double depth_in(tn_arena *arena, tn_colliders shapes, tn_dvec3 point) {
    double depth = -INFINITY;
    for (uint32_t i = 0; i < shapes.count; i++) {
        tn_surface surface = tn_surface_of(arena, tn_collider_mesh(arena, &shapes.items[i]));
        tn_transform to_shape = tn_inverse(&shapes.items[i].frame);
        depth = fmax(depth, surface_depth(&surface, tn_transform_point(&to_shape, point)));
    }
    return depth;
}

TEST(the_quick_hull_of_a_lattice_is_its_box) {
    tn_dvec3 points[125];
    for (int i = 0; i < 125; i++) {
        int x = i % 5, y = i / 5 % 5, z = i / 25;
        points[i] = tn_d3(x, 2 * y, 3 * z);
    }
    tn_coarse_hull hull;
    tn_find_coarse_hull(arena, &hull, points, 125, TN_COARSE_HULL_VERTICES, 1e-6);
    check_near(hull.volume, 4 * 8 * 12, 1e-2);
    check(hull.face_count == 2 * hull.vertex_count - 4);
    tn_find_coarse_hull(arena, &hull, points, 25, TN_COARSE_HULL_VERTICES,
                        1e-6); /* all on one plane */
    check_near(hull.area, 2 * 4 * 8, 1e-2);
}

TEST(a_turned_box_far_away_gets_that_box) {
    tn_asset *asset = asset_of(arena, box_mesh(arena, tn_d3(0, 0, 0), tn_d3(1, 2, 3)));
    tn_transform *place = &asset->nodes.items[0].local;
    *place = tn_rotation(tn_d3(0.6, 0, 0.8), 0.7);
    place->origin = tn_d3(5e6, 0, 0);
    tn_colliders shapes = fitted(asset, (tn_collider_options){0});
    check(shapes.count == 1 && shapes.items[0].kind == TN_COLLIDER_BOX);
    check_near(tn_collider_volume(shapes.items), 6, 1e-4);
    check_near(tn_distance(shapes.items[0].frame.origin, place->origin), 0, 1e-5);
}

/* A sphere of radius 1, drawn apart at its equator. */
static tn_mesh *pill_mesh(tn_arena *arena, float half_length) {
    tn_mesh *mesh = torus_mesh(arena, 0, 1, 48, 46);
    mesh = tn_convex_hull(arena, mesh->positions, mesh->vertex_count, mesh->vertex_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        mesh->positions[v].z += copysignf(half_length, mesh->positions[v].z);
    return mesh;
}

TEST(round_and_flat_things_get_one_simple_shape) {
    tn_colliders ball = fitted(asset_of(arena, pill_mesh(arena, 0)), (tn_collider_options){0});
    check(ball.count == 1 && ball.items[0].kind == TN_COLLIDER_SPHERE);
    check_near(ball.items[0].half_size.x, 1, 0.03);
    tn_colliders pill = fitted(asset_of(arena, pill_mesh(arena, 2)), (tn_collider_options){0});
    check(pill.count == 1 && pill.items[0].kind == TN_COLLIDER_CAPSULE);
    check_near(pill.items[0].half_size.z, 3, 0.05);
    tn_asset *rug = asset_of(arena, box_mesh(arena, tn_d3(0, 0, 0), tn_d3(2, 1, 0)));
    tn_colliders flat = fitted(rug, (tn_collider_options){0});
    check(flat.count == 1 && flat.items[0].kind == TN_COLLIDER_BOX);
    check_between(tn_collider_volume(flat.items), 1e-6, 0.03);
}

TEST(a_doorway_stays_open) {
    tn_asset *asset = asset_of(arena, box_mesh(arena, tn_d3(0, 0, 2.5), tn_d3(5, 0.3, 1)));
    for (int side = -1; side <= 1; side += 2)
        tn_asset_add_mesh(asset, "wall",
                          box_mesh(arena, tn_d3(1.5 * side, 0, 1), tn_d3(2, 0.3, 2)));
    tn_colliders shapes = fitted(asset, (tn_collider_options){0});
    check(shapes.count == 3);
    check_near(depth_in(arena, shapes, tn_d3(0, 0, 1)), -0.5, 0.01);
}

TEST(a_ring_is_cut_within_the_limits_and_keeps_its_hole) {
    tn_asset *asset = asset_of(arena, torus_mesh(arena, 1, 0.2, 48, 12));
    tn_colliders shapes =
        fitted(asset, (tn_collider_options){.max_vertices = 24, .tolerance_m = 0.06});
    check_between(shapes.count, 9, 18); /* chords of 44 degrees stand off by the tolerance */
    for (uint32_t i = 0; i < shapes.count; i++)
        check(shapes.items[i].kind != TN_COLLIDER_HULL || shapes.items[i].hull->vertex_count <= 24);
    check_between(depth_in(arena, shapes, tn_d3(0, 0, 0)), -0.85, -0.8 + 0.06 + 0.02);
    for (int i = 0; i < 40; i++)
        check_between(depth_in(arena, shapes, tn_d3(1.1 * cos(i), 1.1 * sin(i), 0)), -0.01 * 3.4,
                      0.3);
    check(tn_context_warnings(tn_context_of(arena)).count == 0);

    shapes = fitted(asset, (tn_collider_options){TN_COLLIDERS_BOXES, .max_shapes = 3});
    check(shapes.count == 3 && shapes.items[2].kind == TN_COLLIDER_BOX);
    check_contains(tn_context_warnings(tn_context_of(arena)).items[0], "3 shapes stand up to");
}

TEST(tangles_give_the_same_shapes_at_any_thread_count) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        double volumes[2] = {0, 0};
        for (uint32_t i = 0; i < 2; i++) {
            tn_arena *own = arena_with_threads(arena, 1 + 7 * i);
            tn_random random = {seed};
            tn_mesh *mesh = tn_mesh_new(own, 12, 8, 24);
            for (uint32_t c = 0; c < 24; c++) {
                mesh->corner_vertices[c] = tn_random_below(&random, 12);
                mesh->positions[c / 2] =
                    tn_v3(tn_random_below(&random, 4), tn_random_below(&random, 1 + seed),
                          tn_random_below(&random, 1 + seed / 2));
            }
            tn_colliders shapes =
                fitted(asset_of(own, mesh), (tn_collider_options){.max_shapes = 4});
            check_between(shapes.count, 1, 4);
            for (uint32_t j = 0; j < shapes.count; j++)
                volumes[i] += tn_collider_volume(&shapes.items[j]);
        }
        check(volumes[0] > 0 && volumes[0] == volumes[1]);
    }
}

/* An egg with its underside cut flat at z = -0.5. Its diagonal is 3.8 m. */
TEST(a_boulders_hull_errs_both_ways_and_keeps_its_flat_base) {
    tn_mesh *boulder = pill_mesh(arena, 0);
    for (tn_vec3 *at = boulder->positions; at < boulder->positions + boulder->vertex_count; at++)
        *at = tn_v3(1.4F * at->x, at->y, fmaxf(at->z, -0.5F));
    tn_collider_options giant = {
        .max_shapes = 1, .player = {6, 18}, .to_scale = true}; /* who cannot stand on it */
    tn_colliders shapes = fitted(asset_of(arena, boulder), giant);
    check(shapes.count == 1 && shapes.items[0].kind == TN_COLLIDER_HULL);
    double least = 0, most = 0;
    for (uint32_t v = 0; v < boulder->vertex_count; v += 7) {
        double depth = depth_in(arena, shapes, tn_widen(boulder->positions[v]));
        least = fmin(least, depth);
        most = fmax(most, depth);
    }
    check_between(least, -0.025 * 3.8, -0.01);
    check_between(most, 0.01, 0.025 * 3.8);
    check(shapes.items[0].hull->vertex_count <= 32);
    check_near(depth_in(arena, shapes, tn_d3(0.6, 0.3, -0.5)), 0, 1e-3);

    shapes = fitted(asset_of(arena, boulder), (tn_collider_options){0});
    check_between(shapes.count, 1, 4);
    check_near(depth_in(arena, shapes, tn_d3(0.05, 0.05, 1)), 0, 0.05);
    for (uint32_t v = 0; v < boulder->vertex_count; v += 7)
        check_between(depth_in(arena, shapes, tn_widen(boulder->positions[v])), -0.025 * 3.8, 1);
}

RUN_TESTS(CASE(a_boulders_hull_errs_both_ways_and_keeps_its_flat_base),
          CASE(the_quick_hull_of_a_lattice_is_its_box), CASE(a_turned_box_far_away_gets_that_box),
          CASE(round_and_flat_things_get_one_simple_shape), CASE(a_doorway_stays_open),
          CASE(a_ring_is_cut_within_the_limits_and_keeps_its_hole),
          CASE(tangles_give_the_same_shapes_at_any_thread_count))
