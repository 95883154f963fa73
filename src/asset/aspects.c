#include "asset/aspects.h"

#include "base/map.h"
#include "base/text.h"
#include "mesh/attribute.h"
#include "pattern/pattern.h"

void tn_asset_take(tn_asset *asset, const tn_asset *from, unsigned aspects) {
    if (aspects & TN_ASPECT_MESHES) {
        asset->name = from->name;
        asset->origin = from->origin;
        asset->parts = from->parts;
        asset->nodes = from->nodes;
        asset->origins = from->origins;
        asset->texture_px = from->texture_px;
        asset->tile_m = from->tile_m;
        asset->data_uv_sets = from->data_uv_sets;
        asset->rigged = from->rigged;
        asset->excerpt = from->excerpt;
    }
    if (aspects & TN_ASPECT_LOOKS) {
        asset->materials = from->materials;
        asset->textures = from->textures;
    }
    if (aspects & TN_ASPECT_SOURCES) {
        asset->original = from->original;
        asset->unsoftened = from->unsoftened;
        asset->sculpt = from->sculpt;
        asset->recipe_key = from->recipe_key;
    }
    if (aspects & TN_ASPECT_COLLIDERS)
        asset->colliders = from->colliders;
}

static tn_material bare_material(const tn_material *material) {
    tn_material bare = tn_material_defaults(material->name);
    bare.alpha_mode = material->alpha_mode;
    bare.double_sided = material->double_sided;
    bare.layers = material->layers;
    bare.varies = material->varies;
    for (int slot = 0; slot < TN_SLOT_COUNT; slot++) {
        bare.slots[slot].texture = material->slots[slot].texture;
        bare.slots[slot].uv_set = material->slots[slot].uv_set;
    }
    return bare;
}

tn_asset *tn_asset_view(tn_arena *arena, const tn_asset *asset, unsigned aspects) {
    tn_asset *view = tn_asset_new(arena, "");
    tn_asset_take(view, asset, aspects);
    view->motion = asset->motion;
    for (uint32_t i = 0; i < asset->materials.count && !(aspects & TN_ASPECT_LOOKS); i++)
        tn_push(arena, &view->materials, bare_material(&asset->materials.items[i]));
    for (uint32_t i = 0; i < asset->members.count; i++) {
        tn_member member = asset->members.items[i];
        if (!(aspects & TN_ASPECT_SOURCES))
            member = (tn_member){member.frame,
                                 member.seed,
                                 member.tone,
                                 member.loop_m,
                                 member.collider,
                                 member.continues,
                                 .high_frame = TN_IDENTITY};
        tn_push(arena, &view->members, member);
    }
    return view;
}

/* Cloning ------------------------------------------------------------------------------------ */

typedef struct cloning {
    tn_arena *arena;
    tn_map seen; /* by address, since a mesh that is used twice is written once */
    TN_LIST(tn_mesh *) meshes;
} cloning;

static void own_text(tn_arena *arena, const char **text) {
    *text = *text ? tn_string(arena, *text) : NULL;
}

static void own_mesh(cloning *job, tn_mesh **mesh) {
    if (!*mesh)
        return;
    uint32_t *index = tn_map_slot(&job->seen, (uintptr_t)*mesh);
    if (*index == TN_NONE) {
        tn_mesh *copy = tn_mesh_copy(job->arena, *mesh);
        for (tn_mesh *at = copy; at; at = at->strokes)
            for (uint32_t i = 0; i < at->extra_count; i++) /* the copy's list is its own */
                own_text(job->arena, &((tn_attribute *)at->extras)[i].name);
        *index = job->meshes.count;
        tn_push(job->seen.arena, &job->meshes, copy);
    }
    *mesh = job->meshes.items[*index];
}

static void own_geometry(cloning *job, tn_asset *asset) {
    for (tn_part *at = asset->parts.items; at < asset->parts.items + asset->parts.count; at++) {
        own_text(job->arena, &at->name);
        own_mesh(job, &at->mesh);
        for (uint32_t i = 0; i < at->lods.count; i++)
            own_mesh(job, &at->lods.items[i].mesh);
    }
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        own_text(job->arena, &asset->nodes.items[i].name);
    for (uint32_t i = 0; i < asset->origins.count; i++) {
        own_text(job->arena, &asset->origins.items[i].part);
        own_text(job->arena, &asset->origins.items[i].node);
    }
    for (uint32_t i = 0; i < asset->colliders.count; i++) {
        own_text(job->arena, &asset->colliders.items[i].name);
        own_mesh(job, &asset->colliders.items[i].hull);
    }
}

