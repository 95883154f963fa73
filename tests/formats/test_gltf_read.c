#include "formats/sample.h"

#include <meshoptimizer.h>

/* The corners of a unit square in the XY plane, as a strip would list them. */
static const float square[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};

#define SQUARE_VIEW "'bufferViews':[{'buffer':0,'byteLength':48}],"
#define SQUARE \
    SQUARE_VIEW "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'}],"
#define STRIP "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':5}]}]"

/* `body` has ' for ". The data is buffer 0. */
static const char *gltf_file(tn_arena *arena, const char *body, const void *data, size_t size) {
    char *json = tn_format(
        arena, "{'asset':{'version':'2.0'},'buffers':[{'uri':'Data%%20File.bin'}],%s}", body);
    for (char *at = json; (at = strchr(at, '\''));)
        *at = '"';
    const char *folder = temporary_folder(arena);
    write_file(arena, folder, "data file.bin", data, size);
    return write_text(arena, folder, "model.gltf", json);
}

static tn_asset *read_square(tn_arena *arena, const char *body) {
    return read_file(arena, gltf_file(arena, body, square, sizeof square));
}

static const char *square_refusal(tn_arena *arena, const char *body) {
    return refusal_of(arena, gltf_file(arena, body, square, sizeof square));
}

TEST(every_primitive_mode_gives_its_faces) {
    const uint32_t triangles[] = {0, 0, 0, 0, 1, 2, 2}, strokes[] = {4, 2, 4, 3, 0, 0, 0};
    for (int mode = 0; mode < 7; mode++) {
        const char *body = tn_format(
            arena, SQUARE "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':%d}]}]",
            mode);
        const tn_mesh *mesh = read_square(arena, body)->parts.items[0].mesh;
        assert_int_equal(tn_triangle_count(mesh), triangles[mode]);
        assert_int_equal(mesh->strokes ? mesh->strokes->face_count : 0, strokes[mode]);
        for (uint32_t face = 0; mode == 5 && face < 2; face++)
            check_point(tn_face_area_vector(mesh, face), tn_d3(0, -1, 0));
    }
}

TEST(strides_quantised_numbers_and_sparse_changes_are_applied) {
    const int16_t data[] = {0, 0,      0, 9, 32767,           0, 0, 9,
                            0, -32768, 0, 9, /* sparse: */ 0, 0, 0, 32767};
    tn_asset *asset =
        read_file(arena, gltf_file(arena,
                                   "'bufferViews':[{'buffer':0,'byteLength':24,'byteStride':8},{'"
                                   "buffer':0,'byteOffset':24,'byteLength':8}],"
                                   "'accessors':[{'bufferView':0,'componentType':5122,'normalized':"
                                   "true,'count':3,'type':'VEC3',"
                                   "'sparse':{'count':1,'indices':{'bufferView':1,'componentType':"
                                   "5123},'values':{'bufferView':1,'byteOffset':2}}}],"
                                   "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]",
                                   data, sizeof data));
    const tn_mesh *mesh = asset->parts.items[0].mesh;
    check_point(tn_corner_position(mesh, 0), tn_d3(0, -1, 0));
    check_point(tn_corner_position(mesh, 1), tn_d3(1, 0, 0));
    check_point(tn_corner_position(mesh, 2), tn_d3(0, 0, -1));
    assert_int_equal(asset->file_axes, TN_Y_UP);
}

TEST(meshopt_compression_is_decoded) {
    unsigned char packed[1024];
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, square, 4, 12);
    const char *body = tn_format(
        arena,
        "'extensionsRequired':['EXT_meshopt_compression'],'bufferViews':[{'buffer':1,'byteLength':"
        "48,'extensions':"
        "{'EXT_meshopt_compression':{'buffer':0,'byteLength':%zu,'byteStride':12,'count':4,'mode':'"
        "ATTRIBUTES'}}}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'}]," STRIP,
        size);
    check_near(
        tn_mesh_area(read_file(arena, gltf_file(arena, body, packed, size))->parts.items[0].mesh),
        1, 1e-6);
    packed[0] = 0;
    check_contains(refusal_of(arena, gltf_file(arena, body, packed, size)),
                   "bufferViews[0]: its meshopt data cannot be decoded");
}

TEST(a_data_address_is_decoded) {
    tn_asset *asset = read_text(
        arena, "model.gltf",
        "\xef\xbb\xbf{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"uri\":\"data:application/"
        "octet-stream;base64,AAAAAwAAAAIA\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":9}],\"accessors\":[{\"bufferView\":0,"
        "\"componentType\":5121,\"count\":3.0,\"type\":\"VEC3\"}],"
        "\"meshes\":[{\"name\":\"caf\xe9\",\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}]}");
    check_near(tn_mesh_area(asset->parts.items[0].mesh), 3, 1e-6);
    assert_string_equal(asset->parts.items[0].name, "caf\xc3\xa9");
}

