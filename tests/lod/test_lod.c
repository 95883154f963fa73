#include "support/check.h"
#include "support/contacts.h"
#include "support/meshes.h"

#include "asset/layout.h"
#include "base/random.h"
#include "lod/cull.h"
#include "lod/proxy.h"
#include "lod/reduce.h"
#include "lod/skin.h"
#include "mesh/assemble.h"
#include "mesh/normals.h"
#include "mesh/topology.h"
#include "mesh/triangulate.h"
#include "mesh/weld.h"
#include "spatial/contact.h"

static const tn_lod_options USUAL = {.count = 2, .ratios = {0.5, 0.22}};

static tn_asset *asset_of(tn_arena *arena, tn_mesh *mesh) {
    tn_asset *asset = tn_asset_new(arena, "test");
    tn_asset_add_mesh(asset, "test", mesh);
    return asset;
}

/* A unit square of n by n quads on the ground, whose UVs are its positions. */
static tn_mesh *sheet_mesh(tn_arena *arena, uint32_t n) {
    tn_mesh *mesh = tn_mesh_new(arena, (n + 1) * (n + 1), n * n, 4 * n * n);
    mesh->uvs[0] = tn_new(arena, tn_vec2, mesh->corner_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t i = c / 4 / n + (c % 4 == 1 || c % 4 == 2), j = c / 4 % n + (c % 4 > 1);
        mesh->face_starts[c / 4 + 1] = c + 1;
        mesh->corner_vertices[c] = i * (n + 1) + j;
        mesh->uvs[0][c] = tn_v2((float)i / n, (float)j / n);
        mesh->positions[i * (n + 1) + j] = tn_v3((float)i / n, (float)j / n, 0);
    }
    return mesh;
}

static uint32_t count_pieces(tn_arena *arena, const tn_mesh *mesh) {
    tn_surfaces surfaces = tn_shell_surfaces(arena, mesh);
    tn_shell *shells = tn_new(arena, tn_shell, surfaces.count);
    for (uint32_t i = 0; i < surfaces.count; i++)
        shells[i] = tn_shell_placed(&surfaces.items[i], &TN_IDENTITY);
    contact_list contacts = find_contacts(arena, shells, surfaces.count);
    uint32_t *sets = tn_sets_new(arena, surfaces.count);
    for (uint32_t i = 0; i < contacts.count; i++)
        tn_sets_join(sets, contacts.items[i].a, contacts.items[i].b);
    return tn_sets_label(sets, surfaces.count);
}

TEST(a_torus_stays_closed_outward_and_as_near_as_reported) {
    tn_asset *asset = asset_of(arena, torus_mesh(arena, 1, 0.3, 64, 32));
    tn_make_lods(asset, &USUAL, NULL);
    for (uint32_t level = 0; level < 2; level++) {
        tn_lod lod = asset->parts.items[0].lods.items[level];
        check_near(lod.mesh->face_count, 4096 * USUAL.ratios[level], 2);
        check(lod.mesh->face_count == 2 * lod.mesh->vertex_count); /* Euler's formula */
        double worst = 0;
        for (uint32_t face = 0; face < lod.mesh->face_count; face++) {
            tn_dvec3 p = tn_face_center(lod.mesh, face);
            tn_dvec3 out = tn_sub(p, tn_unit(tn_d3(p.x, p.y, 0)));
            check(tn_dot(out, tn_face_area_vector(lod.mesh, face)) > 0);
            check(tn_dot(tn_unit(out), tn_widen(lod.mesh->normals[3 * face])) > 0.8);
            worst = fmax(worst, fabs(tn_length(out) - 0.3));
        }
        check_between(lod.error_m, worst - 0.003, 0.03); /* LOD0 is 0.003 from the true torus */
        check_near(tn_mesh_bounds(lod.mesh, NULL).low.z, -0.3, 1e-6);
    }
}

