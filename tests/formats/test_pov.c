#include "formats/sample.h"

#include "base/file.h"
#include "base/path.h"
#include "mesh/triangulate.h"

#define TRIANGLE "vertex_vectors { 3, 0, x, y } face_indices { 1, <0, 1, 2> }"
#define Z_UP "camera { sky z right -x look_at y }\n"

/* Where a scene that ends with a vector puts a vertex. */
static tn_dvec3 value_of(tn_arena *arena, const char *preamble, const char *vector) {
    const char *scene = tn_format(
        arena, Z_UP "%s\nmesh2 { vertex_vectors { 3, %s, 71, 72 } face_indices { 1, <0, 1, 2> } }",
        preamble, vector);
    return tn_widen(read_text(arena, "a.pov", scene)->parts.items[0].mesh->positions[0]);
}

TEST(expressions_follow_the_language) {
    check_point(value_of(arena, "", "<1 -1 0>"), tn_d3(0, 0, 0));
    check_point(value_of(arena, "", "<0,1,2>+3"), tn_d3(3, 4, 5));
    check_point(value_of(arena, "/* a /* b */ c */\xc2\xa0", "-1.5e000*x + <.5, 2.>"),
                tn_d3(-1, 2, 0));
    check_point(value_of(arena, "", "vrotate(<1,2,3>, <90,90,0>)"), tn_d3(2, -3, -1));
    check_point(value_of(arena, "#declare V = <1,2,3>;",
                         "<(V.y > 1 & !0 ? 5 : 6), mod(7, 4), max(1, 9, 2) / 2>"),
                tn_d3(5, 3, 4.5));
    check_point(value_of(arena, "#declare S = concat(\"a\", str(7, -3, 0))",
                         "<strlen(S), (S = \"a007\"), val(substr(S, 2, 3))>"),
                tn_d3(4, 1, 7));
}

TEST(directives_steer_the_text) {
    check_point(value_of(arena,
                         "#declare N = 0 #declare S = 0 #while (N < 4) #declare N = N + 1 #declare "
                         "S = S + N #end",
                         "S"),
                tn_d3(10, 10, 10));
    check_point(
        value_of(
            arena,
            "#declare S = 0; #for (I, 9, 1, -2) #if (I = 3) #break #end #declare S = S + I; #end",
            "S * x"),
        tn_d3(21, 0, 0));
    check_point(
        value_of(arena, "#declare A = 1; #undef A", "#ifdef (A) x #elseif (0) y #else z #end"),
        tn_d3(0, 0, 1));
    check_point(
        value_of(
            arena, "",
            "#switch (2) #case (1) x #break #range (2, 3) y #case (9) + z #break #else 5 #end"),
        tn_d3(0, 1, 1));
    check_point(
        value_of(
            arena,
            "#declare A = array[2][2] { {1, 2}, {3, 4} } #declare B = A; #declare B[1][0] = 7;",
            "<A[1][0], B[1][0], dimension_size(A, 2)>"),
        tn_d3(3, 7, 2));
}

TEST(macros_have_their_own_scope_and_may_recurse) {
    check_point(
        value_of(arena,
                 "#macro F(N) #if (N < 2) #local R = 1; #else #local R = N * F(N - 1); #end R #end"
                 "#macro Bump(V) #declare V = V + 1; #end #declare R = 2; #declare K = 5; Bump(K)",
                 "<F(4), R, K>"),
        tn_d3(24, 2, 6));
}

TEST(a_declaration_is_done_before_the_macro_after_it_runs) {
    check_point(value_of(arena,
                         "#macro Use(A) #declare V = y; #end #declare B = box { 0, 1 } Use(B) "
                         "#declare N = 2 Use(N)",
                         "V * N"),
                tn_d3(0, 2, 0));
    check_point(
        value_of(arena, "#include \"shapes.inc\" object { Align_Object(box { 0, 1 }, x, 0) }", "z"),
        tn_d3(0, 0, 1));
}

TEST(transforms_apply_as_written_and_meshes_are_shared) {
    tn_asset *asset = read_text(
        arena, "a.pov",
        Z_UP "#declare T = mesh2 { " TRIANGLE " scale <2, 0, 1> }\n"
             "#declare Up = transform { translate -5 * z inverse }\n"
             "union { object { T rotate 90 * z } blob { } object { T matrix <1,0,0, 0,0,1, "
             "0,1,0, 0,0,1> } plane { y, 1 } blob { } transform Up }");
    check(asset->parts.count == 1 && asset->nodes.count == 3);
    assert_string_equal(asset->parts.items[0].name, "T");
    check_point(tn_asset_bounds(asset).low, tn_d3(-1, 0, 5));
    check_point(tn_asset_bounds(asset).high, tn_d3(2, 2, 7));
    check_contains(warnings(arena), "left out: what is endless or not read: 2 blob, 1 plane");
}

