#include "pipeline/make.h"

#include "base/parallel.h"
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
    tn_asset *copy = tn_asset_fork_parts(arena, asset);
    for (tn_part *part = copy->parts.items; part < copy->parts.items + copy->parts.count; part++) {
        part->mesh = with_own_uvs(arena, part->mesh);
        for (uint32_t i = 0; i < part->lods.count; i++)
            part->lods.items[i].mesh = with_own_uvs(arena, part->lods.items[i].mesh);
    }
    return copy;
}

/* One step, from the asset that it is shown to its result. */
typedef struct turn {
    const tn_build_step *step;
    const void *options;
    const tn_asset *view, *result;
    tn_cache *cache; /* NULL if the result is not kept */
    tn_digest key;
    tn_timing timing;
} turn;

/* A walk down the table. */
typedef struct walk {
    tn_arena *arena;
    const tn_plan *plan;
    tn_sabotage sabotage;
    const tn_build_step *const *next, *const *end;
    tn_made made;
    tn_stopwatch *watch;
    tn_error *error;
} walk;

/* The turn has its result already if that was in the cache. */
static turn begin_turn(const walk *state, const tn_build_step *step) {
    double start = tn_seconds();
    turn own = {step, (const char *)state->plan + step->options.offset,
                tn_asset_view(state->arena, state->made.asset, step->reads),
                .cache = step->uncached ? NULL : tn_cache_of(tn_context_of(state->arena))};
    if (own.cache) {
        tn_digest_value(&own.key, step->run);
        tn_digest_bytes(&own.key, own.options, step->options.size);
        tn_digest_asset(&own.key, own.view);
        own.result = tn_cache_recall(state->arena, own.cache, own.key);
    }
    own.timing = (tn_timing){step->stage, tn_seconds() - start, .reused = own.result != NULL};
    return own;
}

static void run_turn(tn_arena *arena, turn *own, tn_error *error) {
    double start = tn_seconds();
    if (!own->result)
        own->result = own->step->run(arena, own->view, own->options, error);
    own->timing.seconds += tn_seconds() - start;
}

/* Keeps the result with the notes that it gave, and takes it into the asset. */
static void end_turn(walk *state, const turn *own, tn_strings notes) {
    if (own->cache && !own->timing.reused && own->result != own->view)
        tn_cache_store(own->cache, own->key,
                       tn_asset_view(state->arena, own->result, own->step->writes), notes);
    tn_asset *next = tn_copy(state->arena, state->made.asset, 1);
    next->arena = state->arena;
    tn_asset_take(next, own->result, own->step->writes);
    state->made.asset = next;
    tn_add_timing(state->watch, own->timing);
    tn_progress(tn_context_of(state->arena), own->step->stage, 1);
}

static bool take_alone(walk *state, turn *own) {
    tn_context *context = tn_context_of(state->arena);
    uint32_t earlier = tn_context_warnings(context).count;
    run_turn(state->arena, own, state->error);
    if (!own->result)
        return false;
    tn_strings notes = tn_context_warnings(context);
    end_turn(state, own, (tn_strings){notes.items + earlier, notes.count - earlier, 0});
    return true;
}

static bool take_steps(walk *state, unsigned awaited);

/* One step on one side, and on the other the steps after it that can do without it. */
typedef struct overlap {
    walk *state;
    turn *aside;
    tn_error aside_error;
    bool others_done;
} overlap;

static void take_side(void *data, size_t side, const tn_worker *worker) {
    overlap *both = data;
    if (side == 0)
        run_turn(worker->results, both->aside, &both->aside_error);
    else
        both->others_done = take_steps(both->state, both->aside->step->writes);
}

static bool take_with_others(walk *state, turn *own) {
    overlap both = {state, .aside = own};
    tn_parallel_for(tn_arena_child(state->arena), 2, take_side, &both);
    if (!own->result)
        *state->error = both.aside_error;
    if (!own->result || !both.others_done)
        return false;
    end_turn(state, own, (tn_strings){0});
    return true;
}

/* Goes on to the end, or up to a step that reads one of the `awaited` aspects. */
static bool take_steps(walk *state, unsigned awaited) {
    while (state->next < state->end) {
        const tn_build_step *step = *state->next;
        bool applies = !step->applies || step->applies(state->plan, state->made.asset);
        if (applies && step->reads & awaited)
            return true;
        state->next++;
        if (!applies)
            continue;
        const tn_asset *asset = state->made.asset =
            tn_sabotage_asset(state->arena, state->made.asset, state->sabotage, step);
        if (step == &tn_lightmap_step)
            state->made.before_lightmap = snapshot(state->arena, asset);
        turn own = begin_turn(state, step);
        /* A falsifier may spoil any aspect, before any step. */
        bool overlaps = !awaited && state->sabotage == TN_SABOTAGE_NONE && step->may_overlap &&
                        step->may_overlap(asset);
        if (!(overlaps ? take_with_others : take_alone)(state, &own))
            return false;
    }
    return true;
}

/* The place in the table that follows a step, or the table's end for NULL. */
static const tn_build_step *const *after(const tn_build_step *step) {
    const tn_build_step *const *at = steps;
    while (at < steps + TN_COUNT(steps) && *at++ != step)
        continue;
    return at;
}

bool tn_make_after(tn_arena *arena, const tn_plan *plan, const tn_asset *source,
                   const tn_build_step *done, const tn_build_step *last, tn_stopwatch *watch,
                   tn_made *made, tn_error *error) {
    walk state = {arena,
                  tn_sabotage_plan(arena, plan),
                  tn_sabotage_of(plan),
                  done ? after(done) : steps,
                  after(last),
                  {.asset = source},
                  watch,
                  error};
    if (!take_steps(&state, 0))
        return false;
    *made = state.made;
    if (!last)
        made->asset = tn_sabotage_asset(arena, made->asset, state.sabotage, NULL);
    watch->start = tn_seconds();
    return true;
}

bool tn_make(tn_arena *arena, const tn_plan *plan, const tn_asset *source,
             const tn_build_step *last, tn_stopwatch *watch, tn_made *made, tn_error *error) {
    return tn_make_after(arena, plan, source, NULL, last, watch, made, error);
}
