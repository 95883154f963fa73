#include "support/scenes.h"

#include "bake/bake.h"
#include "base/random.h"
#include "mesh/triangulate.h"
#include "spatial/rays.h"

static void bake(tn_asset *asset, tn_bake_options options) {
    tn_error error;
    check_ok(tn_bake(asset, &options, &error), error);
}

static const tn_image *map_in(const tn_asset *asset, tn_slot slot) {
    check(asset->materials.items[0].slots[slot].texture != TN_NONE);
    return &asset->textures.items[asset->materials.items[0].slots[slot].texture].image;
}

static tn_high_mesh fine_sphere(tn_arena *arena, const void *shape, double detail_m) {
    (void)shape, (void)detail_m;
    tn_mesh *mesh = tn_mesh_triangulated(arena, sphere_mesh(arena, 96, 48));
    tn_vec3 *positions = tn_new(arena, tn_vec3, mesh->vertex_count + 1);
    memcpy(positions, mesh->positions, mesh->vertex_count * sizeof *positions);
    return (tn_high_mesh){mesh->vertex_count,    mesh->face_count, positions, mesh->positions, NULL,
                          mesh->corner_vertices, .reach_m = 0.1};
}

/* A coarse sphere with flat faces. */
static tn_asset *coarse_sphere(tn_arena *arena, bool mirrored) {
    tn_asset *asset = tn_asset_new(arena, "ball");
    tn_mesh *mesh = sphere_mesh(arena, 16, 8);
    mesh->normals = tn_smooth_normals(arena, mesh, 0);
    mesh->face_members = all_faces(arena, mesh, 0);
    for (uint32_t corner = 0; mirrored && corner < mesh->corner_count; corner++)
        mesh->uvs[0][corner].x = 1 - mesh->uvs[0][corner].x;
    tn_push(arena, &asset->members,
            (tn_member){.make_high = fine_sphere, .high_frame = TN_IDENTITY});
    tn_asset_add_mesh(asset, "ball", mesh);
    return asset;
}

/* The largest angle between the shaded normal and the sphere's, away from the faces' edges. */
static double worst_normal_error(tn_arena *arena, const tn_asset *asset) {
    const tn_sampler *sampler = tn_sampler_new(arena, asset);
    const tn_mesh *mesh = asset->parts.items[0].mesh;
    tn_triangles triangles = tn_triangulate(arena, mesh);
    tn_random random = {7};
    double worst = 0;
    for (uint32_t i = 0; i < 8 * triangles.count; i++) {
        const uint32_t *corners = triangles.corners + 3 * (i / 8);
        float second = (float)tn_random_between(&random, 0.1, 0.45);
        tn_mesh_point point = {mesh,
                               corners,
                               triangles.faces[i / 8],
                               {second, (float)tn_random_between(&random, 0.1, 0.45)},
                               0};
        tn_dvec3 at =
            tn_blend(tn_corner_position(mesh, corners[0]), tn_corner_position(mesh, corners[1]),
                     tn_corner_position(mesh, corners[2]), point.weights);
        double angle = tn_angle_between(tn_widen(tn_normal_at(sampler, &point)), at);
        worst = angle <= worst ? worst : angle;
    }
    return worst;
}

TEST(a_coarse_sphere_shades_as_a_true_one) {
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        tn_asset *asset = coarse_sphere(arena, mirrored);
        bake(asset, (tn_bake_options){.size_px = 256, .maps = TN_MAP_NORMAL});
        check_between(worst_normal_error(arena, asset), 0, 2 * TN_DEGREE);
        asset->materials.items[0].normal_scale = 0;
        check_between(worst_normal_error(arena, asset), 6 * TN_DEGREE, TN_PI);
    }
}

TEST(a_source_gives_its_normals_and_colour) {
    tn_asset *asset = coarse_sphere(arena, false), *source = tn_asset_new(arena, "scan");
    tn_material paint = tn_material_defaults("paint");
    paint.color = tn_v4(0.2158F, 1, 0, 1);
    add_painted(source, "scan", sphere_mesh(arena, 96, 48), paint);
    tn_error error;
    check_ok(tn_bake_from(asset, &(tn_bake_source){source, false},
                          &(tn_bake_options){.size_px = 192, .maps = TN_MAP_ALL}, &error),
             error);
    check_between(worst_normal_error(arena, asset), 0, 2 * TN_DEGREE);
    assert_memory_equal(tn_pixel(map_in(asset, TN_SLOT_COLOR), 50, 90), ((uint8_t[]){128, 255, 0}),
                        3);
    check_between(tn_pixel(map_in(asset, TN_SLOT_OCCLUSION), 50, 90)[0], 250, 255);
}

