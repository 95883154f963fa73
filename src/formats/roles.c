#include "formats/roles.h"

#include "base/groups.h"
#include "base/text.h"
#include "formats/role_names.h"
#include "mesh/triangulate.h"

#include <string.h>

/* Whether a mesh is that shape, lying along its own axes. `half` is of its bounds. */
static bool has_shape(const tn_mesh *mesh, tn_collider_kind kind, tn_dvec3 center, tn_dvec3 half) {
    double slack = 0.01 * tn_length(half),
           shaft = kind == TN_COLLIDER_CAPSULE ? half.z - half.x : 0;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        tn_dvec3 out = tn_sub(tn_widen(mesh->positions[v]), center);
        out = tn_max(out, tn_scale(out, -1));
        double off = kind == TN_COLLIDER_BOX
                         ? 100 * tn_distance(out, half)
                         : tn_length(tn_d3(out.x, out.y, fmax(out.z - shaft, 0))) - half.x;
        if (!(fabs(off) <= slack))
            return false;
    }
    return shaft >= -slack;
}

/* What is not quite the shape that it claims to be becomes a hull. */
static void add_collider(tn_asset *asset, const tn_node *node, tn_collider_kind kind,
                         const tn_transform *world, uint32_t carrier) {
    tn_mesh *mesh = asset->parts.items[node->part].mesh;
    tn_collider collider = {kind, .name = tn_bare_collider_name(asset->arena, node->name, kind),
                            .frame = *world, .carrier = carrier};
    if (!tn_is_rigid(world)) {
        collider.frame = tn_frame(world->origin, world->x, world->y);
        tn_transform back = tn_inverse(&collider.frame), stretch = tn_compose(&back, world);
        mesh = tn_mesh_copy(asset->arena, mesh);
        tn_mesh_transform(mesh, &stretch);
    }
    tn_box bounds = tn_mesh_bounds(mesh, NULL);
    tn_dvec3 center = tn_box_center(bounds), half = tn_scale(tn_box_size(bounds), 0.5);
    if (kind < TN_COLLIDER_HULL && has_shape(mesh, kind, center, half)) {
        collider.half_size = half;
        collider.frame.origin = tn_transform_point(&collider.frame, center);
    } else {
        collider.kind = kind == TN_COLLIDER_MESH ? kind : TN_COLLIDER_HULL;
        collider.hull = mesh->corner_count == 3 * mesh->face_count
                            ? mesh
                            : tn_mesh_triangulated(asset->arena, mesh);
    }
    if (mesh->face_count && tn_finite(half) && tn_is_rigid(&collider.frame))
        tn_push(asset->arena, &asset->colliders, collider);
}

/* To within the rounding of a file's rotations. */
static bool same_place(const tn_transform *a, const tn_transform *b) {
    double apart = tn_distance(a->x, b->x) + tn_distance(a->y, b->y) + tn_distance(a->z, b->z);
    return apart <= 1e-5 * tn_mean_scale(a) &&
           tn_distance(a->origin, b->origin) <= 1e-9 * tn_length(a->origin);
}

/* A level that the file skips is the one above it. */
static void push_lod(tn_arena *arena, tn_part *part, uint32_t level, tn_lod lod) {
    while (part->lods.count < level - 1) {
        tn_lod above = part->lods.count ? *tn_last(&part->lods) : (tn_lod){part->mesh, 0};
        tn_push(arena, &part->lods, above);
    }
    tn_push(arena, &part->lods, lod);
}

/* The first placement of a part decides its LODs. */
static void add_lod(tn_import *import, const tn_transform *worlds, uint32_t base, uint32_t lower,
                    uint32_t level) {
    tn_asset *asset = import->asset;
    tn_part *part = &asset->parts.items[asset->nodes.items[base].part];
    tn_lod lod = {asset->parts.items[asset->nodes.items[lower].part].mesh,
                  import->roles.items[lower].error_m};
    if (part->lods.count >= level || lod.mesh == tn_part_mesh(part, level))
        return;
    uint32_t skin = tn_rig_of_node(asset->motion, asset->nodes.items[base].id).skin;
    if (skin != tn_rig_of_node(asset->motion, asset->nodes.items[lower].id).skin) {
        tn_import_loses(import, "LOD%u of '%s', which has another skin", level, part->name);
        return;
    }
    if (!skin && !same_place(&worlds[base], &worlds[lower])) {
        tn_transform back = tn_inverse(&worlds[base]), move = tn_compose(&back, &worlds[lower]);
        lod.mesh = tn_mesh_copy(asset->arena, lod.mesh);
        tn_mesh_transform(lod.mesh, &move);
    }
    push_lod(asset->arena, part, level, lod);
}

