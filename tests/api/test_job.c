/* The public header, used as a program would use it. */
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "jobs/jobs.h"
#include "support/check.h"

#include <pthread.h>

static tn_error error;

#define ok(call) check_ok(call, error)
#define refused(call, expected, words)        \
    do {                                      \
        check(!(call));                       \
        check_contains(error.message, words); \
        check(error.kind == (expected));      \
    } while (0)

static void destroy(void *job) {
    tn_job_destroy(job);
}

static tn_job *job_with(tn_arena *arena, tn_job_config config) {
    tn_job *job = tn_job_create(&config, &error);
    ok(job);
    tn_arena_defer(arena, destroy, job);
    return job;
}

static tn_job *new_job(tn_arena *arena) {
    return job_with(arena, tn_job_defaults());
}

/* 1 by 2 by 3 m. Vertex v has x, y and z from its bits. */
static tn_mesh_data box(void) {
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 2, 0, 1, 2, 0,
                                    0, 0, 3, 1, 0, 3, 0, 2, 3, 1, 2, 3};
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    tn_mesh_data mesh = tn_mesh_defaults();
    mesh.vertex_count = 8;
    mesh.triangle_count = 12;
    mesh.positions = corners;
    mesh.indices = indices;
    return mesh;
}

static tn_dvec3 corner_of(const tn_mesh_data *mesh, uint32_t corner) {
    const float *at = mesh->positions + (size_t)3 * mesh->indices[corner];
    return tn_d3(at[0], at[1], at[2]);
}

static double volume_of(const tn_mesh_data *mesh) {
    double six_times = 0;
    for (uint32_t c = 0; c < 3 * mesh->triangle_count; c += 3)
        six_times +=
            tn_dot(corner_of(mesh, c), tn_cross(corner_of(mesh, c + 1), corner_of(mesh, c + 2)));
    return six_times / 6;
}

static const tn_mesh_data *first_mesh(tn_job *job) {
    const tn_prop_data *prop = tn_job_prop(job, &error);
    ok(prop);
    return prop->parts[0]->levels[0]->mesh;
}

static const tn_budget_data *budget_named(const tn_job *job, const char *name) {
    const tn_report_data *report = tn_job_report(job);
    for (uint32_t i = 0; i < report->budget_count; i++)
        if (tn_equal(report->budgets[i]->name, name))
            return report->budgets[i];
    fail_check(__FILE__, __LINE__, "no budget '%s'", name);
}

