/* Skins and blend shapes, which FBX gives for each control point. */
#include "formats/fbx/reader.h"

#include "mesh/attribute.h"

enum {
    MOST_INFLUENCES = 8, /* on one vertex */
    MOST_JOINTS = UINT16_MAX
};

/* Heaviest first. */
typedef struct influences {
    float joints[MOST_INFLUENCES], weights[MOST_INFLUENCES];
} influences;

typedef struct skin_reader {
    fbx_reader *reader;
    tn_arena *arena;
    const fbx_shape *shape;
    tn_armature skin;
    TN_LIST(tn_transform) binds;
    tn_map joints;      /* by node */
    influences *points; /* for each control point */
} skin_reader;

static uint32_t joint_for(skin_reader *job, uint32_t node, tn_transform inverse_bind) {
    tn_asset *asset = job->reader->import->asset;
    uint32_t *joint = tn_map_slot(&job->joints, node);
    if (*joint == TN_NONE) {
        *joint = job->binds.count;
        tn_push(asset->arena, &job->skin.joint_ids, node + 1);
        tn_push(asset->arena, &job->binds, inverse_bind);
        asset->nodes.items[node].moves = true;
    }
    return *joint;
}

static void add_influence(tn_import *import, influences *point, float joint, float weight) {
    int at = 0;
    while (at < MOST_INFLUENCES - 1 && point->weights[at] > 0 && point->joints[at] != joint)
        at++;
    if (point->weights[at] > 0 && point->joints[at] != joint)
        tn_import_loses(import, "skin weights past the %d heaviest on a vertex", MOST_INFLUENCES);
    weight += point->joints[at] == joint ? point->weights[at] : 0;
    if (weight < point->weights[at])
        return;
    for (; at > 0 && point->weights[at - 1] < weight; at--) {
        point->joints[at] = point->joints[at - 1];
        point->weights[at] = point->weights[at - 1];
    }
    point->joints[at] = joint;
    point->weights[at] = weight;
}

/* A cluster's Transform leads from the mesh's model to its bone, as they were bound. */
static bool read_cluster(skin_reader *job, const fbx_object *cluster) {
    tn_import *import = job->reader->import;
    const fbx_object *bone = tn_fbx_member(cluster, "Model");
    fbx_numbers matrix = tn_fbx_array(import, job->arena, cluster->record, "Transform");
    fbx_numbers points = tn_fbx_array(import, job->arena, cluster->record, "Indexes");
    fbx_numbers weights = tn_fbx_array(import, job->arena, cluster->record, "Weights");
    if (!bone || bone->index == TN_NONE || (!points.count && !matrix.count))
        return true;
    if (matrix.count != 16 || points.count != weights.count)
        return tn_import_fail(import, "the skin of '%s' lacks a Transform or some Weights for '%s'",
                              job->shape->model->name, bone->name);
    const double *m = matrix.items;
    tn_transform bind = {{m[0], m[1], m[2]},
                         {m[4], m[5], m[6]},
                         {m[8], m[9], m[10]},
                         tn_scale(tn_d3(m[12], m[13], m[14]), job->reader->scene.unit_m)};
    bool sound = tn_finite(tn_narrow(tn_add(tn_add(bind.x, bind.y), tn_add(bind.z, bind.origin))));
    uint32_t joint = joint_for(job, bone->index, bind);
    for (uint32_t i = 0; i < points.count && sound; i++) {
        sound = points.items[i] >= 0 && fabs(weights.items[i]) < 1e30;
        if (sound && points.items[i] < job->shape->point_count && weights.items[i] > 1e-30)
            add_influence(import, &job->points[(uint32_t)points.items[i]], (float)joint,
                          (float)weights.items[i]);
    }
    return sound || tn_import_fail(import, "the skin of '%s' has an unfit number for '%s'",
                                   job->shape->model->name, bone->name);
}

/* A point that no bone holds stays with its model, which becomes a joint for it. */
static void normalize(skin_reader *job, influences *point) {
    double sum = 0;
    for (int k = 0; k < MOST_INFLUENCES; k++)
        sum += point->weights[k];
    for (int k = 0; k < MOST_INFLUENCES && sum > 0; k++)
        point->weights[k] = (float)(point->weights[k] / sum);
    if (sum == 0)
        *point = (influences){{(float)joint_for(job, job->shape->model->index, TN_IDENTITY)}, {1}};
}

