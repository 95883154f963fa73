#include "asset/edit.h"

#include "base/text.h"

#include <string.h>

static void transform_part(tn_arena *arena, tn_part *part, const tn_transform *transform) {
    for (uint32_t level = 0; level <= part->lods.count && !tn_is_identity(transform); level++) {
        tn_mesh **mesh = level ? &part->lods.items[level - 1].mesh : &part->mesh;
        *mesh = tn_mesh_copy(arena, *mesh); /* meshes may share their arrays */
        tn_mesh_transform(*mesh, transform);
    }
}

static void shift_nodes(tn_asset *asset, tn_dvec3 shift) {
    uint32_t *uses = tn_new(asset->arena, uint32_t, asset->parts.count);
    bool *has_children = tn_new(asset->arena, bool, asset->nodes.count);
    for (const tn_node *node = asset->nodes.items; node < asset->nodes.items + asset->nodes.count;
         node++) {
        if (node->part != TN_NONE)
            uses[node->part]++;
        if (node->parent != TN_NONE)
            has_children[node->parent] = true;
    }
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        tn_node *node = &asset->nodes.items[i];
        if (node->parent == TN_NONE)
            node->local.origin = tn_add(node->local.origin, shift);
        if (asset->parts.count == 1 && node->parent == TN_NONE && node->part != TN_NONE &&
            uses[node->part] == 1 && !has_children[i] && !node->moves && !node->pinned) {
            transform_part(asset->arena, &asset->parts.items[node->part], &node->local);
            node->local = TN_IDENTITY;
        }
    }
}

void tn_asset_add_root(tn_asset *asset, tn_transform placement) {
    tn_push(asset->arena, &asset->nodes, (tn_node){0});
    tn_node *nodes = asset->nodes.items;
    for (uint32_t i = asset->nodes.count - 1; i > 0; i--) {
        nodes[i] = nodes[i - 1];
        if (nodes[i].parent != TN_NONE || !nodes[i].offstage)
            nodes[i].parent++;
    }
    nodes[0] = (tn_node){asset->name, TN_NONE, TN_NONE, .local = placement};
    for (uint32_t i = 0; i < asset->colliders.count; i++)
        asset->colliders.items[i].carrier += asset->colliders.items[i].carrier > 0;
}

static void resize_meshes(tn_asset *asset, double factor, tn_dvec3 shift) {
    tn_transform scaling = tn_scaling(tn_d3(factor, factor, factor));
    for (uint32_t i = 0; i < asset->parts.count; i++)
        transform_part(asset->arena, &asset->parts.items[i], &scaling);
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        asset->nodes.items[i].local.origin = tn_scale(asset->nodes.items[i].local.origin, factor);
    for (uint32_t i = 0; i < asset->materials.count; i++)
        asset->materials.items[i].layers.thickness *= (float)factor;
    if (tn_length2(shift) > 0)
        shift_nodes(asset, shift);
}

void tn_asset_resize(tn_asset *asset, double factor, tn_dvec3 shift) {
    tn_transform scaling = tn_scaling(tn_d3(factor, factor, factor)), both = scaling;
    both.origin = shift;
    asset->origin = tn_scale(asset->origin, factor);
    if (!asset->rigged)
        resize_meshes(asset, factor, shift);
    else if (!tn_is_identity(&both))
        tn_asset_add_root(asset, both);
    for (uint32_t i = 0; i < asset->materials.count; i++)
        asset->materials.items[i].layers.attenuation_m *= (float)factor;
    for (tn_collider *at = asset->colliders.items;
         at < asset->colliders.items + asset->colliders.count; at++) {
        at->frame.origin = tn_step(shift, at->frame.origin, factor);
        at->half_size = tn_scale(at->half_size, factor);
        if (at->hull)
            tn_mesh_transform(at->hull = tn_mesh_copy(asset->arena, at->hull), &scaling);
    }
}

