/* Each limit of docs/limits.md, at its figure and one past it. Where a file at the limit would take
 * gigabytes, a header claims the count, and must then fail only for being cut short. */
#include "formats/sample.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "formats/curves/curves.h"
#include "formats/ground.h"
#include "options/manifest.h"
#include "pipeline/plan.h"

#include <unistd.h>

typedef bool reader(tn_arena *arena, const char *path, tn_error *error);

static bool model(tn_arena *arena, const char *path, tn_error *error) {
    return tn_asset_read(arena, path, NULL, error);
}

static bool curves(tn_arena *arena, const char *path, tn_error *error) {
    return tn_curves_read(arena, path, NULL, &(tn_drawn_curves){0}, error);
}

static bool json(tn_arena *arena, const char *path, tn_error *error) {
    return tn_json_read(arena, path, error);
}

static bool manifest(tn_arena *arena, const char *path, tn_error *error) {
    return tn_manifest_read(arena, path, &(tn_variants){0}, error);
}

static bool ground(tn_arena *arena, const char *path, tn_error *error) {
    return tn_ground_read(arena, path, (tn_strings){0}, tn_d3(0, 0, 0), tn_d3(1, 1, 1),
                          &(tn_ground){0}, error);
}

/* "" if the file is read. */
static const char *outcome(tn_arena *arena, reader *read, const char *path) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_error error;
    bool done = read(scratch, path, &error);
    tn_arena_free(scratch);
    return done ? "" : tn_string(arena, error.message);
}

static const char *saved(tn_arena *arena, const char *name, const char *text) {
    return write_text(arena, temporary_folder(arena), name, text);
}

/* Makes a file that has `count` of something, and returns its path. */
typedef const char *maker(tn_arena *arena, uint32_t count);

static void check_limit(tn_arena *arena, reader *read, maker *make, uint32_t limit,
                        const char *message) {
    assert_string_equal(outcome(arena, read, make(arena, limit)), "");
    const char *path = make(arena, limit + 1), *refusal = outcome(arena, read, path);
    check_contains(refusal, message);
    check_contains(refusal, "/tenon-test-");
}

static const char *repeated(tn_arena *arena, const char *text, uint32_t count) {
    tn_buffer all = {.arena = arena};
    while (count--)
        tn_append_text(&all, text);
    return tn_buffer_text(&all);
}

TEST(a_file_past_its_size_is_not_even_read) {
    const struct {
        reader *read;
        const char *name;
        long long bytes;
    } cases[] = {{model, "a.stl", 4LL << 30},
                 {json, "a.json", 256 << 20},
                 {curves, "a.csv", 128 << 20},
                 {curves, "a.svg", 128 << 20},
                 {ground, "a.r16", 512 << 20}};
    for (size_t i = 0; i < TN_COUNT(cases); i++) {
        const char *path = saved(arena, cases[i].name, "");
        check(truncate(path, cases[i].bytes + 1) == 0);
        check_contains(outcome(arena, cases[i].read, path),
                       tn_format(arena, "the limit is %lld", cases[i].bytes));
    }
    tn_error error;
    const char *path = saved(arena, "a", "four");
    check_ok(tn_file_read(arena, path, 4, &(tn_bytes){0}, &error), error);
    check(!tn_file_read(arena, path, 3, &(tn_bytes){0}, &error) && error.kind == TN_ERROR_LIMIT);
}

/* An accessor without a view is all zeros, however long. */
static const char *strips(tn_arena *arena, uint32_t triangles, uint32_t copies) {
    return saved(
        arena, "a.gltf",
        tn_format(
            arena,
            "{\"asset\": {\"version\": \"2.0\"}, \"accessors\": ["
            "{\"componentType\": 5126, \"type\": \"VEC3\", \"count\": %u},"
            "{\"componentType\": 5126, \"type\": \"VEC3\", \"count\": %u}],"
            "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"mode\": 5}]}],"
            "\"nodes\": [{\"mesh\": 0, \"extensions\": {\"EXT_mesh_gpu_instancing\":"
            "{\"attributes\": {\"TRANSLATION\": 1}}}}]}",
            triangles + 2, copies));
}

static const char *placed_strips(tn_arena *arena, uint32_t copies) {
    return strips(arena, 50000, copies);
}

static const char *claimed_vertices(tn_arena *arena, uint32_t count) {
    return saved(arena, "a.ply",
                 tn_format(arena, "ply\nelement vertex %u\nproperty float x\nend_header\n", count));
}

