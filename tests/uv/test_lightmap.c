#include "uv/layout.h"

#include "support/meshes.h"

#include "asset/layout.h"
#include "base/random.h"
#include "mesh/assemble.h"
#include "uv/lightmap.h"
#include "uv/unwrap.h"

static tn_asset *asset_of(tn_arena *arena, tn_mesh *mesh) {
    tn_asset *asset = tn_asset_new(arena, "test");
    tn_asset_add_mesh(asset, "test", mesh);
    return asset;
}

static tn_mesh *bare(tn_mesh *mesh) {
    mesh->uvs[0] = NULL;
    return mesh;
}

static tn_mesh *unit_box(tn_arena *arena) {
    return box_mesh(arena, tn_d3(0, 0, 0), tn_d3(1, 1, 1));
}

static layout lit(tn_asset *asset, uint32_t size_px) {
    tn_error error;
    check_ok(
        tn_make_lightmaps(asset, &(tn_lightmap_options){.size_px = size_px, .gap_px = 4}, &error),
        error);
    const tn_part *part = asset->parts.items;
    layout found = measure_layout(asset->arena, part->mesh, 1, part->lightmap_px);
    check_between(found.gap_px, 4, 8);
    check_between(found.border_px, 2, part->lightmap_px);
    return found;
}

TEST(a_torus_of_any_size_anywhere_lies_flat) {
    const double scales[] = {1e-3, 1, 1e4};
    for (size_t i = 0; i < TN_COUNT(scales); i++) {
        tn_mesh *mesh = bare(torus_mesh(arena, scales[i], 0.3 * scales[i], 48, 24));
        tn_transform away = tn_translation(tn_d3(1000 * scales[i], 0, 0));
        tn_mesh_transform(mesh, &away);
        layout found = lit(asset_of(arena, mesh), 512);
        check_between(found.stretch, 1, 1.02);
        check_between(found.coverage, 0.55, 1);
        check_between(found.islands, 1, 40);
    }
}

TEST(a_sheared_placement_is_unwrapped_as_it_is_seen) {
    tn_asset *asset = asset_of(arena, unit_box(arena));
    asset->nodes.items[0].local = (tn_transform){{-4, 0, 0}, {3, 1, 0}, {0, 2, 0.5}, {0, 0, 0}};
    lit(asset, 256);
    tn_transform unmirrored = {{4, 0, 0}, {-3, -1, 0}, {0, -2, -0.5}, {0, 0, 0}};
    tn_mesh_transform(asset->parts.items[0].mesh, &unmirrored);
    check_near(measure_layout(arena, asset->parts.items[0].mesh, 1, 256).stretch, 1, 0.01);
}

TEST(tangled_doubled_and_degenerate_faces_all_get_room) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        tn_random random = {seed};
        tn_mesh *mesh = tn_mesh_new(arena, 4 + (uint32_t)seed, 80, 240);
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            mesh->positions[v] = tn_v3(tn_random_below(&random, 5), tn_random_below(&random, 5),
                                       tn_random_below(&random, 1 + seed % 3));
        for (uint32_t c = 0; c < mesh->corner_count; c++)
            mesh->corner_vertices[c] = tn_random_below(&random, mesh->vertex_count);
        lit(asset_of(arena, mesh), 256);
    }
}

TEST(crumpled_sheets_do_not_fold_or_overlap) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        tn_random random = {seed};
        tn_mesh *mesh = strip_mesh(arena, tn_d2(16, 16), 16, 16, 0);
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            mesh->positions[v].z = (float)(tn_random_between(&random, 0, 0.1) * (double)seed);
        mesh = seed % 2 ? tn_mesh_triangulated(arena, mesh) : mesh;
        check_between(lit(asset_of(arena, seed % 3 ? bare(mesh) : mesh), 512).stretch, 0.999, 1.05);
    }
}

TEST(a_ramp_that_winds_over_itself_is_parted) {
    tn_mesh *mesh = bare(strip_mesh(arena, tn_d2(3 * TN_TAU, 1), 96, 2, 0));
    for (tn_vec3 *p = mesh->positions; p < mesh->positions + mesh->vertex_count; p++)
        *p = tn_v3((2 - p->y) * cosf(p->x), (2 - p->y) * sinf(p->x), 0.001F * p->x);
    check_between(lit(asset_of(arena, mesh), 512).islands, 3, 30);
}

TEST(a_two_sided_sheet_is_lit_on_each_side) {
    tn_mesh *front = strip_mesh(arena, tn_d2(2, 1), 6, 6, 0), *back = tn_mesh_copy(arena, front);
    for (uint32_t face = 0; face < back->face_count; face++)
        tn_face_reverse(back, face);
    tn_placed_mesh sides[] = {{front, TN_IDENTITY}, {back, TN_IDENTITY}};
    check_between(lit(asset_of(arena, tn_mesh_join(arena, sides, 2)), 256).coverage, 0.7, 1);
}