/* Rods through one point, each of which alone holds a bead. */
TEST(a_crowd_of_shells_stays_in_one_piece) {
    enum {
        RODS = 40
    };
    tn_placed_mesh pieces[2 * RODS];
    for (uint32_t i = 0; i < RODS; i++) {
        double angle = TN_PI * i / RODS;
        tn_transform turn = {
            {cos(angle), sin(angle), 0}, {-sin(angle), cos(angle), 0}, {0, 0, 1}, {0, 0, 1e-4 * i}};
        pieces[2 * i] =
            (tn_placed_mesh){box_mesh(arena, tn_d3(0, 0, 0), tn_d3(8, 0.02, 0.02)), turn};
        turn.origin = tn_transform_point(&turn, tn_d3(3.9, 0.1, 0));
        pieces[2 * i + 1] = (tn_placed_mesh){torus_mesh(arena, 0.1, 0.03, 12, 6), turn};
    }
    tn_asset *asset = asset_of(arena, tn_mesh_join(arena, pieces, 2 * RODS));
    assert_int_equal(count_pieces(arena, asset->parts.items[0].mesh), 1);
    tn_make_lods(asset, &USUAL, NULL);
    assert_int_equal(asset->parts.items[0].lods.count, 2);
    for (uint32_t level = 0; level < 2; level++)
        assert_int_equal(count_pieces(arena, asset->parts.items[0].lods.items[level].mesh), 1);
}

TEST(a_flat_sheet_keeps_its_outline_and_its_texture) {
    tn_asset *asset = asset_of(arena, sheet_mesh(arena, 24));
    tn_make_lods(asset, &(tn_lod_options){.count = 1, .ratios = {0.02}}, NULL);
    tn_lod lod = asset->parts.items[0].lods.items[0];
    check_near(tn_mesh_area(lod.mesh), 1, 1e-3);
    check_between(lod.error_m, 0, 1e-3);
    for (uint32_t c = 0; c < lod.mesh->corner_count; c++) {
        check_near(lod.mesh->uvs[0][c].x, tn_corner_position(lod.mesh, c).x, 1e-3);
        check_near(lod.mesh->uvs[0][c].y, tn_corner_position(lod.mesh, c).y, 1e-3);
    }
}

TEST(faces_a_rounding_error_apart_do_not_crack) {
    tn_mesh *mesh = torus_mesh(arena, 1, 0.3, 32, 16);
    tn_vec3 *apart = tn_new(arena, tn_vec3, mesh->corner_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        apart[c] = tn_add(mesh->positions[mesh->corner_vertices[c]], tn_v3(0, 0, 1e-7F * (c % 5)));
        mesh->corner_vertices[c] = c;
    }
    mesh->positions = apart;
    mesh->vertex_count = mesh->corner_count;
    tn_asset *asset = asset_of(arena, mesh);
    tn_make_lods(asset, &USUAL, NULL);
    const tn_mesh *lod = tn_part_mesh(asset->parts.items, 2);
    check(lod->face_count == 2 * lod->vertex_count);
}

TEST(no_triangle_spans_two_swatches_of_a_palette) {
    tn_mesh *mesh = torus_mesh(arena, 1, 0.3, 48, 24);
    mesh->face_materials = tn_new(arena, uint32_t, mesh->face_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        uint32_t swatch = mesh->face_materials[c / 4] = (uint32_t)(tn_hash(c / 4) % 8);
        mesh->uvs[0][c] = tn_v2((float)swatch / 8, 0.5F);
    }
    tn_asset *asset = asset_of(arena, mesh);
    tn_make_lods(asset, &USUAL, NULL);
    const tn_mesh *lod = tn_part_mesh(asset->parts.items, 2);
    check_near(lod->face_count, 0.22 * 2304, 2);
    for (uint32_t c = 0; c < lod->corner_count; c++) {
        uint32_t swatch = lod->face_materials[c / 3];
        check(tn_same(lod->uvs[0][c], tn_v2((float)swatch / 8, 0.5F)));
    }
}

/* Rings in a row, each biting 1 mm into the next, as one part placed many times. */
static tn_asset *row_of_rings(tn_arena *arena, uint64_t seed) {
    tn_asset *asset = asset_of(arena, torus_mesh(arena, 0.4, 0.1, 40, 12));
    tn_random random = {seed};
    for (int i = 1; i < 6; i++) {
        double turn = TN_TAU / 40 * tn_random_below(&random, 40);
        tn_transform place = tn_rotation(tn_d3(0, 0, 1), turn);
        place.origin.x = 0.999 * i;
        tn_push(arena, &asset->nodes, (tn_node){"ring", TN_NONE, 0, .local = place});
    }
    return asset;
}

