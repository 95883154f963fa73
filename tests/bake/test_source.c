/* What a bake from another mesh sees. */
#include "support/scenes.h"

#include "bake/bake.h"
#include "base/context.h"
#include "base/random.h"
#include "mesh/assemble.h"
#include "mesh/triangulate.h"
#include "mesh/weld.h"
#include "spatial/surface.h"

static const tn_vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

static void bake(tn_asset *low, const tn_asset *high, uint32_t size_px, unsigned maps) {
    tn_error error;
    check_ok(tn_bake_from(low, &(tn_bake_source){high, false},
                          &(tn_bake_options){.size_px = size_px, .maps = maps}, &error),
             error);
}

static tn_material paint(float red, float green, float alpha) {
    tn_material material = tn_material_defaults("paint");
    material.color = tn_v4(red, green, 0, alpha);
    material.alpha_mode = alpha < 1 ? TN_ALPHA_BLEND : TN_ALPHA_OPAQUE;
    return material;
}

/* A square that faces up. */
static tn_mesh *square(tn_arena *arena, tn_vec3 corner, float side) {
    return sheet_mesh(arena, corner, tn_scale(X, side), tn_scale(Y, side), tn_v2(0, 0),
                      tn_v2(1, 1));
}

/* A welded cube from the origin, with each face in a cell of the UV square. */
static tn_mesh *cube(tn_arena *arena, float side) {
    const tn_vec3 axes[] = {tn_scale(X, side), tn_scale(Y, side), tn_scale(Z, side)};
    tn_placed_mesh faces[6];
    for (int i = 0; i < 6; i++) {
        int far = i / 3;
        tn_vec2 low = {(float)(i % 3) / 3 + 0.02F, (float)far / 2 + 0.02F};
        faces[i] = (tn_placed_mesh){sheet_mesh(arena, tn_scale(axes[i % 3], (float)far),
                                               axes[(i + 2 - far) % 3], axes[(i + 1 + far) % 3],
                                               low, tn_add(low, tn_v2(0.29F, 0.46F))),
                                    TN_IDENTITY};
    }
    return tn_mesh_welded(arena, tn_mesh_join(arena, faces, 6), 0);
}

static tn_asset *asset_of(tn_arena *arena, tn_mesh *mesh, tn_material material) {
    tn_asset *asset = tn_asset_new(arena, "prop");
    add_painted(asset, "prop", mesh, material);
    return asset;
}

/* The point of a part that is nearest to a place. */
static tn_mesh_point point_near(tn_arena *arena, const tn_asset *asset, uint32_t part,
                                tn_dvec3 place) {
    const tn_mesh *mesh = asset->parts.items[part].mesh;
    tn_surface surface = tn_surface_of(arena, mesh);
    tn_nearest found = tn_surface_nearest(&surface, place, INFINITY);
    tn_triangle at = tn_surface_triangle(&surface, found.triangle);
    double whole = tn_length(tn_triangle_area_vector(&at));
    tn_dvec2 weights = {
        tn_length(tn_area_vector(at.corners[0], found.point, at.corners[2])) / whole,
        tn_length(tn_area_vector(at.corners[0], at.corners[1], found.point)) / whole};
    tn_triangles triangles = tn_triangulate(arena, mesh);
    return (tn_mesh_point){mesh, triangles.corners + 3 * found.triangle,
                           triangles.faces[found.triangle], tn_narrow2(weights), 0};
}

static tn_finish finish_near(tn_arena *arena, const tn_asset *asset, uint32_t part,
                             tn_dvec3 place) {
    tn_mesh_point point = point_near(arena, asset, part, place);
    return tn_finish_at(tn_sampler_new(arena, asset), &point);
}

TEST(a_floater_is_printed_straight_beneath_itself) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        tn_random random = {seed};
        tn_dvec3 at = {tn_random_between(&random, 0.05, 0.75),
                       tn_random_between(&random, 0.05, 0.75),
                       1 + tn_random_between(&random, 0.001, 0.15)};
        tn_asset *low = asset_of(arena, cube(arena, 1), paint(0, 0, 1));
        tn_asset *high = asset_of(arena, cube(arena, 1), paint(0, 1, 1));
        add_painted(high, "plate", square(arena, tn_narrow(at), 0.2F), paint(1, 0, 1));
        bake(low, high, 192, TN_MAP_COLOR);
        for (int corner = 0; corner < 4; corner++) {
            tn_dvec3 middle = tn_add(at, tn_d3(0.1, 0.1, 0)),
                     way = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, 0};
            check_near(finish_near(arena, low, 0, tn_step(middle, way, 0.075)).color.x, 1, 0.02);
            check_near(finish_near(arena, low, 0, tn_step(middle, way, 0.125)).color.x, 0, 0.02);
        }
    }
}

TEST(neighbours_are_not_printed_on_each_other) {
    const float gaps[] = {0.002F, 0.02F, 0.1F};
    for (size_t i = 0; i < TN_COUNT(gaps); i++) {
        tn_asset *low =
            asset_of(arena, sheet_mesh(arena, tn_v3(0, 0, 0), X, Y, tn_v2(0, 0), tn_v2(0.45F, 1)),
                     paint(0, 0, 1));
        add_painted(low, "shelf",
                    sheet_mesh(arena, tn_scale(Z, gaps[i]), tn_scale(X, 0.5F), Y, tn_v2(0.55F, 0),
                               tn_v2(1, 1)),
                    paint(0, 0, 1));
        tn_asset *high = asset_of(arena, square(arena, tn_v3(0, 0, -0.003F), 1), paint(0, 1, 1));
        add_painted(high, "shelf", square(arena, tn_scale(Z, gaps[i]), 0.5F), paint(1, 0, 1));
        bake(low, high, 64, TN_MAP_COLOR);
        check_near(finish_near(arena, low, 0, tn_d3(0.25, 0.25, 0)).color.x, 0, 0.01);
        check_near(finish_near(arena, low, 1, tn_d3(0.25, 0.25, 0)).color.x, 1, 0.01);
    }
}

