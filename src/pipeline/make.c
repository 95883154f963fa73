#include "pipeline/make.h"

#include "pipeline/cache.h"
#include "pipeline/sabotage.h"

#define ADDRESS_OF(name) &tn_##name##_step,
static const tn_build_step *const steps[] = {TN_STEPS(ADDRESS_OF)};

static tn_mesh *with_own_uvs(tn_arena *arena, const tn_mesh *mesh) {
    tn_mesh *copy = tn_copy(arena, mesh, 1);
    copy->uvs[0] = tn_copy(arena, mesh->uvs[0], mesh->corner_count);
    return copy;
}

/* What the audit compares the texture UVs with afterwards. */
static const tn_asset *snapshot(tn_arena *arena, const tn_asset *asset) {
    tn_asset *copy = tn_asset_fork(arena, asset);
    for (tn_part *part = copy->parts.items; part < copy->parts.items + copy->parts.count; part++) {
        part->mesh = with_own_uvs(arena, part->mesh);
        for (uint32_t i = 0; i < part->lods.count; i++)
            part->lods.items[i].mesh = with_own_uvs(arena, part->lods.items[i].mesh);
    }
    return copy;
}

static tn_digest key_of(const tn_build_step *step, const void *options, const tn_asset *view) {
    tn_digest key = {0};
    tn_digest_value(&key, step->run);
    tn_digest_bytes(&key, options, step->options.size);
    tn_digest_asset(&key, view);
    return key;
}

static const tn_asset *run_or_recall(tn_arena *arena, const tn_build_step *step,
                                     const void *options, const tn_asset *view, bool *reused,
                                     tn_error *error) {
    tn_context *context = tn_context_of(arena);
    tn_cache *cache = step->uncached ? NULL : tn_cache_of(context);
    if (!cache)
        return step->run(arena, view, options, error);
    tn_digest key = key_of(step, options, view);
    const tn_asset *result = tn_cache_recall(arena, cache, key);
    *reused = result != NULL;
    if (result)
        return result;
    uint32_t earlier = tn_context_warnings(context).count;
    result = step->run(arena, view, options, error);
    tn_strings notes = tn_context_warnings(context);
    if (result && result != view)
        tn_cache_store(cache, key, tn_asset_view(arena, result, step->writes),
                       (tn_strings){notes.items + earlier, notes.count - earlier, 0});
    return result;
}

static const tn_asset *take_step(tn_arena *arena, const tn_plan *plan, const tn_build_step *step,
                                 const tn_asset *asset, tn_stopwatch *watch, tn_error *error) {
    bool reused = false;
    const tn_asset *result =
        run_or_recall(arena, step, (const char *)plan + step->options.offset,
                      tn_asset_view(arena, asset, step->reads), &reused, error);
    if (!result)
        return NULL;
    tn_asset *next = tn_copy(arena, asset, 1);
    next->arena = arena;
    tn_asset_take(next, result, step->writes);
    tn_lap(watch, step->stage);
    tn_last(&watch->timings)->reused = reused;
    return next;
}

bool tn_make(tn_arena *arena, const tn_plan *plan, const tn_asset *source,
             const tn_build_step *last, tn_stopwatch *watch, tn_made *made, tn_error *error) {
    tn_sabotage sabotage = tn_sabotage_of(plan);
    plan = tn_sabotage_plan(arena, plan);
    *made = (tn_made){.asset = source};
    for (const tn_build_step *const *at = steps; at < steps + TN_COUNT(steps); at++) {
        const tn_build_step *step = *at;
        if (!step->applies || step->applies(plan, made->asset)) {
            const tn_asset *asset = tn_sabotage_asset(arena, made->asset, sabotage, step);
            if (step == &tn_lightmap_step)
                made->before_lightmap = snapshot(arena, asset);
            made->asset = take_step(arena, plan, step, asset, watch, error);
        }
        if (!made->asset || step == last)
            return made->asset != NULL;
    }
    made->asset = tn_sabotage_asset(arena, made->asset, sabotage, NULL);
    return true;
}