TEST(shells_that_barely_touch_stay_in_one_piece) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        tn_asset *asset = row_of_rings(arena, seed);
        asset = seed % 2 ? tn_asset_merged(arena, asset) : asset;
        tn_make_lods(asset, &(tn_lod_options){.count = 2, .ratios = {0.3, 0.1}}, NULL);
        check_near(tn_asset_triangles(asset, 2), 576, 12);
        for (uint32_t level = 0; level < 3; level++)
            check(count_pieces(arena, tn_asset_flatten(arena, asset, level)) == 1);
    }
}

TEST(foliage_is_thinned_by_whole_cards_and_keeps_its_cover) {
    tn_placed_mesh cards[400];
    tn_random random = {7};
    for (size_t i = 0; i < TN_COUNT(cards); i++) {
        cards[i] =
            (tn_placed_mesh){sheet_mesh(arena, 1), tn_rotation(tn_d3(0.6, 0.8, 0), (double)i)};
        cards[i].placement.origin = tn_d3(i < 200 ? 0 : 50, tn_random_between(&random, 0, 9),
                                          tn_random_between(&random, 0, 9));
    }
    tn_asset *asset = asset_of(arena, tn_mesh_join(arena, cards, TN_COUNT(cards)));
    tn_make_lods(asset, &USUAL, NULL);
    const tn_mesh *lod = tn_part_mesh(asset->parts.items, 2);
    check(lod->face_count == 176);
    check_between(tn_mesh_area(lod), 0.8 * 400, 400.1); /* those that are left have grown */
    uint32_t in_first_bush = 0;
    for (uint32_t face = 0; face < lod->face_count; face++)
        in_first_bush += tn_face_center(lod, face).x < 25;
    check_between(in_first_bush, 70, 106);
}

TEST(tiles_keep_the_borders_where_they_meet) {
    tn_mesh *tile = sheet_mesh(arena, 20);
    for (tn_vec3 *at = tile->positions; at < tile->positions + tile->vertex_count; at++)
        at->z = 0.05F * sinf(9 * at->y) + 0.1F * sinf((float)TN_PI * at->x);
    tn_asset *asset = asset_of(arena, tile);
    tn_make_lods(asset, &USUAL, NULL);
    const tn_mesh *lod = tn_part_mesh(asset->parts.items, 2);
    tn_surface surface = tn_surface_of(arena, lod);
    check_near(lod->face_count, 176, 2);
    for (const tn_vec3 *at = tile->positions; at < tile->positions + tile->vertex_count; at++)
        if (at->x == 0 || at->x == 1)
            check_near(tn_surface_nearest(&surface, tn_widen(*at), 1).distance, 0, 1e-6);
}

static float spot_at(tn_dvec3 point) {
    return hypot(point.x - 0.4, point.y - 0.55) < 0.25 ? 1.0F : 0.0F;
}

