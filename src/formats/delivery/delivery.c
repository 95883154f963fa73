#include "formats/delivery/parts.h"

#include "base/text.h"
#include "formats/pose.h"

#include <string.h>

tn_own_meshes tn_take_meshes(tn_asset *asset) {
    tn_own_meshes meshes = {0};
    for (tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count; part++)
        for (uint32_t level = 0; level <= part->lods.count; level++)
            for (tn_mesh **mesh = mesh_slot(part, level); *mesh; mesh = &(*mesh)->strokes)
                tn_push(asset->arena, &meshes, *mesh = tn_copy(asset->arena, *mesh, 1));
    return meshes;
}

static bool has_uv_set(const tn_asset *asset, uint32_t set) {
    for (uint32_t i = 0; i < asset->parts.count; i++)
        if (asset->parts.items[i].mesh->uvs[set])
            return true;
    return false;
}

/* Where a set goes when the lightmap moves to set 1. */
static uint32_t moved_set(uint32_t set, uint32_t lightmap) {
    return set == lightmap ? 1 : set > 0 && set < lightmap ? set + 1 : set;
}

static void move_uv_sets(tn_arena *arena, tn_mesh *mesh, uint32_t lightmap) {
    const tn_mesh before = *mesh;
    for (uint32_t set = 1; set <= lightmap; set++)
        mesh->uvs[moved_set(set, lightmap)] = before.uvs[set];
    tn_attribute *extras = tn_copy(arena, mesh->extras, mesh->extra_count);
    mesh->extras = extras;
    for (tn_attribute *at = extras; at < extras + mesh->extra_count; at++) {
        const char *base;
        uint32_t target = tn_morph_of(at, &base);
        if (target != TN_NONE && strncmp(base, "TEXCOORD_", 9) == 0)
            at->name = tn_format(arena, TN_MORPH_PREFIX "%u:TEXCOORD_%u", target,
                                 moved_set((uint32_t)(base[9] - '0'), lightmap));
    }
}

/* Unity, Godot and Unreal all look for it there. */
static void put_lightmap_in_set_1(tn_asset *asset, const tn_engine *engine) {
    uint32_t lightmap = tn_asset_lightmap_set(asset);
    if (lightmap == TN_NONE || lightmap == 1 || !has_uv_set(asset, lightmap))
        return;
    tn_warn(tn_context_of(asset->arena),
            "%s takes the lightmap from UV set 1, so it moves there from set %u, and those between "
            "move up",
            engine->name, lightmap);
    tn_own_meshes meshes = tn_take_meshes(asset);
    for (uint32_t i = 0; i < asset->offstage_parts.count; i++) {
        tn_mesh **mesh = &asset->offstage_parts.items[i].mesh;
        tn_push(asset->arena, &meshes, *mesh = tn_copy(asset->arena, *mesh, 1));
    }
    for (uint32_t i = 0; i < meshes.count; i++)
        move_uv_sets(asset->arena, meshes.items[i], lightmap);
    for (uint32_t i = 0; i < asset->materials.count; i++)
        for (tn_texture_use *use = asset->materials.items[i].slots;
             use < asset->materials.items[i].slots + TN_SLOT_COUNT; use++)
            use->uv_set = moved_set(use->uv_set, lightmap);
    uint32_t between = (1U << lightmap) - 2;
    asset->data_uv_sets = (asset->data_uv_sets & ~between) | (asset->data_uv_sets & between) << 1;
}

static bool needs_tangents(const tn_material *material) {
    return material->slots[TN_SLOT_NORMAL].texture != TN_NONE || material->varies ||
           material->slots[TN_SLOT_CLEARCOAT_NORMAL].texture != TN_NONE ||
           tn_has_layer(material, TN_LAYER_ANISOTROPY);
}

static void drop_unused_tangents(tn_asset *asset) {
    tn_own_meshes meshes = tn_take_meshes(asset);
    for (uint32_t i = 0; i < meshes.count; i++) {
        tn_mesh *mesh = meshes.items[i];
        bool needed = false;
        for (uint32_t face = 0;
             mesh->tangents && mesh->face_materials && face < mesh->face_count && !needed; face++)
            needed = mesh->face_materials[face] != TN_NONE &&
                     needs_tangents(&asset->materials.items[mesh->face_materials[face]]);
        mesh->tangents = needed || asset->motion ? mesh->tangents : NULL;
    }
}

const tn_asset *tn_deliverable(tn_arena *arena, const tn_asset *asset, const char *path,
                               const tn_write_options *options, tn_error *error) {
    const tn_engine *engine = tn_engine_of(options->target);
    bool gltf = tn_is_gltf(path), compress = gltf && options->compress == TN_YES;
    tn_asset *fork = tn_asset_fork(arena, asset);
    fork->offstage_parts.items =
        tn_copy(arena, asset->offstage_parts.items, asset->offstage_parts.count);
    if (options->merge_materials == TN_YES)
        tn_merge_like_materials(fork);
    if (compress)
        tn_drop_unused_materials(fork);
    if (gltf && options->target == TN_TARGET_GODOT)
        tn_rename_for_godot(fork);
    if (gltf && !engine->open)
        put_lightmap_in_set_1(fork, engine);
    if (!tn_store_textures(fork, options, gltf, error)) {
        tn_error_locate(error, "%s", path);
        return NULL;
    }
    if (compress) {
        drop_unused_tangents(fork);
        tn_quantize(fork, !options->keep_order);
    }
    return fork;
}

bool tn_deliver(tn_arena *arena, const tn_asset *asset, const char *path,
                const tn_write_options *options, tn_outputs *files, tn_error *error) {
    const tn_asset *meant = tn_deliverable(arena, asset, path, options, error);
    return meant && tn_asset_encode(arena, meant, path, options, files, error);
}
