/* Each level of detail is a copy of the whole node tree, so that parts which touch switch together.
 * Where nodes move or hold lights, there is one tree, and each mesh in it has levels that switch at
 * the whole's distances. docs/engines.md shows the result for each target. */
#include "formats/gltf/planner.h"

#include "asset/godot_names.h"
#include "base/random.h"
#include "base/text.h"
#include "formats/gltf/document.h"
#include "formats/gltf/trs.h"

#include <string.h>

static const char *safe_name(const gltf_planner *plan, const char *name) {
    if (plan->options->target != TN_TARGET_GODOT)
        return name;
    char *safe = tn_string(plan->arena, name);
    for (char *at = safe; (at = strchr(at, '$'));)
        *at = '_';
    return tn_godot_reserves(safe) ? tn_format(plan->arena, "%s_part", safe) : safe;
}

static const char *claim_name(gltf_planner *plan, const char *name) {
    name = safe_name(plan, name);
    if (tn_map_get(&plan->taken_names, tn_hash_text(name)) != TN_NONE) {
        const char *stem = name;
        uint32_t *number = tn_map_slot(&plan->taken_names, tn_hash_text(stem));
        while (tn_map_get(&plan->taken_names, tn_hash_text(name)) != TN_NONE)
            name = tn_format(plan->arena, "%s_%03u", stem, (*number)++);
    }
    *tn_map_slot(&plan->taken_names, tn_hash_text(name)) = 1;
    return name;
}

uint32_t tn_gltf_plan_node(gltf_planner *plan, const char *name, uint32_t parent, uint32_t mesh,
                           tn_transform local) {
    if (tn_is_sheared(&local)) {
        tn_transform whole = local, outer = tn_unshear(&whole, &local);
        tn_push(plan->arena, &plan->layout.nodes,
                (gltf_node){claim_name(plan, tn_format(plan->arena, "%s_shear", name)), parent,
                            TN_NONE, TN_NONE, outer, .wrapper = true});
        parent = plan->layout.nodes.count - 1;
    }
    tn_push(plan->arena, &plan->layout.nodes,
            (gltf_node){claim_name(plan, name), parent, mesh, TN_NONE, .local = local});
    return plan->layout.nodes.count - 1;
}

uint32_t tn_gltf_plan_wrapper(gltf_planner *plan, const char *name, uint32_t parent,
                              tn_transform local) {
    uint32_t node = tn_gltf_plan_node(plan, name, parent, TN_NONE, local);
    plan->layout.nodes.items[node].wrapper = true;
    return node;
}

uint32_t tn_gltf_plan_mesh(gltf_planner *plan, gltf_mesh mesh) {
    mesh.name = safe_name(plan, mesh.name);
    tn_push(plan->arena, &plan->layout.meshes, mesh);
    return plan->layout.meshes.count - 1;
}

static const char *lod_name(const gltf_planner *plan, const char *name, uint32_t level) {
    return tn_format(plan->arena, "%s_LOD%u", name, level);
}

static bool draws_anything(const tn_mesh *mesh) {
    return mesh->face_count || (mesh->strokes && mesh->strokes->face_count);
}

/* TN_NONE if there is nothing to draw. */
static uint32_t part_mesh(gltf_planner *plan, uint32_t index, uint32_t level) {
    if (index == TN_NONE)
        return TN_NONE;
    const tn_part *part = &plan->asset->parts.items[index];
    level = TN_MIN(level, part->lods.count);
    const tn_mesh *mesh = tn_part_mesh(part, level);
    uint32_t *known = &plan->part_meshes[(size_t)index * (TN_MAX_LODS + 1) + level];
    if (*known == TN_NONE && draws_anything(mesh))
        *known = tn_gltf_plan_mesh(
            plan,
            (gltf_mesh){
                level && *part->name ? lod_name(plan, part->name, level) : part->name, mesh,
                part->lightmap_px, level ? part->lods.items[level - 1].error_m : 0, .id = part->id,
                .finest = level ? plan->part_meshes[(size_t)index * (TN_MAX_LODS + 1)] + 1 : 0});
    if (level == 0 && part->id && *known != TN_NONE)
        *tn_map_slot(&plan->meshes_by_id, part->id) = *known;
    return *known;
}

/* Nodes --------------------------------------------------------------------------------------- */

/* Instances are stored as floats, which hold a hundredth of a millimetre only up to 256 m. So each
 * cube of space has batches of its own, placed at its middle. */
static tn_dvec3 batch_origin(const tn_transform *local) {
    const double side_m = 512;
    tn_dvec3 at = tn_scale(local->origin, 1 / side_m);
    return tn_scale(tn_d3(floor(at.x + 0.5), floor(at.y + 0.5), floor(at.z + 0.5)), side_m);
}