TEST(vertex_paint_stays_where_it_was) {
    tn_mesh *mesh = sheet_mesh(arena, 30);
    mesh->colors = tn_new(arena, tn_vec4, mesh->corner_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        mesh->colors[c] = tn_v4(spot_at(tn_corner_position(mesh, c)), 0, 0, 1);
    tn_asset *asset = asset_of(arena, mesh);
    tn_make_lods(asset, &USUAL, NULL);
    const tn_mesh *lod = tn_part_mesh(asset->parts.items, 2);
    double wrong = 0; /* the area of the faces that are off the spot's rim, by how wrong they are */
    for (uint32_t face = 0; face < lod->face_count; face++) {
        tn_dvec3 middle = tn_face_center(lod, face);
        const tn_vec4 *colors = lod->colors + 3 * face;
        if (fabs(hypot(middle.x - 0.4, middle.y - 0.55) - 0.25) > 1.0 / 30)
            wrong += fabsf((colors[0].x + colors[1].x + colors[2].x) / 3 - spot_at(middle)) *
                     tn_length(tn_face_area_vector(lod, face)) / 2;
    }
    check_between(wrong / (TN_PI * 0.25 * 0.25), 0, 0.05);
}

TEST(hidden_faces_go_first_and_a_lost_stud_counts_by_its_height) {
    tn_placed_mesh pieces[] = {
        {torus_mesh(arena, 1, 0.3, 48, 24), TN_IDENTITY},
        {torus_mesh(arena, 1, 0.25, 48, 24), TN_IDENTITY},
        {box_mesh(arena, tn_d3(1, 0, 0.295), tn_d3(0.01, 0.01, 0.02)), TN_IDENTITY}};
    tn_asset *asset = asset_of(arena, tn_mesh_join(arena, pieces, TN_COUNT(pieces)));
    tn_make_lods(asset, &USUAL, NULL);
    tn_lod lod = asset->parts.items[0].lods.items[1];
    uint32_t inner = 0;
    for (uint32_t face = 0; face < lod.mesh->face_count; face++) {
        tn_dvec3 p = tn_face_center(lod.mesh, face);
        inner += hypot(hypot(p.x, p.y) - 1, p.z) < 0.27;
    }
    check_between((double)inner / lod.mesh->face_count, 0, 0.42);
    check_between(lod.error_m, 0.005, 0.04);
}

/* A cube whose edges are rounded by its shading alone, in the outermost of 16 rows on each side. */
TEST(a_bevel_that_goes_leaves_the_faces_beside_it_flat) {
    tn_placed_mesh sides[6];
    for (int i = 0; i < 6; i++) {
        tn_dvec3 x = {i % 3 == 0, i % 3 == 1, i % 3 == 2}, y = {x.z, x.x, x.y};
        sides[i] = (tn_placed_mesh){sheet_mesh(arena, 16), i < 3 ? tn_frame(tn_cross(x, y), x, y)
                                                                 : tn_frame(tn_d3(0, 0, 0), y, x)};
    }
    tn_mesh *cube = tn_mesh_welded(arena, tn_mesh_join(arena, sides, 6), 1e-6F);
    cube->uvs[0] = NULL;
    cube->normals = tn_smooth_normals(arena, cube, TN_PI);
    tn_asset *asset = asset_of(arena, cube);
    tn_make_lods(asset, &(tn_lod_options){.count = 1, .ratios = {0.004}}, NULL);
    const tn_mesh *lod = tn_part_mesh(asset->parts.items, 1);
    check(lod->face_count == 12);
    for (uint32_t c = 0; c < lod->corner_count; c++)
        check_between(tn_dot(tn_widen(lod->normals[c]), tn_unit(tn_face_area_vector(lod, c / 3))),
                      0.97, 1.001);
}

TEST(only_what_is_wholly_buried_is_culled) {
    tn_placed_mesh boxes[] = {
        {box_mesh(arena, tn_d3(0, 0, 0), tn_d3(1, 1, 1)), TN_IDENTITY},
        {box_mesh(arena, tn_d3(0, 0, 0), tn_d3(0.5, 0.5, 0.5)), TN_IDENTITY},
        {box_mesh(arena, tn_d3(0, 0, 0.5), tn_d3(0.2, 0.2, 0.4)), TN_IDENTITY}};
    tn_asset *pile = asset_of(arena, tn_mesh_join(arena, boxes, TN_COUNT(boxes)));
    check(tn_asset_triangles(tn_outside_of(arena, pile, NULL, 0), 0) == 12 + 10);
}

TEST(a_skin_is_one_closed_surface_over_the_outside) {
    tn_placed_mesh boxes[] = {{box_mesh(arena, tn_d3(0, 0, 0), tn_d3(1, 1, 1)), TN_IDENTITY},
                              {box_mesh(arena, tn_d3(0.75, 0, 0), tn_d3(1.5, 1, 1)), TN_IDENTITY},
                              {box_mesh(arena, tn_d3(2.01, 0, 0), tn_d3(1, 1, 1)), TN_IDENTITY}};
    tn_surface pile = tn_surface_of(arena, tn_mesh_join(arena, boxes, TN_COUNT(boxes)));
    for (uint32_t closing = 0; closing < 3; closing++) {
        const tn_mesh *skin = tn_skin_of(arena, &pile, 0.07, closing);
        tn_surface surface = tn_surface_of(arena, skin);
        check(2 * skin->vertex_count == skin->face_count + 4); /* Euler's formula for a sphere */
        check_near(tn_surface_volume(&surface), 3, 0.05);
    }
}

TEST(a_target_out_of_reach_is_a_warning) {
    tn_asset *asset = asset_of(arena, box_mesh(arena, tn_d3(0, 0, 0), tn_d3(1, 1, 1)));
    tn_make_lods(asset, &(tn_lod_options){.count = 1, .ratios = {0.1}}, NULL);
    check(tn_asset_lod_count(asset) == 0);
    tn_strings warnings = tn_context_warnings(tn_context_of(arena));
    check(warnings.count == 1);
    check_contains(warnings.items[0], "asked for 1 triangles");
}

TEST(tangled_and_degenerate_triangles_are_survived) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        tn_random random = {seed};
        tn_mesh *mesh = tn_mesh_new(arena, 3 + (uint32_t)seed, 90, 270);
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            mesh->positions[v] = tn_v3(tn_random_below(&random, 4), tn_random_below(&random, 4),
                                       tn_random_below(&random, 1 + seed % 3));
        for (uint32_t c = 0; c < mesh->corner_count; c++)
            mesh->corner_vertices[c] = tn_random_below(&random, mesh->vertex_count);
        tn_asset *asset = asset_of(arena, mesh);
        tn_asset_add_mesh(asset, "empty", tn_mesh_new(arena, 0, 0, 0));
        tn_make_lods(asset, &USUAL, NULL);
        const tn_mesh *lod = tn_part_mesh(asset->parts.items, 2);
        check_between(lod->face_count, 1, 90);
        for (uint32_t c = 0; c < lod->corner_count; c++)
            check(tn_finite(tn_corner_position(lod, c)));
    }
}

