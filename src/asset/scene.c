#include "asset/scene.h"

#include "base/random.h"

typedef struct joining {
    tn_asset *scene;
    tn_map textures;    /* by the hash of their files */
    tn_map first_parts; /* by the address of their asset */
} joining;

static uint32_t add_texture(joining *job, const tn_texture *texture) {
    tn_asset *scene = job->scene;
    uint32_t *twin =
        tn_map_slot(&job->textures, tn_hash_bytes(texture->file.data, texture->file.size));
    if (*twin == TN_NONE || !texture->file.size ||
        !tn_same_bytes(scene->textures.items[*twin].file, texture->file)) {
        *twin = scene->textures.count;
        tn_push(scene->arena, &scene->textures, *texture);
    }
    return *twin;
}

static void add_materials(joining *job, const tn_asset *asset) {
    tn_arena *arena = job->scene->arena;
    uint32_t *numbers = tn_new(arena, uint32_t, asset->textures.count);
    for (uint32_t i = 0; i < asset->textures.count; i++)
        numbers[i] = add_texture(job, &asset->textures.items[i]);
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        tn_material material = asset->materials.items[i];
        for (tn_texture_use *use = material.slots; use < material.slots + TN_SLOT_COUNT; use++)
            use->texture = use->texture == TN_NONE ? TN_NONE : numbers[use->texture];
        tn_push(arena, &job->scene->materials, material);
    }
}

static tn_mesh *renumbered(tn_arena *arena, const tn_mesh *mesh, uint32_t first_material) {
    tn_mesh *copy = tn_copy(arena, mesh, 1);
    uint32_t *materials = tn_copy(arena, mesh->face_materials, mesh->face_count);
    for (uint32_t face = 0; materials && face < mesh->face_count; face++)
        materials[face] += materials[face] == TN_NONE ? 0 : first_material;
    copy->face_materials = materials;
    copy->face_members = copy->face_origins = NULL;
    copy->strokes = NULL;
    return copy;
}

static void add_parts(joining *job, const tn_asset *asset) {
    tn_arena *arena = job->scene->arena;
    uint32_t first_material = job->scene->materials.count;
    add_materials(job, asset);
    for (const tn_part *at = asset->parts.items; at < asset->parts.items + asset->parts.count;
         at++) {
        tn_part part = {at->name, .mesh = renumbered(arena, at->mesh, first_material)};
        for (const tn_lod *lod = at->lods.items; lod < at->lods.items + at->lods.count; lod++)
            tn_push(arena, &part.lods,
                    (tn_lod){renumbered(arena, lod->mesh, first_material), lod->error_m});
        tn_push(arena, &job->scene->parts, part);
    }
}

static void add_asset(joining *job, const tn_asset *asset, const tn_transform *place) {
    tn_asset *scene = job->scene;
    uint32_t *first_part = tn_map_slot(&job->first_parts, (uintptr_t)asset);
    if (*first_part == TN_NONE) {
        *first_part = scene->parts.count;
        add_parts(job, asset);
    }
    tn_placements placed = tn_asset_placements(scene->arena, asset);
    for (const tn_placement *at = placed.items; at < placed.items + placed.count; at++)
        tn_push(scene->arena, &scene->nodes,
                (tn_node){asset->nodes.items[at->node].name, TN_NONE, *first_part + at->part,
                          .local = tn_compose(place, &at->world)});
    for (uint32_t i = 0; i < asset->colliders.count; i++) {
        tn_collider shape = asset->colliders.items[i];
        shape.frame = tn_compose(place, &shape.frame);
        shape.carrier = 0;
        tn_push(scene->arena, &scene->colliders, shape);
    }
}

tn_asset *tn_asset_scene(tn_arena *arena, const tn_asset *const *assets, const tn_transform *places,
                         uint32_t count) {
    joining job = {tn_asset_new(arena, "scene"), tn_map_new(arena, 0), tn_map_new(arena, count)};
    for (uint32_t i = 0; i < count; i++)
        add_asset(&job, assets[i], &places[i]);
    return job.scene;
}
