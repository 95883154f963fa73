#include "formats/pose.h"

#include "base/text.h"
#include "formats/axes.h"
#include "mesh/weld.h"

#include <stdlib.h>

/* A joint that moves a point at unit distance by less than this is in its bind pose. */
static const double BIND_POSE_SLACK = 1e-5;

uint32_t tn_morph_of(const tn_attribute *attribute, const char **base) {
    if (strncmp(attribute->name, TN_MORPH_PREFIX, strlen(TN_MORPH_PREFIX)) != 0)
        return TN_NONE;
    char *colon;
    unsigned long target = strtoul(attribute->name + strlen(TN_MORPH_PREFIX), &colon, 10);
    *base = colon + 1;
    return *colon == ':' && target < TN_MAX_MORPHS ? (uint32_t)target : TN_NONE;
}

static tn_vec3 *tangent_way(const tn_mesh *mesh, uint32_t corner) {
    return (tn_vec3 *)&mesh->tangents[corner];
}

/* In a mesh with a vertex for each corner. Directions are left at the length that they come to. */
static void morph(tn_mesh *mesh, const tn_part_rig *rig, float sign) {
    for (uint32_t i = 0; rig->rest_weights && i < mesh->extra_count; i++) {
        const char *base;
        uint32_t target = tn_morph_of(&mesh->extras[i], &base);
        if (target >= rig->morph_count || !tn_equal(base, "POSITION"))
            continue;
        const tn_vec3 *offsets = mesh->extras[i].values;
        for (uint32_t c = 0; c < mesh->corner_count; c++)
            mesh->positions[c] = tn_step(mesh->positions[c], tn_from_y_up(offsets[c]),
                                         sign * rig->rest_weights[target]);
    }
}

/* Four joints for each corner, and their weights. */
typedef struct influence {
    const float *joints, *weights;
} influence;

typedef TN_LIST(influence) influences;

static influences influences_of(tn_arena *arena, const tn_mesh *mesh) {
    for (influences sets = {0};;) {
        influence set = {tn_attribute_values(mesh, tn_format(arena, "JOINTS_%u", sets.count)),
                         tn_attribute_values(mesh, tn_format(arena, "WEIGHTS_%u", sets.count))};
        if (!set.joints || !set.weights)
            return sets;
        tn_push(arena, &sets, set);
    }
}

static tn_transform blend_joints(influences sets, const tn_part_rig *rig, size_t corner) {
    tn_transform sum = {0};
    for (const influence *set = sets.items; set < sets.items + sets.count; set++) {
        for (size_t k = 4 * corner; k < 4 * corner + 4; k++) {
            if (set->weights[k] == 0 || !(set->joints[k] < (float)rig->joint_count))
                continue;
            const tn_transform *joint = &rig->rest_joints[(uint32_t)set->joints[k]];
            double weight = set->weights[k];
            sum = (tn_transform){tn_step(sum.x, joint->x, weight), tn_step(sum.y, joint->y, weight),
                                 tn_step(sum.z, joint->z, weight),
                                 tn_step(sum.origin, joint->origin, weight)};
        }
    }
    return sum;
}

/* A corner that its joints would flatten stays where it is, since that could not be undone. */
static void skin(tn_arena *arena, tn_mesh *mesh, const tn_part_rig *rig, bool undo) {
    influences sets = influences_of(arena, mesh);
    for (uint32_t c = 0; rig->rest_joints && c < mesh->corner_count; c++) {
        tn_transform blend = blend_joints(sets, rig, c);
        if (!(fabs(tn_determinant(&blend)) > 1e-3 * pow(tn_mean_scale(&blend), 3)))
            continue;
        blend = undo ? tn_inverse(&blend) : blend;
        mesh->positions[c] = tn_narrow(tn_transform_point(&blend, tn_widen(mesh->positions[c])));
        if (mesh->normals)
            mesh->normals[c] = tn_narrow(tn_transform_normal(&blend, tn_widen(mesh->normals[c])));
        if (mesh->tangents)
            *tangent_way(mesh, c) =
                tn_narrow(tn_unit(tn_transform_vector(&blend, tn_widen(*tangent_way(mesh, c)))));
    }
}

/* Corners at one vertex may part ways, so each gets its own, and those that agree are rejoined. */
static tn_mesh *posed(tn_arena *arena, const tn_mesh *mesh, const tn_part_rig *rig, bool undo) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_mesh split = *mesh;
    split.vertex_count = mesh->corner_count;
    split.positions = tn_new(scratch, tn_vec3, mesh->corner_count);
    split.corner_vertices = tn_new(scratch, uint32_t, mesh->corner_count);
    split.normals = tn_copy(arena, mesh->normals, mesh->corner_count);
    split.tangents = tn_copy(arena, mesh->tangents, mesh->corner_count);
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        split.positions[c] = mesh->positions[mesh->corner_vertices[c]];
        split.corner_vertices[c] = c;
    }
    if (!undo)
        morph(&split, rig, 1);
    skin(scratch, &split, rig, undo);
    if (undo)
        morph(&split, rig, -1);
    tn_mesh *joined = tn_mesh_welded(arena, &split, 0);
    joined->strokes = mesh->strokes ? posed(arena, mesh->strokes, rig, undo) : NULL;
    tn_arena_free(scratch);
    return joined;
}