TEST(a_closed_mesh_faces_outward_however_it_was_wound) {
    const char *const cameras[] = {"", Z_UP, "camera { right -x }", "camera { sky z look_at y }"};
    for (size_t i = 0; i < TN_COUNT(cameras); i++) {
        const char *scene = tn_format(arena,
                                      "%s mesh { triangle { 0, x, y } triangle { 0, x, z } "
                                      "triangle { 0, y, z } triangle { x, z, y } }",
                                      cameras[i]);
        check_near(volume_of(tn_asset_flatten(arena, read_text(arena, "a.pov", scene), 0)), 1.0 / 6,
                   1e-6);
    }
}

TEST(inward_normals_make_a_cavity_only_within_a_solid) {
    const char *const inward = "normal_vectors { 4, 1, -x, -y, -z }";
    const char *const faces = "<0,1,2>, <0,3,1>, <0,2,3>, <1,3,2>";
    tn_asset *alone = read_text(
        arena, "a.pov",
        tn_format(arena, "mesh2 { vertex_vectors { 4, 0, x, y, z } %s face_indices { 4, %s } }",
                  inward, faces));
    const tn_mesh *mesh = tn_asset_flatten(arena, alone, 0);
    check_near(volume_of(mesh), 1.0 / 6, 1e-6);
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        check(tn_dot(tn_widen(mesh->normals[c]), tn_face_area_vector(mesh, c / 3)) >= 0);
    tn_asset *within = read_text(
        arena, "a.pov",
        tn_format(arena,
                  "mesh2 { vertex_vectors { 8, 0, x, y, z, -1, 6*x - 1, 6*y - 1, 6*z - 1 }"
                  "normal_vectors { 8, 1, -x, -y, -z, -1, x, y, z }"
                  "face_indices { 8, %s, <4,5,6>, <4,7,5>, <4,6,7>, <5,7,6> } }",
                  faces));
    check_near(volume_of(tn_asset_flatten(arena, within, 0)), 36 - 1.0 / 6, 1e-5);
}

TEST(an_empty_list_of_uvs_is_none) {
    tn_asset *asset = read_text(arena, "a.pov",
                                "mesh2 { vertex_vectors { 3, 0, x, y } uv_vectors { 0 } "
                                "face_indices { 1, <0, 1, 2> } uv_indices { 1, <0, 0, 0> } }");
    check(asset->parts.items[0].mesh->face_count == 1 && !asset->parts.items[0].mesh->uvs[0]);
}

TEST(an_allowed_folder_is_searched_for_images) {
    const char *folder = temporary_folder(arena);
    write_text(arena, folder, "library/a.png", "no image");
    const char *path =
        write_text(arena, folder, "scene/a.pov",
                   "sphere { 0, 1 uv_mapping pigment { image_map { png \"a.png\" } } }");
    tn_read_options options = {0};
    tn_push(arena, &options.allowed_paths, tn_path_join(arena, folder, "library"));
    tn_error error;
    const tn_asset *asset = tn_asset_read(arena, path, &options, &error);
    check_ok(asset, error);
    check(asset->parts.items[0].mesh->uvs[0]);
    check_contains(warnings(arena), "the texture 'a.png' is not a");
}

TEST(textures_become_materials) {
    tn_asset *asset = read_text(
        arena, "a.pov",
        "#include \"colors.inc\"\n"
        "#declare Shine = finish { specular 1 roughness 1 / 30 metallic }\n"
        "#declare Paint = texture { pigment { color Red * 0.5 transmit 0.25 } finish { Shine } }\n"
        "mesh2 { vertex_vectors { 4, 0, x, y, z } texture_list { 1, texture { Paint } } "
        "face_indices { 2, <0,1,2>, 0, <0,1,3> }\n"
        "  pigment { bozo color_map { [0 rgb <1, 0, 0>] [1, color blue 1] } } }");
    const uint32_t *faces = asset->parts.items[0].mesh->face_materials;
    const tn_material *paint = &asset->materials.items[faces[0]];
    assert_string_equal(paint->name, "Paint");
    check(paint->color.x == 0.5F && paint->color.w == 0.75F && paint->metal == 1);
    check_near(paint->roughness, 0.5, 1e-5);
    check_point(tn_widen(tn_xyz(asset->materials.items[faces[1]].color)), tn_d3(0.5, 0, 0.5));
}

TEST(corner_textures_become_vertex_colours) {
    tn_asset *asset = read_text(
        arena, "a.pov",
        Z_UP "mesh2 { vertex_vectors { 3, 0, x, y } texture_list { 2, texture { pigment { rgb x } }"
             " texture { pigment { rgb z } } } face_indices { 1, <0,1,2>, 0, 1, 0 } }");
    check(asset->parts.items[0].mesh->colors[1].z == 1 && asset->materials.items[0].color.y == 1);
    const tn_mesh *back =
        round_trip(arena, asset, "b.pov", (tn_write_options){0})->parts.items[0].mesh;
    check(back->colors[1].z == 1 && back->colors[2].x == 1 &&
          back->positions[back->corner_vertices[1]].x == 1);
}

