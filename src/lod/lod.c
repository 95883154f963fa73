#include "lod/lod.h"

#include "base/context.h"
#include "geometry/deviation.h"
#include "geometry/simplify/extract.h"
#include "geometry/simplify/simplify.h"

#include <inttypes.h>

/* A seam costs enough to stay put where it can, and gives way before the shape does. */
static const double SEAM_WEIGHT = 0.0025;

/* Hidden faces go first, but not for nothing: a level that is coarser in front may bare them. */
static const double HIDDEN_WEIGHT = 0.4;

/* A level may have this many times the triangles asked for without a warning. */
static const double NEAR_ENOUGH = 1.05;

/* A level that keeps more than this share of the one before is not made. */
static const double LEAST_SHRINK = 0.95;

/* A few triangles hold a shape while their RMS distance is under this share of its diagonal. */
static const double SHAPE_TOLERANCE = 0.011;

/* For chosen levels. One is worth having if it saves this many triangles, takes over while the prop
 * is still this many pixels across, and is shown over this range of distances. */
static const double LEAST_SAVING = 48, SMALLEST_PX = 24, LEAST_RANGE = 1.6;

typedef struct level {
    const tn_asset *asset; /* with the level's meshes as its LOD0 */
    uint64_t triangles;
    tn_deviation deviation;
} level;

typedef struct chain {
    tn_arena *results, *scratch;
    const tn_asset *asset;
    const tn_sampler *sampler;
    const tn_gauge *original;
    double size_m;
    tn_draft *draft;
    tn_simplifier *simplifier;
    level last;
    bool at_floor;
} chain;

static level take_level(const chain *job, tn_arena *arena) {
    tn_asset *asset = tn_extract_asset(arena, job->draft, job->asset);
    tn_arena *scratch = tn_arena_child(job->scratch);
    const tn_gauge *gauge = tn_gauge_new(scratch, tn_sight_new(scratch, asset, 0, job->sampler));
    level made = {asset, tn_asset_triangles(asset, 0),
                  tn_deviation_between(scratch, job->original, gauge)};
    tn_arena_free(scratch);
    return made;
}

/* The last few triangles go a step at a time, for as long as the shape holds. */
static void descend(chain *job, uint64_t target, bool last) {
    const tn_draft *draft = job->draft;
    if (draft->placed_triangles > TN_MAX(target, TN_FEW_TRIANGLES)) {
        tn_simplify(job->simplifier, TN_MAX(target, TN_FEW_TRIANGLES),
                    last || target < TN_FEW_TRIANGLES);
        job->last = take_level(job, job->results);
    }
    while (!job->at_floor && draft->placed_triangles > target &&
           draft->placed_triangles <= TN_FEW_TRIANGLES) {
        uint64_t before = draft->placed_triangles;
        tn_simplify(job->simplifier, TN_MAX(target, before - 1 - before / 8), true);
        level next = take_level(job, job->results);
        job->at_floor = draft->placed_triangles == before ||
                        next.deviation.rms_m > SHAPE_TOLERANCE * job->size_m;
        job->last = job->at_floor ? job->last : next;
    }
}

static void explain_miss(const chain *job, uint32_t number, uint64_t target, bool made) {
    tn_warn(tn_context_of(job->results),
            "LOD%u%s: asked for %" PRIu64 " triangles, but %s takes %" PRIu64 " to %s", number,
            made ? "" : " is left out", target, job->at_floor ? "it" : "decimation",
            job->last.triangles,
            job->at_floor                  ? "hold the shape"
            : job->draft->has_held_borders ? "keep every part, and the borders that others meet"
                                           : "keep every part, in contact and facing outward");
}

/* How large the prop is on screen when the level's error is one pixel, up to a full screen. */
static double switch_px(const chain *job, const level *at) {
    return fmin(job->size_m / at->deviation.greatest_m, 1080);
}

/* Keeps the levels that are worth having, from the coarsest up. Returns how many. */
static uint32_t choose_levels(const chain *job, level *levels, uint32_t count) {
    bool kept[TN_MAX_LODS] = {0};
    double least_px = SMALLEST_PX;
    for (uint32_t i = count; i-- > 0;) {
        kept[i] = switch_px(job, &levels[i]) >= least_px;
        least_px = kept[i] ? LEAST_RANGE * switch_px(job, &levels[i]) : least_px;
    }
    uint32_t chosen = 0;
    double before = (double)tn_asset_triangles(job->asset, 0);
    for (uint32_t i = 0; i < count; i++) {
        if (kept[i] && before - (double)levels[i].triangles >= fmax(LEAST_SAVING, before / 4)) {
            before = (double)levels[i].triangles;
            levels[chosen++] = levels[i];
        }
    }
    return chosen;
}

static uint32_t make_levels(chain *job, const tn_lod_options *options, level *levels) {
    uint64_t whole = job->last.triangles, before = whole;
    uint32_t asked = options->count - options->cards, count = 0;
    for (uint32_t i = 0; i < asked; i++) {
        uint64_t target = (uint64_t)llround(options->ratios[i] * (double)whole);
        descend(job, target, i + 1 == asked || options->chosen);
        bool met = (double)job->last.triangles <= NEAR_ENOUGH * (double)target;
        bool made = job->last.triangles < before &&
                    (met || (double)job->last.triangles <= LEAST_SHRINK * (double)before);
        if (!(met && made) && !options->chosen)
            explain_miss(job, i + 1, target, made);
        if (made) {
            levels[count++] = job->last;
            before = job->last.triangles;
        }
        if (options->chosen && switch_px(job, &job->last) < SMALLEST_PX)
            break;
    }
    return options->chosen ? choose_levels(job, levels, count) : count;
}

void tn_make_lods(tn_asset *asset, const tn_lod_options *options, const tn_sampler *sampler) {
    for (uint32_t i = 0; i < asset->parts.count; i++)
        asset->parts.items[i].lods.count = 0;
    if (options->count <= options->cards)
        return;
    tn_arena *scratch = tn_arena_child(asset->arena);
    chain job = {.results = asset->arena,
                 .scratch = scratch,
                 .asset = asset,
                 .sampler = sampler,
                 .original = tn_gauge_new(scratch, tn_sight_new(scratch, asset, 0, sampler)),
                 .size_m = tn_box_diagonal(tn_asset_bounds(asset)),
                 .draft = tn_draft_new(scratch, asset,
                                       &(tn_draft_options){SEAM_WEIGHT, HIDDEN_WEIGHT, sampler}),
                 .last = {.asset = asset, .triangles = tn_asset_triangles(asset, 0)}};
    job.simplifier = tn_simplifier_new(job.draft);
    level levels[TN_MAX_LODS];
    uint32_t count = make_levels(&job, options, levels);
    for (const level *at = levels; at < levels + count; at++)
        for (uint32_t i = 0; i < asset->parts.count; i++)
            tn_push(asset->arena, &asset->parts.items[i].lods,
                    (tn_lod){at->asset->parts.items[i].mesh, at->deviation.greatest_m});
    tn_arena_free(scratch);
}
