/* Reads animations and skins, and marks the nodes that they move. */
#include "formats/gltf/reader.h"

#include "base/text.h"

/* All of an accessor's numbers, which must be finite. Samplers that share it share the array. */
static tn_keys read_keys(gltf_reader *reader, gltf_item owner, const char *key,
                         uint32_t least_width, uint32_t most_width) {
    gltf_item reference = member(owner, key);
    const gltf_accessor *accessor = tn_gltf_accessor(reader, reference, least_width, most_width);
    if (!accessor || !accessor->count) {
        tn_gltf_error(reader, owner, "its '%s' is missing or empty", key);
        return (tn_keys){0};
    }
    tn_keys *keys = &reader->keys[accessor - reader->accessors];
    if (keys->values)
        return *keys;
    size_t count = (size_t)accessor->count * accessor->width;
    float *values = tn_new(reader->import->asset->arena, float, count);
    tn_gltf_gather(accessor, NULL, accessor->count, values, accessor->width);
    for (size_t i = 0; i < count && !reader->import->failed; i++)
        if (!isfinite(values[i]))
            tn_gltf_error(reader, owner, "element %zu of its '%s', accessors[%td], is not finite",
                          i / accessor->width, key, accessor - reader->accessors);
    return *keys = (tn_keys){values, accessor->count, accessor->width};
}

