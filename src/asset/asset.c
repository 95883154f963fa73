#include "asset/asset.h"

#include "base/map.h"
#include "base/random.h"
#include "base/text.h"
#include "image/lossy.h"

tn_asset *tn_asset_new(tn_arena *arena, const char *name) {
    tn_asset *asset = tn_new(arena, tn_asset, 1);
    asset->arena = arena;
    asset->name = tn_string(arena, name);
    return asset;
}

#define FORK_LIST(list) \
    ((list).items = tn_copy(arena, (list).items, (list).count), (list).capacity = (list).count)

tn_asset *tn_asset_fork_parts(tn_arena *arena, const tn_asset *asset) {
    tn_asset *fork = tn_new(arena, tn_asset, 1);
    *fork = *asset;
    fork->arena = arena;
    FORK_LIST(fork->parts);
    FORK_LIST(fork->materials);
    FORK_LIST(fork->textures);
    FORK_LIST(fork->members);
    FORK_LIST(fork->origins);
    FORK_LIST(fork->colliders);
    for (uint32_t i = 0; i < fork->parts.count; i++)
        FORK_LIST(fork->parts.items[i].lods);
    return fork;
}

tn_asset *tn_asset_fork(tn_arena *arena, const tn_asset *asset) {
    tn_asset *fork = tn_asset_fork_parts(arena, asset);
    FORK_LIST(fork->nodes);
    return fork;
}

uint32_t tn_asset_add_mesh(tn_asset *asset, const char *name, tn_mesh *mesh) {
    uint32_t part = asset->parts.count;
    name = tn_string(asset->arena, name);
    tn_push(asset->arena, &asset->parts, (tn_part){.name = name, .mesh = mesh});
    tn_push(asset->arena, &asset->nodes, (tn_node){name, TN_NONE, part, .local = TN_IDENTITY});
    return part;
}

const tn_mesh *tn_part_mesh(const tn_part *part, uint32_t level) {
    level = TN_MIN(level, part->lods.count);
    return level == 0 ? part->mesh : part->lods.items[level - 1].mesh;
}

uint32_t tn_asset_lod_count(const tn_asset *asset) {
    uint32_t most = 0;
    for (uint32_t i = 0; i < asset->parts.count; i++)
        most = TN_MAX(most, asset->parts.items[i].lods.count);
    return most;
}

tn_transform *tn_node_worlds(tn_arena *arena, const tn_asset *asset) {
    tn_transform *worlds = tn_new(arena, tn_transform, asset->nodes.count);
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        const tn_node *node = &asset->nodes.items[i];
        worlds[i] =
            node->parent == TN_NONE ? node->local : tn_compose(&worlds[node->parent], &node->local);
    }
    return worlds;
}

tn_map tn_nodes_by_id(tn_arena *arena, const tn_asset *asset) {
    tn_map nodes = tn_map_new(arena, asset->nodes.count);
    for (uint32_t i = asset->nodes.count; i-- > 0;)
        if (asset->nodes.items[i].id)
            *tn_map_slot(&nodes, asset->nodes.items[i].id) = i;
    return nodes;
}

tn_placements tn_asset_placements(tn_arena *arena, const tn_asset *asset) {
    tn_placement *all = tn_new(arena, tn_placement, asset->nodes.count);
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        const tn_node *node = &asset->nodes.items[i];
        all[i] = (tn_placement){i, node->part, node->local};
        if (node->parent != TN_NONE)
            all[i].world = tn_compose(&all[node->parent].world, &node->local);
    }
    tn_placements placed = {all, 0, asset->nodes.count};
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        if (all[i].part != TN_NONE)
            all[placed.count++] = all[i];
    return placed;
}

tn_box tn_asset_bounds(const tn_asset *asset) {
    tn_arena *scratch = tn_arena_child(asset->arena);
    tn_placements placed = tn_asset_placements(scratch, asset);
    tn_box bounds = TN_EMPTY_BOX;
    for (uint32_t i = 0; i < placed.count; i++) {
        const tn_mesh *mesh = asset->parts.items[placed.items[i].part].mesh;
        bounds = tn_box_union(bounds, tn_mesh_bounds(mesh, &placed.items[i].world));
    }
    tn_arena_free(scratch);
    return bounds;
}

uint64_t tn_asset_triangles(const tn_asset *asset, uint32_t level) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        if (asset->nodes.items[i].part != TN_NONE)
            total += tn_triangle_count(
                tn_part_mesh(&asset->parts.items[asset->nodes.items[i].part], level));
    return total;
}

bool tn_node_deforms(const tn_asset *asset, uint32_t node) {
    const tn_node *at = &asset->nodes.items[node];
    return at->part != TN_NONE &&
           (tn_rig_of_node(asset->motion, at->id).skin ||
            tn_rig_of_part(asset->motion, asset->parts.items[at->part].id).morph_count);
}

uint32_t tn_moving_ancestor(const tn_asset *asset, uint32_t node) {
    while (node != TN_NONE && !asset->nodes.items[node].moves)
        node = asset->nodes.items[node].parent;
    return node;
}