static bool same_files(tn_arena *arena, const char *one, const char *other) {
    tn_bytes a, b;
    ok(tn_file_read(arena, one, TN_MAX_FILE_BYTES, &a, &error));
    ok(tn_file_read(arena, other, TN_MAX_FILE_BYTES, &b, &error));
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static bool load_small_bridge(tn_job *job, tn_error *failure) {
    return tn_job_set_option(job, "texture-size", "256", failure) &&
           tn_job_set_parameter(job, "span", "2.5", failure) &&
           tn_job_load(job, "rope-bridge", failure);
}

TEST(arrays_come_back_in_order_with_a_lightmap_and_a_collider) {
    tn_job *job = new_job(arena);
    tn_mesh_data given = box();
    given.materials = (const uint32_t[]){2, 2, 0, 0, 0, 0, 1, 1, TN_NONE, TN_NONE, 0, 0};
    ok(tn_job_add_mesh(job, "box", &given, &error) &&
       tn_job_set_option(job, "LightMap", "64", &error) && tn_job_build(job, &error));
    check(tn_job_report(job)->exit_code == 0);
    const tn_prop_data *prop = tn_job_prop(job, &error);
    check(prop->part_count == 1 && prop->placement_count == 1 && prop->material_count == 3);
    check(prop->parts[0]->lightmap_px == 64 && prop->lightmap_uv_set == 1);
    const tn_mesh_data *mesh = prop->parts[0]->levels[0]->mesh;
    check(mesh->triangle_count == 12);
    for (uint32_t c = 0; c < 36; c++) {
        check(tn_distance(corner_of(mesh, c), corner_of(&given, c)) == 0);
        check(mesh->materials[c / 3] == given.materials[c / 3]);
        check_between(mesh->uvs[1][(size_t)2 * mesh->indices[c]], 0, 1);
    }
    check(prop->collider_count == 1 && prop->colliders[0]->kind == TN_COLLIDER_BOX);
    check_near(volume_of(prop->colliders[0]->mesh), 6, 1e-3);
    check_near(prop->colliders[0]->matrix[14], 1.5, 1e-4);
}

TEST(attributes_survive_and_split_vertices_count_as_joined) {
    tn_mesh_data welded = box(), split = tn_mesh_defaults();
    float *positions = tn_new(arena, float, 108), *uvs = tn_new(arena, float, 72);
    uint32_t *indices = tn_new(arena, uint32_t, 36);
    for (size_t c = 0; c < 36; c++) {
        memcpy(positions + 3 * c, welded.positions + (size_t)3 * welded.indices[c], 12);
        uvs[2 * c] = (float)c / 64;
        indices[c] = (uint32_t)c;
    }
    split.vertex_count = 36, split.triangle_count = 12;
    split.positions = positions, split.indices = indices, split.uvs[0] = uvs;
    tn_job *job = new_job(arena);
    ok(tn_job_add_mesh(job, "box", &split, &error) && tn_job_check(job, &error));
    check_contains(tn_job_report(job)->json, "\"shells\": 1,");
    check_contains(tn_job_report(job)->json, "\"open_edges\": 0,");
    const tn_mesh_data *mesh = first_mesh(job);
    check(!mesh->normals && !mesh->uvs[1] && mesh->vertex_count == 36);
    for (size_t c = 0; c < 36; c++)
        check(mesh->uvs[0][(size_t)2 * mesh->indices[c]] == uvs[2 * c]);
}

TEST(other_axes_are_converted_and_stay_right_side_out) {
    const char *const axes[] = {"y", "y-left"};
    for (size_t i = 0; i < TN_COUNT(axes); i++) {
        tn_job *job = new_job(arena);
        tn_mesh_data given = box();
        ok(tn_job_set_option(job, "up", axes[i], &error) &&
           tn_job_add_mesh(job, "a", &given, &error) && tn_job_add_mesh(job, "b", &given, &error));
        const tn_mesh_data *mesh = tn_job_prop(job, &error)->parts[1]->levels[0]->mesh;
        double top = 0;
        for (uint32_t c = 0; c < 36; c++)
            top = fmax(top, corner_of(mesh, c).z);
        check(top == 2);
        check_near(volume_of(mesh), 6, 1e-6);
    }
}

TEST(a_check_finds_the_fault_and_a_build_mends_it) {
    tn_mesh_data inverted = box();
    uint32_t *indices = tn_copy(arena, inverted.indices, 36);
    for (uint32_t c = 0; c < 36; c++)
        indices[c] = inverted.indices[35 - c];
    inverted.indices = indices;
    tn_job *job = new_job(arena);
    check(!tn_job_report(job));
    ok(tn_job_add_mesh(job, "box", &inverted, &error) && tn_job_check(job, &error));
    const tn_budget_data *before = budget_named(job, "inside-out");
    const tn_mesh_data *as_given = first_mesh(job);
    ok(tn_job_set_option(job, "repair", "true", &error) &&
       tn_job_set_option(job, "scale", "2", &error) && tn_job_build(job, &error));
    check(budget_named(job, "inside-out")->status == TN_PASS);
    check_contains(tn_job_note(job, 0), "faces turned over 12");
    check_near(volume_of(first_mesh(job)), 48, 1e-4);

    check(before->status == TN_FAIL && before->finding_count == 1 && before->limit[1] == 0);
    check(tn_equal(before->findings[0]->part, "box"));
    check_between(before->findings[0]->position[2], 0, 3);
    check_near(volume_of(as_given), -6, 1e-6);
}

TEST(bad_arrays_are_refused_and_change_nothing) {
    tn_job *job = new_job(arena);
    tn_mesh_data mesh = box();
    mesh.vertex_count = 7;
    refused(tn_job_add_mesh(job, "a", &mesh, &error), TN_ERROR_INPUT,
            "mesh 'a': triangle 3 uses vertex 7");
    mesh = box(), mesh.triangle_count = UINT32_MAX;
    refused(tn_job_add_mesh(job, "a", &mesh, &error), TN_ERROR_LIMIT, "triangles");
    mesh = box(), mesh.materials = (const uint32_t[12]){65536};
    refused(tn_job_add_mesh(job, "a", &mesh, &error), TN_ERROR_LIMIT, "the last is 65535");
    mesh = box(), mesh.indices = NULL;
    refused(tn_job_add_mesh(job, "a", &mesh, &error), TN_ERROR_USAGE, "`indices` is NULL");
    mesh = box(), mesh.struct_size = 0;
    refused(tn_job_add_mesh(job, "a", &mesh, &error), TN_ERROR_USAGE, "tn_mesh_defaults");
    refused(tn_job_prop(job, &error), TN_ERROR_USAGE, "the job is empty");
    mesh = box(), mesh.materials = (const uint32_t[12]){65535};
    ok(tn_job_add_mesh(job, "a", &mesh, &error));
    check(tn_job_prop(job, &error)->part_count == 1);
}

TEST(calls_out_of_turn_say_what_to_do) {
    tn_job *job = new_job(arena);
    tn_mesh_data mesh = box();
    refused(tn_job_build(job, &error), TN_ERROR_USAGE, "the job is empty");
    refused(tn_job_set_option(job, "lodz", "none", &error), TN_ERROR_USAGE, "'lods'");
    refused(tn_job_set_option(job, "texture-size", "9", &error), TN_ERROR_USAGE, "out of range");
    refused(tn_job_set_option(job, "lods", NULL, &error), TN_ERROR_USAGE, "`value` is NULL");
    refused(tn_job_load(job, "rope-brige", &error), TN_ERROR_USAGE, "rope-bridge");
    refused(tn_job_load(job, "missing.obj", &error), TN_ERROR_IO, "missing.obj");
    ok(tn_job_add_mesh(job, "box", &mesh, &error));
    refused(tn_job_load(job, "rope-bridge", &error), TN_ERROR_USAGE, "already has its source");
    refused(tn_job_set_option(job, "up", "y", &error), TN_ERROR_USAGE, "before the job has its");
    refused(tn_job_save(job, "a.json", &error), TN_ERROR_USAGE, "no report before");
    ok(tn_job_build(job, &error));
    refused(tn_job_build(job, &error), TN_ERROR_USAGE, "already built");
    refused(tn_job_add_mesh(job, "box", &mesh, &error), TN_ERROR_USAGE, "takes no meshes");
    refused(tn_job_set_option(job, "lods", "none", &error), TN_ERROR_USAGE, "before the build");

    tn_job *recipe = new_job(arena);
    ok(load_small_bridge(recipe, &error));
    refused(tn_job_set_parameter(recipe, "span", "3", &error), TN_ERROR_USAGE, "has its source");
    refused(tn_job_check(recipe, &error), TN_ERROR_USAGE, "by building it");

    refused(tn_job_build(NULL, &error), TN_ERROR_USAGE, "`job` is NULL");
    refused(tn_job_create(&(tn_job_config){0}, &error), TN_ERROR_USAGE, "tn_job_defaults");
    check(!tn_job_check(recipe, NULL) && !tn_job_note(recipe, 99));
    tn_job_destroy(NULL);
}

TEST(a_struct_from_a_later_header_is_taken) {
    struct {
        tn_job_config config;
        double later;
    } grown = {.later = 1};
    tn_job_config_init(&grown.config, sizeof grown);
    check(grown.later == 0);
    tn_job *job = tn_job_create(&grown.config, &error);
    ok(job);
    tn_job_destroy(job);
}

TEST(a_failed_prop_is_saved_only_by_force) {
    const char *folder = temporary_folder(arena), *path = tn_path_join(arena, folder, "a.glb");
    tn_job *job = new_job(arena);
    ok(tn_job_set_option(job, "falsify", "lean-post", &error) && load_small_bridge(job, &error) &&
       tn_job_build(job, &error));
    check(tn_job_report(job)->exit_code == 19 && budget_named(job, "plumb")->status == TN_FAIL);
    refused(tn_job_save(job, path, &error), TN_ERROR_BUDGET, "'plumb' failed");
    check(!tn_is_file(path));
    ok(tn_job_set_option(job, "force", "true", &error) && tn_job_save(job, path, &error));

    tn_job *reader = new_job(arena);
    ok(tn_job_load(reader, path, &error));
    check(tn_job_prop(reader, &error)->parts[0]->level_count == 3);
    refused(tn_job_save(reader, path, &error), TN_ERROR_IO, "input");
}

TEST(stills_and_reports_are_saved_by_extension) {
    const char *folder = temporary_folder(arena);
    const char *const files[][2] = {
        {"a.png", "\x89PNG"}, {"a.json", "{\"format\""}, {"a.html", "<!"}, {"a.ply", "ply"}};
    tn_job *job = new_job(arena);
    tn_mesh_data mesh = box();
    ok(tn_job_add_mesh(job, "box", &mesh, &error) && tn_job_check(job, &error) &&
       tn_job_set_option(job, "size", "64x48", &error));
    for (size_t i = 0; i < TN_COUNT(files); i++) {
        const char *path = tn_path_join(arena, folder, files[i][0]);
        tn_bytes bytes;
        ok(tn_job_save(job, path, &error) && tn_file_read(arena, path, 1 << 24, &bytes, &error));
        check(memcmp(bytes.data, files[i][1], strlen(files[i][1])) == 0);
    }
    refused(tn_job_save(job, "a.gbl", &error), TN_ERROR_USAGE, "glb");
}

typedef struct errand {
    tn_job *job;
    const char *path;
    bool done;
    tn_error error;
} errand;

static void *build_and_save(void *data) {
    errand *self = data;
    self->done = load_small_bridge(self->job, &self->error) &&
                 tn_job_build(self->job, &self->error) &&
                 tn_job_save(self->job, self->path, &self->error);
    return NULL;
}

TEST(jobs_on_several_threads_give_the_bytes_of_the_command) {
    const char *folder = temporary_folder(arena), *expected = tn_path_join(arena, folder, "a.glb");
    errand errands[3];
    pthread_t threads[3];
    for (uint32_t i = 0; i < 3; i++) {
        tn_job_config config = tn_job_defaults();
        config.threads = i + 1;
        errands[i] =
            (errand){job_with(arena, config), .path = tn_format(arena, "%s/%u.glb", folder, i)};
        check(pthread_create(&threads[i], NULL, build_and_save, &errands[i]) == 0);
    }
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
    tn_request request = {"rope-bridge", .outputs = {&expected, 1, 1},
                          .options = {&(tn_setting){"texture-size", "256"}, 1, 1},
                          .parameters = {&(tn_setting){"span", "2.5"}, 1, 1}};
    ok(tn_run_build(arena, &request, &(tn_verdict){0}, &error));
    for (int i = 0; i < 3; i++) {
        check_ok(errands[i].done, errands[i].error);
        check(same_files(arena, errands[i].path, expected));
    }
}

static void cancel_while_baking(void *job, const char *stage, double share) {
    if (tn_equal(stage, "bake") && share > 0.1)
        tn_job_cancel(*(tn_job **)job);
}

TEST(a_cancelled_job_stops_and_stays_stopped) {
    tn_job *job = NULL;
    tn_job_config config = tn_job_defaults();
    config.progress = cancel_while_baking;
    config.user = &job;
    job = job_with(arena, config);
    ok(load_small_bridge(job, &error));
    refused(tn_job_build(job, &error), TN_ERROR_CANCELLED, "cancelled");
    refused(tn_job_prop(job, &error), TN_ERROR_CANCELLED, "cancelled");
}

TEST(any_memory_cap_ends_in_a_prop_or_a_limit) {
    uint32_t refusals = 0;
    for (size_t cap = 1000;; cap += cap / 2, refusals++) {
        tn_arena *scratch = tn_arena_child(arena);
        tn_job_config config = tn_job_defaults();
        config.memory_cap_bytes = cap;
        tn_job *job = job_with(scratch, config);
        bool loaded = load_small_bridge(job, &error);
        if (loaded && tn_job_build(job, &error))
            break;
        check(error.kind == TN_ERROR_LIMIT && cap < 200 << 20);
        refused(tn_job_prop(job, &error), TN_ERROR_USAGE, loaded ? "build failed" : "empty");
        tn_arena_free(scratch);
    }
    check(refusals > 15);
}

static const char *build_crate(tn_job *job, const char *tint, const char *lods) {
    ok(tn_job_reset(job, &error) && tn_job_set_option(job, "texture-size", "512", &error) &&
       tn_job_set_option(job, "lods", lods, &error) &&
       tn_job_set_parameter(job, "tint", tint, &error) &&
       tn_job_load(job, "shipping-crate", &error) && tn_job_build(job, &error));
    return strstr(tn_job_report(job)->json, "\"reused\"");
}

static tn_bytes saved(tn_arena *arena, tn_job *job) {
    const char *path = tn_path_join(arena, temporary_folder(arena), "a.glb");
    tn_bytes bytes;
    ok(tn_job_set_option(job, "force", "true", &error) && tn_job_save(job, path, &error) &&
       tn_file_read(arena, path, TN_MAX_FILE_BYTES, &bytes, &error));
    return bytes;
}

TEST(a_job_that_is_reset_reruns_only_what_changed) {
    tn_job_config config = tn_job_defaults();
    config.cache_bytes = 64 << 20;
    tn_job *job = job_with(arena, config), *plain = new_job(arena);
    check_contains(build_crate(job, "#ffffff", "0.5"), "[]");
    check_contains(build_crate(job, "#ff8080", "0.5"),
                   "[\"uv\", \"collider\", \"lod\", \"lightmap\"]");
    build_crate(plain, "#ff8080", "0.5");
    check(tn_same_bytes(saved(arena, job), saved(arena, plain)));

    tn_job_cancel(job);
    refused(tn_job_prop(job, &error), TN_ERROR_CANCELLED, "cancelled");
    check_contains(build_crate(job, "#ff8080", "0.4"), "[\"uv\", \"bake\", \"collider\"]");
    check_contains(build_crate(plain, "#ff8080", "0.4"), "[]");
    check(tn_same_bytes(saved(arena, job), saved(arena, plain)));
}

TEST(a_build_that_failed_can_be_tried_again) {
    tn_job *job = new_job(arena);
    tn_mesh_data mesh = box();
    ok(tn_job_add_mesh(job, "box", &mesh, &error) && tn_job_set_option(job, "scale", "2", &error) &&
       tn_job_set_option(job, "budgets", "missing.json", &error));
    refused(tn_job_build(job, &error), TN_ERROR_IO, "missing.json");
    refused(tn_job_prop(job, &error), TN_ERROR_USAGE, "build failed");
    const char *budgets =
        write_text(arena, temporary_folder(arena), "b.json", "{\"format\": 1, \"rules\": [{}]}");
    ok(tn_job_set_option(job, "budgets", budgets, &error) && tn_job_build(job, &error));
    check_near(volume_of(tn_job_prop(job, &error)->parts[0]->levels[0]->mesh), 48, 1e-4);
}

RUN_TESTS(CASE(a_job_that_is_reset_reruns_only_what_changed),
          CASE(a_build_that_failed_can_be_tried_again),
          CASE(arrays_come_back_in_order_with_a_lightmap_and_a_collider),
          CASE(attributes_survive_and_split_vertices_count_as_joined),
          CASE(other_axes_are_converted_and_stay_right_side_out),
          CASE(a_check_finds_the_fault_and_a_build_mends_it),
          CASE(bad_arrays_are_refused_and_change_nothing), CASE(calls_out_of_turn_say_what_to_do),
          CASE(a_struct_from_a_later_header_is_taken), CASE(a_failed_prop_is_saved_only_by_force),
          CASE(stills_and_reports_are_saved_by_extension),
          CASE(jobs_on_several_threads_give_the_bytes_of_the_command),
          CASE(a_cancelled_job_stops_and_stays_stopped),
          CASE(any_memory_cap_ends_in_a_prop_or_a_limit))