TEST(json_escapes_and_large_objects_are_read) {
    tn_buffer members = {.arena = arena};
    for (int i = 0; i < 100; i++)
        tn_appendf(&members, "'key%d' : [ {}, [], null, false, 18446744073709551616 ],\r\n", i);
    tn_asset *asset = read_square(
        arena, tn_format(arena,
                         "%s" SQUARE STRIP ",'nodes':[{'name':'a\\u00e9\\ud83d\\ude00\\n\\/"
                         "\\'z','mesh':0,'matrix':null,'scale':[NaN,1,1e0]}]",
                         members.data));
    assert_string_equal(asset->nodes.items[0].name, "a\xc3\xa9\xf0\x9f\x98\x80\n/\"z");
    check(isnan(asset->nodes.items[0].local.x.x));
    char brackets[300] = "'a':";
    memset(brackets + 4, '[', sizeof brackets - 5);
    check_contains(square_refusal(arena, brackets), "over the limit of 256 levels");
}

TEST(faults_in_the_mesh_are_kept_for_the_audit) {
    const float data[] = {0, 0, 0, 0, 0, 0, 1, 0, 0, NAN, 2, 3};
    const tn_mesh *mesh =
        read_file(arena, gltf_file(arena, SQUARE STRIP, data, sizeof data))->parts.items[0].mesh;
    assert_int_equal(mesh->face_count, 2);
    assert_int_equal(mesh->vertex_count, 3);
    check(isnan(mesh->positions[2].x) && mesh->positions[2].z == 2);
}

TEST(nodes_nest_and_may_mirror) {
    tn_asset *asset = read_square(
        arena, SQUARE STRIP
        ",'scenes':[{'nodes':[1]}],'nodes':[{'mesh':0,'scale':[-2,1,1]},"
        "{'children':[0],'translation':[0,5,0],'rotation':[0,0.70710678,0,0.70710678]}]");
    check_point(tn_asset_bounds(asset).low, tn_d3(0, -2, 5));
    check_point(tn_face_area_vector(tn_asset_flatten(arena, asset, 0), 0), tn_d3(2, 0, 0));
}

TEST(a_chain_of_nodes_may_be_long) {
    tn_buffer body = {.arena = arena};
    tn_append_text(&body, SQUARE STRIP ",'nodes':[");
    for (int i = 1; i < 50000; i++)
        tn_appendf(&body, "{'children':[%d]},", i);
    tn_append_text(&body, "{'mesh':0}]");
    assert_int_equal(read_square(arena, body.data)->nodes.count, 50000);
}

TEST(what_is_left_out_is_reported) {
    tn_asset *asset = read_square(arena, SQUARE STRIP
                                  ",'extensionsUsed':['X_rig'],'extensions':{'X_rig':{'node':0}},"
                                  "'materials':[{'normalTexture':{'index':0},'emissiveTexture':{'"
                                  "index':1}}],'textures':[{'source':0},{'source':1}],"
                                  "'images':[{'uri':'gone.png'},{'bufferView':0}]");
    check(tn_texture_is_missing(&asset->textures.items[0]));
    check_contains(warnings(arena), "left out: the extension X_rig");
    check_contains(warnings(arena), "the texture 'gone.png' was not found");
    check_contains(warnings(arena), "the texture 'image1' is not a PNG");
}

TEST(errors_name_the_entry_and_the_cause) {
    const char *const cases[][2] = {
        {"'extensionsRequired':['X_other_compression']",
         "requires the extension X_other_compression"},
        {"'scenes':[{'nodes':[0]}],'nodes':[{'children':[1]},{'children':[0]}]",
         "nodes[0]: it lies under itself"},
        {"'scenes':[{'nodes':[0]}],'nodes':[{'extensions':{'MSFT_lod':{'ids':[0]}}}]",
         "nodes[0]: it lies under itself"},
        {"'nodes':[{'mesh':3}]", "nodes[0]: it refers to meshes[3], but the file has 0"},
        {"'nodes':[{'scale':[1,2]}]", "nodes[0]: 'scale' is not a list of 3 numbers"},
        {"'nodes':[\n {},]", "model.gltf:2: bad JSON at column 5: expected a value"},
        {"'a':'\\u12'", "expected a valid escape"},
        {"'a':'", "the text ends before a closing quote"},
        {SQUARE_VIEW
         "'accessors':[{'bufferView':0,'componentType':5126,'count':5,'type':'VEC3'}]," STRIP,
         "accessors[0]: it ends at byte 60, but bufferViews[0] has only 48"},
        {SQUARE_VIEW "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},{'"
                     "bufferView':0,'componentType':5121,'count':15,'type':'SCALAR'}],"
                     "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}]",
         "meshes[0]: the index 128 is past its 4 vertices"},
        {"'accessors':[{'componentType':5126,'count':50000003,'type':'VEC3'}]," STRIP,
         "over the limit of 50000000 triangles"}};
    for (size_t i = 0; i < TN_COUNT(cases); i++)
        check_contains(square_refusal(arena, cases[i][0]), cases[i][1]);
}

RUN_TESTS(CASE(every_primitive_mode_gives_its_faces),
          CASE(strides_quantised_numbers_and_sparse_changes_are_applied),
          CASE(meshopt_compression_is_decoded), CASE(a_data_address_is_decoded),
          CASE(json_escapes_and_large_objects_are_read),
          CASE(faults_in_the_mesh_are_kept_for_the_audit), CASE(nodes_nest_and_may_mirror),
          CASE(a_chain_of_nodes_may_be_long), CASE(what_is_left_out_is_reported),
          CASE(errors_name_the_entry_and_the_cause))