/* One mesh that stands for several goes to one of their parts, and leaves the others empty. Returns
 * false if each of them is placed more than once. */
static bool add_joint_lod(tn_import *import, const tn_transform *worlds, tn_indices bases,
                          uint32_t lower, uint32_t level) {
    tn_asset *asset = import->asset;
    const tn_node *nodes = asset->nodes.items;
    uint32_t *uses = tn_new(import->scratch, uint32_t, asset->parts.count), host = TN_NONE;
    for (uint32_t i = 0; i < asset->nodes.count; i++)
        if (nodes[i].part != TN_NONE)
            uses[nodes[i].part]++;
    for (const uint32_t *at = bases.items; at < bases.items + bases.count; at++)
        if (uses[nodes[*at].part] == 1 && isnormal(tn_determinant(&worlds[*at])) &&
            (host == TN_NONE || same_place(&worlds[*at], &worlds[lower])))
            host = *at;
    if (host == TN_NONE || asset->rigged)
        return false;
    add_lod(import, worlds, host, lower, level);
    tn_lod nothing = {tn_mesh_new(asset->arena, 0, 0, 0), import->roles.items[lower].error_m};
    for (const uint32_t *at = bases.items; at < bases.items + bases.count; at++)
        if (asset->parts.items[nodes[*at].part].lods.count < level)
            push_lod(asset->arena, &asset->parts.items[nodes[*at].part], level, nothing);
    return true;
}

/* Groups the drawn nodes under the nearest node above them that is, or has, a LOD. */
static tn_groups level_members(tn_import *import) {
    const tn_node *nodes = import->asset->nodes.items;
    const tn_role *roles = import->roles.items;
    uint32_t count = import->roles.count, *owners = tn_new_unset(import->scratch, count);
    for (uint32_t i = 0; i < count; i++) {
        if (roles[i].lod_level) {
            owners[i] = i;
            owners[roles[i].lod_of] = roles[i].lod_of;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        if (owners[i] == TN_NONE && nodes[i].parent != TN_NONE)
            owners[i] = owners[nodes[i].parent];
    for (uint32_t i = 0; i < count; i++)
        if (nodes[i].part == TN_NONE || roles[i].collider)
            owners[i] = TN_NONE;
    return tn_group_by(import->scratch, owners, count, count);
}

/* The meshes of two levels are paired in the order of their nodes. */
static void add_lods(tn_import *import, const tn_transform *worlds) {
    tn_groups members = level_members(import);
    for (uint32_t level = 1; level <= TN_MAX_LODS + 1; level++) {
        for (uint32_t i = 0; i < import->roles.count; i++) {
            tn_role role = import->roles.items[i];
            if (TN_MIN(role.lod_level, TN_MAX_LODS + 1) != level)
                continue;
            const char *name = import->asset->nodes.items[role.lod_of].name;
            uint32_t count = tn_group_size(&members, i), *lower = tn_group_items(&members, i);
            tn_indices bases = {tn_group_items(&members, role.lod_of),
                                tn_group_size(&members, role.lod_of), 0};
            if (level > TN_MAX_LODS)
                tn_import_loses(import, "the levels of '%s' past LOD%d", name, TN_MAX_LODS);
            else if (count == bases.count)
                for (uint32_t k = 0; k < count; k++)
                    add_lod(import, worlds, bases.items[k], lower[k], level);
            else if (count != 1 || !add_joint_lod(import, worlds, bases, *lower, level))
                tn_import_loses(import, "LOD%u of '%s', which has another number of meshes", level,
                                name);
        }
    }
}

static void spread_levels(tn_import *import) {
    for (uint32_t i = 0; i < import->roles.count; i++)
        if (import->asset->nodes.items[i].parent != TN_NONE)
            import->roles.items[i].lod_level |=
                import->roles.items[import->asset->nodes.items[i].parent].lod_level;
}

/* A wrapper's placement goes into its children, but an animation would overwrite it there. A
 * wrapper also stays if it moves, or holds more than its children. */
static void keep_needed_wrappers(tn_import *import) {
    const tn_node *nodes = import->asset->nodes.items;
    tn_role *roles = import->roles.items;
    bool *over_mover = tn_new(import->scratch, bool, import->roles.count);
    for (uint32_t i = import->roles.count; i-- > 0;) {
        bool needed = nodes[i].moves || (over_mover[i] && !tn_is_identity(&nodes[i].local));
        roles[i].wrapper = roles[i].collider ? !needed
                                             : roles[i].wrapper && nodes[i].part == TN_NONE &&
                                                   !needed && !nodes[i].pinned;
        if (nodes[i].parent != TN_NONE)
            over_mover[nodes[i].parent] |= roles[i].wrapper ? over_mover[i] : nodes[i].moves;
    }
}

static void drop_nodes(tn_import *import) {
    tn_asset *asset = import->asset;
    tn_role *roles = import->roles.items;
    const tn_node *old = tn_copy(import->scratch, asset->nodes.items, asset->nodes.count);
    uint32_t *numbers = tn_new(import->scratch, uint32_t, asset->nodes.count);
    tn_transform *carried = tn_new(import->scratch, tn_transform, asset->nodes.count);
    asset->nodes.count = 0;
    for (uint32_t i = 0; i < import->roles.count; i++) {
        tn_node node = old[i];
        if (node.parent != TN_NONE) {
            if (roles[node.parent].wrapper)
                node.local = tn_compose(&carried[node.parent], &node.local);
            node.parent = numbers[node.parent];
        }
        node.part = roles[i].collider ? TN_NONE : node.part;
        carried[i] = node.local;
        bool dropped = roles[i].wrapper || roles[i].lod_level;
        numbers[i] = dropped ? node.parent : asset->nodes.count;
        if (!dropped)
            asset->nodes.items[asset->nodes.count++] = node;
    }
    for (uint32_t i = 0; i < asset->colliders.count; i++) {
        uint32_t *carrier = &asset->colliders.items[i].carrier;
        *carrier = *carrier ? numbers[*carrier - 1] + 1 : 0;
    }
}

/* Artists hide colliders and lower levels too, so this waits until those are known. */
static void unplace_hidden(tn_import *import) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < import->roles.count; i++) {
        tn_node *node = &import->asset->nodes.items[i];
        const tn_role *role = &import->roles.items[i];
        if (!role->hidden || node->part == TN_NONE || role->collider || role->lod_level)
            continue;
        tn_push(import->scratch, &import->offstage, node->part);
        node->part = TN_NONE;
        count++;
    }
    if (count)
        tn_import_warn(import, "hidden objects are not drawn (%u)", count);
}

