/* The table of steps: previews, the cache, and a source that stays as it was. */
#include "formats/sample.h"

#include "base/random.h"
#include "pipeline/cache.h"
#include "pipeline/make.h"

static void destroy(void *context) {
    tn_context_destroy(context);
}

static tn_arena *with_cache(tn_arena *owner, size_t bytes) {
    tn_context *context = tn_context_create((tn_context_options){2, .cache_bytes = bytes});
    tn_arena_defer(owner, destroy, context);
    return tn_context_arena(context);
}

static tn_plan *small_plan(tn_arena *arena) {
    tn_plan *plan = tn_plan_new(arena);
    plan->uv.texture_px = plan->bake.size_px = 128;
    plan->model.triangles = 150;
    plan->lods.reduction.method = plan->model.reduction.method = TN_LOD_COLLAPSE;
    plan->collider = (tn_collider_options){TN_COLLIDERS_HULLS, 2, 8, .tolerance_m = 1};
    return plan;
}

/* `stages` gets their names, with a star on each that was reused. */
static const tn_asset *made(tn_arena *arena, const tn_plan *plan, const tn_asset *source,
                            const tn_build_step *last, const char **stages) {
    tn_stopwatch watch = tn_stopwatch_start(arena);
    tn_made result;
    tn_error error;
    check_ok(tn_make(arena, plan, source, last, &watch, &result, &error), error);
    *stages = "";
    for (const tn_timing *at = watch.timings.items; at < watch.timings.items + watch.timings.count;
         at++)
        *stages = tn_format(arena, "%s%s%s ", *stages, at->stage, at->reused ? "*" : "");
    return result.asset;
}

static tn_digest digest_of(const tn_asset *asset) {
    tn_digest digest = {0};
    tn_digest_asset(&digest, asset);
    return digest;
}

static tn_bytes glb_of(tn_arena *arena, const tn_asset *asset) {
    return encoded(arena, asset, "a.glb", (tn_write_options){0}).items[0].bytes;
}

TEST(a_build_goes_on_from_its_preview) {
    tn_arena *cached = with_cache(arena, 64 << 20);
    const tn_asset *source = sample_asset(arena);
    const char *stages;
    const tn_asset *preview = made(cached, small_plan(arena), source, &tn_transfer_step, &stages);
    assert_string_equal(stages, "prepare hinges reduce uv bake ");
    check(tn_asset_lod_count(preview) == 0 && tn_asset_triangles(preview, 0) <= 150);
    made(cached, small_plan(arena), source, NULL, &stages);
    assert_string_equal(stages, "prepare hinges reduce* uv* bake* collider layout lod lightmap ");
}

TEST(no_step_or_falsifier_changes_its_source) {
    const tn_asset *source = sample_asset(arena);
    tn_digest before = digest_of(source);
    tn_arena *cached = with_cache(arena, 64 << 20);
    for (int sabotage = 0; sabotage < TN_SABOTAGE_COUNT; sabotage++) {
        tn_plan *plan = small_plan(arena);
        plan->model.triangles = 0;
        plan->falsifier = &tn_general_falsifiers[sabotage];
        made(cached, plan, source, NULL, &(const char *){NULL});
        check(tn_same_digest(before, digest_of(source)));
    }
}

/* One change to the plan or the source, each of which some step must notice. */
static void change(tn_plan *plan, tn_asset *source, uint32_t which, uint32_t how) {
    switch (which) {
    case 0: plan->model.triangles = 120 + 30 * how; break;
    case 1: plan->uv.texture_px = plan->bake.size_px = 128U << how; break;
    case 2: plan->lods.ratios[0] = 0.5 + 0.2 * how; break;
    case 3: plan->layout.merge = how; break;
    case 4: plan->collider.max_shapes = 1 + how; break;
    case 5: plan->lightmap.size_px = 256 * how; break;
    case 6: source->materials.items[1].color.x = (float)how; break;
    case 7: source->textures.items[0] = sample_texture(source->arena, "color", 200 * how); break;
    case 8: source->nodes.items[2].local.origin.x = how; break;
    default: source->parts.items[1].name = how ? "lid" : "box";
    }
}

TEST(the_cache_never_changes_a_result) {
    tn_arena *cached = with_cache(arena, 2 << 20); /* so small that entries are dropped */
    tn_plan *plan = small_plan(arena);
    tn_asset *source = sample_asset(arena);
    tn_random random = {1};
    uint32_t reuses = 0;
    for (uint32_t round = 0; round < 30; round++) {
        change(plan, source, round % 10, tn_random_below(&random, 2));
        const char *stages;
        tn_arena *turn = tn_arena_child(cached);
        tn_bytes fresh = glb_of(turn, made(arena, plan, source, NULL, &stages));
        check(tn_same_bytes(fresh, glb_of(turn, made(turn, plan, source, NULL, &stages))));
        reuses += strchr(stages, '*') != NULL;
        tn_arena_free(turn);
    }
    check_between(reuses, 15, 29);
}

TEST(an_entry_brings_its_notes_and_the_least_recently_used_goes_first) {
    const tn_asset *asset = sample_asset(arena);
    tn_arena *measured = tn_arena_child(arena);
    tn_asset_clone(measured, asset);
    tn_arena *cached = with_cache(arena, 5 * tn_arena_bytes(measured) / 2);
    tn_cache *cache = tn_cache_of(tn_context_of(cached));
    const tn_digest a = {1, 0}, b = {2, 0}, c = {3, 0};
    tn_cache_store(cache, a, asset, tn_split(arena, "mind the gap", '|'));
    tn_cache_store(cache, b, asset, (tn_strings){0});
    check(tn_cache_recall(cached, cache, a));
    assert_string_equal(warnings(cached), "mind the gap");
    tn_cache_store(cache, c, asset, (tn_strings){0});
    check(tn_cache_recall(cached, cache, a) && !tn_cache_recall(cached, cache, b) &&
          tn_cache_recall(cached, cache, c));
}

RUN_TESTS(CASE(a_build_goes_on_from_its_preview), CASE(no_step_or_falsifier_changes_its_source),
          CASE(the_cache_never_changes_a_result),
          CASE(an_entry_brings_its_notes_and_the_least_recently_used_goes_first))