static const char *levels(tn_arena *arena, uint32_t count) {
    tn_buffer text = {.arena = arena};
    for (uint32_t level = 0; level <= count; level++)
        tn_appendf(&text, "o a_LOD%u\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n", level);
    return saved(arena, "a.obj", text.data);
}

TEST(counts_in_a_model) {
    check_limit(arena, model, placed_strips, 10000, "limit of 500000000 placed triangles");
    check_contains(outcome(arena, model, strips(arena, 50000001, 1)),
                   "limit of 50000000 triangles");
    check_contains(outcome(arena, model, strips(arena, 1, 2000001)), "limit of 2000000 nodes");
    check_contains(outcome(arena, model, claimed_vertices(arena, 150000000)), "cut short");
    check_contains(outcome(arena, model, claimed_vertices(arena, 150000001)), "limit of 150000000");
    check(tn_asset_lod_count(read_file(arena, levels(arena, 7))) == 7 && !*warnings(arena));
    check(tn_asset_lod_count(read_file(arena, levels(arena, 8))) == 7);
    check_contains(warnings(arena), "past LOD7");
}

static const char *nested_lists(tn_arena *arena, uint32_t depth) {
    return saved(arena, "a.gltf",
                 tn_format(arena, "{\"asset\": {\"version\": \"2.0\"}, \"a\": %s%s}",
                           repeated(arena, "[", depth - 1), repeated(arena, "]", depth - 1)));
}

static const char *variants(tn_arena *arena, uint32_t count) {
    return saved(arena, "a.json",
                 tn_format(arena,
                           "{\"format\": 1, \"jobs\": [{\"source\": \"a\", \"grid\": {"
                           "\"s\": {\"from\": 1, \"to\": %u}}}]}",
                           count));
}

TEST(json_files) {
    check_limit(arena, model, nested_lists, 256, "limit of 256 levels of JSON");
    check_limit(arena, json, nested_lists, 2048, "depth");
    check_limit(arena, manifest, variants, 100000, "at most 100000 variants");
}

static const char *wide_image(tn_arena *arena, uint32_t width) {
    tn_image image = tn_image_new(arena, width, 2, 1);
    tn_bytes file;
    tn_error error;
    check_ok(tn_image_encode(arena, &image, TN_IMAGE_PNG, &file, &error), error);
    return write_file(arena, temporary_folder(arena), "a.png", file.data, file.size);
}

static const char *wide_texture(tn_arena *arena, uint32_t width) {
    const char *folder = tn_path_folder(arena, wide_image(arena, width));
    write_text(arena, folder, "a.mtl", "newmtl a\nmap_Kd a.png\n");
    return write_text(arena, folder, "a.obj", "mtllib a.mtl\n");
}

/* Our progressive sample, with its last scan said again until it has this many. */
static const char *scans(tn_arena *arena, uint32_t count) {
    tn_bytes file;
    tn_error error;
    check_ok(tn_file_read(arena, FUZZ_FOLDER "/seeds/image/progressive.jpg", 4096, &file, &error),
             error);
    size_t last = 0, end = file.size - 2;
    for (size_t at = 0; at < end; at++) {
        if (memcmp(file.data + at, "\xff\xda", 2) == 0) {
            last = at;
            count--;
        }
    }
    tn_buffer out = {.arena = arena};
    tn_append(&out, file.data, end);
    while (count--)
        tn_append(&out, file.data + last, end - last);
    tn_append(&out, file.data + end, 2);
    return write_file(arena, temporary_folder(arena), "a.jpg", out.data, out.size);
}

TEST(images) {
    check_limit(arena, ground, wide_image, 16384, "the limit is 16384 a side");
    check_limit(arena, model, wide_texture, 16384, "limit of 16384 pixels a side");
    check_limit(arena, ground, scans, 500, "more than 500 scans");
}

static const char *points(tn_arena *arena, uint32_t count) {
    return saved(
        arena, "a.svg",
        tn_format(arena, "<svg><path d='M0 0h%s'/></svg>", repeated(arena, "9 ", count - 1)));
}

static const char *far_point(tn_arena *arena, uint32_t metres) {
    return saved(arena, "a.csv", tn_format(arena, "0,0\n%u,0\n", metres));
}

static const char *columns(tn_arena *arena, uint32_t count) {
    const char *empty = repeated(arena, ",", count - 2);
    return saved(arena, "a.csv", tn_format(arena, "%sx,y\n%s0,0\n%s1,0\n", empty, empty, empty));
}