static size_t pixel_bytes(const tn_image *image) {
    return (size_t)image->width * image->height * image->channels * (image->bits / 8);
}

static void own_looks(tn_arena *arena, tn_asset *asset) {
    for (tn_material *at = asset->materials.items;
         at < asset->materials.items + asset->materials.count; at++) {
        own_text(arena, &at->name);
        tn_pattern *pattern = tn_copy(arena, at->pattern, 1);
        at->pattern = pattern;
        if (!pattern)
            continue;
        pattern->nodes.items = tn_copy(arena, pattern->nodes.items, pattern->nodes.count);
        tn_image *images = pattern->images.items =
            tn_copy(arena, pattern->images.items, pattern->images.count);
        for (uint32_t i = 0; i < pattern->images.count; i++)
            images[i].pixels = tn_copy(arena, images[i].pixels, pixel_bytes(&images[i]));
    }
    for (tn_texture *at = asset->textures.items; at < asset->textures.items + asset->textures.count;
         at++) {
        own_text(arena, &at->name);
        own_text(arena, &at->path);
        at->file.data = tn_copy(arena, at->file.data, at->file.size);
        at->image.pixels = tn_copy(arena, at->image.pixels, pixel_bytes(&at->image));
    }
}

tn_asset *tn_asset_clone(tn_arena *arena, const tn_asset *asset) {
    tn_asset shared = {0};
    tn_asset_take(&shared, asset, TN_ASPECT_ALL & ~TN_ASPECT_SOURCES);
    tn_asset *clone = tn_asset_fork(arena, &shared);
    tn_arena *scratch = tn_arena_child(arena);
    own_text(arena, &clone->name);
    own_geometry(&(cloning){arena, .seen = tn_map_new(scratch, asset->parts.count)}, clone);
    own_looks(arena, clone);
    tn_arena_free(scratch);
    return clone;
}

/* Digests ------------------------------------------------------------------------------------ */

static void digest_mesh(tn_digest *digest, const tn_mesh *mesh) {
    for (; mesh; mesh = mesh->strokes) {
        tn_digest_array(digest, mesh->positions, mesh->vertex_count);
        tn_digest_array(digest, mesh->face_starts, (size_t)mesh->face_count + 1);
        tn_digest_array(digest, mesh->corner_vertices, mesh->corner_count);
        for (tn_attribute_walk walk = {.mesh = mesh}; tn_next_attribute(&walk);) {
            tn_digest_text(digest, walk.at.name);
            tn_digest_value(digest, walk.at.interpolation);
            tn_digest_bytes(digest, walk.at.values,
                            tn_domain_size(mesh, walk.at.domain) * tn_value_size(&walk.at));
        }
    }
    tn_digest_text(digest, NULL);
}

static void digest_part(tn_digest *digest, const tn_part *part) {
    tn_digest_text(digest, part->name);
    tn_digest_value(digest, part->lightmap_px);
    tn_digest_value(digest, part->id);
    tn_digest_value(digest, part->lods.count);
    digest_mesh(digest, part->mesh);
    for (uint32_t i = 0; i < part->lods.count; i++) {
        tn_digest_value(digest, part->lods.items[i].error_m);
        digest_mesh(digest, part->lods.items[i].mesh);
    }
}

static void digest_node(tn_digest *digest, const tn_node *node) {
    const uint32_t numbers[] = {node->parent, node->part,   node->id,
                                node->moves,  node->pinned, node->offstage};
    tn_digest_value(digest, node->light);
    tn_digest_text(digest, node->name);
    tn_digest_value(digest, numbers);
    tn_digest_value(digest, node->local);
}

static void digest_origin(tn_digest *digest, const tn_origin *origin) {
    tn_digest_text(digest, origin->part);
    tn_digest_text(digest, origin->node);
}

static void digest_member(tn_digest *digest, const tn_member *member) {
    tn_digest_value(digest, member->frame);
    tn_digest_value(digest, member->seed);
    tn_digest_value(digest, member->tone);
    tn_digest_value(digest, member->loop_m);
    tn_digest_value(digest, member->collider);
    tn_digest_value(digest, member->continues);
}

