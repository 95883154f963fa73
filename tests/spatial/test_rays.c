#include "support/check.h"
#include "support/meshes.h"

#include "base/guard.h"
#include "base/random.h"
#include "mesh/copies.h"
#include "spatial/rays.h"

/* A row of rings, each a tenth higher than the last. Many are instanced, and few are copied. */
TEST(a_hit_names_its_piece_whether_copied_or_instanced) {
    const tn_mesh *ring = torus_mesh(arena, 1, 0.25, 40, 20);
    for (uint32_t count = 3; count <= 300; count *= 100) {
        tn_placed_mesh *pieces = tn_new(arena, tn_placed_mesh, count);
        tn_ray *rays = tn_new(arena, tn_ray, 2 * count);
        for (uint32_t i = 0; i < count; i++) {
            pieces[i] = (tn_placed_mesh){ring, tn_translation(tn_d3(3.0 * i, 0, 0.1 * i))};
            pieces[i].placement.y.y = i % 2 ? -1 : 1;
            rays[2 * i] = (tn_ray){{3 * (float)i + 0.01F, 1, 50}, {0, 0, -1}, INFINITY};
            rays[2 * i + 1] = (tn_ray){{3 * (float)i, i % 2 ? 0 : NAN, 50}, {0, 0, -1}, INFINITY};
        }
        const tn_scene *scene = tn_scene_of(arena, pieces, count);
        tn_hit *hits = tn_new(arena, tn_hit, 2 * count);
        bool *blocked = tn_new(arena, bool, 2 * count);
        tn_cast_all(scene, rays, 2 * count, hits);
        tn_blocked_all(scene, rays, 2 * count, blocked);
        for (uint32_t i = 0; i < 2 * count; i++) {
            uint32_t piece = i % 2 ? TN_NONE : i / 2;
            check(hits[i].piece == piece && tn_cast(scene, &rays[i]).piece == piece);
            check(blocked[i] == !(i % 2) && tn_blocked(scene, &rays[i]) == blocked[i]);
            if (blocked[i])
                check_near(hits[i].distance, 50 - 0.25 - 0.1 * piece, 0.002);
        }
    }
}

TEST(thinning_a_stack_of_copies_keeps_the_ids_of_the_rest) {
    enum {
        COUNT = 60
    };
    tn_placed_mesh pieces[COUNT];
    const tn_mesh *cube = box_mesh(arena, tn_d3(0, 0, 0), tn_d3(1, 1, 1));
    for (uint32_t i = 0; i < COUNT; i++)
        pieces[i] = (tn_placed_mesh){cube, tn_translation(tn_d3(i + 1 < COUNT ? 0 : 5, 0, 0))};
    const tn_mesh *joined = tn_mesh_join(arena, pieces, COUNT);
    assert_int_equal(tn_without_surplus_copies(arena, joined)->face_count,
                     12 * (TN_COPIES_KEPT + 1));
    const tn_scene *apart = tn_scene_of(arena, pieces, COUNT),
                   *merged = tn_scene_of(arena, &(tn_placed_mesh){joined, TN_IDENTITY}, 1);
    tn_ray on_stack = {{0.1F, 0.2F, 3}, {0, 0, -1}, INFINITY},
           on_last = {{5.1F, 0.2F, 3}, {0, 0, -1}, INFINITY};
    check(tn_cast(apart, &on_stack).piece < TN_COPIES_KEPT);
    check(tn_cast(merged, &on_stack).triangle / 12 < TN_COPIES_KEPT);
    check_near(tn_cast(merged, &on_stack).distance, 2.5, 1e-5);
    assert_int_equal(tn_cast(apart, &on_last).piece, COUNT - 1);
    assert_int_equal(tn_cast(merged, &on_last).triangle / 12, COUNT - 1);
}