TEST(a_scene_writes_no_file) {
    const char *folder = temporary_folder(arena), *target = tn_path_join(arena, folder, "made.txt");
    const char *scene = tn_format(
        arena, "#fopen F \"%s\" write #write (F, \"a\") #fclose F mesh2 { " TRIANGLE " }", target);
    assert_int_equal(
        tn_asset_triangles(read_file(arena, write_text(arena, folder, "a.pov", scene)), 0), 1);
    check(!tn_is_file(target));
    check_contains(warnings(arena), "#fopen is never carried out");
}

TEST(errors_give_the_chain_of_includes) {
    const char *const cases[][2] = {
        {"\n2, <0,1,2>",
         "mesh/faces.inc:2: face_indices has a count of 2, but 1 items (included from "},
        {"1,\n\n<0,1,3>", "mesh/faces.inc:3: there is no vertex 3; the mesh has 3"},
        {"1, <0,1,2>,,", "found ',' where a value should be"},
        {"#include \"gone.inc\"", "mesh/faces.inc:1: the file 'gone.inc' was not found"},
        {"#include \"faces\"", "a cycle of includes"},
        {"#include \"../../other.inc\"", "--allow-path"},
        {"1, <0,1,N>", "'N' is not declared"},
        {"1, trace(0)", "cannot be worked out without 'trace'"},
        {"#if (1) 1, <0,1,2>", "this directive has no #end"},
        {"#macro M() M() #end M()", "over the limit of 200 macros"},
        {"#declare A = array[100000][100000]", "over the limit of 50000000 steps"}};
    for (size_t i = 0; i < TN_COUNT(cases); i++) {
        const char *folder = temporary_folder(arena);
        write_text(arena, folder, "other.inc", "1, <0,1,2>");
        write_text(arena, folder, "tree/mesh/faces.inc", cases[i][0]);
        write_text(arena, folder, "tree/mesh.inc",
                   "\nmesh2 { vertex_vectors { 3, 0, x, y } face_indices { #include "
                   "\"Mesh\\FACES.inc\" } }");
        const char *message =
            refusal_of(arena, write_text(arena, folder, "tree/main.pov", "#include \"mesh.inc\""));
        check_contains(message, cases[i][1]);
        check_contains(message, "tree/mesh.inc:2, from ");
        check_contains(message, "tree/main.pov:1)");
    }
}

/* A sum that changes if any corner's position, normal or UV does, whatever the order of faces. */
static tn_dvec3 signature(tn_arena *arena, const tn_asset *asset) {
    const tn_mesh *mesh = tn_mesh_triangulated(arena, tn_asset_flatten(arena, asset, 0));
    tn_dvec3 sum = {0};
    for (uint32_t c = 0; c < mesh->corner_count; c++)
        sum = tn_step(sum,
                      tn_cross(tn_add(tn_corner_position(mesh, c), tn_d3(1, 2, 3)),
                               tn_widen(mesh->normals[c])),
                      (1 + mesh->uvs[0][c].x + 2 * mesh->uvs[0][c].y) / mesh->corner_count);
    return sum;
}

TEST(every_layout_reads_back) {
    tn_asset *asset = sample_asset(arena);
    asset->parts.items[1].name = "9 \"} box {";
    tn_texture_use *use = &asset->materials.items[0].slots[TN_SLOT_COLOR];
    *use = (tn_texture_use){.offset = {0.25F, 0.5F}, .scale = {2, 3}, .rotation = 0.5F};
    for (int run = 0; run < 6; run++) {
        tn_asset *back = round_trip(arena, asset, run % 2 ? "union.inc" : "a b.pov",
                                    (tn_write_options){.pov_layout = (tn_pov_layout)(run / 2)});
        check_same_shape(arena, back, asset, 0);
        check_point(signature(arena, back), signature(arena, asset));
        assert_int_equal(back->parts.count, 2);
        const tn_texture_use *got = &back->materials.items[0].slots[TN_SLOT_COLOR];
        check_point(tn_d3(got->offset.x, got->offset.y, got->rotation), tn_d3(0.25, 0.5, 0.5));
        check_point(tn_d3(got->scale.x, got->scale.y, 0), tn_d3(2, 3, 0));
        check_near(back->materials.items[1].roughness, 0.5, 1e-4);
    }
}

RUN_TESTS(CASE(expressions_follow_the_language), CASE(directives_steer_the_text),
          CASE(macros_have_their_own_scope_and_may_recurse),
          CASE(a_declaration_is_done_before_the_macro_after_it_runs),
          CASE(transforms_apply_as_written_and_meshes_are_shared),
          CASE(a_closed_mesh_faces_outward_however_it_was_wound),
          CASE(inward_normals_make_a_cavity_only_within_a_solid),
          CASE(an_empty_list_of_uvs_is_none), CASE(an_allowed_folder_is_searched_for_images),
          CASE(textures_become_materials), CASE(corner_textures_become_vertex_colours),
          CASE(a_scene_writes_no_file), CASE(errors_give_the_chain_of_includes),
          CASE(every_layout_reads_back))
