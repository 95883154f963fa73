#include "asset/collidable.h"

#include "asset/foliage.h"
#include "base/map.h"
#include "base/text.h"
#include "mesh/assemble.h"
#include "mesh/triangulate.h"

typedef struct name_filter {
    tn_arena *arena;
    tn_strings patterns;
    bool *matched; /* for each */
} name_filter;

static bool is_named(const name_filter *filter, const char *name) {
    bool any = false;
    name = filter->patterns.count ? tn_caseless(filter->arena, name) : name;
    for (uint32_t i = 0; i < filter->patterns.count; i++)
        if (tn_glob_matches(filter->patterns.items[i], name))
            any = filter->matched[i] = true;
    return any;
}

static bool is_either_named(const name_filter *filter, const char *part, const char *node) {
    bool by_part = is_named(filter, part);
    return is_named(filter, node) || by_part;
}

static void drop_named_nodes(const name_filter *filter, tn_asset *asset) {
    const char **names = tn_unique_node_names(filter->arena, asset);
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        tn_node *node = &asset->nodes.items[i];
        if (node->part == TN_NONE || asset->parts.items[node->part].mesh->face_origins)
            continue; /* merged faces go by their origins */
        if (is_either_named(filter, asset->parts.items[node->part].name, names[i]))
            node->part = TN_NONE;
    }
}

/* `foliage` may be NULL. */
static void drop_faces(const name_filter *filter, tn_asset *asset, const tn_foliage *foliage) {
    bool *materials = tn_new(filter->arena, bool, asset->materials.count);
    bool *origins = tn_new(filter->arena, bool, asset->origins.count);
    for (uint32_t i = 0; i < asset->materials.count; i++)
        materials[i] = is_named(filter, asset->materials.items[i].name);
    for (uint32_t i = 0; i < asset->origins.count; i++)
        origins[i] =
            is_either_named(filter, asset->origins.items[i].part, asset->origins.items[i].node);
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        tn_mesh **mesh = &asset->parts.items[i].mesh;
        const bool *leaves = foliage ? foliage->faces[i] : NULL;
        tn_indices kept = {0};
        for (uint32_t face = 0; face < (*mesh)->face_count; face++) {
            uint32_t material = tn_face_value((*mesh)->face_materials, face),
                     origin = tn_face_value((*mesh)->face_origins, face);
            if (!(leaves && leaves[face]) && !(material != TN_NONE && materials[material]) &&
                !(origin < asset->origins.count && origins[origin]))
                tn_push(filter->arena, &kept, face);
        }
        if (kept.count < (*mesh)->face_count)
            *mesh = tn_mesh_select(asset->arena, *mesh, kept.items, kept.count);
    }
}

tn_asset *tn_asset_collidable(tn_arena *arena, const tn_asset *asset, const char *skip,
                              tn_strings *notes) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_asset *kept = tn_asset_fork(arena, asset);
    name_filter filter = {scratch, tn_split(scratch, tn_caseless(scratch, skip ? skip : ""), ','),
                          NULL};
    filter.matched = tn_new(scratch, bool, filter.patterns.count);
    uint32_t none = tn_strings_find(filter.patterns, "none");
    tn_foliage foliage = tn_find_foliage(scratch, asset);
    if (filter.patterns.count)
        drop_named_nodes(&filter, kept);
    drop_faces(&filter, kept, none == TN_NONE ? &foliage : NULL);
    for (uint32_t i = 0; notes && none == TN_NONE && i < asset->materials.count; i++)
        if (foliage.materials[i])
            tn_push(arena, notes,
                    tn_format(arena,
                              "the collider leaves out the foliage of material '%s'; "
                              "--collider-skip none keeps it",
                              asset->materials.items[i].name));
    for (uint32_t i = 0; notes && i < filter.patterns.count; i++)
        if (!filter.matched[i] && i != none)
            tn_push(arena, notes,
                    tn_format(arena, "--collider-skip: no part or material is named '%s'",
                              filter.patterns.items[i]));
    tn_arena_free(scratch);
    return kept;
}

void tn_drop_waived_members(tn_asset *asset) {
    tn_arena *scratch = tn_arena_child(asset->arena);
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        tn_mesh **mesh = &asset->parts.items[i].mesh;
        tn_indices kept = {0};
        for (uint32_t face = 0; face < (*mesh)->face_count; face++) {
            uint32_t member = tn_face_value((*mesh)->face_members, face);
            if (member == TN_NONE || asset->members.items[member].collider != TN_WANTS_NONE)
                tn_push(scratch, &kept, face);
        }
        if (kept.count < (*mesh)->face_count)
            *mesh = tn_mesh_select(asset->arena, *mesh, kept.items, kept.count);
    }
    tn_arena_free(scratch);
}

static tn_asset *empty_like(tn_arena *arena, const tn_asset *asset) {
    tn_asset *empty = tn_asset_new(arena, asset->name);
    empty->materials = asset->materials;
    empty->origins = asset->origins;
    return empty;
}

tn_bodies tn_asset_bodies(tn_arena *arena, const tn_asset *asset) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_placements placed = tn_asset_placements(scratch, asset);
    tn_map numbers = tn_map_new(scratch, 0), parts = tn_map_new(scratch, 0);
    tn_bodies bodies = {0};
    for (const tn_placement *at = placed.items; at < placed.items + placed.count; at++) {
        if (asset->parts.items[at->part].mesh->face_count == 0)
            continue;
        uint32_t carrier = tn_carrier_of(asset, at->node), *number = tn_map_slot(&numbers, carrier);
        if (*number >= bodies.count) {
            *number = bodies.count;
            tn_push(arena, &bodies, (tn_body){carrier, empty_like(arena, asset)});
        }
        tn_asset *own = bodies.items[*number].asset;
        uint32_t *part = tn_map_slot(&parts, tn_pair_key(carrier, at->part));
        if (*part == TN_NONE) {
            *part = own->parts.count;
            tn_push(arena, &own->parts, asset->parts.items[at->part]);
        }
        tn_push(arena, &own->nodes,
                (tn_node){.name = asset->nodes.items[at->node].name,
                          .parent = TN_NONE,
                          .part = *part,
                          .local = at->world});
    }
    tn_arena_free(scratch);
    return bodies;
}

tn_mesh *tn_bare_triangles(tn_arena *arena, const tn_asset *asset, tn_dvec3 origin) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_mesh **bare = tn_new(scratch, tn_mesh *, asset->parts.count);
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        const tn_mesh *full = asset->parts.items[i].mesh;
        tn_mesh plain = {full->vertex_count, full->face_count,
                         full->corner_count, full->positions,
                         full->face_starts,  .corner_vertices = full->corner_vertices};
        bare[i] = tn_mesh_triangulated(scratch, &plain);
    }
    tn_placements placed = tn_asset_placements(scratch, asset);
    tn_placed_mesh *pieces = tn_new(scratch, tn_placed_mesh, placed.count);
    for (uint32_t i = 0; i < placed.count; i++) {
        pieces[i] = (tn_placed_mesh){bare[placed.items[i].part], placed.items[i].world};
        pieces[i].placement.origin = tn_sub(pieces[i].placement.origin, origin);
    }
    tn_mesh *mesh = tn_mesh_join(arena, pieces, placed.count);
    tn_arena_free(scratch);
    return mesh;
}