static void keep_offstage_parts(tn_import *import) {
    tn_asset *asset = import->asset;
    bool *kept = tn_new(import->scratch, bool, asset->parts.count);
    for (uint32_t i = 0; i < import->offstage.count; i++) {
        uint32_t part = import->offstage.items[i];
        if (!kept[part])
            tn_push(asset->arena, &asset->offstage_parts, asset->parts.items[part]);
        kept[part] = true;
    }
}

static void drop_unplaced_parts(tn_arena *scratch, tn_asset *asset) {
    const tn_part *old = tn_copy(scratch, asset->parts.items, asset->parts.count);
    uint32_t *numbers = tn_new_unset(scratch, asset->parts.count);
    asset->parts.count = 0;
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        uint32_t *part = &asset->nodes.items[i].part;
        if (*part == TN_NONE)
            continue;
        if (numbers[*part] == TN_NONE) {
            numbers[*part] = asset->parts.count;
            asset->parts.items[asset->parts.count++] = old[*part];
        }
        *part = numbers[*part];
    }
}

void tn_apply_roles(tn_import *import) {
    tn_asset *asset = import->asset;
    if (!import->options->ignore_names)
        tn_find_named_roles(import);
    const tn_transform *worlds = tn_node_worlds(import->scratch, asset);
    uint32_t *carriers = tn_new(import->scratch, uint32_t, asset->nodes.count);
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        const tn_node *node = &asset->nodes.items[i];
        carriers[i] = node->moves ? i + 1 : node->parent == TN_NONE ? 0 : carriers[node->parent];
        if (import->roles.items[i].collider)
            add_collider(asset, node, import->roles.items[i].collider, &worlds[i], carriers[i]);
    }
    add_lods(import, worlds);
    tn_strip_lod0_suffixes(import);
    spread_levels(import);
    unplace_hidden(import);
    keep_needed_wrappers(import);
    drop_nodes(import);
    keep_offstage_parts(import);
    drop_unplaced_parts(import->scratch, asset);
}
