#include "asset/layout.h"

#include "base/groups.h"
#include "base/random.h"
#include "mesh/assemble.h"

static tn_mesh *join_level(tn_arena *arena, const tn_asset *asset, tn_placements placed,
                           uint32_t level) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_placed_mesh *pieces = tn_new(scratch, tn_placed_mesh, placed.count);
    for (uint32_t i = 0; i < placed.count; i++)
        pieces[i] = (tn_placed_mesh){tn_part_mesh(&asset->parts.items[placed.items[i].part], level),
                                     placed.items[i].world};
    tn_mesh *mesh = tn_mesh_join(arena, pieces, placed.count);
    tn_arena_free(scratch);
    return mesh;
}

tn_mesh *tn_asset_flatten(tn_arena *arena, const tn_asset *asset, uint32_t level) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_mesh *mesh = join_level(arena, asset, tn_asset_placements(scratch, asset), level);
    tn_arena_free(scratch);
    return mesh;
}

/* Faces with no origin yet take their placement's, which are numbered from `first_origin`. */
static tn_mesh *merge_level(tn_arena *arena, const tn_asset *asset, tn_placements placed,
                            uint32_t level, uint32_t first_origin) {
    tn_mesh *mesh = join_level(arena, asset, placed, level);
    if (!mesh->face_origins)
        mesh->face_origins = tn_new_unset(arena, mesh->face_count);
    uint32_t *origin = mesh->face_origins;
    for (uint32_t i = 0; i < placed.count; i++) {
        uint32_t faces = tn_part_mesh(&asset->parts.items[placed.items[i].part], level)->face_count;
        for (uint32_t face = 0; face < faces; face++, origin++)
            if (*origin == TN_NONE)
                *origin = first_origin + i;
    }
    return mesh;
}

static double worst_error(const tn_asset *asset, tn_placements placed, uint32_t level) {
    double worst = 0;
    for (const tn_placement *at = placed.items; at < placed.items + placed.count; at++) {
        const tn_part *part = &asset->parts.items[at->part];
        if (part->lods.count)
            worst = fmax(worst, part->lods.items[TN_MIN(level, part->lods.count) - 1].error_m);
    }
    return worst;
}

typedef struct merger {
    const tn_asset *asset;
    tn_asset *merged;
    const char **names;  /* for each of the asset's nodes */
    uint32_t *numbers;   /* likewise: its number in the result, or TN_NONE */
    uint32_t *movers;    /* likewise: the nearest that moves, from it up */
    tn_placements loose; /* those to be merged, each in the frame of its mover */
} merger;

/* A thickness is in its mesh's units, so a scale cannot go into the mesh. */
static bool has_scaled_volume(const tn_asset *asset, uint32_t part, const tn_transform *placement) {
    const tn_mesh *mesh = asset->parts.items[part].mesh;
    bool scaled = fabs(tn_mean_scale(placement) - 1) > 0.01;
    for (uint32_t face = 0; scaled && mesh->face_materials && face < mesh->face_count; face++)
        if (mesh->face_materials[face] != TN_NONE &&
            asset->materials.items[mesh->face_materials[face]].layers.thickness > 0)
            return true;
    return false;
}

/* Finds the movers and the loose placements. Returns, for each node, whether its part stays its
 * own. */
static bool *sort_placements(merger *job) {
    const tn_asset *asset = job->asset;
    tn_arena *arena = job->merged->arena;
    tn_transform *frames = tn_new(arena, tn_transform, asset->nodes.count);
    bool *apart = tn_new(arena, bool, asset->nodes.count);
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        const tn_node *node = &asset->nodes.items[i];
        bool top = node->parent == TN_NONE;
        job->movers[i] = node->moves ? i : top ? TN_NONE : job->movers[node->parent];
        frames[i] = node->moves ? TN_IDENTITY
                    : top       ? node->local
                                : tn_compose(&frames[node->parent], &node->local);
        if (node->part == TN_NONE)
            continue;
        apart[i] = tn_node_deforms(asset, i) || has_scaled_volume(asset, node->part, &frames[i]);
        if (!apart[i])
            tn_push(arena, &job->loose, (tn_placement){i, node->part, frames[i]});
    }
    return apart;
}

/* Those that a game may look for or move, such as a hinge or an empty socket, and all above them.
 */
static void keep_nodes(merger *job, const bool *apart) {
    const tn_asset *asset = job->asset;
    tn_asset *merged = job->merged;
    bool *kept = tn_new(merged->arena, bool, asset->nodes.count);
    bool *has_children = tn_new(merged->arena, bool, asset->nodes.count);
    for (uint32_t i = asset->nodes.count; i-- > 0;) {
        const tn_node *node = &asset->nodes.items[i];
        kept[i] |= apart[i] || node->moves || node->pinned || node->offstage ||
                   (node->part == TN_NONE && !has_children[i] && *node->name);
        if (node->parent != TN_NONE) {
            kept[node->parent] |= kept[i];
            has_children[node->parent] = true;
        }
    }
    uint32_t *parts = tn_new_unset(merged->arena, asset->parts.count);
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        tn_node node = asset->nodes.items[i];
        if (apart[i] && parts[node.part] == TN_NONE) {
            parts[node.part] = merged->parts.count;
            tn_push(merged->arena, &merged->parts, asset->parts.items[node.part]);
        }
        node.part = apart[i] ? parts[node.part] : TN_NONE;
        node.parent = node.parent == TN_NONE ? TN_NONE : job->numbers[node.parent];
        job->numbers[i] = kept[i] ? merged->nodes.count : TN_NONE;
        if (kept[i])
            tn_push(merged->arena, &merged->nodes, node);
    }
}