TEST(a_long_thin_strip_is_cut_to_fill_the_square) {
    tn_mesh *mesh = bare(strip_mesh(arena, tn_d2(200, 0.1), 400, 1, 0));
    check_between(lit(asset_of(arena, mesh), 1024).coverage, 0.65, 1);
    lit(asset_of(arena, strip_mesh(arena, tn_d2(1000, 1e-4), 1, 1, 0)), 64);
}

static tn_mesh *gravel(tn_arena *arena, uint32_t count) {
    tn_placed_mesh *stones = tn_new(arena, tn_placed_mesh, count);
    for (uint32_t i = 0; i < count; i++)
        stones[i] = (tn_placed_mesh){box_mesh(arena, tn_d3(0, 0, 0), tn_d3(0.01, 0.01, 0.02)),
                                     tn_translation(tn_d3(0.1 * i, 0, 0))};
    return tn_mesh_join(arena, stones, count);
}

TEST(thousands_of_pieces_get_a_size_that_holds_them) {
    tn_asset *asset = asset_of(arena, gravel(arena, 2000));
    tn_error error;
    check(!tn_make_lightmaps(asset, &(tn_lightmap_options){.size_px = 128, .gap_px = 4}, &error));
    check_contains(error.message, "part 'test'");
    check_contains(error.message, "px would do");
    check_between(lit(asset, 0).coverage, 0.3, 1);
}

TEST(only_the_lightmap_set_changes_and_each_lod_gets_one) {
    tn_mesh *mesh = torus_mesh(arena, 1, 0.3, 32, 16);
    tn_asset *asset = asset_of(arena, mesh);
    tn_push(arena, &asset->parts.items[0].lods, (tn_lod){torus_mesh(arena, 1, 0.3, 9, 5), 0});
    const tn_mesh *before = tn_mesh_copy(arena, mesh);
    lit(asset, 0);
    const tn_part *part = asset->parts.items;
    check(part->lightmap_px == 256); /* 11.8 square metres, at 40 texels to the metre or more */
    check(mesh->uvs[1] == NULL);
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        check(tn_same(part->mesh->uvs[0][c], before->uvs[0][c]) &&
              tn_same(tn_corner_position(part->mesh, c), tn_corner_position(before, c)));
    check_between(measure_layout(arena, tn_part_mesh(part, 1), 1, 256).gap_px, 4, 8);
}

TEST(a_sound_set_is_kept_unless_a_size_is_named) {
    tn_asset *asset = asset_of(arena, unit_box(arena));
    lit(asset, 256);
    tn_mesh *mesh = asset->parts.items[0].mesh;
    lit(asset, 0);
    check(asset->parts.items[0].mesh == mesh);
    lit(asset, 128);
    check(asset->parts.items[0].mesh != mesh);
    asset->parts.items[0].mesh = mesh;
    memcpy(mesh->uvs[1], mesh->uvs[1] + 33, 3 * sizeof(tn_vec2)); /* now two triangles overlap */
    lit(asset, 0);
    check(asset->parts.items[0].mesh != mesh);
}

TEST(parts_share_one_texture_square_at_any_thread_count) {
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        tn_arena *own = arena_with_threads(arena, 1 + 7 * i);
        tn_asset *asset = asset_of(own, bare(torus_mesh(own, 1, 0.3, 64, 32)));
        tn_asset_add_mesh(asset, "box", unit_box(own));
        tn_error error;
        double density;
        check_ok(tn_unwrap_asset(asset, &(tn_atlas_options){512, 4, 2, false}, &density, &error),
                 error);
        const tn_mesh *mesh = tn_asset_flatten(arena, asset, 0);
        layout found = measure_layout(arena, mesh, 0, 512);
        check_between(found.gap_px, 4, 8);
        check_between(found.stretch, 1, 1.02);
        hashes[i] = tn_hash_bytes(mesh->uvs[0], mesh->corner_count * sizeof(tn_vec2));
    }
    check(hashes[0] == hashes[1]);
}

RUN_TESTS(CASE(a_torus_of_any_size_anywhere_lies_flat),
          CASE(a_sheared_placement_is_unwrapped_as_it_is_seen),
          CASE(tangled_doubled_and_degenerate_faces_all_get_room),
          CASE(crumpled_sheets_do_not_fold_or_overlap),
          CASE(a_ramp_that_winds_over_itself_is_parted),
          CASE(a_two_sided_sheet_is_lit_on_each_side),
          CASE(a_long_thin_strip_is_cut_to_fill_the_square),
          CASE(thousands_of_pieces_get_a_size_that_holds_them),
          CASE(only_the_lightmap_set_changes_and_each_lod_gets_one),
          CASE(a_sound_set_is_kept_unless_a_size_is_named),
          CASE(parts_share_one_texture_square_at_any_thread_count))
