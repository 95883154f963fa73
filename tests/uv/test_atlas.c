#include "uv/layout.h"

#include "asset/layout.h"
#include "base/random.h"
#include "mesh/assemble.h"
#include "uv/atlas.h"

static void add_strips(tn_asset *asset, int count, tn_dvec2 size, uint32_t along, uint32_t across) {
    tn_random random = {asset->parts.count};
    for (int i = 0; i < count; i++) {
        tn_dvec2 varied = {size.x * tn_random_between(&random, 0.95, 1.05), size.y};
        tn_asset_add_mesh(asset, "strip", strip_mesh(asset->arena, varied, along, across, i));
    }
}

/* Islands of the sizes that a footbridge has. */
static tn_asset *footbridge(tn_arena *arena, double span) {
    tn_asset *asset = tn_asset_new(arena, "bridge");
    add_strips(asset, (int)(span * 6), tn_d2(0.8, 0.3), 1, 8);
    add_strips(asset, (int)(span * 12), tn_d2(0.13, 0.03), 1, 1);
    add_strips(asset, 4, tn_d2(1.5, 0.41), 5, 16);
    add_strips(asset, 4, tn_d2(span + 0.6, 0.1), (uint32_t)(span * 12), 9);
    add_strips(asset, (int)(span * 4) + 12, tn_d2(0.7, 0.05), 6, 6);
    return asset;
}

static layout packed(tn_asset *asset, tn_atlas_options options, double *density) {
    tn_error error;
    check_ok(tn_pack_atlas(asset, &options, density, &error), error);
    layout found =
        measure_layout(asset->arena, tn_asset_flatten(asset->arena, asset, 0), 0, options.size_px);
    check_between(found.gap_px, options.gap_px, 8);
    check_between(found.border_px, options.gap_px / 2, options.size_px);
    check_between(found.narrowest_px, options.min_island_px, options.size_px);
    return found;
}

TEST(a_bridge_fills_the_square_at_the_density_reported) {
    tn_asset *asset = footbridge(arena, 3.6);
    double density, area = tn_mesh_area(tn_asset_flatten(arena, asset, 0));
    layout found = packed(asset, tn_atlas_defaults(), &density);
    check_between(found.coverage, 0.72, 1);
    check_between(found.stretch, 1, 1.02);
    check_near(area * density * density / 1024 / 1024, found.coverage, 0.02);
}

TEST(long_strips_are_cut_and_thin_ones_widened) {
    tn_asset *asset = footbridge(arena, 12);
    double density;
    layout found = packed(asset, (tn_atlas_options){512, 4, 12, false}, &density);
    check(found.islands > asset->parts.count);
    check_between(found.coverage, 0.5, 1);
}

TEST(a_hole_is_filled) {
    const uint32_t rim[] = {0, 1, 2, 3, 5, 6, 7, 8};
    tn_asset *asset = tn_asset_new(arena, "frame");
    tn_asset_add_mesh(asset, "frame",
                      tn_mesh_select(arena, strip_mesh(arena, tn_d2(3, 3), 3, 3, 0.3), rim, 8));
    tn_asset_add_mesh(asset, "pane", strip_mesh(arena, tn_d2(0.9, 0.9), 1, 1, 1));
    double density;
    packed(asset, tn_atlas_defaults(), &density);
    check_between(density, 1020 / 3.1, 1020 / 3.0); /* side by side they would be 3.9 m wide */
}

TEST(random_triangles_keep_their_gap) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        tn_random random = {seed};
        tn_asset *asset = tn_asset_new(arena, "shards");
        for (uint64_t i = 0; i < 1 + seed * seed; i++) {
            tn_dvec2 size = {tn_random_between(&random, 0.01, 2),
                             tn_random_between(&random, 0.1, 1)};
            tn_mesh *quad = strip_mesh(arena, size, 1, 1, tn_random_between(&random, 0, 7));
            tn_asset_add_mesh(
                asset, "shard",
                tn_mesh_select(arena, tn_mesh_triangulated(arena, quad), (uint32_t[]){0}, 1));
        }
        double density;
        packed(asset, (tn_atlas_options){128U << seed % 5, 1 + (double)seed / 2, 2, false},
               &density);
    }
}

TEST(too_small_a_square_names_one_that_does) {
    tn_asset *asset = footbridge(arena, 3.6);
    const tn_mesh *before = asset->parts.items[0].mesh;
    tn_error error;
    double density;
    check(!tn_pack_atlas(asset, &(tn_atlas_options){64, 4, 12, false}, &density, &error));
    check_contains(error.message, "256 px would do");
    check(asset->parts.items[0].mesh == before);
    packed(asset, (tn_atlas_options){256, 4, 12, false}, &density);
}

TEST(threads_do_not_change_the_layout) {
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        tn_asset *asset = footbridge(arena_with_threads(arena, 1 + 7 * i), 2);
        double density;
        packed(asset, tn_atlas_defaults(), &density);
        const tn_mesh *mesh = tn_asset_flatten(arena, asset, 0);
        hashes[i] = tn_hash_bytes(mesh->uvs[0], mesh->corner_count * sizeof(tn_vec2));
    }
    check(hashes[0] == hashes[1]);
}

RUN_TESTS(CASE(a_bridge_fills_the_square_at_the_density_reported),
          CASE(long_strips_are_cut_and_thin_ones_widened), CASE(a_hole_is_filled),
          CASE(random_triangles_keep_their_gap), CASE(too_small_a_square_names_one_that_does),
          CASE(threads_do_not_change_the_layout))