static uint64_t batch_key(uint32_t parent, const tn_node *node) {
    tn_dvec3 origin = batch_origin(&node->local);
    return tn_hash_pair(tn_pair_key(parent, node->part), tn_hash_bytes(&origin, sizeof origin));
}

static void add_instance(gltf_planner *plan, gltf_node *batch, tn_transform local) {
    tn_dvec3 origin = batch_origin(&local);
    batch->local.origin = tn_sub(batch->local.origin, origin);
    local.origin = tn_sub(local.origin, origin);
    if (!batch->instances.count)
        tn_push(plan->arena, &batch->instances, batch->local);
    tn_push(plan->arena, &batch->instances, local);
    batch->local = tn_translation(origin);
    batch->id = 0;
    batch->wrapper = true;
}

/* Engines need unique names. Otherwise a node from glTF keeps its own, even if that is none. */
static uint32_t add_copy(gltf_planner *plan, uint32_t index, uint32_t parent, uint32_t mesh,
                         const char *suffixed_name) {
    const tn_asset *asset = plan->asset;
    const tn_node *node = &asset->nodes.items[index];
    uint32_t first = plan->layout.nodes.count;
    uint32_t number = tn_gltf_plan_node(plan, suffixed_name ? suffixed_name : plan->names[index],
                                        parent, mesh, node->local);
    gltf_node *copy = &plan->layout.nodes.items[number];
    if (!suffixed_name && node->id && asset->document && plan->engine->open)
        copy->name = node->name;
    copy->id = node->id;
    copy->light = node->light;
    copy->rig_id = mesh == TN_NONE ? 0 : node->id;
    copy->pivot =
        node->moves &&
        (!asset->motion || !node->id ||
         tn_gltf_member(tn_gltf_member(source_entry(asset->document, "nodes", node->id), "extras"),
                        GLTF_PIVOT_KEY));
    plan->layout.nodes.items[first].hidden = node->offstage && parent == TN_NONE;
    return number;
}

static uint32_t parent_of(const gltf_planner *plan, const tn_node *node, uint32_t top) {
    return node->parent != TN_NONE ? plan->copies[node->parent] : node->offstage ? TN_NONE : top;
}

static void add_tree(gltf_planner *plan, uint32_t top, uint32_t level, bool suffixed) {
    const tn_asset *asset = plan->asset;
    tn_map batches = tn_map_new(plan->arena, 0);
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        const tn_node *node = &asset->nodes.items[i];
        if (level > 0 && suffixed && !plan->leads_to_part[i])
            continue; /* a game should find each socket once */
        uint32_t parent = parent_of(plan, node, top);
        uint32_t mesh = part_mesh(plan, node->part, level), alone = TN_NONE, *batch = &alone;
        if (mesh != TN_NONE && plan->instanceable && plan->instanceable[i])
            batch = tn_map_slot(&batches, batch_key(parent, node));
        if (*batch != TN_NONE)
            add_instance(plan, &plan->layout.nodes.items[*batch], node->local);
        else
            *batch = add_copy(plan, i, parent, mesh,
                              suffixed ? lod_name(plan, plan->names[i], level) : NULL);
        plan->copies[i] = *batch;
    }
}

/* Levels -------------------------------------------------------------------------------------- */

/* A level takes over when its error has shrunk to a pixel of a screen 1080 high. */
static void set_coverage(gltf_planner *plan) {
    const double screen_px = 1080, culled_px = 4;
    double size = tn_box_diagonal(tn_asset_bounds(plan->asset)), share = 1;
    tn_placements placed = tn_asset_placements(plan->arena, plan->asset);
    for (uint32_t level = 1; level < plan->levels.count; level++) {
        double error = 0;
        for (uint32_t i = 0; i < placed.count; i++) {
            const tn_part *part = &plan->asset->parts.items[placed.items[i].part];
            if (part->lods.count)
                error = fmax(error, part->lods.items[TN_MIN(level, part->lods.count) - 1].error_m);
        }
        share = error > 0 && size > 0 ? fmin(size / (error * screen_px), 0.75 * share) : share / 2;
        plan->levels.coverage[level - 1] = (float)share;
    }
    plan->levels.coverage[plan->levels.count - 1] = (float)fmin(culled_px / screen_px, share / 2);
}

static bool hides_level(const gltf_planner *plan, uint32_t level) {
    return level > 0 && plan->engine->open;
}

/* Whether the asset's one node can be each level's top node, under a suffixed name. UnityGLTF hangs
 * MSFT_lod's levels under LOD0, so a placement that each of them had would count twice. */