tn_indices tn_asset_objects(tn_arena *arena, const tn_asset *asset) {
    const tn_node *nodes = asset->nodes.items;
    bool *solid = tn_new(arena, bool, asset->nodes.count);
    for (uint32_t i = asset->nodes.count; i-- > 0;) {
        solid[i] |=
            nodes[i].part != TN_NONE && asset->parts.items[nodes[i].part].mesh->face_count > 0;
        if (solid[i] && nodes[i].parent != TN_NONE)
            solid[nodes[i].parent] = true;
    }
    for (uint32_t wrapper = TN_NONE;;) {
        tn_indices objects = {0};
        for (uint32_t i = 0; i < asset->nodes.count; i++)
            if (solid[i] && nodes[i].parent == wrapper)
                tn_push(arena, &objects, i);
        if (objects.count != 1 || nodes[objects.items[0]].part != TN_NONE)
            return objects;
        wrapper = objects.items[0];
    }
}

bool *tn_nodes_under(tn_arena *arena, const tn_asset *asset, uint32_t top) {
    bool *under = tn_new(arena, bool, asset->nodes.count);
    for (uint32_t i = top; i < asset->nodes.count; i++)
        under[i] = i == top ||
                   (asset->nodes.items[i].parent != TN_NONE && under[asset->nodes.items[i].parent]);
    return under;
}

/* Each array gives the new index of an old item, or TN_NONE until it is copied. */
typedef struct copying {
    const tn_asset *from;
    tn_asset *to;
    uint32_t *parts, *materials, *textures;
} copying;

static uint32_t copy_material(const copying *job, uint32_t index) {
    if (index == TN_NONE || job->materials[index] != TN_NONE)
        return index == TN_NONE ? TN_NONE : job->materials[index];
    tn_material material = job->from->materials.items[index];
    for (tn_texture_use *use = material.slots; use < material.slots + TN_SLOT_COUNT; use++) {
        if (use->texture != TN_NONE && job->textures[use->texture] == TN_NONE) {
            job->textures[use->texture] = job->to->textures.count;
            tn_push(job->to->arena, &job->to->textures, job->from->textures.items[use->texture]);
        }
        use->texture = use->texture == TN_NONE ? TN_NONE : job->textures[use->texture];
    }
    tn_push(job->to->arena, &job->to->materials, material);
    return job->materials[index] = job->to->materials.count - 1;
}

static uint32_t copy_part(const copying *job, uint32_t index) {
    if (index == TN_NONE || job->parts[index] != TN_NONE)
        return index == TN_NONE ? TN_NONE : job->parts[index];
    const tn_part *part = &job->from->parts.items[index];
    tn_mesh *copy = tn_mesh_copy(job->to->arena, part->mesh);
    for (tn_mesh *mesh = copy; mesh; mesh = mesh->strokes)
        for (uint32_t face = 0; mesh->face_materials && face < mesh->face_count; face++)
            mesh->face_materials[face] = copy_material(job, mesh->face_materials[face]);
    tn_push(
        job->to->arena, &job->to->parts,
        (tn_part){
            .name = part->name, .mesh = copy, .lightmap_px = part->lightmap_px, .id = part->id});
    return job->parts[index] = job->to->parts.count - 1;
}

/* In a rigged asset the wanted nodes need their joints too, and every node above. */
static const bool *needed_nodes(tn_arena *arena, const tn_asset *asset, const bool *wanted) {
    if (!asset->rigged)
        return wanted;
    bool *needed = tn_copy(arena, wanted, asset->nodes.count);
    tn_map by_id = tn_nodes_by_id(arena, asset);
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        uint32_t skin =
            wanted[i] ? tn_rig_of_node(asset->motion, asset->nodes.items[i].id).skin : 0;
        tn_indices joints = skin ? asset->motion->skins.items[skin - 1].joint_ids : (tn_indices){0};
        for (uint32_t k = 0; k < joints.count; k++)
            if (tn_map_get(&by_id, joints.items[k]) != TN_NONE)
                needed[tn_map_get(&by_id, joints.items[k])] = true;
    }
    for (uint32_t i = asset->nodes.count; i-- > 0;)
        if (needed[i] && asset->nodes.items[i].parent != TN_NONE)
            needed[asset->nodes.items[i].parent] = true;
    return needed;
}