static void digest_collider(tn_digest *digest, const tn_collider *collider) {
    tn_digest_text(digest, collider->name);
    tn_digest_value(digest, collider->kind);
    tn_digest_value(digest, collider->frame);
    tn_digest_value(digest, collider->half_size);
    tn_digest_value(digest, collider->carrier);
    digest_mesh(digest, collider->hull);
}

static void digest_use(tn_digest *digest, const tn_texture_use *use) {
    const double numbers[] = {use->texture, use->uv_set,   use->wrap_u,   use->wrap_v,
                              use->nearest, use->offset.x, use->offset.y, use->scale.x,
                              use->scale.y, use->rotation, use->id};
    tn_digest_value(digest, numbers);
}

static void digest_material(tn_digest *digest, const tn_material *material) {
    const double numbers[] = {material->roughness,
                              material->metal,
                              material->normal_scale,
                              material->occlusion_strength,
                              material->ior,
                              material->alpha_mode,
                              material->alpha_cutoff,
                              material->double_sided,
                              material->unlit,
                              material->varies,
                              material->id};
    tn_digest_text(digest, material->name);
    tn_digest_value(digest, material->color);
    tn_digest_value(digest, material->emission);
    tn_digest_value(digest, material->layers);
    tn_digest_value(digest, numbers);
    for (int slot = 0; slot < TN_SLOT_COUNT; slot++)
        digest_use(digest, &material->slots[slot]);
    const tn_pattern *pattern = material->pattern ? material->pattern : &(tn_pattern){0};
    tn_digest_array(digest, pattern->nodes.items, pattern->nodes.count);
    for (const tn_image *at = pattern->images.items;
         at < pattern->images.items + pattern->images.count; at++) {
        tn_digest_value(digest, at->width);
        tn_digest_bytes(digest, at->pixels, pixel_bytes(at));
    }
    tn_digest_value(digest, pattern->outputs);
    tn_digest_value(digest, pattern->emission_strength);
}

uint64_t tn_look_key(const tn_material *material) {
    tn_material look = *material;
    look.name = "";
    look.id = 0;
    look.pattern = NULL;
    for (int slot = 0; slot < TN_SLOT_COUNT; slot++)
        look.slots[slot].id = 0;
    tn_digest digest = {0};
    digest_material(&digest, &look);
    return digest.low;
}

static void digest_texture(tn_digest *digest, const tn_texture *texture) {
    const tn_image *image = &texture->image;
    const uint32_t shape[] = {image->width, image->height, image->channels, image->bits,
                              texture->id};
    tn_digest_text(digest, texture->name);
    tn_digest_text(digest, texture->path);
    tn_digest_bytes(digest, texture->file.data, texture->file.size);
    tn_digest_value(digest, shape);
    tn_digest_bytes(digest, image->pixels, pixel_bytes(image));
}

#define DIGEST_LIST(digest, list, digest_item)      \
    do {                                            \
        tn_digest_value(digest, (list).count);      \
        for (uint32_t i = 0; i < (list).count; i++) \
            digest_item(digest, &(list).items[i]);  \
    } while (0)

void tn_digest_asset(tn_digest *digest, const tn_asset *asset) {
    tn_digest_text(digest, asset ? asset->name : NULL);
    if (!asset)
        return;
    const double numbers[] = {asset->texture_px, asset->tile_m, asset->data_uv_sets, asset->rigged,
                              asset->excerpt};
    tn_digest_value(digest, numbers);
    tn_digest_value(digest, asset->origin);
    tn_digest_value(digest, asset->recipe_key);
    for (uint32_t i = 0; asset->motion && i < asset->nodes.count; i++)
        tn_digest_bytes(digest, &(bool){tn_node_deforms(asset, i)}, sizeof(bool));
    DIGEST_LIST(digest, asset->parts, digest_part);
    DIGEST_LIST(digest, asset->nodes, digest_node);
    DIGEST_LIST(digest, asset->origins, digest_origin);
    DIGEST_LIST(digest, asset->members, digest_member);
    DIGEST_LIST(digest, asset->colliders, digest_collider);
    DIGEST_LIST(digest, asset->materials, digest_material);
    DIGEST_LIST(digest, asset->textures, digest_texture);
    tn_digest_asset(digest, asset->original);
    tn_digest_asset(digest, asset->unsoftened);
    tn_digest_asset(digest, asset->sculpt);
}
