/* Whole builds that run out of memory, or are cancelled, at points all along their way. Each must
 * say so and write nothing. Under the leak checker this also shows that they lose nothing. */
#include "formats/sample.h"

#include "base/file.h"
#include "base/guard.h"
#include "base/path.h"
#include "base/random.h"
#include "jobs/jobs.h"

#include <stdio.h>
#include <stdlib.h>

#define CAP_BYTES ((size_t)1 << 30)

typedef struct trial {
    const tn_request *request;
    tn_context *context;
    bool cancels;      /* else memory runs short */
    size_t room_bytes; /* what is then left of it */
    uint32_t moment;   /* the report of progress at which it happens; 0 for the start */
    uint32_t reports;
} trial;

static void interrupt(const trial *self) {
    if (self->cancels) {
        tn_cancel(self->context);
        return;
    }
    for (size_t bytes = CAP_BYTES; bytes; bytes /= 2)
        tn_context_charge(self->context, bytes);
    tn_context_refund(self->context, self->room_bytes);
}

static void on_progress(void *data, const char *stage, double share) {
    trial *self = data;
    if (!(tn_equal(stage, TN_WRITE_STAGE) && share == 1) && ++self->reports == self->moment)
        interrupt(self);
}

static bool build(void *data, tn_error *error) {
    const trial *self = data;
    if (self->moment == 0)
        interrupt(self);
    return tn_run_build(tn_context_arena(self->context), self->request, &(tn_verdict){0}, error);
}

static bool run(trial *self, tn_error *error) {
    self->context =
        tn_context_create((tn_context_options){2, CAP_BYTES, on_progress, .user = self});
    bool built = tn_guard(build, self, error);
    tn_context_destroy(self->context);
    return built;
}

/* Returns how many there were. */
static uint32_t remove_files(tn_arena *arena, const char *folder) {
    tn_strings names;
    tn_error error;
    check_ok(tn_folder_list(arena, folder, &names, &error), error);
    for (uint32_t i = 0; i < names.count; i++)
        check(remove(tn_path_join(arena, folder, names.items[i])) == 0);
    return names.count;
}

/* TENON_ROUNDS asks for a longer sweep. */
static void sweep(tn_arena *arena, tn_request request) {
    const char *folder = temporary_folder(arena), *asked = getenv("TENON_ROUNDS");
    tn_strings names = tn_split(arena, "a.gltf a.jpg a.webp a.json", ' ');
    for (uint32_t i = 0; i < names.count; i++)
        tn_push(arena, &request.outputs, tn_path_join(arena, folder, names.items[i]));
    request.force = true;
    trial whole = {&request, .moment = TN_NONE};
    tn_error error;
    check_ok(run(&whole, &error), error);
    uint32_t files = remove_files(arena, folder), stopped = 0;
    uint32_t rounds = asked ? (uint32_t)strtoul(asked, NULL, 10) : 12;
    for (uint32_t round = 0; round < rounds; round++) {
        tn_random random = {round};
        trial cut = {&request, .cancels = round % 3 == 2,
                     .room_bytes = (size_t)exp2(tn_random_between(&random, 4, 21)),
                     .moment = round % 3 ? (round + 1) * whole.reports / rounds : 0};
        bool built = run(&cut, &error);
        assert_int_equal(remove_files(arena, folder), built ? files : 0);
        check(built ? !cut.cancels
                    : error.kind == (cut.cancels ? TN_ERROR_CANCELLED : TN_ERROR_LIMIT));
        stopped += !built;
    }
    check_between(stopped, 0.7 * rounds, rounds);
}

static tn_settings settings(tn_arena *arena, const char *text) {
    tn_strings words = tn_split(arena, text, ' ');
    tn_settings list = {0};
    for (uint32_t i = 0; i < words.count; i += 2)
        tn_push(arena, &list, (tn_setting){words.items[i], words.items[i + 1]});
    return list;
}

#define SMALL "texture-size 64 size 16x16 samples 1 "

TEST(a_recipe_with_a_drawing_and_a_height_map) {
    const char *folder = temporary_folder(arena);
    tn_bytes map = sample_texture(arena, "", 0).file;
    tn_setting inputs[] = {
        {"path", write_text(arena, folder, "a.svg", "<svg><path d='M9-99h30'/></svg>")},
        {"ground", write_file(arena, folder, "a.png", map.data, map.size)}};
    sweep(arena, (tn_request){.source = "picket-fence",
                              .options = settings(arena, SMALL "view clay"),
                              .parameters = settings(arena, "path_scale 100"),
                              .inputs = {inputs, 2, 2}});
}

TEST(a_textured_model_with_a_budget_file) {
    const char *folder = temporary_folder(arena);
    tn_asset *asset = sample_asset(arena);
    asset->colliders.count = asset->parts.items[0].lods.count = 0;
    tn_bytes file = encoded(arena, asset, "a.glb", (tn_write_options){0}).items[0].bytes;
    sweep(arena,
          (tn_request){
              .source = write_file(arena, folder, "a.glb", file.data, file.size),
              .options = settings(arena, SMALL "triangles 150 collider hulls "
                                               "collider-shapes 3 collider-tolerance 1"),
              .budgets = write_text(arena, folder, "b.json", "{\"format\": 1, \"rules\": [{}]}")});
}

RUN_TESTS(CASE(a_recipe_with_a_drawing_and_a_height_map), CASE(a_textured_model_with_a_budget_file))
