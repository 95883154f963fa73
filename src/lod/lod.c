#include "lod/lod.h"

#include "base/context.h"
#include "base/parallel.h"
#include "geometry/simplify/deviation.h"
#include "geometry/simplify/extract.h"
#include "geometry/simplify/simplify.h"
#include "mesh/tangents.h"

#include <inttypes.h>

/* A seam costs enough to stay put where it can, and gives way before the shape does. */
static const double SEAM_WEIGHT = 0.0025;

/* A level may have this many times the triangles asked for without a warning. */
static const double NEAR_ENOUGH = 1.05;

typedef struct chain {
    const tn_asset *asset;
    const uint64_t *targets;
    uint32_t level, level_count;
    double seam_weight;
    tn_arena *draft_arena, *surface_arena; /* one for each of the two jobs that run at once */
    tn_draft *draft;
    tn_simplifier *simplifier;
    tn_surface *originals;
    tn_lod *lods; /* level by level, one for each part */
} chain;

static void extract_part(void *data, size_t part, const tn_worker *worker) {
    const chain *job = data;
    tn_mesh *mesh = tn_extract_part(worker->results, worker->scratch, job->draft, (uint32_t)part);
    /* Nothing is left of a part whose every triangle names a vertex twice. */
    job->lods[job->level * job->asset->parts.count + part].mesh =
        mesh->face_count ? mesh : job->asset->parts.items[part].mesh;
}

static void make_level(chain *job, tn_arena *results) {
    if (job->level == 0) {
        job->draft = tn_draft_new(job->draft_arena, job->asset, job->seam_weight);
        job->simplifier = tn_simplifier_new(job->draft);
    }
    uint64_t target = job->targets[job->level];
    tn_simplify(job->simplifier, target, job->level + 1 == job->level_count);
    if ((double)job->draft->placed_triangles > NEAR_ENOUGH * (double)target)
        tn_warn(tn_context_of(results),
                "asked for %" PRIu64 " triangles, but it takes %" PRIu64
                " to keep every part, in contact and facing outward",
                target, job->draft->placed_triangles);
    tn_parallel_for(results, job->asset->parts.count, extract_part, job);
}

static void index_original(void *data, size_t part, const tn_worker *worker) {
    const chain *job = data;
    job->originals[part] = tn_surface_of(worker->results, job->asset->parts.items[part].mesh);
}

/* Measures a part's LOD of the level before the current one, and gives it tangents. */
static void finish_lod(void *data, size_t part, const tn_worker *worker) {
    const chain *job = data;
    tn_lod *lod = &job->lods[(job->level - 1) * job->asset->parts.count + part];
    tn_mesh *mesh = lod->mesh;
    if (mesh == job->asset->parts.items[part].mesh)
        return;
    tn_surface simple = tn_surface_of(worker->scratch, mesh);
    lod->error_m = job->draft->parts[part].scale *
                   tn_deviation(worker->scratch, &job->originals[part], &simple);
    if (mesh->tangents && mesh->normals && mesh->uvs[0])
        mesh->tangents = tn_mikk_tangents(worker->results, mesh, mesh->uvs[0]);
}

/* Collapsing is work for one thread, so the others finish the level before. */
static void run_job(void *data, size_t index, const tn_worker *worker) {
    chain *job = data;
    if (index == 0)
        make_level(job, worker->results);
    else if (job->level == 0)
        tn_parallel_for(job->surface_arena, job->asset->parts.count, index_original, job);
    else
        tn_parallel_for(worker->results, job->asset->parts.count, finish_lod, job);
}

/* One LOD for each target and part, level by level. They belong to the asset. */
static tn_lod *simplify_to(tn_asset *asset, const uint64_t *targets, uint32_t count,
                           double seam_weight) {
    tn_arena *scratch = tn_arena_child(asset->arena);
    chain job = {.asset = asset,
                 .targets = targets,
                 .level_count = count,
                 .seam_weight = seam_weight,
                 .draft_arena = tn_arena_child(scratch),
                 .surface_arena = tn_arena_child(scratch),
                 .originals = tn_new(scratch, tn_surface, asset->parts.count),
                 .lods = tn_new(asset->arena, tn_lod, (size_t)count * asset->parts.count)};
    for (; job.level < count; job.level++)
        tn_parallel_for(asset->arena, 2, run_job, &job);
    tn_parallel_for(asset->arena, asset->parts.count, finish_lod, &job);
    tn_arena_free(scratch);
    return job.lods;
}

void tn_make_lods(tn_asset *asset, const tn_lod_options *options) {
    uint64_t targets[TN_MAX_LODS], whole = tn_asset_triangles(asset, 0);
    for (uint32_t level = 0; level < options->count; level++)
        targets[level] = (uint64_t)llround(options->ratios[level] * (double)whole);
    const tn_lod *lods =
        options->count ? simplify_to(asset, targets, options->count, SEAM_WEIGHT) : NULL;
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        tn_part *part = &asset->parts.items[i];
        *part = (tn_part){part->name, part->mesh, .lightmap_px = part->lightmap_px};
        for (uint32_t level = 0; level < options->count; level++)
            tn_push(asset->arena, &part->lods, lods[level * asset->parts.count + i]);
    }
}

double tn_reduce_asset(tn_asset *asset, uint64_t triangles) {
    if (tn_asset_triangles(asset, 0) <= triangles)
        return 0;
    const tn_lod *reduced = simplify_to(asset, &triangles, 1, 0);
    double error_m = 0;
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        asset->parts.items[i] =
            (tn_part){.name = asset->parts.items[i].name, .mesh = reduced[i].mesh};
        error_m = fmax(error_m, reduced[i].error_m);
    }
    return error_m;
}