static void read_skin(gltf_reader *reader, gltf_item item, tn_armature *skin) {
    tn_arena *arena = reader->import->asset->arena;
    gltf_item joints = member(item, "joints"), joint = joints;
    skin->name = text_of(item, "name", "");
    for (uint32_t i = 0; i < length_of(joints.json); i++) {
        joint.json = item_at(joints.json, i);
        uint32_t node = tn_gltf_follow(reader, joint, "nodes").index;
        tn_push(arena, &skin->joint_ids, node + 1);
        if (!reader->import->failed)
            reader->moving_nodes[node] = true;
    }
    if (!skin->joint_ids.count)
        tn_gltf_error(reader, item, "it has no joints");
    gltf_item skeleton = tn_gltf_follow(reader, member(item, "skeleton"), "nodes");
    skin->skeleton_id = skeleton.json ? skeleton.index + 1 : 0;
    if (!member(item, "inverseBindMatrices").json)
        return;
    tn_keys matrices = read_keys(reader, item, "inverseBindMatrices", GLTF_MAT4, GLTF_MAT4);
    if (matrices.count < skin->joint_ids.count) {
        tn_gltf_error(reader, item, "it has %u joints, but %u inverse bind matrices",
                      skin->joint_ids.count, matrices.count);
        return;
    }
    tn_transform *binds = tn_new(arena, tn_transform, skin->joint_ids.count);
    for (size_t i = 0; i < skin->joint_ids.count; i++) {
        const float *m = matrices.values + GLTF_MAT4 * i;
        binds[i] = (tn_transform){
            {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    }
    skin->inverse_binds = binds;
}

static uint32_t find_word(const char *const *words, uint32_t count, const char *word) {
    return tn_strings_find((tn_strings){(const char **)words, count, count}, word);
}

static uint32_t morph_count_at(gltf_reader *reader, uint32_t node_id) {
    gltf_item node = tn_gltf_entry(reader, "nodes", node_id - 1);
    gltf_item mesh = tn_gltf_follow(reader, member(node, "mesh"), "meshes");
    return length_of(tn_gltf_member(item_at(member(mesh, "primitives").json, 0), "targets"));
}

/* A pointer to a node's placement or weights is an ordinary channel under another name. */
static void follow_pointer(gltf_reader *reader, gltf_item target, tn_channel *channel) {
    const char *pointer = text_of(extension(target, "KHR_animation_pointer"), "pointer", "");
    const char *rest;
    uint32_t node = tn_gltf_pointer_id(pointer, "nodes", &rest);
    uint32_t path = node ? find_word(gltf_paths, TN_PATH_POINTER, rest + 1) : TN_NONE;
    uint32_t material = tn_gltf_pointer_id(pointer, "materials", &rest);
    if (*pointer != '/' || node > list_size(reader, "nodes") ||
        material > list_size(reader, "materials"))
        tn_gltf_error(reader, target, "the pointer '%s' leads nowhere", pointer);
    else if (material)
        reader->import->asset->materials.items[material - 1].varies = true;
    else if (path != TN_NONE)
        *channel = (tn_channel){node, (tn_channel_path)path, .id = channel->id};
}

/* False for a channel that moves nothing. */
static bool read_target(gltf_reader *reader, gltf_item target, tn_channel *channel) {
    const char *name = text_of(target, "path", "");
    uint32_t path = find_word(gltf_paths, TN_COUNT(gltf_paths), name);
    gltf_item node = tn_gltf_follow(reader, member(target, "node"), "nodes");
    if (path == TN_NONE)
        return tn_gltf_fail(reader, target, "'%s' is not a path that a channel may have", name);
    channel->path = (tn_channel_path)path;
    if (path == TN_PATH_POINTER)
        follow_pointer(reader, target, channel);
    else if (node.json)
        channel->node_id = node.index + 1;
    return !reader->import->failed && (channel->node_id || channel->path == TN_PATH_POINTER);
}

static void read_sampler(gltf_reader *reader, gltf_item sampler, tn_channel *channel) {
    static const uint32_t widths[] = {3, 4, 3, 1, 0};
    const char *name = text_of(sampler, "interpolation", "LINEAR");
    uint32_t easing = find_word(gltf_easings, TN_COUNT(gltf_easings), name);
    if (easing == TN_NONE)
        tn_gltf_error(reader, sampler, "'%s' is not a kind of interpolation", name);
    uint32_t width = widths[channel->path];
    channel->easing = (tn_easing)easing;
    channel->times = read_keys(reader, sampler, "input", 1, 1);
    channel->values = read_keys(reader, sampler, "output", width ? width : 1, width ? width : 4);
    const float *times = channel->times.values;
    for (uint32_t i = 0; i < channel->times.count && !reader->import->failed; i++)
        if (times[i] < (i ? times[i - 1] : -INFINITY))
            tn_gltf_error(reader, sampler, "its times go backward at key %u", i);
    uint64_t wanted = (uint64_t)channel->times.count * (easing == TN_EASE_CUBIC ? 3 : 1);
    if (channel->path == TN_PATH_WEIGHTS)
        wanted *= morph_count_at(reader, channel->node_id);
    bool any_multiple = channel->path == TN_PATH_POINTER && wanted;
    if (any_multiple ? channel->values.count % wanted != 0 : channel->values.count != wanted)
        tn_gltf_error(reader, sampler, "a %s channel with %u keys needs %llu values, and has %u",
                      gltf_paths[channel->path], channel->times.count, (unsigned long long)wanted,
                      channel->values.count);
}

static void read_animation(gltf_reader *reader, gltf_item item, tn_animation *animation) {
    const gltf_json *channels = member(item, "channels").json;
    animation->name = text_of(item, "name", "");
    for (uint32_t i = 0; i < length_of(channels) && !reader->import->failed; i++) {
        gltf_item source = {item_at(channels, i), item.list, item.index}, sampler = source;
        tn_channel channel = {.id = i + 1};
        if (!read_target(reader, member(source, "target"), &channel))
            continue;
        sampler.json = item_at(member(item, "samplers").json,
                               tn_gltf_count(reader, source, "sampler", TN_NONE));
        if (!sampler.json)
            tn_gltf_error(reader, item, "the sampler of channel %u is not among its own", i);
        read_sampler(reader, sampler, &channel);
        if (channel.path <= TN_PATH_SCALE)
            reader->moving_nodes[channel.node_id - 1] = true;
        tn_push(reader->import->asset->arena, &animation->channels, channel);
    }
}

void tn_gltf_read_motion(gltf_reader *reader) {
    tn_import *import = reader->import;
    for (uint32_t i = 0; i < list_size(reader, "skins") && !import->failed; i++) {
        tn_armature skin = {0};
        read_skin(reader, tn_gltf_entry(reader, "skins", i), &skin);
        tn_motion *motion = tn_import_motion(import);
        tn_push(import->asset->arena, &motion->skins, skin);
    }
    for (uint32_t i = 0; i < list_size(reader, "animations") && !import->failed; i++) {
        tn_animation animation = {0};
        read_animation(reader, tn_gltf_entry(reader, "animations", i), &animation);
        tn_motion *motion = tn_import_motion(import);
        tn_push(import->asset->arena, &motion->animations, animation);
    }
}

const float *tn_gltf_morph_weights(gltf_reader *reader, gltf_item owner, uint32_t count) {
    double *given = tn_new(reader->import->scratch, double, count);
    if (!count || !tn_gltf_numbers(reader, owner, "weights", given, count))
        return NULL;
    float *weights = tn_new(reader->import->asset->arena, float, count);
    for (uint32_t i = 0; i < count; i++)
        if (!isfinite(weights[i] = (float)given[i]))
            tn_gltf_error(reader, owner, "a morph weight is not finite");
    return weights;
}

void tn_gltf_read_rig(gltf_reader *reader, gltf_item node) {
    gltf_item skin = tn_gltf_follow(reader, member(node, "skin"), "skins");
    if (skin.json)
        tn_import_node_rig(reader->import, node.index + 1)->skin = skin.index + 1;
    if (member(node, "weights").json)
        tn_import_node_rig(reader->import, node.index + 1)->weights =
            tn_gltf_morph_weights(reader, node, morph_count_at(reader, node.index + 1));
}