tn_asset *tn_asset_subset(tn_arena *arena, const tn_asset *asset, const bool *wanted) {
    tn_asset *subset = tn_asset_new(arena, asset->name);
    subset->copyright = asset->copyright;
    subset->origin = asset->origin;
    subset->file_axes = asset->file_axes;
    subset->document = asset->document;
    subset->motion = asset->motion;
    subset->unread = asset->unread;
    subset->data_uv_sets = asset->data_uv_sets;
    subset->rigged = asset->rigged;
    subset->excerpt = true;
    const bool *needed = needed_nodes(arena, asset, wanted);
    copying job = {asset, subset, tn_new_unset(arena, asset->parts.count),
                   tn_new_unset(arena, asset->materials.count),
                   tn_new_unset(arena, asset->textures.count)};
    uint32_t *numbers = tn_new_unset(arena, asset->nodes.count);
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        if (!needed[i])
            continue;
        tn_node node = asset->nodes.items[i];
        for (; node.parent != TN_NONE && !needed[node.parent];
             node.parent = asset->nodes.items[node.parent].parent)
            node.local = tn_compose(&asset->nodes.items[node.parent].local, &node.local);
        node.parent = node.parent == TN_NONE ? TN_NONE : numbers[node.parent];
        node.part = wanted[i] ? copy_part(&job, node.part) : TN_NONE;
        numbers[i] = subset->nodes.count;
        tn_push(arena, &subset->nodes, node);
    }
    for (uint32_t i = 0; i < asset->materials.count; i++)
        if (asset->materials.items[i].varies)
            copy_material(&job, i);
    return subset;
}

const tn_asset *tn_asset_without(tn_arena *arena, const tn_asset *asset, const char *ending) {
    bool *wanted = tn_new(arena, bool, asset->nodes.count), all = true, any = false;
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        const tn_node *node = &asset->nodes.items[i];
        size_t length = strlen(node->name);
        wanted[i] = (length < strlen(ending) ||
                     !tn_equal_any_case(node->name + length - strlen(ending), ending)) &&
                    (node->parent == TN_NONE || wanted[node->parent]);
        all &= wanted[i];
        any |= wanted[i] && node->part != TN_NONE;
    }
    return all || !any ? asset : tn_asset_subset(arena, asset, wanted);
}

static tn_mesh *with_materials(tn_arena *arena, const tn_mesh *mesh, const uint32_t *numbers) {
    tn_mesh *copy = tn_copy(arena, mesh, 1);
    copy->face_materials = tn_copy(arena, mesh->face_materials, mesh->face_count);
    for (uint32_t face = 0; copy->face_materials && face < copy->face_count; face++)
        if (copy->face_materials[face] != TN_NONE)
            copy->face_materials[face] = numbers[copy->face_materials[face]];
    copy->strokes = mesh->strokes ? with_materials(arena, mesh->strokes, numbers) : NULL;
    return copy;
}

void tn_replace_materials(tn_asset *asset, uint32_t *heirs) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        if (heirs[i] == i)
            asset->materials.items[heirs[i] = kept++] = asset->materials.items[i];
        else if (heirs[i] != TN_NONE)
            heirs[i] = heirs[heirs[i]];
    }
    if (kept == asset->materials.count)
        return;
    asset->materials.count = kept;
    for (tn_part *part = asset->parts.items; part < asset->parts.items + asset->parts.count;
         part++) {
        part->mesh = with_materials(asset->arena, part->mesh, heirs);
        for (uint32_t i = 0; i < part->lods.count; i++)
            part->lods.items[i].mesh =
                with_materials(asset->arena, part->lods.items[i].mesh, heirs);
    }
}
