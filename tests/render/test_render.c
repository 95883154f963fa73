#include "support/meshes.h"
#include "support/scenes.h"

#include "base/random.h"
#include "image/srgb.h"
#include "render/brdf.h"
#include "render/shot.h"

static const tn_drawable *studio_of(tn_arena *arena, const tn_asset *asset) {
    tn_error error;
    const tn_drawable *drawable = tn_drawable_new(arena, asset, &error);
    check_ok(drawable, error);
    return drawable;
}

static tn_asset *asset_of(tn_arena *arena, tn_mesh *mesh, tn_material material) {
    tn_asset *asset = tn_asset_new(arena, "prop");
    add_painted(asset, "prop", mesh, material);
    return asset;
}

static tn_still_options small_still(void) {
    tn_still_options options = tn_still_defaults();
    options.width = 96;
    options.height = 64;
    return options;
}

static double light_at(const tn_image *image, uint32_t x, uint32_t y, int channel) {
    return tn_srgb_to_linear((float)tn_pixel(image, x, y)[channel] / 255);
}

/* The mean light of the pixels that the prop covers, over that of an even sky. */
static double in_furnace(tn_arena *arena, tn_material material, uint32_t lamps) {
    const tn_drawable *drawable =
        studio_of(arena, asset_of(arena, torus_mesh(arena, 1, 0.6, 64, 32), material));
    tn_still_options options = small_still();
    options.camera.elevation_degrees = 50;
    tn_vec3 grey = {0.5F, 0.5F, 0.5F};
    tn_shot shot = {.model = &drawable->model,
                    .camera = tn_camera_for(arena, &drawable->model, &options.camera, 96, 64),
                    .rig = {.zenith = grey, .horizon = grey, .nadir = grey, .bounces = 16},
                    .samples = 32};
    if (lamps) { /* the same light from two lamps, each half of the sky */
        tn_vec3 half = tn_scale(grey, (float)TN_TAU);
        shot.rig = (tn_rig){{{{0, 0, 1}, 1, half}, {{0, 0, -1}, 1, half}}, 2, .bounces = 16};
    }
    tn_still still = tn_shoot(arena, &shot);
    double sum = 0, count = 0;
    for (uint32_t i = 0; i < 96 * 64; i++) {
        if (still.mask.pixels[i] == 255) {
            sum += light_at(&still.image, i % 96, i / 96, 1);
            count++;
        }
    }
    return sum / count / 0.5;
}

TEST(white_things_vanish_in_a_furnace) {
    tn_material chalk = tn_material_defaults("chalk"), mirror = chalk, soot = chalk;
    chalk.ior = soot.ior = 1;
    soot.color = tn_v4(0.25F, 0.25F, 0.25F, 1);
    mirror.metal = 1;
    mirror.roughness = 0.15F;
    for (uint32_t lamps = 0; lamps < 2; lamps++) {
        check_near(in_furnace(arena, chalk, lamps), 1, 0.02);
        check_near(in_furnace(arena, mirror, lamps), 1, 0.02);
        check_between(in_furnace(arena, soot, lamps), 0.22, 0.255);
    }
}

static tn_still still_of(tn_arena *arena, tn_mesh *mesh, tn_material material) {
    tn_still_options options = small_still();
    return tn_render(arena, studio_of(arena, asset_of(arena, mesh, material)), &options);
}

/* The mean green of what the prop covers. */
static double brightness_of(const tn_still *still) {
    double sum = 0, count = 0;
    for (uint32_t i = 0; i < 96 * 64; i++) {
        sum += still->mask.pixels[i] == 255 ? light_at(&still->image, i % 96, i / 96, 1) : 0;
        count += still->mask.pixels[i] == 255;
    }
    return sum / count;
}

static double brightness_with(tn_arena *arena, tn_material material, tn_layer layer) {
    material.layers.present = 1U << layer;
    tn_still still = still_of(arena, torus_mesh(arena, 1, 0.6, 32, 16), material);
    return brightness_of(&still);
}

TEST(glass_shows_the_backdrop_in_its_own_colour) {
    tn_material glass = tn_material_defaults("glass");
    glass.roughness = 0;
    double solid = brightness_with(arena, glass, TN_LAYER_TRANSMISSION);
    glass.layers.transmission = 1;
    double clear = brightness_with(arena, glass, TN_LAYER_TRANSMISSION);
    glass.color.y = 0;
    check_between(clear, 0.04, solid / 4);
    check_between(brightness_with(arena, glass, TN_LAYER_TRANSMISSION), 0, clear - 0.03);
}