bool tn_asset_moves(const tn_asset *asset) {
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        if (asset->nodes.items[i].moves)
            return true;
    return false;
}

uint32_t tn_asset_lightmap_set(const tn_asset *asset) {
    bool sampled[TN_UV_SETS] = {true};
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        for (int slot = 0; slot < TN_SLOT_COUNT; slot++) {
            const tn_texture_use *use = &asset->materials.items[i].slots[slot];
            if (use->texture != TN_NONE && use->uv_set < TN_UV_SETS)
                sampled[use->uv_set] = true;
        }
    }
    for (uint32_t set = 0; set < TN_UV_SETS; set++)
        if (!sampled[set] && !(asset->data_uv_sets >> set & 1))
            return set;
    return TN_NONE;
}

const char **tn_unique_node_names(tn_arena *arena, const tn_asset *asset) {
    enum {
        ONCE = 0,
        REPEATED = 1
    }; /* a repeated name's entry is the next number to try */
    const char **names = tn_new(arena, const char *, asset->nodes.count);
    tn_map seen = tn_map_new(arena, asset->nodes.count);
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        const tn_node *node = &asset->nodes.items[i];
        names[i] =
            *node->name || node->part == TN_NONE ? node->name : asset->parts.items[node->part].name;
        names[i] = *names[i] ? names[i] : "node";
        uint32_t *entry = tn_map_slot(&seen, tn_hash_text(names[i]));
        *entry = *entry == TN_NONE ? ONCE : REPEATED;
    }
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        uint32_t *number = tn_map_slot(&seen, tn_hash_text(names[i]));
        const char *stem = names[i];
        while (*number != ONCE && tn_map_get(&seen, tn_hash_text(names[i])) != TN_NONE)
            names[i] = tn_format(arena, "%s_%03u", stem, (*number)++);
    }
    return names;
}

tn_transform tn_axes_to_asset(tn_axes axes) {
    if (axes == TN_Z_UP)
        return TN_IDENTITY;
    return (tn_transform){.x = {1, 0, 0}, .y = {0, 0, 1}, .z = {0, axes == TN_Y_UP ? -1 : 1, 0}};
}

static bool *materials_at(tn_arena *arena, const tn_asset *asset, uint32_t first_level,
                          uint32_t last_level) {
    bool *used = tn_new(arena, bool, asset->materials.count);
    for (uint32_t i = 0; i < asset->parts.count; i++) {
        for (uint32_t level = first_level; level <= last_level; level++) {
            const tn_mesh *mesh = tn_part_mesh(&asset->parts.items[i], level);
            for (uint32_t face = 0; mesh->face_materials && face < mesh->face_count; face++)
                if (mesh->face_materials[face] != TN_NONE)
                    used[mesh->face_materials[face]] = true;
        }
    }
    return used;
}

bool *tn_materials_in_use(tn_arena *arena, const tn_asset *asset) {
    return materials_at(arena, asset, 0, 0);
}

uint32_t tn_lod0_material_count(tn_arena *arena, const tn_asset *asset) {
    const bool *near = materials_at(arena, asset, 0, 0),
               *far = materials_at(arena, asset, 1, tn_asset_lod_count(asset));
    uint32_t count = asset->materials.count;
    while (count && far[count - 1] && !near[count - 1])
        count--;
    return count;
}

static tn_image_role role_of(tn_slot slot) {
    switch (slot) {
    case TN_SLOT_COLOR:
    case TN_SLOT_EMISSION:
    case TN_SLOT_DIFFUSE_TRANSMISSION_COLOR:
    case TN_SLOT_GLOSSY_DIFFUSE:
    case TN_SLOT_SHEEN_COLOR:
    case TN_SLOT_SPECULAR_COLOR: return TN_ROLE_COLOR;
    case TN_SLOT_NORMAL:
    case TN_SLOT_CLEARCOAT_NORMAL: return TN_ROLE_NORMAL;
    default: return TN_ROLE_DATA;
    }
}

uint32_t *tn_texture_roles(tn_arena *arena, const tn_asset *asset) {
    uint32_t *roles = tn_new_unset(arena, asset->textures.count);
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        for (tn_slot slot = 0; slot < TN_SLOT_COUNT; slot++) {
            uint32_t texture = asset->materials.items[i].slots[slot].texture;
            if (texture != TN_NONE && (roles[texture] == TN_NONE || roles[texture] < role_of(slot)))
                roles[texture] = role_of(slot);
        }
    }
    return roles;
}

/* One draw call has one winding, so a mirrored placement stays a node. */
bool *tn_instanceable_nodes(tn_arena *arena, const tn_asset *asset) {
    bool *may = tn_new(arena, bool, asset->nodes.count);
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        const tn_node *node = &asset->nodes.items[i];
        may[i] = node->part != TN_NONE && !node->moves && !node->pinned &&
                 !tn_node_deforms(asset, i) && tn_determinant(&node->local) > 0 &&
                 !tn_is_sheared(&node->local);
        if (node->parent != TN_NONE)
            may[node->parent] = false;
    }
    return may;
}
