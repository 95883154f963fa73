#include "formats/sample.h"

#include "base/random.h"
#include "formats/gltf/trs.h"

static const char *json_of(tn_arena *arena, const tn_asset *asset, tn_write_options options) {
    return (const char *)encoded(arena, asset, "prop.gltf", options).items[0].bytes.data;
}

static void check_same_colliders(tn_arena *arena, const tn_asset *got, const tn_asset *expected) {
    assert_int_equal(got->colliders.count, expected->colliders.count);
    for (uint32_t i = 0; i < got->colliders.count; i++) {
        const tn_collider *a = &got->colliders.items[i], *b = &expected->colliders.items[i];
        assert_int_equal(a->kind, b->kind);
        assert_string_equal(a->name, b->name);
        check_point(a->half_size, b->half_size);
        check_point(tn_mesh_bounds(tn_collider_mesh(arena, a), &a->frame).high,
                    tn_mesh_bounds(tn_collider_mesh(arena, b), &b->frame).high);
    }
}

TEST(every_target_reads_back_whole) {
    tn_asset *asset = sample_asset(arena);
    asset->origin = tn_d3(512345.678, 5412345.123, 321.5);
    for (int run = 0; run < 8; run++) {
        tn_asset *back = round_trip(arena, asset, run % 2 ? "./a b.gltf" : "prop.GLB",
                                    (tn_write_options){.target = (tn_target)(run / 2)});
        for (uint32_t level = 0; level <= 2; level++)
            check_same_shape(arena, back, asset, level);
        check_same_colliders(arena, back, asset);
        check_point(back->origin, asset->origin);
        assert_int_equal(back->parts.count, 2);
        assert_int_equal(back->nodes.count, 4);
        assert_int_equal(back->nodes.items[1].parent, 0);
        assert_int_equal(back->parts.items[0].mesh->vertex_count, 32);
        assert_int_equal(back->parts.items[0].lightmap_px, 256);
        check(back->parts.items[0].mesh->tangents);
        assert_string_equal(back->materials.items[0].name, "oak \"old\"");
        assert_memory_equal(back->textures.items[1].file.data, asset->textures.items[1].file.data,
                            asset->textures.items[1].file.size);
    }
    assert_string_equal(warnings(arena), "");
}

TEST(targets_use_their_engines_names) {
    tn_asset *parts = sample_asset(arena), *merged = tn_asset_merged(arena, parts);
    const char *unity = json_of(arena, merged, (tn_write_options){.target = TN_TARGET_UNITY});
    check_contains(unity, "{\"name\":\"prop\",\"children\":[1,2,3,4]");
    check_contains(unity, "{\"name\":\"prop_LOD2\",\"mesh\":2");
    check_contains(unity, "{\"name\":\"prop_Collider\"");
    const char *unreal = json_of(arena, merged, (tn_write_options){.target = TN_TARGET_UNREAL});
    check_contains(unreal, "{\"name\":\"UBX_prop_00\",\"mesh\"");
    check_contains(unreal, "{\"name\":\"UCX_prop_03\",\"primitives\"");
    const char *godot = json_of(arena, parts, (tn_write_options){.target = TN_TARGET_GODOT});
    check_contains(godot, "\"cart_wheel_001_part\"");
    check_contains(godot, "\"capsule\":{\"radius\":0.25,\"height\":2}");
    check_contains(godot, "\"box\":{\"size\":[0.2,0.6,0.4]}");
    check_contains(json_of(arena, merged, (tn_write_options){0}), "\"MSFT_lod\":{\"ids\":[2,3]}");
}

TEST(a_level_takes_over_when_its_error_is_a_pixel) {
    tn_asset *asset = tn_asset_new(arena, "prop");
    tn_mesh *box = box_mesh(arena, tn_d3(0, 0, 0), tn_d3(2, 3, 6));
    tn_asset_add_mesh(asset, "box", box);
    tn_push(arena, &asset->parts.items[0].lods, (tn_lod){box, 7.0 / 270});
    for (tn_target target = TN_TARGET_GENERIC; target <= TN_TARGET_UNREAL; target++)
        check_contains(json_of(arena, asset, (tn_write_options){.target = target}),
                       "\"MSFT_screencoverage\":[0.25,");
}

TEST(instances_become_one_node_and_come_back) {
    tn_asset *asset = sample_asset(arena);
    for (int i = 0; i < 100; i++)
        tn_push(arena, &asset->nodes,
                (tn_node){"picket", TN_NONE, 0,
                          .local = tn_frame(tn_d3(i / 8.0, 0, 0), tn_d3(1, i, 0), tn_d3(0, 0, 1))});
    tn_write_options options = {.gpu_instancing = true};
    check(!strstr(json_of(arena, asset, options), "picket_002"));
    tn_asset *back = round_trip(arena, asset, "prop.glb", options);
    assert_int_equal(back->nodes.count, 104);
    check_point(tn_asset_bounds(back).high, tn_asset_bounds(asset).high);
    assert_int_equal(tn_asset_triangles(back, 2), tn_asset_triangles(asset, 2));
}

TEST(bytes_do_not_depend_on_threads) {
    tn_bytes files[2];
    for (uint32_t i = 0; i < 2; i++) {
        tn_arena *own = arena_with_threads(arena, 1 + 7 * i);
        files[i] = encoded(own, sample_asset(own), "a.glb", (tn_write_options){0}).items[0].bytes;
    }
    assert_int_equal(files[0].size, files[1].size);
    assert_memory_equal(files[0].data, files[1].data, files[0].size);
}

TEST(a_position_that_is_not_finite_is_refused) {
    tn_asset *asset = sample_asset(arena);
    asset->parts.items[1].mesh->positions[3].y = NAN;
    tn_outputs files = {0};
    tn_error error;
    check(!tn_asset_encode(arena, asset, "a.glb", NULL, &files, &error));
    assert_string_equal(error.message, "a.glb: 'box' has a position that is not finite");
    assert_int_equal(files.count, 0);
}

static tn_dvec3 random_axis(tn_random *random) {
    double size = tn_random_below(random, 8) ? 2 : 0;
    return tn_d3(tn_random_between(random, -size, size), tn_random_between(random, -size, size),
                 tn_random_between(random, -size, size));
}

TEST(any_transform_splits_into_two_that_gltf_can_hold) {
    tn_random random = {1};
    for (int i = 0; i < 2000; i++) {
        tn_transform given = {random_axis(&random), random_axis(&random), random_axis(&random),
                              random_axis(&random)};
        tn_transform inner, outer = tn_unshear(&given, &inner);
        tn_trs first = tn_trs_of(&inner), second = tn_trs_of(&outer);
        inner = tn_trs_compose(&first);
        outer = tn_trs_compose(&second);
        tn_transform both = tn_compose(&outer, &inner);
        check_point(tn_transform_point(&both, tn_d3(1, 2, 3)),
                    tn_transform_point(&given, tn_d3(1, 2, 3)));
    }
}

RUN_TESTS(CASE(every_target_reads_back_whole), CASE(targets_use_their_engines_names),
          CASE(a_level_takes_over_when_its_error_is_a_pixel),
          CASE(instances_become_one_node_and_come_back), CASE(bytes_do_not_depend_on_threads),
          CASE(a_position_that_is_not_finite_is_refused),
          CASE(any_transform_splits_into_two_that_gltf_can_hold))