TEST(clearcoat_and_sheen_show_on_black) {
    tn_material black = tn_material_defaults("black");
    black.color = tn_v4(0, 0, 0, 1);
    tn_material coated = black, velvet = black;
    coated.layers.clearcoat = 1;
    velvet.layers.sheen_color = tn_v3(1, 1, 1);
    velvet.layers.sheen_roughness = 0.5F;
    double bare = brightness_with(arena, black, TN_LAYER_CLEARCOAT);
    check_between(brightness_with(arena, coated, TN_LAYER_CLEARCOAT), 1.5 * bare, 0.2);
    check_between(brightness_with(arena, velvet, TN_LAYER_SHEEN), 5 * bare, 0.6);
}

TEST(an_inside_out_shell_is_lit_through_its_culled_faces) {
    tn_mesh *ring = torus_mesh(arena, 1, 0.6, 32, 16), *inverted = tn_mesh_copy(arena, ring);
    for (uint32_t face = 0; face < inverted->face_count; face++)
        tn_face_reverse(inverted, face);
    inverted->normals = NULL;
    tn_material grey = tn_material_defaults("grey");
    grey.color = tn_v4(0.3F, 0.3F, 0.3F, 1);
    tn_still right = still_of(arena, ring, grey), wrong = still_of(arena, inverted, grey);
    check_between(brightness_of(&wrong) / brightness_of(&right), 0.5, 1.5);
}

/* Sampling the BRDF and sampling the hemisphere evenly must find the same albedo. */
TEST(the_brdf_is_sampled_with_the_density_that_it_states) {
    tn_random random = {3};
    for (int trial = 0; trial < 6; trial++) {
        tn_finish finish = {.color = {0.8F, 0.8F, 0.8F},
                            .metal = (float)(trial % 2),
                            .roughness = 0.4F + 0.1F * (float)trial};
        tn_vec3 view = tn_unit(tn_v3((float)tn_random_between(&random, 0, 3), 0, 1));
        tn_brdf brdf = tn_brdf_of(&finish, 1.5F, tn_v3(0, 0, 1), view);
        double sampled = 0, even = 0;
        for (uint32_t i = 0; i < 160 * 160; i++) {
            uint32_t row = i / 160;
            tn_vec2 square = {((float)(i % 160) + 0.5F) / 160, ((float)row + 0.5F) / 160};
            float density, radius = sqrtf(1 - square.x * square.x),
                           angle = (float)TN_TAU * square.y;
            float value = tn_brdf_reflect(&brdf, tn_brdf_sample(&brdf, square), &density).x;
            sampled += density > 0 ? value / density : 0;
            even += TN_TAU * tn_brdf_reflect(
                                 &brdf, tn_v3(radius * cosf(angle), radius * sinf(angle), square.x),
                                 &density)
                                 .x;
        }
        check_near(sampled / even, 1, 0.01);
        check_between(sampled / 160 / 160, 0.2, 1);
    }
}

TEST(a_plain_sun_gives_lamberts_brightness) {
    tn_material paper = tn_material_defaults("paper");
    paper.ior = 1;
    paper.color = tn_v4(0.5F, 0.5F, 0.5F, 1);
    paper.emission = tn_v3(0, 0, 0.25F);
    tn_still_options options = small_still();
    options.view = TN_VIEW_TOP;
    options.lighting = TN_LIGHTING_PLAIN;
    tn_asset *asset = asset_of(arena, unit_sheet(arena), paper);
    tn_image image = tn_render(arena, studio_of(arena, asset), &options).image;
    double expected = 0.5 / TN_PI * 3 * sin(45 * TN_DEGREE);
    check_near(light_at(&image, 48, 32, 0), expected, 0.005);
    check_near(light_at(&image, 48, 32, 2), expected + 0.25, 0.005);

    asset->materials.items[0].alpha_mode = TN_ALPHA_BLEND;
    asset->materials.items[0].color.w = 0.75F;
    check_near(
        *tn_pixel((tn_image[]){tn_render(arena, studio_of(arena, asset), &options).mask}, 48, 32),
        191, 1);
}

TEST(any_prop_is_centred_and_fills_the_frame) {
    tn_random random = {11};
    for (int trial = 0; trial < 12; trial++) {
        double scale = pow(10, tn_random_between(&random, -3, 3));
        tn_dvec3 size = {tn_random_between(&random, 0.2, 4), tn_random_between(&random, 0.2, 4), 1};
        tn_asset *asset = asset_of(arena, box_mesh(arena, tn_d3(0, 0, 0), tn_scale(size, scale)),
                                   tn_material_defaults(""));
        asset->nodes.items[0].local.origin = tn_d3(5e5, -4e6, 100);
        tn_still_options options = small_still();
        options.samples = 1;
        options.camera.azimuth_degrees = tn_random_between(&random, 0, 360);
        options.camera.elevation_degrees = trial ? tn_random_between(&random, -30, 80) : 90;
        tn_image mask = tn_render(arena, studio_of(arena, asset), &options).mask;
        tn_box seen = TN_EMPTY_BOX;
        for (uint32_t y = 0; y < 64; y++)
            for (uint32_t x = 0; x < 96; x++)
                if (*tn_pixel(&mask, x, y))
                    seen = tn_box_with(seen, tn_d3((x + 0.5) / 96, (y + 0.5) / 64, 0));
        check_near(fmax(tn_box_size(seen).x, tn_box_size(seen).y), 0.83, 0.04);
        check_near(tn_distance(tn_box_center(seen), tn_d3(0.5, 0.5, 0)), 0, 0.03);
    }
}