TEST(a_low_part_sees_only_its_own_high_part) {
    tn_asset *asset = tn_asset_new(arena, "lid"), *source = tn_asset_new(arena, "sculpt");
    tn_asset_add_mesh(asset, "Lid_low", unit_sheet(arena));
    for (int i = 0; i < 2; i++) {
        tn_material paint = tn_material_defaults("paint");
        paint.color.x = (float)i;
        add_painted(source, i ? "box_high" : "lid_HIGH.001",
                    sheet_mesh(arena, tn_v3(0, 0, i ? 0.001F : -0.01F), tn_v3(0.5F, 0, 0),
                               tn_v3(0, 1, 0), tn_v2(0, 0), tn_v2(1, 1)),
                    paint);
    }
    tn_error error;
    tn_bake_options options = {.size_px = 96, .maps = TN_MAP_COLOR};
    check_ok(tn_bake_from(asset, &(tn_bake_source){source, false}, &options, &error), error);
    check(tn_pixel(map_in(asset, TN_SLOT_COLOR), 20, 40)[0] == 0);

    source->nodes.items[0].local.origin.z = 5;
    check(!tn_bake_from(asset, &(tn_bake_source){source, false}, &options, &error));
    check_contains(error.message, "no ray met");
}

/* With rays of length R, a wall at distance d hides a circular segment of the unit disc. */
TEST(occlusion_beside_a_wall_follows_the_formula) {
    tn_asset *asset = tn_asset_new(arena, "corner");
    tn_asset_add_mesh(asset, "floor", unit_sheet(arena));
    tn_asset_add_mesh(asset, "wall",
                      sheet_mesh(arena, tn_v3(0, -9, 0), tn_v3(0, 18, 0), tn_v3(0, 0, 9),
                                 tn_v2(2, 2), tn_v2(3, 3)));
    bake(asset, (tn_bake_options){.size_px = 128, .maps = TN_MAP_ORM, .occlusion_reach_m = 0.8});
    for (uint32_t x = 4; x < 128; x += 10) {
        double d = fmin((x + 0.5) / 128 / 0.8, 1), hidden = (acos(d) - d * sqrt(1 - d * d)) / TN_PI;
        check_near(tn_pixel(map_in(asset, TN_SLOT_OCCLUSION), x, 60)[0] / 255.0, 1 - hidden, 0.02);
    }
}

static tn_asset *patterned_sheet(tn_arena *arena, const tn_pattern *pattern, tn_mesh *mesh) {
    tn_asset *asset = tn_asset_new(arena, "sheet");
    tn_material paint = tn_material_defaults("paint");
    paint.pattern = pattern;
    add_painted(asset, "sheet", mesh, paint);
    return asset;
}

TEST(a_slope_tilts_the_normal_away_from_its_rise) {
    for (int tiled = 0; tiled < 2; tiled++) {
        tn_pattern *pattern = new_pattern(arena);
        pattern->outputs[TN_OUT_BUMP] = add_with(arena, pattern, TN_OP_MULTIPLY, 2, 0.75F);
        tn_asset *asset = patterned_sheet(arena, pattern, unit_sheet(arena));
        tn_bake_options options = {.size_px = 100, .maps = TN_MAP_NORMAL};
        tn_error error;
        check_ok(tiled ? tn_bake_tiles(asset, &options, 1, &error)
                       : tn_bake(asset, &options, &error),
                 error);
        const uint8_t *texel = tn_pixel(map_in(asset, TN_SLOT_NORMAL), 47, 48);
        check_near(texel[0], 127.5, 1);
        check_near(texel[1], 127.5 * (1 - 0.6), 1);
        check_near(texel[2], 127.5 * (1 + 0.8), 1);
    }
}

