/* Every way of reducing is baked alike, so the nearest to the original's visible surface wins. */
#include "lod/reduce.h"

#include "asset/layout.h"
#include "base/context.h"
#include "geometry/simplify/simplify.h"
#include "lod/pile.h"
#include "lod/proxy.h"

#include <inttypes.h>

static const double MOST_CELLS = 150000;

/* No skin lies nearer to its original than about this share of a cell. */
static const double SKIN_ACCURACY = 0.11;

/* To give up parts or shells, a shape must bring the distance down to this share. */
static const double CLEARLY_NEARER = 0.85;

static const tn_draft_options FOR_BAKING = {.hidden_weight = 0.1};

typedef struct contest {
    tn_arena *arena, *scratch;
    uint64_t triangles;
    const tn_original *original;
    tn_asset *best;
    double rms_m; /* of that; infinite if anything will do instead */
} contest;

static double rms_distance(const contest *job, const tn_asset *shape) {
    if (!tn_is_within_count(shape, job->triangles))
        return INFINITY;
    const tn_gauge *gauge = tn_gauge_new(job->scratch, tn_sight_new(job->scratch, shape, 0, NULL));
    return tn_rms_deviation(job->scratch, job->original->whole, gauge);
}

/* Returns whether it is now the best. */
static bool enter(contest *job, tn_asset *shape) {
    double rms_m = rms_distance(job, shape);
    if (!(rms_m < CLEARLY_NEARER * job->rms_m))
        return false;
    job->best = shape;
    job->rms_m = rms_m;
    return true;
}

/* A skin takes one of the original's materials, which the bake then paints. */
static void give_first_material(tn_asset *skin, const tn_asset *original) {
    for (uint32_t i = 0; i < skin->parts.count; i++) {
        tn_mesh *mesh = skin->parts.items[i].mesh;
        const tn_mesh *source = original->parts.items[i].mesh;
        if (mesh->face_materials || !source->face_materials || !source->face_count)
            continue;
        mesh->face_materials = tn_new(skin->arena, uint32_t, mesh->face_count);
        for (uint32_t face = 0; face < mesh->face_count; face++)
            mesh->face_materials[face] = source->face_materials[0];
    }
}

static bool is_opaque(const tn_asset *asset) {
    for (uint32_t i = 0; i < asset->materials.count; i++)
        if (asset->materials.items[i].alpha_mode != TN_ALPHA_OPAQUE)
            return false;
    return true;
}

static void try_skin(contest *job, const tn_asset *asset) {
    double cells = fmin(tn_cells_for(job->triangles), MOST_CELLS);
    if (job->rms_m > SKIN_ACCURACY * tn_box_diagonal(job->original->bounds) / sqrt(cells) &&
        enter(job, tn_skin_shape(job->arena, job->original, job->triangles, cells, 1)))
        give_first_material(job->best, asset);
}

static tn_asset *best_of(tn_asset *decimated, const tn_asset *asset, uint64_t triangles,
                         tn_reduction how, bool has_held_borders) {
    tn_arena *arena = decimated->arena;
    bool joins = !how.keeps_parts && tn_is_pile(asset), forced = how.method == TN_LOD_PROXY;
    const tn_asset *source = joins ? tn_asset_merged(arena, asset) : asset;
    if (source->parts.count > TN_MOST_PROXY_PARTS)
        return decimated;
    tn_arena *scratch = tn_arena_child(arena);
    contest job = {arena, scratch, triangles, tn_original_of(scratch, source, NULL), decimated, 0};
    job.rms_m = forced ? INFINITY : rms_distance(&job, decimated);
    if (joins)
        enter(&job, tn_decimated(arena, source, triangles, &FOR_BAKING, &has_held_borders));
    job.rms_m = forced ? INFINITY : job.rms_m;
    if (!has_held_borders && is_opaque(asset))
        try_skin(&job, source);
    if (joins && job.best != decimated)
        tn_warn(
            tn_context_of(arena),
            "the parts are merged, since they reduce better as one; --parts keep prevents that");
    tn_arena_free(scratch);
    return job.best;
}

tn_asset *tn_reduced_asset(tn_arena *arena, const tn_asset *asset, uint64_t triangles,
                           tn_reduction how) {
    if (tn_asset_triangles(asset, 0) <= triangles)
        return tn_asset_fork(arena, asset);
    bool has_held_borders;
    tn_asset *reduced = tn_decimated(arena, asset, triangles, &FOR_BAKING, &has_held_borders);
    if (how.method != TN_LOD_COLLAPSE && !tn_proxy_obstacle(arena, asset))
        reduced = best_of(reduced, asset, triangles, how, has_held_borders);
    if ((double)tn_asset_triangles(reduced, 0) > 1.05 * (double)triangles)
        tn_warn(tn_context_of(arena),
                "asked for %" PRIu64 " triangles, but it takes %" PRIu64
                " to keep every part, in contact and facing outward",
                triangles, tn_asset_triangles(reduced, 0));
    return reduced;
}