const tn_mesh *tn_unposed(tn_arena *arena, const tn_mesh *mesh, const tn_part_rig *rig) {
    return rig->rest_joints || rig->rest_weights ? posed(arena, mesh, rig, true) : mesh;
}

static bool check_influences(tn_import *import, const tn_part *part, const tn_mesh *mesh,
                             uint32_t joint_count) {
    influences sets = influences_of(import->scratch, mesh);
    for (const influence *set = sets.items; set < sets.items + sets.count; set++) {
        for (size_t k = 0; k < 4 * (size_t)mesh->corner_count; k++) {
            if (!(set->weights[k] >= 0) || isinf(set->weights[k]))
                return tn_import_fail(import, "mesh '%s' has a skin weight of %g", part->name,
                                      set->weights[k]);
            if (set->weights[k] > 0 && !(set->joints[k] < (float)joint_count))
                return tn_import_fail(import, "mesh '%s' uses joint %g, but its skin has %u",
                                      part->name, set->joints[k], joint_count);
        }
    }
    return !mesh->strokes || check_influences(import, part, mesh->strokes, joint_count);
}

static bool is_bind_pose(const tn_transform *joint, double reach) {
    double turn = tn_distance(joint->x, tn_d3(1, 0, 0)) + tn_distance(joint->y, tn_d3(0, 1, 0)) +
                  tn_distance(joint->z, tn_d3(0, 0, 1));
    return turn < BIND_POSE_SLACK && tn_length(joint->origin) <= BIND_POSE_SLACK * reach;
}

typedef struct posing {
    tn_import *import;
    const tn_transform *worlds;
    tn_map nodes; /* by id */
} posing;

/* NULL if the mesh is in that pose already. */
static const tn_transform *rest_joints(const posing *job, const tn_armature *bones, uint32_t node) {
    tn_asset *asset = job->import->asset;
    const tn_mesh *mesh = asset->parts.items[asset->nodes.items[node].part].mesh;
    double reach = tn_box_diagonal(tn_mesh_bounds(mesh, NULL));
    tn_transform to_part = tn_inverse(&job->worlds[node]);
    tn_transform *joints = tn_new(asset->arena, tn_transform, bones->joint_ids.count);
    bool bound = true;
    for (uint32_t i = 0; i < bones->joint_ids.count; i++) {
        tn_transform unbind =
            bones->inverse_binds ? tn_placement_from_y_up(&bones->inverse_binds[i]) : TN_IDENTITY;
        uint32_t joint = tn_map_get(&job->nodes, bones->joint_ids.items[i]);
        if (joint == TN_NONE) {
            tn_import_error(job->import, "a joint of the skin '%s' is not among its nodes",
                            bones->name);
            return NULL;
        }
        joints[i] = tn_compose(&job->worlds[joint], &unbind);
        joints[i] = tn_compose(&to_part, &joints[i]);
        bound &= is_bind_pose(&joints[i], reach);
    }
    return bound ? NULL : joints;
}

static void pose_part(const posing *job, uint32_t node) {
    tn_asset *asset = job->import->asset;
    tn_motion *motion = job->import->motion;
    tn_part *part = &asset->parts.items[asset->nodes.items[node].part];
    tn_node_rig placed = tn_rig_of_node(motion, asset->nodes.items[node].id);
    tn_part_rig *rig = tn_import_part_rig(job->import, part->id);
    const float *weights = placed.weights ? placed.weights : rig->weights;
    for (uint32_t i = 0; weights && i < rig->morph_count; i++)
        rig->rest_weights = weights[i] != 0 ? weights : rig->rest_weights;
    if (placed.skin) {
        const tn_armature *bones = &motion->skins.items[placed.skin - 1];
        rig->joint_count = bones->joint_ids.count;
        if (check_influences(job->import, part, part->mesh, rig->joint_count))
            rig->rest_joints = rest_joints(job, bones, node);
    }
    if (!rig->rest_joints && !rig->rest_weights)
        return;
    part->mesh = posed(asset->arena, part->mesh, rig, false);
    for (tn_lod *lod = part->lods.items; lod < part->lods.items + part->lods.count; lod++)
        lod->mesh = posed(asset->arena, lod->mesh, rig, false);
}

bool tn_take_rest_pose(tn_import *import) {
    tn_asset *asset = import->asset;
    if (!import->motion)
        return true;
    posing job = {import, tn_node_worlds(import->scratch, asset),
                  tn_nodes_by_id(import->scratch, asset)};
    bool *done = tn_new(import->scratch, bool, asset->parts.count);
    for (uint32_t i = 0; i < asset->nodes.count && !import->failed; i++) {
        uint32_t part = asset->nodes.items[i].part;
        if (part != TN_NONE && !done[part])
            pose_part(&job, i);
        if (part != TN_NONE)
            done[part] = true;
    }
    return !import->failed;
}
