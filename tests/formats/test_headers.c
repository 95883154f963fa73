/* A file whose header states too many triangles is refused by the header alone. */
#include "support/check.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/formats.h"
#include "formats/gltf/draco.h"
#include "formats/gltf/schema.h"

#include <unistd.h>

#define REFUSAL "over the limit of 50000000 triangles"

/* The error from a file that starts with `head` and runs on with zeros, if `size` is more. There is
 * too little memory to load a large one. */
static const char *outcome(tn_arena *arena, const char *name, tn_bytes head, long long size) {
    const char *path = write_file(arena, temporary_folder(arena), name, head.data, head.size);
    check(size == 0 || truncate(path, size) == 0);
    tn_context *small = tn_context_create((tn_context_options){1, .memory_cap_bytes = 16 << 20});
    tn_error error = {.message = ""};
    tn_asset_read(tn_context_arena(small), path, NULL, &error);
    tn_context_destroy(small);
    return tn_string(arena, error.message);
}

static tn_bytes text(const char *words) {
    return (tn_bytes){(const uint8_t *)words, strlen(words)};
}

/* Three primitives share the triangles, and none is over the limit alone. */
static const char *gltf(tn_arena *arena, uint32_t triangles) {
    return tn_format(
        arena,
        "{\"asset\": {\"version\": \"2.0\"}, \"buffers\": [{\"uri\": \"none.bin\"}], "
        "\"bufferViews\": [{\"buffer\": 0}], \"accessors\": ["
        "{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\", \"count\": %u},"
        "{\"bufferView\": 0, \"componentType\": 5125, \"type\": \"SCALAR\", \"count\": 60000000}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"mode\": 5},"
        "{\"attributes\": {\"POSITION\": 0}, \"indices\": 1}]},"
        "{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"indices\": 1}]}]}",
        triangles - 40000000 + 2);
}

static const char *ply(tn_arena *arena, uint32_t triangles) {
    return tn_format(arena,
                     "ply\nformat binary_little_endian 1.0\nelement face %u\n"
                     "property list uchar int vertex_indices\nend_header\n",
                     triangles);
}

static const char *fbx(tn_arena *arena, uint32_t triangles) {
    return tn_format(arena, "Objects: { Geometry: { PolygonVertexIndex: *%u { a: ", 3 * triangles);
}

static const char *pov(tn_arena *arena, uint32_t triangles) {
    return tn_format(arena, "mesh2 { vertex_vectors { 1, 0 } face_indices { %u } }", triangles);
}

TEST(at_the_limit_a_header_passes_and_one_more_is_refused) {
    const struct {
        const char *name, *(*make)(tn_arena *arena, uint32_t triangles);
    } cases[] = {{"a.gltf", gltf}, {"a.ply", ply}, {"a.fbx", fbx}, {"a.pov", pov}};
    for (size_t i = 0; i < TN_COUNT(cases); i++) {
        const char *name = cases[i].name;
        check(!strstr(outcome(arena, name, text(cases[i].make(arena, 50000000)), 0), "limit"));
        const char *error = outcome(arena, name, text(cases[i].make(arena, 50000001)), 0);
        check_contains(error, REFUSAL);
        check_contains(error, name);
    }
}

TEST(a_large_file_is_not_loaded) {
    check_contains(outcome(arena, "a.ply", text(ply(arena, 50000001)), 700000000), REFUSAL);
    check_contains(outcome(arena, "a.off", text("OFF\n# a\n3 50000001 0\n"), 400000000), REFUSAL);
    for (uint32_t count = 0; count <= 50000001; count += 50000001) {
        uint32_t stl[21] = {[20] = count};
        memcpy(stl, "solid a", sizeof "solid a");
        tn_bytes head = {(const uint8_t *)stl, sizeof stl};
        check_contains(outcome(arena, "a.stl", head, 84 + 50LL * 50000001), REFUSAL);
    }
    const char *json = gltf(arena, 50000001);
    const uint32_t words[] = {GLB_MAGIC, 2, 700000000, (uint32_t)strlen(json), GLB_JSON_CHUNK};
    tn_buffer glb = {.arena = arena};
    tn_append(&glb, words, sizeof words);
    tn_append_text(&glb, json);
    check_contains(outcome(arena, "a.glb", tn_buffer_bytes(&glb), 700000000), REFUSAL);
}

TEST(binary_fbx) {
    static const char start[] = "Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0",
                      name[] = "\x12PolygonVertexIndexi";
    const uint32_t record[] = {27 + 12 + 20 + 12, 1, 13}, array[] = {150000003, 1, 0};
    tn_buffer file = {.arena = arena};
    tn_append(&file, start, sizeof start);
    tn_append(&file, record, sizeof record);
    tn_append_text(&file, name);
    tn_append(&file, array, sizeof array);
    check_contains(outcome(arena, "a.fbx", tn_buffer_bytes(&file), 0), REFUSAL);
}

TEST(collada) {
    const char *one = "<COLLADA><triangles material=\"a\" count=\"30000000\"/>";
    const char *two = tn_format(arena, "%s<polylist\ncount='20000001'/>", one);
    const char *error = outcome(arena, "a.dae", text(two), 0);
    if (strstr(error, "built without it"))
        skip();
    check_contains(error, REFUSAL);
    const char *remark = tn_format(arena, "%s<!-- %s -->", one, one);
    check(!strstr(outcome(arena, "a.dae", text(remark), 0), "limit"));
}

TEST(draco) {
    static const char sequential[] = "DRACO\2\2\1\0\0\0\x81\xe1\xeb\x17";
    check(tn_draco_stated_triangles(sequential, sizeof sequential) == 50000001);
    check(tn_draco_stated_triangles(sequential, 12) == 0);
    tn_bytes file;
    tn_error error;
    const char *path = FUZZ_FOLDER "/seeds/draco/post.glb";
    check_ok(tn_file_read(arena, path, 1 << 20, &file, &error), error);
    size_t at = 0;
    while (memcmp(file.data + at, "DRACO", 5) != 0)
        at++;
    const tn_asset *post = tn_asset_read(arena, path, NULL, &error);
    check_ok(post, error);
    check(tn_draco_stated_triangles(file.data + at, file.size - at) ==
          post->parts.items[0].mesh->face_count);
    uint8_t *changed = tn_copy(arena, file.data, file.size);
    memcpy(changed + at, sequential, sizeof sequential);
    check_contains(outcome(arena, "a.glb", (tn_bytes){changed, file.size}, 0), REFUSAL);
}

RUN_TESTS(CASE(at_the_limit_a_header_passes_and_one_more_is_refused),
          CASE(a_large_file_is_not_loaded), CASE(binary_fbx), CASE(collada), CASE(draco))