static uint32_t red_pixels(const tn_image *image) {
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        count +=
            image->pixels[3 * i] > 150 && image->pixels[3 * i] > 1.3 * image->pixels[3 * i + 1];
    return count;
}

TEST(a_spot_shows_red_even_inside_the_prop) {
    const tn_drawable *drawable =
        studio_of(arena, asset_of(arena, box_mesh(arena, tn_d3(0, 0, 0), tn_d3(0.3, 0.3, 0.3)),
                                  tn_material_defaults("")));
    tn_triangle buried = {{{-0.1, 0, -0.1}, {0.1, 0, -0.1}, {0, 0, 0.1}}};
    tn_image marked = tn_render_spot(arena, drawable,
                                     &(tn_spot){.triangles = &buried, .triangle_count = 1}, 96, 64);
    tn_image ringed =
        tn_render_spot(arena, drawable, &(tn_spot){.point = {0.15, -0.15, 0.15}}, 96, 64);
    check_between(red_pixels(&marked), 200, 900);
    check_between(red_pixels(&ringed), 30, 120);
}

TEST(a_uv_layout_is_red_only_where_triangles_overlap) {
    tn_vec3 zero = {0, 0, 0};
    const tn_mesh *meshes[] = {
        sheet_mesh(arena, zero, zero, zero, tn_v2(0, 0), tn_v2(0.5F, 0.5F)),
        sheet_mesh(arena, zero, zero, zero, tn_v2(0.5F, 0), tn_v2(1, 0.5F)),
        sheet_mesh(arena, zero, zero, zero, tn_v2(0.75F, 0.25F), tn_v2(3, 1))};
    tn_image apart = tn_draw_uv_layout(arena, meshes, 2, 0, 64),
             over = tn_draw_uv_layout(arena, meshes, 3, 0, 64);
    check(red_pixels(&apart) == 0);
    check(red_pixels(&over) == 16 * 16);
}

TEST(each_view_differs_and_ignores_the_thread_count) {
    uint64_t hashes[2][TN_VIEW_ATLAS];
    for (uint32_t run = 0; run < 2; run++) {
        tn_arena *own = arena_with_threads(arena, run ? 5 : 1);
        tn_asset *asset = asset_of(own, torus_mesh(own, 1, 0.3, 12, 6), tn_material_defaults(""));
        tn_push(own, &asset->parts.items[0].lods, (tn_lod){torus_mesh(own, 1, 0.3, 6, 3), 0});
        tn_push(
            own, &asset->colliders,
            (tn_collider){TN_COLLIDER_BOX, .name = "box", TN_IDENTITY, {1, 1, 0.3}, .hull = NULL});
        tn_still_options options = small_still();
        options.samples = 2;
        for (options.view = 0; options.view < TN_VIEW_ATLAS; options.view++) {
            hashes[run][options.view] = tn_hash_bytes(
                tn_render(own, studio_of(own, asset), &options).image.pixels, 96 * 64 * 3);
            for (tn_view other = 0; other < options.view; other++)
                check(hashes[run][other] != hashes[run][options.view]);
        }
    }
    assert_memory_equal(hashes[0], hashes[1], sizeof hashes[0]);
}

TEST(an_empty_asset_is_refused) {
    tn_error error;
    check(!tn_drawable_new(arena, tn_asset_new(arena, "void"), &error));
    check_contains(error.message, "'void' has no faces");
}

RUN_TESTS(CASE(white_things_vanish_in_a_furnace), CASE(glass_shows_the_backdrop_in_its_own_colour),
          CASE(clearcoat_and_sheen_show_on_black),
          CASE(an_inside_out_shell_is_lit_through_its_culled_faces),
          CASE(the_brdf_is_sampled_with_the_density_that_it_states),
          CASE(a_plain_sun_gives_lamberts_brightness),
          CASE(any_prop_is_centred_and_fills_the_frame),
          CASE(a_spot_shows_red_even_inside_the_prop),
          CASE(a_uv_layout_is_red_only_where_triangles_overlap),
          CASE(each_view_differs_and_ignores_the_thread_count), CASE(an_empty_asset_is_refused))