/* False if no corner needs that set of four. */
static bool add_influence_set(const skin_reader *job, size_t set) {
    tn_mesh *mesh = job->shape->mesh;
    tn_arena *kept = job->reader->import->asset->arena;
    tn_vec4 *joints = tn_new(job->arena, tn_vec4, mesh->corner_count),
            *weights = tn_new(job->arena, tn_vec4, mesh->corner_count);
    bool needed = false;
    for (uint32_t c = 0; c < mesh->corner_count; c++) {
        memcpy(&joints[c], job->points[job->shape->points[c]].joints + 4 * set, sizeof *joints);
        memcpy(&weights[c], job->points[job->shape->points[c]].weights + 4 * set, sizeof *weights);
        needed |= weights[c].x > 0;
    }
    if (needed) {
        tn_mesh_set_attribute(job->arena, mesh,
                              (tn_attribute){tn_format(kept, "JOINTS_%zu", set), TN_PER_CORNER,
                                             TN_NEAREST, 4, joints});
        tn_mesh_set_attribute(job->arena, mesh,
                              (tn_attribute){tn_format(kept, "WEIGHTS_%zu", set), TN_PER_CORNER,
                                             TN_NEAREST, 4, weights});
    }
    return needed;
}

/* glTF wants a skin's joints under one node, so the root stays if only it is above them all. */
static void keep_common_root(tn_import *import, tn_indices joint_ids) {
    uint32_t first = 0;
    for (uint32_t i = 0; i < joint_ids.count; i++) {
        uint32_t top = joint_ids.items[i] - 1;
        while (import->asset->nodes.items[top].parent != 0)
            top = import->asset->nodes.items[top].parent;
        first = i == 0 ? top : first;
        import->roles.items[0].wrapper &= top == first;
    }
}

uint32_t tn_fbx_read_skin(fbx_reader *reader, tn_arena *arena, const fbx_shape *shape) {
    tn_import *import = reader->import;
    fbx_objects skins = tn_fbx_members(arena, shape->geometry, "Deformer", "Skin");
    if (!skins.count)
        return 0;
    fbx_objects clusters = tn_fbx_members(arena, skins.items[0], "Deformer", "Cluster");
    skin_reader job = {reader,
                       arena,
                       shape,
                       .skin.name = tn_valid_utf8(import->asset->arena, shape->model->name),
                       .joints = tn_map_new(arena, 0),
                       .points = tn_new(arena, influences, shape->point_count)};
    if (skins.count > 1)
        tn_import_loses(import, "the skins of a mesh after its first");
    const char *method = child_text(skins.items[0]->record, "SkinningType");
    if (tn_equal(method, "DualQuaternion") || tn_equal(method, "Blend"))
        tn_import_loses(import, "dual quaternion skinning, which becomes linear");
    if (clusters.count >= MOST_JOINTS)
        tn_import_over_limit(import, "joints in a skin", MOST_JOINTS - 1);
    for (uint32_t i = 0; i < clusters.count && !import->failed; i++)
        read_cluster(&job, clusters.items[i]);
    if (!job.binds.count || import->failed)
        return 0;
    bool *done = tn_new(arena, bool, shape->point_count);
    for (uint32_t c = 0; c < shape->mesh->corner_count; done[shape->points[c++]] = true)
        if (!done[shape->points[c]])
            normalize(&job, &job.points[shape->points[c]]);
    for (size_t set = 0; set < MOST_INFLUENCES / 4 && add_influence_set(&job, set);)
        set++;
    keep_common_root(import, job.skin.joint_ids);
    job.skin.inverse_binds = job.binds.items;
    tn_motion *motion = tn_import_motion(import);
    tn_push(import->asset->arena, &motion->skins, job.skin);
    return motion->skins.count;
}

/* Blend shapes ------------------------------------------------------------------------------- */

fbx_objects tn_fbx_morph_channels(tn_arena *arena, const fbx_object *geometry) {
    fbx_objects deformers = tn_fbx_members(arena, geometry, "Deformer", "BlendShape"),
                channels = {0};
    for (uint32_t i = 0; i < deformers.count; i++) {
        fbx_objects own =
            tn_fbx_members(arena, deformers.items[i], "Deformer", "BlendShapeChannel");
        for (uint32_t k = 0; k < own.count; k++)
            if (tn_fbx_member(own.items[k], "Geometry"))
                tn_push(arena, &channels, own.items[k]);
    }
    return channels;
}

/* Blender uses FullWeights for a mask, with a percentage for each offset. */
double tn_fbx_full_weight(fbx_reader *reader, const fbx_object *channel) {
    fbx_numbers full =
        reader->scene.from_blender
            ? (fbx_numbers){0}
            : tn_fbx_array(reader->import, reader->import->scratch, channel->record, "FullWeights");
    return full.count && full.items[full.count - 1] > 0 ? full.items[full.count - 1] : 100;
}