TEST(a_decal_lies_over_its_host_as_far_as_it_is_opaque) {
    tn_asset *low = asset_of(arena, unit_sheet(arena), paint(0, 0, 1));
    tn_asset *high = asset_of(arena, unit_sheet(arena), paint(0, 1, 1));
    tn_material cut_out = paint(1, 0, 0.25F);
    cut_out.alpha_mode = TN_ALPHA_MASK;
    add_painted(high, "stain", square(arena, tn_v3(0, 0, 0.001F), 0.4F), paint(1, 0, 0.25F));
    add_painted(high, "hole", square(arena, tn_v3(0.5F, 0.5F, 0.02F), 0.4F), cut_out);
    bake(low, high, 32, TN_MAP_COLOR);
    check_near(finish_near(arena, low, 0, tn_d3(0.2, 0.2, 0)).color.x, 0.25, 0.01);
    check_near(finish_near(arena, low, 0, tn_d3(0.2, 0.2, 0)).color.y, 0.75, 0.01);
    check_near(finish_near(arena, low, 0, tn_d3(0.7, 0.7, 0)).color.y, 1, 0.01);
}

TEST(a_leaf_keeps_its_holes) {
    tn_asset *low = asset_of(arena, unit_sheet(arena), paint(0, 1, 0.25F));
    bake(low, asset_of(arena, unit_sheet(arena), paint(0, 1, 0.25F)), 32, TN_MAP_COLOR);
    check_near(finish_near(arena, low, 0, tn_d3(0.5, 0.5, 0)).alpha, 0.25, 0.01);
}

TEST(a_hard_edge_has_no_specks) {
    const double growths[] = {1, 1.004, 0.996};
    for (size_t i = 0; i < TN_COUNT(growths); i++) {
        tn_asset *low = asset_of(arena, cube(arena, 1), paint(0, 0, 1));
        tn_asset *high = asset_of(arena, cube(arena, (float)growths[i]), paint(0, 0, 1));
        high->nodes.items[0].local.origin = tn_scale(tn_d3(1, 1, 1), (1 - growths[i]) / 2);
        bake(low, high, 100, TN_MAP_NORMAL);
        for (uint32_t texel = 0; texel < 100 * 100; texel++)
            assert_memory_equal(low->textures.items[0].image.pixels + 3 * texel,
                                ((uint8_t[]){128, 128, 255}), 3);
    }
}

static tn_asset *row_of_tiles(tn_arena *arena, uint32_t count) {
    tn_asset *asset = tn_asset_new(arena, "row");
    for (uint32_t i = 0; i < count; i++) {
        tn_vec2 tile = {(float)(i % 2), -floorf((float)i / 2)};
        tn_asset_add_mesh(
            asset, "panel",
            sheet_mesh(arena, tn_scale(X, (float)i), X, Y, tile, tn_add(tile, tn_v2(1, 1))));
    }
    return asset;
}

TEST(each_udim_tile_has_its_own_maps) {
    tn_asset *low = row_of_tiles(arena, 3), *high = tn_asset_new(arena, "high");
    for (int i = 0; i < 3; i++)
        add_painted(high, "panel", square(arena, tn_scale(X, (float)i), 1),
                    paint((float)i / 2, 0, 1));
    bake(low, high, 32, TN_MAP_COLOR | TN_MAP_ORM);
    check(low->materials.count == 3 && low->textures.count == 6);
    check_contains(low->textures.items[2].name, "row_1002_color");
    check_contains(low->textures.items[4].name, "row_1011_color");
    for (uint32_t i = 0; i < 3; i++)
        check_near(finish_near(arena, low, i, tn_d3(i + 0.5, 0.5, 0)).color.x, i / 2.0, 0.01);

    tn_error error;
    tn_bake_options options = tn_bake_defaults();
    check(!tn_bake_from(row_of_tiles(arena, 33), &(tn_bake_source){high, false}, &options, &error));
    check_contains(error.message, "more than 32 UDIM tiles");
}

TEST(uvs_that_repeat_are_no_udim_tiles) {
    tn_asset *low = asset_of(
        arena, sheet_mesh(arena, tn_v3(0, 0, 0), X, Y, tn_v2(0, 0), tn_v2(3, 3)), paint(0, 0, 1));
    bake(low, asset_of(arena, unit_sheet(arena), paint(1, 0, 1)), 32, TN_MAP_COLOR);
    check(low->textures.count == 1);
    check_contains(tn_context_warnings(tn_context_of(arena)).items[0], "UDIM");
}

RUN_TESTS(CASE(a_floater_is_printed_straight_beneath_itself),
          CASE(neighbours_are_not_printed_on_each_other),
          CASE(a_decal_lies_over_its_host_as_far_as_it_is_opaque), CASE(a_leaf_keeps_its_holes),
          CASE(a_hard_edge_has_no_specks), CASE(each_udim_tile_has_its_own_maps),
          CASE(uvs_that_repeat_are_no_udim_tiles))