static bool is_lone(const gltf_planner *plan) {
    const tn_asset *asset = plan->asset;
    return asset->nodes.count == 1 && !tn_is_sheared(&asset->nodes.items[0].local) &&
           !(plan->engine->open &&
             (asset->document || !tn_is_identity(&asset->nodes.items[0].local)));
}

static void add_whole_levels(gltf_planner *plan, uint32_t root) {
    gltf_levels *levels = tn_copy(plan->arena, &plan->levels, 1);
    for (uint32_t level = 0; level < levels->count; level++) {
        uint32_t parent = hides_level(plan, level) ? TN_NONE : root;
        levels->nodes[level] = plan->layout.nodes.count;
        if (!is_lone(plan))
            parent =
                tn_gltf_plan_wrapper(plan, lod_name(plan, plan->name, level), parent, TN_IDENTITY);
        add_tree(plan, parent, level, is_lone(plan) || level > 0);
        plan->layout.nodes.items[levels->nodes[level]].hidden = hides_level(plan, level);
    }
    plan->layout.nodes.items[levels->nodes[0]].levels = levels;
}

/* Turns the node that draws a part into its LOD0, and adds the other levels beside it. `share` is
 * the part's size over the whole's. */
static void add_lower_levels(gltf_planner *plan, uint32_t index, uint32_t first, double share) {
    uint32_t part = plan->asset->nodes.items[index].part;
    gltf_levels *levels = tn_copy(plan->arena, &plan->levels, 1);
    gltf_node like = plan->layout.nodes.items[first];
    levels->nodes[0] = first;
    for (uint32_t level = 0; level < levels->count; level++)
        levels->coverage[level] *= (float)share;
    for (uint32_t level = 1; level < levels->count; level++) {
        levels->nodes[level] = tn_gltf_plan_node(plan, lod_name(plan, plan->names[index], level),
                                                 hides_level(plan, level) ? TN_NONE : like.parent,
                                                 part_mesh(plan, part, level), like.local);
        gltf_node *lower = tn_last(&plan->layout.nodes);
        lower->rig_id = lower->mesh == TN_NONE ? 0 : like.rig_id;
        lower->hidden = hides_level(plan, level);
    }
    plan->layout.nodes.items[first].levels = levels;
}

/* A level replaces a node with all that it holds, so a node that moves, is placed, or holds more
 * than a mesh gets a child to draw that. */
static void add_node_levels(gltf_planner *plan, uint32_t index, uint32_t parent, double share) {
    const tn_node *node = &plan->asset->nodes.items[index];
    uint32_t mesh = part_mesh(plan, node->part, 0), first;
    const char *name = lod_name(plan, plan->names[index], 0);
    bool skinned = tn_rig_of_node(plan->asset->motion, node->id).skin;
    bool repeats_placement = plan->engine->open && !tn_is_identity(&node->local);
    if (node->moves || ((node->pinned || repeats_placement) && !skinned) ||
        plan->has_children[index]) {
        plan->copies[index] = add_copy(plan, index, parent, TN_NONE, NULL);
        first = tn_gltf_plan_node(plan, name, plan->copies[index], mesh, TN_IDENTITY);
        plan->layout.nodes.items[first].rig_id = node->id;
    } else {
        bool named = !plan->engine->open;
        first = plan->copies[index] = add_copy(plan, index, parent, mesh, named ? name : NULL);
    }
    add_lower_levels(plan, index, first, share);
}

static void add_tree_with_levels(gltf_planner *plan, uint32_t top) {
    const tn_asset *asset = plan->asset;
    const tn_transform *worlds = tn_node_worlds(plan->arena, asset);
    double whole_m = tn_box_diagonal(tn_asset_bounds(asset));
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        const tn_node *node = &asset->nodes.items[i];
        uint32_t parent = parent_of(plan, node, top), mesh = part_mesh(plan, node->part, 0);
        if (mesh == TN_NONE || !asset->parts.items[node->part].lods.count) {
            plan->copies[i] = add_copy(plan, i, parent, mesh, NULL);
            continue;
        }
        double own_m =
            tn_box_diagonal(tn_mesh_bounds(asset->parts.items[node->part].mesh, &worlds[i]));
        add_node_levels(plan, i, parent, own_m > 0 ? own_m / whole_m : 1);
    }
}

/* The file ------------------------------------------------------------------------------------ */

/* A recipe's sockets and lights, which each level must not repeat. */
static bool has_sockets(const tn_asset *asset) {
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        if (asset->nodes.items[i].pinned && !asset->nodes.items[i].id)
            return true;
    return false;
}