/* For each corner. NULL if the target has none, or they are all zero. */
static tn_vec3 *read_offsets(fbx_reader *reader, tn_arena *arena, const fbx_shape *shape,
                             const fbx_object *channel, const char *name,
                             const tn_transform *frame) {
    tn_import *import = reader->import;
    tn_arena *scratch = tn_arena_child(arena);
    fbx_objects steps = tn_fbx_members(scratch, channel, "Geometry", NULL);
    const fbx_object *target = *tn_last(&steps);
    if (steps.count > 1)
        tn_import_loses(import, "in-between blend shapes");
    fbx_numbers mask = tn_fbx_array(
        import, scratch, reader->scene.from_blender ? channel->record : NULL, "FullWeights");
    fbx_numbers points = tn_fbx_array(import, scratch, target->record, "Indexes");
    fbx_numbers given = tn_fbx_array(import, scratch, target->record, name);
    tn_vec3 *by_point = tn_new(scratch, tn_vec3, shape->point_count);
    bool any = false;
    for (size_t i = 0; i < points.count && given.count; i++) {
        const double *at =
            3 * i + 3 <= given.count ? given.items + 3 * i : (double[]){NAN, NAN, NAN};
        double share = mask.count == points.count ? mask.items[i] / 100 : 1;
        tn_vec3 offset =
            tn_narrow(tn_transform_vector(frame, tn_scale(tn_d3(at[0], at[1], at[2]), share)));
        if (!tn_finite(offset) || !(points.items[i] >= 0))
            tn_import_error(import, "the blend shape '%s' has unfit or too few %s", target->name,
                            name);
        else if (points.items[i] < shape->point_count)
            any |= tn_length2(by_point[(uint32_t)points.items[i]] = offset) > 0;
    }
    tn_vec3 *offsets = any ? tn_new(arena, tn_vec3, shape->mesh->corner_count) : NULL;
    for (uint32_t c = 0; any && c < shape->mesh->corner_count; c++)
        offsets[c] = by_point[shape->points[c]];
    tn_arena_free(scratch);
    return offsets;
}

static void add_offsets(tn_arena *kept, tn_arena *arena, tn_mesh *mesh, uint32_t target,
                        const char *base, tn_vec3 *offsets) {
    const char *name = tn_format(kept, TN_MORPH_PREFIX "%u:%s", target, base);
    tn_mesh_set_attribute(arena, mesh, (tn_attribute){name, TN_PER_CORNER, TN_LINEAR, 3, offsets});
}

static void read_target(fbx_reader *reader, tn_arena *arena, const fbx_shape *shape,
                        const fbx_object *channel, uint32_t number) {
    tn_arena *kept = reader->import->asset->arena;
    tn_transform turn = tn_frame(tn_d3(0, 0, 0), shape->geometric.x, shape->geometric.y);
    add_offsets(kept, arena, shape->mesh, number, "POSITION",
                read_offsets(reader, arena, shape, channel, "Vertices", &shape->geometric));
    if (shape->mesh->normals)
        add_offsets(kept, arena, shape->mesh, number, "NORMAL",
                    read_offsets(reader, arena, shape, channel, "Normals", &turn));
}

tn_part_rig tn_fbx_read_morphs(fbx_reader *reader, tn_arena *arena, const fbx_shape *shape) {
    tn_import *import = reader->import;
    fbx_objects channels = tn_fbx_morph_channels(arena, shape->geometry);
    if (channels.count > TN_MAX_MORPHS)
        tn_import_over_limit(import, "morph targets in a mesh", TN_MAX_MORPHS);
    float *weights = tn_new(import->asset->arena, float, channels.count);
    const char **names = tn_new(import->asset->arena, const char *, channels.count);
    for (uint32_t i = 0; i < channels.count && !import->failed; i++) {
        const fbx_object *channel = channels.items[i];
        double percent =
            tn_fbx_number(channel, "DeformPercent",
                          value_at(child_named(channel->record, "DeformPercent"), 0).number);
        names[i] = tn_valid_utf8(import->asset->arena, channel->name);
        weights[i] = (float)(percent / tn_fbx_full_weight(reader, channel));
        if (!isfinite(weights[i]))
            tn_import_error(import, "the weight of the blend shape '%s' is not finite", names[i]);
        read_target(reader, arena, shape, channel, i);
    }
    return (tn_part_rig){channels.count, weights, .morph_names = names};
}