TEST(a_hit_on_a_long_strip_finds_its_vertices) {
    tn_high_mesh mesh = {.vertex_count = 2 * 1200 * 4, .strip_rows = 1200, .strip_columns = 4};
    mesh.positions = tn_new(arena, tn_vec3, mesh.vertex_count + 1);
    for (uint32_t v = 0; v < mesh.vertex_count; v++) {
        uint32_t row = v / 4 % 1200, strip = v / 4800;
        mesh.positions[v] = tn_v3((float)(v % 4 + 10 * strip), (float)row, 0);
    }
    const tn_scene *scene = tn_scene_of_high_mesh(arena, &mesh);
    tn_random random = {5};
    for (int trial = 0; trial < 500; trial++) {
        float x = (float)tn_random_between(&random, 0.01, 2.99) + (trial % 2 ? 10.0F : 0.0F);
        tn_vec3 aim = {x, (float)tn_random_between(&random, 0.01, 1198.99), 0};
        tn_hit hit = tn_cast(scene, &(tn_ray){{aim.x, aim.y, 1}, {0, 0, -1}, 2});
        check(hit.triangle != TN_NONE);
        uint32_t at[3];
        tn_high_triangle(&mesh, &hit, at);
        const tn_vec3 *positions = mesh.positions;
        check_near(
            tn_distance(tn_blend(positions[at[0]], positions[at[1]], positions[at[2]], hit.weights),
                        aim),
            0, 0.002);
        check_between(hit.weights.x + hit.weights.y, 0, 1.001);
    }
}

typedef struct capped {
    tn_context *context;
    const tn_mesh *mesh;
} capped;

static bool build_scene(void *data, tn_error *error) {
    (void)error;
    const capped *job = data;
    tn_arena *scratch = tn_arena_child(tn_context_arena(job->context));
    tn_scene_of(scratch, &(tn_placed_mesh){job->mesh, TN_IDENTITY}, 1);
    tn_arena_free(scratch);
    return true;
}

/* Our own copies of the 160,000 triangles take 6 MB, and Embree's tree takes more. */
TEST(embree_counts_against_the_memory_cap_and_gives_it_all_back) {
    const tn_mesh *ring = torus_mesh(arena, 1, 0.25, 400, 200);
    for (size_t cap = 10 << 20; cap <= 80 << 20; cap *= 8) {
        capped job = {tn_context_create((tn_context_options){2, .memory_cap_bytes = cap}), ring};
        tn_error error;
        if (cap == 80 << 20)
            check_ok(tn_guard(build_scene, &job, &error), error);
        else
            check(!tn_guard(build_scene, &job, &error) && strstr(error.message, "ray tracing"));
        tn_arena_clear(tn_context_arena(job.context));
        check(tn_context_charge(job.context, cap - 10000) &&
              !tn_context_charge(job.context, 10000));
        tn_context_destroy(job.context);
    }
}

static bool build_high_scene(void *context, tn_error *error) {
    (void)error;
    enum {
        SIDE = 200
    };
    tn_arena *arena = tn_context_arena(context);
    tn_high_mesh sheet = {SIDE * SIDE, .positions = tn_new(arena, tn_vec3, SIDE * SIDE + 1),
                          .strip_rows = SIDE, .strip_columns = 2};
    for (uint32_t v = 0; v < sheet.vertex_count; v++)
        sheet.positions[v] = tn_v3((float)(v % 2), (float)(v >> 1), 0);
    return tn_scene_of_high_mesh(arena, &sheet) != NULL;
}

/* The two runs share a device, as the studio's builds do. */
TEST(a_cancelled_scene_leaves_no_error_for_the_next_run) {
    tn_context_options under = {1, .parent = tn_context_of(arena)};
    tn_context *cancelled = tn_context_create(under), *next = tn_context_create(under);
    tn_error error;
    tn_cancel(cancelled);
    check(!tn_guard(build_high_scene, cancelled, &error));
    check_ok(tn_guard(build_high_scene, next, &error), error);
    tn_context_destroy(cancelled);
    tn_context_destroy(next);
}

RUN_TESTS(CASE(a_cancelled_scene_leaves_no_error_for_the_next_run),
          CASE(embree_counts_against_the_memory_cap_and_gives_it_all_back),
          CASE(a_hit_names_its_piece_whether_copied_or_instanced),
          CASE(thinning_a_stack_of_copies_keeps_the_ids_of_the_rest),
          CASE(a_hit_on_a_long_strip_finds_its_vertices))