TEST(curve_files) {
    check_limit(arena, curves, points, 2000000, "more than 2000000 points");
    check_limit(arena, curves, far_point, 99999999, "not within 1e+08 m");
    check_limit(arena, curves, columns, 256, "no curve");
}

#define SCENE(name, ...)                                                            \
    static const char *name(tn_arena *arena, uint32_t count) {                      \
        return saved(arena, "a.pov", tn_format(arena, "box { 0, 1 }" __VA_ARGS__)); \
    }

SCENE(macros, "#macro M(N) #if (N > 1) M(N - 1) #end #end M(%u)", count)
SCENE(unions, "%s%s", repeated(arena, "union {", count), repeated(arena, "}", count))
SCENE(parameters, "#macro M(%s) #end", repeated(arena, "A ", count))
SCENE(arguments, "#declare A = max(%s);", repeated(arena, "1,", count))
SCENE(quoted, "#declare A = \"%s\";", repeated(arena, "a", count))
SCENE(joined, "#declare A = \"%s\"; #declare B = concat(A, A, A, A, \"%s\");",
      repeated(arena, "a", 16000), repeated(arena, "a", count - 64000))
SCENE(cuts, "#declare A = box { 0, 1 } #for (I, 1, %u) #declare A = merge { A } #end A", count)
SCENE(doublings, "#declare A = box { 0, 1 } #for (I, 1, %u) #declare A = difference { A A } #end A",
      count)
SCENE(sides, "polygon { %u #for (I, 1, %u) <I, I * I> #end }", count, count)
SCENE(millions_of_steps, "#declare A = array[%u];", count * 1000000 / 4 - 100)

static const char *includes(tn_arena *arena, uint32_t count) {
    const char *folder = temporary_folder(arena), *path = NULL;
    for (uint32_t i = count + 1; i-- > 0;)
        path = write_text(arena, folder, tn_format(arena, "%u.inc", i),
                          path ? tn_format(arena, "#include \"%u.inc\"", i + 1) : "box { 0, 1 }");
    return path;
}

TEST(pov_ray_scenes) {
    check_limit(arena, model, includes, 32, "limit of 32 includes");
    check_limit(arena, model, macros, 199, "limit of 200 macros");
    check_limit(arena, model, unions, 200, "limit of 200 levels");
    check_limit(arena, model, parameters, 64, "up to 64 parameters");
    check_limit(arena, model, arguments, 32, "limit of 32 arguments");
    check_limit(arena, model, quoted, 32767, "limit of 32767 bytes");
    check_limit(arena, model, joined, 65536, "limit of 65536 bytes");
    check_limit(arena, model, cuts, 1000, "limit of 1000 levels");
    check_contains(refusal_of(arena, doublings(arena, 60)), "limit of 20000000 triangles");
    check_contains(refusal_of(arena, sides(arena, 20001)), "limit of 20000 sides");
    check_limit(arena, model, millions_of_steps, 50, "limit of 50000000 steps");
}

TEST(options) {
    const struct {
        const tn_option *table;
        const char *name, *most, *too_many;
    } cases[] = {{tn_uv_option_table, "texture-size", "8192", "8193"},
                 {tn_lightmap_option_table, "lightmap", "8192", "8193"},
                 {tn_lod_option_table, "lods", ".7,.6,.5,.4,.3,.2,.1", ".8,.7,.6,.5,.4,.3,.2,.1"},
                 {tn_still_option_table, "size", "8192x8192", "8192x8193"},
                 {tn_still_option_table, "samples", "4096", "4097"}};
    for (size_t i = 0; i < TN_COUNT(cases); i++) {
        union {
            tn_uv_options uv;
            tn_lightmap_options lightmap;
            tn_lod_options lods;
            tn_still_options still;
        } given = {0};
        tn_option_fn *set = tn_option_find(cases[i].table, cases[i].name)->set;
        tn_error error;
        check_ok(set(arena, &given, cases[i].most, &error), error);
        check(!set(arena, &given, cases[i].too_many, &error) && error.kind == TN_ERROR_USAGE);
    }
}

RUN_TESTS(CASE(a_file_past_its_size_is_not_even_read), CASE(counts_in_a_model), CASE(json_files),
          CASE(images), CASE(curve_files), CASE(pov_ray_scenes), CASE(options))