/* New UVs give every material new maps, which meshes that were not rebuilt cannot use. */
static void add_offstage_meshes(gltf_planner *plan) {
    const tn_asset *asset = plan->asset;
    for (uint32_t i = 0; i < asset->offstage_parts.count && !asset->original; i++) {
        const tn_part *part = &asset->offstage_parts.items[i];
        uint32_t *mesh = tn_map_slot(&plan->meshes_by_id, part->id);
        if (*mesh == TN_NONE && draws_anything(part->mesh))
            *mesh = tn_gltf_plan_mesh(plan, (gltf_mesh){part->name, part->mesh, part->lightmap_px,
                                                        .id = part->id, .offstage = true});
    }
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        if (!asset->nodes.items[i].offstage)
            continue;
        gltf_node *copy = &plan->layout.nodes.items[plan->copies[i]];
        const gltf_json *source = source_entry(asset->document, "nodes", copy->id);
        copy->mesh = tn_map_get(&plan->meshes_by_id, id_of(tn_gltf_member(source, "mesh")));
        copy->rig_id = copy->mesh == TN_NONE ? 0 : copy->id;
    }
}

/* The root has the asset's name, unless one of the asset's own nodes needs that. */
static uint32_t add_root(gltf_planner *plan, bool suffixed) {
    const char *name = plan->name;
    for (uint32_t i = 0; i < plan->asset->nodes.count && !suffixed; i++)
        if (tn_equal(plan->names[i], name))
            name = tn_format(plan->arena, "%s_root", name);
    return tn_gltf_plan_wrapper(plan, name, TN_NONE, tn_translation(plan->asset->origin));
}

/* A skinned mesh should be a top node, and a node that several scenes share must be one. */
static bool keeps_top_nodes(const tn_asset *asset) {
    return tn_length2(asset->origin) == 0 && ((asset->motion && asset->motion->skins.count) ||
                                              source_entry(asset->document, "scenes", 2));
}

static gltf_planner start_plan(const tn_export *export) {
    const tn_asset *asset = export->asset;
    tn_arena *arena = export->scratch;
    gltf_planner plan = {
        .asset = asset,
        .arena = arena,
        .options = export->options,
        .engine = tn_engine_of(export->options->target),
        .instanceable =
            export->options->gpu_instancing ? tn_instanceable_nodes(arena, asset) : NULL,
        .name = *asset->name ? asset->name : "asset",
        .names = tn_unique_node_names(arena, asset),
        .has_children = tn_new(arena, bool, asset->nodes.count),
        .leads_to_part = tn_new(arena, bool, asset->nodes.count),
        .copies = tn_new(arena, uint32_t, asset->nodes.count),
        .part_meshes = tn_new_unset(arena, (size_t)asset->parts.count * (TN_MAX_LODS + 1)),
        .meshes_by_id = tn_map_new(arena, 0),
        .taken_names = tn_map_new(arena, asset->nodes.count)};
    for (uint32_t i = asset->nodes.count; i-- > 0;) {
        const tn_node *node = &asset->nodes.items[i];
        plan.leads_to_part[i] |= node->part != TN_NONE;
        if (node->parent != TN_NONE) {
            plan.has_children[node->parent] = true;
            plan.leads_to_part[node->parent] |= plan.leads_to_part[i];
        }
    }
    return plan;
}

gltf_layout tn_gltf_layout(const tn_export *export, uint32_t level) {
    const tn_asset *asset = export->asset;
    gltf_planner plan = start_plan(export);
    bool unreal = export->options->target == TN_TARGET_UNREAL;
    uint32_t lods = TN_MIN(tn_asset_lod_count(asset), TN_MAX_LODS), root = TN_NONE;
    plan.levels.count = lods && level == 0 ? lods + 1 : 0;
    if (plan.levels.count)
        set_coverage(&plan);
    bool by_node = asset->rigged || tn_asset_moves(asset) || has_sockets(asset),
         whole = lods && !unreal && !by_node;
    if ((!unreal && (whole || asset->colliders.count)) || tn_length2(asset->origin) > 0)
        root = add_root(&plan, whole && is_lone(&plan));
    uint32_t top = keeps_top_nodes(asset) ? TN_NONE : root;
    if (whole)
        add_whole_levels(&plan, root);
    else if (lods && !unreal)
        add_tree_with_levels(&plan, top);
    else
        add_tree(&plan, top, level, false);
    if (unreal && plan.levels.count && plan.layout.nodes.count)
        plan.layout.nodes.items[0].levels = tn_copy(plan.arena, &plan.levels, 1);
    add_offstage_meshes(&plan);
    if (asset->colliders.count && level == 0)
        tn_gltf_plan_colliders(&plan, root);
    return plan.layout;
}