TEST(size_and_place_do_not_matter) {
    const double scales[] = {1e-3, 1, 1e4};
    for (size_t i = 0; i < TN_COUNT(scales); i++) {
        tn_mesh *mesh = torus_mesh(arena, scales[i], 0.3 * scales[i], 64, 32);
        tn_transform away = tn_translation(tn_d3(500 * scales[i], 0, 0));
        tn_mesh_transform(mesh, &away);
        tn_asset *asset = asset_of(arena, mesh);
        tn_make_lods(asset, &USUAL, NULL);
        check_between(asset->parts.items[0].lods.items[1].error_m / scales[i], 0.005, 0.03);
        asset = tn_reduced_asset(arena, asset, 900, (tn_reduction){.method = TN_LOD_AUTO});
        check(tn_asset_triangles(asset, 0) == 900);
    }
}

TEST(threads_do_not_change_the_result) {
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        tn_arena *own = arena_with_threads(arena, 1 + 7 * i);
        tn_asset *asset = tn_asset_merged(own, row_of_rings(own, 1));
        tn_make_lods(asset, &USUAL, NULL);
        const tn_mesh *lod = tn_part_mesh(asset->parts.items, 2);
        hashes[i] = tn_hash_bytes(lod->positions, lod->vertex_count * sizeof(tn_vec3)) ^
                    tn_hash_bytes(lod->uvs[0], lod->corner_count * sizeof(tn_vec2));
    }
    check(hashes[0] == hashes[1]);
}

RUN_TESTS(CASE(a_torus_stays_closed_outward_and_as_near_as_reported),
          CASE(a_flat_sheet_keeps_its_outline_and_its_texture),
          CASE(faces_a_rounding_error_apart_do_not_crack),
          CASE(no_triangle_spans_two_swatches_of_a_palette),
          CASE(a_crowd_of_shells_stays_in_one_piece),
          CASE(shells_that_barely_touch_stay_in_one_piece),
          CASE(foliage_is_thinned_by_whole_cards_and_keeps_its_cover),
          CASE(tiles_keep_the_borders_where_they_meet), CASE(vertex_paint_stays_where_it_was),
          CASE(hidden_faces_go_first_and_a_lost_stud_counts_by_its_height),
          CASE(a_bevel_that_goes_leaves_the_faces_beside_it_flat),
          CASE(only_what_is_wholly_buried_is_culled),
          CASE(a_skin_is_one_closed_surface_over_the_outside),
          CASE(a_target_out_of_reach_is_a_warning),
          CASE(tangled_and_degenerate_triangles_are_survived), CASE(size_and_place_do_not_matter),
          CASE(threads_do_not_change_the_result))
