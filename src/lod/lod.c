#include "lod/lod.h"

#include "base/context.h"
#include "base/parallel.h"
#include "geometry/deviation.h"
#include "geometry/simplify/extract.h"
#include "geometry/simplify/simplify.h"

#include "geometry/look.h"
#include <inttypes.h>

/* A seam costs enough to stay put where it can, and gives way before the shape does. */
static const double SEAM_WEIGHT = 0.0025;

/* Hidden faces go first, but not for nothing: a level that is coarser in front may bare them. */
static const double HIDDEN_WEIGHT = 0.4;

/* A level may have this many times the triangles asked for without a warning. */
static const double NEAR_ENOUGH = 1.05;

/* A level that keeps more than this share of the one before is not made. */
static const double LEAST_SHRINK = 0.95;

/* A few triangles hold a shape while their RMS distance is under the first share of its largest
 * part, and their silhouettes differ by under the second, which is what saves rods from being
 * needles. */
static const double SHAPE_TOLERANCE = 0.011, OUTLINE_TOLERANCE = 0.15;

/* For chosen levels. One is worth having if it saves this many triangles, takes over while the prop
 * is still this many pixels across, and is shown over this range of distances. */
static const double LEAST_SAVING = 48, SMALLEST_PX = 24, LEAST_RANGE = 1.6;

typedef struct level {
    const tn_asset *asset; /* with the level's meshes as its LOD0 */
    uint64_t triangles;
    double error_m;
} level;

typedef struct chain {
    tn_arena *results, *scratch;
    const tn_asset *asset;
    const tn_sampler *sampler;
    const tn_gauge *original;
    double size_m;
    uint64_t few; /* placed triangles: few, if a part's copies count as one */
    tn_draft *draft;
    tn_simplifier *simplifier;
    tn_look outline; /* of the original, once it is needed */
    level last, levels[TN_MAX_LODS];
    bool at_floor;
} chain;

static const tn_gauge *gauge_of(tn_arena *arena, const chain *job, const tn_asset *asset) {
    return tn_gauge_new(arena, tn_sight_new(arena, asset, 0, job->sampler));
}

static level level_of(const tn_asset *asset) {
    return (level){asset, tn_asset_triangles(asset, 0), 0};
}

static void measure_level(void *data, size_t index, const tn_worker *worker) {
    chain *job = data;
    level *at = &job->levels[index];
    at->error_m = tn_greatest_deviation(worker->scratch, job->original,
                                        gauge_of(worker->scratch, job, at->asset));
}

static bool holds_shape(chain *job, const tn_asset *asset) {
    double largest_m = 0;
    for (const tn_draft_part *part = job->draft->parts;
         part < job->draft->parts + job->draft->part_count; part++)
        largest_m = fmax(largest_m, part->size * part->scale);
    if (tn_rms_deviation(job->scratch, job->original, gauge_of(job->scratch, job, asset)) >
        SHAPE_TOLERANCE * largest_m)
        return false;
    tn_viewing viewing = {tn_asset_bounds(job->asset), .side_px = 24, .views = 6};
    if (!job->outline.pixels)
        job->outline =
            tn_look_of(job->scratch, tn_sight_new(job->scratch, job->asset, 0, NULL), &viewing);
    tn_look outline =
        tn_look_of(job->scratch, tn_sight_new(job->scratch, asset, 0, NULL), &viewing);
    return tn_outline_error(&job->outline, &outline) <= OUTLINE_TOLERANCE;
}

/* The last few triangles go a step at a time, for as long as the shape holds. */
static void descend(chain *job, uint64_t target, bool last) {
    const tn_draft *draft = job->draft;
    if (draft->placed_triangles > TN_MAX(target, job->few)) {
        tn_simplify(job->simplifier, TN_MAX(target, job->few), last || target < job->few);
        job->last = level_of(tn_extract_asset(job->results, draft, job->asset));
    }
    while (!job->at_floor && draft->placed_triangles > target &&
           draft->placed_triangles <= job->few) {
        uint64_t before = draft->placed_triangles;
        tn_simplify(job->simplifier, TN_MAX(target, before - 1 - before / 8), true);
        const tn_asset *next = tn_extract_asset(job->results, draft, job->asset);
        job->at_floor = draft->placed_triangles == before || !holds_shape(job, next);
        job->last = job->at_floor ? job->last : level_of(next);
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
    return fmin(job->size_m / at->error_m, 1080);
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

static uint32_t make_levels(chain *job, const tn_lod_options *options) {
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
            job->levels[count++] = job->last;
            before = job->last.triangles;
        }
    }
    tn_parallel_for(job->scratch, count, measure_level, job);
    return options->chosen ? choose_levels(job, job->levels, count) : count;
}

static uint64_t few_triangles(const tn_asset *asset) {
    uint64_t stored = 0;
    for (uint32_t i = 0; i < asset->parts.count; i++)
        stored += tn_triangle_count(asset->parts.items[i].mesh);
    return TN_FEW_TRIANGLES * TN_MAX(tn_asset_triangles(asset, 0), stored) / TN_MAX(stored, 1U);
}

/* The two halves need nothing of each other. */
static void prepare(void *data, size_t half, const tn_worker *worker) {
    (void)worker;
    chain *job = data;
    tn_arena *arena = tn_arena_child(job->scratch);
    if (half == 0) {
        job->draft = tn_draft_new(arena, job->asset,
                                  &(tn_draft_options){SEAM_WEIGHT, HIDDEN_WEIGHT, job->sampler});
        job->simplifier = tn_simplifier_new(job->draft);
    } else {
        job->original = gauge_of(arena, job, job->asset);
    }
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
                 .size_m = tn_box_diagonal(tn_asset_bounds(asset)),
                 .few = few_triangles(asset),
                 .last = level_of(asset)};
    tn_parallel_for(scratch, 2, prepare, &job);
    uint32_t count = make_levels(&job, options);
    for (const level *at = job.levels; at < job.levels + count; at++)
        for (uint32_t i = 0; i < asset->parts.count; i++)
            tn_push(asset->arena, &asset->parts.items[i].lods,
                    (tn_lod){at->asset->parts.items[i].mesh, at->error_m});
    tn_arena_free(scratch);
}