TEST(padding_reaches_every_texel) {
    tn_pattern *pattern = new_pattern(arena);
    pattern->outputs[TN_OUT_RED] = pattern->outputs[TN_OUT_EMIT_BLUE] =
        add_with(arena, pattern, TN_OP_ADD, 0, 0.2158F);
    tn_asset *asset =
        patterned_sheet(arena, pattern,
                        sheet_mesh(arena, tn_v3(0, 0, 0), tn_v3(1, 0, 0), tn_v3(0, 1, 0),
                                   tn_v2(0.4F, 0.4F), tn_v2(0.401F, 0.5F)));
    bake(asset, (tn_bake_options){.size_px = 64, .maps = TN_MAP_COLOR});
    for (uint32_t i = 0; i < 64 * 64; i++) {
        check(map_in(asset, TN_SLOT_COLOR)->pixels[3 * i] == 128);
        check(map_in(asset, TN_SLOT_EMISSION)->pixels[3 * i + 2] == 128);
    }
}

static tn_pattern *mottle(tn_arena *arena) {
    tn_pattern *pattern = new_pattern(arena);
    uint32_t noise = add_node(
        arena, pattern,
        (tn_pattern_node){TN_OP_NOISE, {1, 2, 3, 0}, .size = {0.3F, 0.3F, 0.3F}, .octaves = 2});
    pattern->outputs[TN_OUT_BUMP] = add_with(arena, pattern, TN_OP_MULTIPLY, noise, 0.01F);
    pattern->outputs[TN_OUT_ROUGHNESS] = add_with(
        arena, pattern, TN_OP_ADD, add_with(arena, pattern, TN_OP_MULTIPLY, noise, 0.4F), 0.5F);
    return pattern;
}

TEST(a_tile_has_no_step_at_its_edges) {
    tn_asset *asset = patterned_sheet(arena, mottle(arena), unit_sheet(arena));
    tn_error error;
    check_ok(
        tn_bake_tiles(asset, &(tn_bake_options){.size_px = 128, .maps = TN_MAP_ORM}, 1, &error),
        error);
    const tn_image *map = map_in(asset, TN_SLOT_METAL_ROUGH);
    double across_edge = 0, across_half = 0;
    for (uint32_t i = 0; i < 128; i++) {
        across_edge += fabs((double)tn_pixel(map, 0, i)[1] - tn_pixel(map, 127, i)[1]) +
                       fabs((double)tn_pixel(map, i, 0)[1] - tn_pixel(map, i, 127)[1]);
        across_half += fabs((double)tn_pixel(map, 0, i)[1] - tn_pixel(map, 64, i)[1]);
    }
    check_between(across_edge / 256, 0, 4);
    check_between(across_half / 128, 15, 255);
}

TEST(any_thread_count_gives_the_same_bytes) {
    uint64_t hashes[2] = {0};
    for (uint32_t run = 0; run < 2; run++) {
        tn_arena *own = arena_with_threads(arena, run ? 5 : 1);
        tn_asset *asset = coarse_sphere(own, false);
        asset->parts.items[0].mesh->face_materials = all_faces(own, asset->parts.items[0].mesh, 0);
        tn_push(own, &asset->materials, tn_material_defaults("paint"));
        asset->materials.items[0].pattern = mottle(own);
        bake(asset, (tn_bake_options){.size_px = 128, .maps = TN_MAP_ALL});
        check(asset->textures.count == 3);
        for (uint32_t i = 0; i < 3; i++)
            hashes[run] ^= tn_hash_bytes(asset->textures.items[i].file.data,
                                         asset->textures.items[i].file.size);
    }
    check(hashes[0] == hashes[1]);
}

TEST(what_cannot_be_baked_is_named) {
    tn_asset *asset = coarse_sphere(arena, false);
    tn_error error;
    check(!tn_bake(asset, &(tn_bake_options){.size_px = 9000, .maps = TN_MAP_ALL}, &error));
    check_contains(error.message, "8192");
    asset->parts.items[0].mesh->uvs[0] = NULL;
    check(!tn_bake(asset, &(tn_bake_options){.size_px = 64, .maps = TN_MAP_ALL}, &error));
    check_contains(error.message, "'ball' cannot be baked: it has no UVs");
}

RUN_TESTS(CASE(a_coarse_sphere_shades_as_a_true_one), CASE(a_source_gives_its_normals_and_colour),
          CASE(a_low_part_sees_only_its_own_high_part),
          CASE(occlusion_beside_a_wall_follows_the_formula),
          CASE(a_slope_tilts_the_normal_away_from_its_rise), CASE(padding_reaches_every_texel),
          CASE(a_tile_has_no_step_at_its_edges), CASE(any_thread_count_gives_the_same_bytes),
          CASE(what_cannot_be_baked_is_named))
