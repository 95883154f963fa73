#include "formats/roles.h"

#include "base/groups.h"
#include "base/random.h"
#include "base/text.h"
#include "mesh/triangulate.h"

#include <stdlib.h>
#include <string.h>

tn_collider_names tn_collider_names_of(tn_collider_kind kind) {
    static const tn_collider_names names[] = {[TN_COLLIDER_BOX] = {"Box", "UBX_"},
                                              [TN_COLLIDER_SPHERE] = {"Sphere", "USP_"},
                                              [TN_COLLIDER_CAPSULE] = {"Capsule", "UCP_"},
                                              [TN_COLLIDER_HULL] = {"Hull", "UCX_"},
                                              [TN_COLLIDER_MESH] = {"Mesh", "UTM_"}};
    return names[kind];
}

/* The length of what comes before "_word" at the end of the first `length` characters, in any
 * case; or `length` if they do not end so. */
static size_t before_word(const char *name, size_t length, const char *word) {
    size_t size = strlen(word);
    if (length <= size || name[length - size - 1] != '_')
        return length;
    for (size_t i = 0; i < size; i++)
        if (tn_lower(name[length - size + i]) != tn_lower(word[i]))
            return length;
    return length - size - 1;
}

static size_t before_number(const char *name) {
    size_t length = strlen(name);
    while (length && strchr("0123456789_", name[length - 1]))
        length--;
    return length;
}

static bool is_separator(char letter) {
    return letter && strchr("_-. ", letter);
}

/* A name that gives a level: Rock_LOD1, RockLOD1, rock.lod01, LOD_1, LOD1_Rock or Rock_LOD1.001. */
typedef struct level_name {
    uint32_t level;   /* TN_NONE if it gives none */
    size_t stem;      /* the length of what comes before the word */
    const char *rest; /* what follows the number, without Blender's .001 */
} level_name;

static level_name level_at(const char *name, const char *word) {
    level_name none = {TN_NONE, 0, ""};
    bool starts_word = word == name || is_separator(word[-1]) || strncmp(word, "LOD", 3) == 0 ||
                       strncmp(word, "Lod", 3) == 0;
    if (tn_lower(word[0]) != 'l' || tn_lower(word[1]) != 'o' || tn_lower(word[2]) != 'd' ||
        !starts_word)
        return none;
    const char *digits = word + 3 + is_separator(word[3]);
    size_t count = strspn(digits, "0123456789");
    const char *rest = digits + count;
    if (count < 1 || count > 2 || (*rest && !is_separator(*rest)))
        return none;
    bool copy_number = *rest == '.' && strlen(rest) == 4 && strspn(rest + 1, "0123456789") == 3;
    return (level_name){(uint32_t)strtoul(digits, NULL, 10),
                        (size_t)(word - name) - (word > name && is_separator(word[-1])),
                        copy_number && word == name ? "" : rest};
}

/* The last level in the name counts. */
static level_name named_level(const char *name) {
    level_name found = {TN_NONE, 0, ""};
    for (size_t at = strlen(name); at-- > 0 && found.level == TN_NONE;)
        found = level_at(name, name + at);
    return found;
}

/* Siblings that differ only in their level are one family. */
static void find_named_lods(tn_import *import) {
    const tn_asset *asset = import->asset;
    tn_map bases = tn_map_new(import->scratch, 0);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < asset->nodes.count; i++) {
            const tn_node *node = &asset->nodes.items[i];
            tn_role *role = &import->roles.items[i];
            level_name name = named_level(node->name);
            if (name.level == TN_NONE || role->lod_level || node->offstage)
                continue;
            uint64_t family = tn_hash_pair(tn_hash_pair(node->parent, tn_hash_text(name.rest)),
                                           tn_hash_bytes(node->name, name.stem));
            if (pass == 0 && name.level == 0)
                *tn_map_slot(&bases, family) = i;
            if (pass == 1 && name.level > 0 &&
                (role->lod_of = tn_map_get(&bases, family)) != TN_NONE)
                role->lod_level = name.level;
        }
    }
}