static uint64_t square_of(tn_dvec3 offset, double side_m) {
    return tn_pair_key((uint32_t)fmin(fmax(offset.x / side_m, 0), UINT32_MAX),
                       (uint32_t)fmin(fmax(offset.y / side_m, 0), UINT32_MAX));
}

/* One group for each mover, and one for each square of what is static. */
static tn_groups group_placements(const merger *job, double side_m) {
    tn_arena *arena = job->merged->arena;
    tn_placements loose = job->loose;
    tn_dvec3 *centers = tn_new(arena, tn_dvec3, job->asset->parts.count);
    for (uint32_t i = 0; i < job->asset->parts.count; i++)
        centers[i] = tn_box_center(tn_mesh_bounds(job->asset->parts.items[i].mesh, NULL));
    tn_dvec3 *middles = tn_new(arena, tn_dvec3, loose.count);
    tn_box reach = TN_EMPTY_BOX;
    for (uint32_t i = 0; i < loose.count; i++) {
        middles[i] = tn_transform_point(&loose.items[i].world, centers[loose.items[i].part]);
        if (job->movers[loose.items[i].node] == TN_NONE)
            reach = tn_box_with(reach, middles[i]);
    }
    tn_map groups = tn_map_new(arena, 16);
    uint32_t *labels = tn_new_unset(arena, loose.count), count = 0;
    for (uint32_t i = 0; i < loose.count; i++) {
        uint32_t mover = job->movers[loose.items[i].node];
        uint64_t square = mover == TN_NONE ? square_of(tn_sub(middles[i], reach.low), side_m) : 0;
        uint32_t *label = tn_map_slot(&groups, tn_hash_pair(mover, square));
        labels[i] = *label = *label == TN_NONE ? count++ : *label;
    }
    return tn_group_by(arena, labels, loose.count, count);
}

/* Adds the placements as one part, whose vertices are in `frame`, and a top node for it. */
static void add_merged_part(const merger *job, tn_placements placed, const char *name,
                            tn_transform frame) {
    const tn_asset *asset = job->asset;
    tn_asset *merged = job->merged;
    tn_transform to_frame = tn_inverse(&frame);
    uint32_t first_origin = merged->origins.count;
    for (tn_placement *at = placed.items; at < placed.items + placed.count; at++) {
        at->world = tn_compose(&to_frame, &at->world);
        tn_push(merged->arena, &merged->origins,
                (tn_origin){asset->parts.items[at->part].name, job->names[at->node]});
    }
    tn_asset_add_mesh(merged, name, merge_level(merged->arena, asset, placed, 0, first_origin));
    tn_last(&merged->nodes)->local = frame;
    for (uint32_t level = 1; level <= tn_asset_lod_count(asset); level++)
        tn_push(merged->arena, &tn_last(&merged->parts)->lods,
                (tn_lod){.mesh = merge_level(merged->arena, asset, placed, level, first_origin),
                         .error_m = worst_error(asset, placed, level)});
}

/* A mover that had a part of its own gets the merged one in its place. */
static void add_moving_part(const merger *job, tn_placements placed, uint32_t mover) {
    tn_asset *merged = job->merged;
    uint32_t first = placed.items[0].node;
    add_merged_part(job, placed, job->asset->nodes.items[first].name, TN_IDENTITY);
    if (first == mover)
        merged->nodes.items[job->numbers[mover]].part =
            merged->nodes.items[--merged->nodes.count].part;
    else
        tn_last(&merged->nodes)->parent = job->numbers[mover];
}

/* A far chunk has a frame of its own, so that floats can hold its vertices. */
static tn_transform chunk_frame(tn_dvec3 at, double side_m) {
    return tn_length(at) < 2 * side_m
               ? TN_IDENTITY
               : tn_translation(tn_d3(round(at.x), round(at.y), round(at.z)));
}

tn_asset *tn_asset_chunked(tn_arena *arena, const tn_asset *asset, double side_m) {
    merger job = {asset, tn_asset_fork(arena, asset), tn_unique_node_names(arena, asset),
                  tn_new(arena, uint32_t, asset->nodes.count),
                  .movers = tn_new(arena, uint32_t, asset->nodes.count)};
    job.merged->parts.count = job.merged->nodes.count = 0;
    keep_nodes(&job, sort_placements(&job));
    tn_groups groups = group_placements(&job, side_m);
    for (uint32_t group = 0; group < groups.count; group++) {
        tn_placements own = {0};
        for (uint32_t i = groups.starts[group]; i < groups.starts[group + 1]; i++)
            tn_push(arena, &own, job.loose.items[groups.items[i]]);
        tn_placement first = job.loose.items[*tn_group_items(&groups, group)];
        if (job.movers[first.node] != TN_NONE)
            add_moving_part(&job, own, job.movers[first.node]);
        else
            add_merged_part(&job, own, asset->name, chunk_frame(first.world.origin, side_m));
    }
    for (uint32_t i = 0; i < asset->colliders.count; i++) {
        uint32_t *carrier = &job.merged->colliders.items[i].carrier;
        *carrier = *carrier ? job.numbers[*carrier - 1] + 1 : 0;
    }
    return job.merged;
}

tn_asset *tn_asset_merged(tn_arena *arena, const tn_asset *asset) {
    return tn_asset_chunked(arena, asset, INFINITY);
}
