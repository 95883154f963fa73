#include "jobs/kit.h"

#include "base/context.h"
#include "base/guard.h"
#include "base/parallel.h"
#include "jobs/judge.h"
#include "pipeline/kit.h"

#include <string.h>

/* One prop on its way. It has a context of its own, for its notes and the files that it reads. */
typedef struct member {
    tn_kit_prop *prop;
    tn_kit_share *share;
    tn_arena *arena;
    tn_destinations to;
    tn_opened source;
    tn_stopwatch watch;
    tn_product product;
    bool failed;
    tn_error error;
} member;

typedef TN_LIST(member) members;

static void destroy_context(void *context) {
    tn_context_destroy(context);
}

static tn_arena *arena_of_member(tn_arena *owner) {
    tn_context *kit = tn_context_of(owner);
    tn_context *context =
        tn_context_create((tn_context_options){.threads = tn_context_threads(kit), .parent = kit});
    if (!context)
        tn_abandon(TN_ERROR_LIMIT, "out of memory");
    tn_arena_defer(owner, destroy_context, context);
    return tn_context_arena(context);
}

static bool suits_a_kit(const tn_plan *plan, tn_error *error) {
    if (!plan->bake.maps)
        return tn_fail(error, TN_ERROR_USAGE, "\"maps\" is none, so there is nothing to share");
    const char *option = plan->falsifier ? "falsify" : plan->model.high ? "high" : NULL;
    return !option ||
           tn_fail(error, TN_ERROR_USAGE,
                   "a prop in a kit cannot take \"%s\"; give its job \"kit\": false", option);
}

static bool open_member(member *self, tn_error *error) {
    tn_arena *arena = self->arena;
    if (!tn_sort_outputs(arena, self->prop->request, &self->to, error))
        return false;
    const tn_plan *plan = tn_plan_build(arena, self->prop->request, &self->to, error);
    if (!plan || !suits_a_kit(plan, error) ||
        !tn_open_source(arena, plan, true, &self->source, error))
        return false;
    self->watch = tn_stopwatch_after(arena, plan, &self->source);
    *self->share = (tn_kit_share){
        plan, tn_chart_for_kit(arena, plan, self->source.asset, &self->watch, error)};
    return self->share->asset != NULL;
}

static bool finish_member(member *self, tn_error *error) {
    const tn_plan *plan = self->share->plan;
    tn_made made;
    return tn_make_after(self->arena, plan, self->share->asset, TN_LAST_KIT_STEP, NULL,
                         &self->watch, &made, error) &&
           tn_judge_made(self->arena, plan, self->source.asset, &made, &self->watch, &self->product,
                         error);
}

typedef struct pass {
    member *members;
    bool (*work)(member *self, tn_error *error);
} pass;

static void work_on_member(void *data, size_t index, const tn_worker *worker) {
    (void)worker;
    const pass *job = data;
    member *self = &job->members[index];
    self->failed = !job->work(self, &self->error);
}

/* The error is the first member's that has one. */
static bool for_each(tn_arena *arena, members all, bool (*work)(member *self, tn_error *error),
                     tn_error *error) {
    tn_parallel_stage(arena, "kit", all.count, work_on_member, &(pass){all.items, work});
    for (const member *at = all.items; at < all.items + all.count; at++) {
        if (at->failed) {
            *error = at->error;
            if (!strstr(error->message, at->prop->label))
                tn_error_locate(error, "%s", at->prop->label);
            return false;
        }
    }
    return true;
}

static const tn_kit_prop *first_unsound(members all) {
    for (const member *at = all.items; at < all.items + all.count; at++)
        if (at->product.verdict.exit != 0 && !at->share->plan->force)
            return at->prop;
    return NULL;
}

static bool deliver(tn_arena *arena, members all, const tn_kit_prop *unsound, tn_error *error) {
    tn_outputs files = {0};
    for (member *at = all.items; at < all.items + all.count; at++) {
        tn_context *context = tn_context_of(at->arena);
        if (unsound && at->product.models.count)
            tn_warn(context, "%s was not written, because a budget of %s in its kit failed",
                    at->to.assets.items[0], unsound->label);
        tn_outputs own = tn_files_of(at->arena, &at->product, !unsound, at->to.documents);
        for (uint32_t i = 0; i < own.count; i++)
            tn_push(arena, &files, own.items[i]);
        tn_context_adopt_inputs(tn_context_of(arena), context);
        at->prop->verdict = at->product.verdict;
        at->prop->read = tn_context_inputs(context);
        at->prop->stills = at->to.stills;
    }
    return tn_outputs_write(arena, files, error);
}

bool tn_run_kit(tn_arena *arena, tn_kit_prop *props, uint32_t count, const tn_kit_prop **unsound,
                tn_error *error) {
    tn_kit_share *shares = tn_new(arena, tn_kit_share, count);
    members all = {0};
    for (uint32_t i = 0; i < count; i++)
        tn_push(arena, &all, (member){&props[i], &shares[i], .arena = arena_of_member(arena)});
    bool made =
        for_each(arena, all, open_member, error) && tn_texture_kit(arena, shares, count, error);
    for (uint32_t i = 0; made && i < count; i++)
        tn_lap(&all.items[i].watch, "bake");
    made = made && for_each(arena, all, finish_member, error);
    *unsound = made ? first_unsound(all) : NULL;
    if (made && deliver(arena, all, *unsound, error))
        return true;
    tn_error_locate(error, "kit '%s'", props->request->kit);
    return false;
}
