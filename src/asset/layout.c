#include "asset/layout.h"

#include "base/groups.h"
#include "base/map.h"
#include "mesh/assemble.h"

tn_mesh *tn_asset_flatten(tn_arena *arena, const tn_asset *asset, uint32_t level) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_placements placed = tn_asset_placements(scratch, asset);
    tn_placed_mesh *pieces = tn_new(scratch, tn_placed_mesh, placed.count);
    for (uint32_t i = 0; i < placed.count; i++)
        pieces[i] = (tn_placed_mesh){tn_part_mesh(&asset->parts.items[placed.items[i].part], level),
                                     placed.items[i].world};
    tn_mesh *mesh = tn_mesh_join(arena, pieces, placed.count);
    tn_arena_free(scratch);
    return mesh;
}

/* Faces with no origin yet take their placement's, which follow the asset's own in the list. */
static tn_mesh *merge_level(tn_arena *arena, const tn_asset *asset, tn_placements placed,
                            uint32_t level) {
    tn_mesh *mesh = tn_asset_flatten(arena, asset, level);
    if (!mesh->face_origins)
        mesh->face_origins = tn_new_unset(arena, mesh->face_count);
    uint32_t *origin = mesh->face_origins;
    for (uint32_t i = 0; i < placed.count; i++) {
        uint32_t faces = tn_part_mesh(&asset->parts.items[placed.items[i].part], level)->face_count;
        for (uint32_t face = 0; face < faces; face++, origin++)
            if (*origin == TN_NONE)
                *origin = asset->origins.count + i;
    }
    return mesh;
}

static double worst_error(const tn_asset *asset, uint32_t level) {
    double worst = 0;
    for (const tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count;
         part++)
        if (part->lods.count)
            worst = fmax(worst, part->lods.items[TN_MIN(level, part->lods.count) - 1].error_m);
    return worst;
}

tn_asset *tn_asset_merged(tn_arena *arena, const tn_asset *asset) {
    tn_asset *merged = tn_asset_fork(arena, asset);
    tn_placements placed = tn_asset_placements(arena, asset);
    const char **node_names = tn_unique_node_names(arena, asset);
    for (uint32_t i = 0; i < placed.count; i++)
        tn_push(arena, &merged->origins,
                (tn_origin){asset->parts.items[placed.items[i].part].name,
                            node_names[placed.items[i].node]});
    merged->parts.count = merged->nodes.count = 0;
    tn_asset_add_mesh(merged, asset->name, merge_level(arena, asset, placed, 0));
    for (uint32_t level = 1; level <= tn_asset_lod_count(asset); level++)
        tn_push(arena, &merged->parts.items[0].lods,
                (tn_lod){merge_level(arena, asset, placed, level), worst_error(asset, level)});
    return merged;
}

static tn_dvec3 middle_of(const tn_box *part_bounds, const tn_placement *placement) {
    return tn_transform_point(&placement->world, tn_box_center(part_bounds[placement->part]));
}

static uint64_t square_of(tn_dvec3 offset, double side_m) {
    return tn_pair_key((uint32_t)fmin(fmax(offset.x / side_m, 0), UINT32_MAX),
                       (uint32_t)fmin(fmax(offset.y / side_m, 0), UINT32_MAX));
}

static bool has_pivot(const tn_asset *asset, const tn_placement *placement) {
    return asset->nodes.items[placement->node].parent != TN_NONE;
}

static tn_groups group_into_chunks(tn_arena *arena, const tn_asset *asset, tn_placements placed,
                                   double side_m, bool keep_pivots) {
    tn_box *bounds = tn_new(arena, tn_box, asset->parts.count), middles = TN_EMPTY_BOX;
    for (uint32_t i = 0; i < asset->parts.count; i++)
        bounds[i] = tn_mesh_bounds(asset->parts.items[i].mesh, NULL);
    for (uint32_t i = 0; i < placed.count; i++)
        middles = tn_box_with(middles, middle_of(bounds, &placed.items[i]));
    tn_map squares = tn_map_new(arena, 16);
    uint32_t *labels = tn_new_unset(arena, placed.count), count = 0;
    for (uint32_t i = 0; i < placed.count; i++) {
        tn_dvec3 offset = tn_sub(middle_of(bounds, &placed.items[i]), middles.low);
        uint32_t *label = keep_pivots && has_pivot(asset, &placed.items[i])
                              ? &labels[i]
                              : tn_map_slot(&squares, square_of(offset, side_m));
        *label = *label == TN_NONE ? count++ : *label;
        labels[i] = *label;
    }
    return tn_group_by(arena, labels, placed.count, count);
}

/* Adds the placements as one part, whose vertices are in `frame`. */
static void add_chunk(tn_asset *chunked, const tn_asset *asset, tn_placements placed,
                      const char **names, const char *name, tn_transform frame) {
    tn_arena *arena = chunked->arena;
    tn_asset piece = *asset;
    tn_transform to_frame = tn_inverse(&frame);
    piece.nodes.items = tn_new(arena, tn_node, placed.count);
    piece.nodes.count = placed.count;
    piece.origins.count = chunked->origins.count;
    for (uint32_t i = 0; i < placed.count; i++) {
        const tn_placement *at = &placed.items[i];
        piece.nodes.items[i] =
            (tn_node){"", TN_NONE, at->part, .local = tn_compose(&to_frame, &at->world)};
        tn_push(arena, &chunked->origins,
                (tn_origin){asset->parts.items[at->part].name, names[at->node]});
    }
    tn_asset_add_mesh(chunked, name, merge_level(arena, &piece, placed, 0));
    tn_last(&chunked->nodes)->local = frame;
    for (uint32_t level = 1; level <= tn_asset_lod_count(asset); level++)
        tn_push(arena, &tn_last(&chunked->parts)->lods,
                (tn_lod){merge_level(arena, &piece, placed, level), worst_error(asset, level)});
}

tn_asset *tn_asset_chunked(tn_arena *arena, const tn_asset *asset, double side_m,
                           bool keep_pivots) {
    tn_asset *chunked = tn_asset_fork(arena, asset);
    tn_placements placed = tn_asset_placements(arena, asset);
    const char **names = tn_unique_node_names(arena, asset);
    tn_groups chunks = group_into_chunks(arena, asset, placed, side_m, keep_pivots);
    chunked->parts.count = chunked->nodes.count = 0;
    for (uint32_t chunk = 0; chunk < chunks.count; chunk++) {
        tn_placements own = {0};
        for (uint32_t i = chunks.starts[chunk]; i < chunks.starts[chunk + 1]; i++)
            tn_push(arena, &own, placed.items[chunks.items[i]]);
        const tn_placement *first = &placed.items[*tn_group_items(&chunks, chunk)];
        const tn_node *node = &asset->nodes.items[first->node];
        if (keep_pivots && has_pivot(asset, first)) {
            tn_push(arena, &chunked->nodes,
                    (tn_node){asset->nodes.items[node->parent].name, TN_NONE, TN_NONE,
                              .local = first->world});
            add_chunk(chunked, asset, own, names, node->name, first->world);
            tn_last(&chunked->nodes)->parent = chunked->nodes.count - 2;
            tn_last(&chunked->nodes)->local = TN_IDENTITY;
            continue;
        }
        /* A far chunk has a frame of its own, so that floats can hold its vertices. */
        tn_dvec3 at = first->world.origin;
        add_chunk(chunked, asset, own, names, asset->name,
                  tn_length(at) < 2 * side_m
                      ? TN_IDENTITY
                      : tn_translation(tn_d3(round(at.x), round(at.y), round(at.z))));
    }
    return chunked;
}