static tn_collider_kind named_collider(const tn_asset *asset, const tn_node *node) {
    const char *parent = node->parent == TN_NONE ? "" : asset->nodes.items[node->parent].name;
    bool grouped = before_word(parent, strlen(parent), "Collider") < strlen(parent);
    size_t length = before_number(node->name);
    for (tn_collider_kind kind = TN_COLLIDER_BOX; kind <= TN_COLLIDER_MESH; kind++) {
        tn_collider_names names = tn_collider_names_of(kind);
        if (strncmp(node->name, names.unreal_prefix, 4) == 0 ||
            (grouped && before_word(node->name, length, names.word) < length))
            return kind;
    }
    return TN_COLLIDER_NONE;
}

/* A file of nothing but colliders is taken as the meshes that they are. */
static void find_named_colliders(tn_import *import) {
    const tn_asset *asset = import->asset;
    bool any_drawn = false;
    for (uint32_t i = 0; i < asset->nodes.count && !any_drawn; i++)
        any_drawn =
            asset->nodes.items[i].part != TN_NONE && !named_collider(asset, &asset->nodes.items[i]);
    for (uint32_t i = 0; any_drawn && i < asset->nodes.count; i++)
        if (asset->nodes.items[i].part != TN_NONE && !import->roles.items[i].collider)
            import->roles.items[i].collider = named_collider(asset, &asset->nodes.items[i]);
}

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

static const char *collider_name(tn_arena *arena, const char *name, tn_collider_kind kind) {
    tn_collider_names names = tn_collider_names_of(kind);
    name += strncmp(name, names.unreal_prefix, 4) == 0 ? 4 : 0;
    return tn_substring(arena, name, before_word(name, before_number(name), names.word));
}

/* What is not quite the shape that it claims to be becomes a hull. */
static void add_collider(tn_asset *asset, const tn_node *node, tn_collider_kind kind,
                         const tn_transform *world, uint32_t carrier) {
    tn_mesh *mesh = asset->parts.items[node->part].mesh;
    tn_collider collider = {kind, .name = collider_name(asset->arena, node->name, kind),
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

/* The writer gives the suffix back, so a name does not grow with each conversion. */
static void strip_lod0_suffixes(tn_import *import) {
    for (uint32_t i = 0; i < import->roles.count; i++) {
        if (!import->roles.items[i].lod_level)
            continue;
        tn_node *base = &import->asset->nodes.items[import->roles.items[i].lod_of];
        level_name name = named_level(base->name);
        if (name.level != 0)
            continue;
        const char *rest = name.rest + (!name.stem && *name.rest);
        base->name =
            name.stem || *rest || base->parent == TN_NONE
                ? tn_format(import->asset->arena, "%.*s%s", (int)name.stem, base->name, rest)
                : import->asset->nodes.items[base->parent].name;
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
    if (!import->options->ignore_names) {
        find_named_lods(import);
        find_named_colliders(import);
    }
    const tn_transform *worlds = tn_node_worlds(import->scratch, asset);
    uint32_t *carriers = tn_new(import->scratch, uint32_t, asset->nodes.count);
    for (uint32_t i = 0; i < asset->nodes.count; i++) {
        const tn_node *node = &asset->nodes.items[i];
        carriers[i] = node->moves ? i + 1 : node->parent == TN_NONE ? 0 : carriers[node->parent];
        if (import->roles.items[i].collider)
            add_collider(asset, node, import->roles.items[i].collider, &worlds[i], carriers[i]);
    }
    add_lods(import, worlds);
    strip_lod0_suffixes(import);
    spread_levels(import);
    unplace_hidden(import);
    keep_needed_wrappers(import);
    drop_nodes(import);
    keep_offstage_parts(import);
    drop_unplaced_parts(import->scratch, asset);
}
