/* Writes skins and animations. A channel is repeated for each of the file's nodes that stands for
 * its node, so that every level of detail moves. */
#include "formats/gltf/writer.h"

#include "base/groups.h"

#include <string.h>

typedef struct motion_writer {
    gltf_writer *writer;
    tn_groups placed, drawn; /* the file's nodes by id, and by the id of their mesh's node */
} motion_writer;

static tn_groups group_nodes(const gltf_writer *writer, bool by_mesh) {
    const gltf_layout *layout = &writer->layout;
    uint32_t *ids = tn_new(writer->export->scratch, uint32_t, layout->nodes.count), most = 0;
    for (uint32_t i = 0; i < layout->nodes.count; i++) {
        const gltf_node *node = &layout->nodes.items[i];
        ids[i] = by_mesh ? node->rig_id : node->id;
        most = TN_MAX(most, ids[i]);
    }
    return tn_group_by(writer->export->scratch, ids, layout->nodes.count, most + 1);
}

static tn_indices nodes_with(const tn_groups *groups, uint32_t id) {
    if (id == 0 || id >= groups->count)
        return (tn_indices){0};
    return (tn_indices){tn_group_items(groups, id), tn_group_size(groups, id), 0};
}

static uint32_t add_inverse_binds(gltf_writer *writer, const tn_armature *skin) {
    uint32_t count = skin->joint_ids.count;
    tn_vec4 *columns = tn_new(writer->export->scratch, tn_vec4, 4 * (size_t)count);
    for (size_t i = 0; i < 4 * (size_t)count; i++) {
        const tn_transform *bind = &skin->inverse_binds[i / 4];
        tn_vec3 v = tn_narrow((tn_dvec3[]){bind->x, bind->y, bind->z, bind->origin}[i % 4]);
        columns[i] = tn_v4(v.x, v.y, v.z, i % 4 == 3);
    }
    return tn_gltf_add_accessor(writer, float_array(columns, count, GLTF_MAT4), 0);
}

/* A skin is left out if any of its joints is. */
static void put_skin(motion_writer *state, uint32_t index) {
    gltf_writer *writer = state->writer;
    const tn_armature *skin = &writer->export->asset->motion->skins.items[index];
    tn_buffer joints = {.arena = writer->export->scratch};
    for (uint32_t i = 0; i < skin->joint_ids.count; i++) {
        tn_indices nodes = nodes_with(&state->placed, skin->joint_ids.items[i]);
        if (!nodes.count)
            return;
        put_count(&joints, NULL, nodes.items[0]);
    }
    writer->skin_numbers[index] = writer->skins.count;
    tn_buffer *out = open_entry(&writer->skins);
    put_name(out, skin->name);
    put_unless_empty(out, "joints", "[]", &joints);
    tn_indices skeleton = nodes_with(&state->placed, skin->skeleton_id);
    if (skeleton.count)
        put_count(out, "skeleton", skeleton.items[0]);
    if (skin->inverse_binds)
        put_count(out, "inverseBindMatrices", add_inverse_binds(writer, skin));
    tn_gltf_carry(writer, out, source_entry(writer->document, "skins", index + 1));
    put_end(out, "}");
}

/* A property that is true or false takes bytes, and every other takes floats. */
static bool holds_flags(const gltf_writer *writer, const gltf_json *sampler) {
    const gltf_json *accessor =
        source_entry(writer->document, "accessors", id_of(tn_gltf_member(sampler, "output")));
    return as_number(tn_gltf_member(accessor, "componentType")) == GLTF_UINT8 &&
           !is_a(tn_gltf_member(accessor, "normalized"), GLTF_TRUE);
}

static uint32_t add_keys(motion_writer *state, tn_keys keys, bool times, bool flags) {
    gltf_array array = float_array(keys.values, keys.count, keys.width);
    array.bounded = times;
    if (flags)
        array =
            tn_gltf_as_integers(state->writer->export->scratch, array, GLTF_UINT8, false, false);
    return tn_gltf_add_accessor(state->writer, array, 0);
}

static void put_sampler(motion_writer *state, gltf_list *samplers, const tn_channel *channel,
                        const gltf_json *source) {
    tn_buffer *out = open_entry(samplers);
    put_count(out, "input", add_keys(state, channel->times, true, false));
    put_count(out, "output",
              add_keys(state, channel->values, false, holds_flags(state->writer, source)));
    put_text(out, "interpolation", gltf_easings[channel->easing]);
    tn_gltf_carry(state->writer, out, source);
    put_end(out, "}");
}

static void add_pointers(tn_arena *arena, tn_strings *pointers, const char *list,
                         tn_indices indices, const char *rest) {
    for (uint32_t i = 0; i < indices.count; i++)
        tn_push(arena, pointers, tn_format(arena, "/%s/%u%s", list, indices.items[i], rest));
}

/* The pointer as it reads in this file: none if its object is left out, several for a node that is
 * there more than once. */
static tn_strings renumbered_pointers(const motion_writer *state, const char *pointer) {
    const gltf_writer *writer = state->writer;
    tn_arena *arena = writer->export->scratch;
    tn_strings pointers = {0};
    const char *rest;
    uint32_t id;
    if ((id = tn_gltf_pointer_id(pointer, "nodes", &rest))) {
        bool of_mesh = strncmp(rest, "/weights", 8) == 0;
        add_pointers(arena, &pointers, "nodes",
                     nodes_with(of_mesh ? &state->drawn : &state->placed, id), rest);
    } else if ((id = tn_gltf_pointer_id(pointer, "materials", &rest))) {
        uint32_t index = tn_map_get(&writer->materials_by_id, id);
        bool lost =
            index == TN_NONE || (writer->export->asset->original && strstr(rest, "Texture"));
        add_pointers(arena, &pointers, "materials", (tn_indices){&index, !lost, 0}, rest);
    } else if ((id = tn_gltf_pointer_id(pointer, "meshes", &rest))) {
        for (uint32_t i = 0; i < writer->layout.meshes.count; i++)
            add_pointers(arena, &pointers, "meshes",
                         (tn_indices){&i, writer->layout.meshes.items[i].id == id, 0}, rest);
    } else {
        tn_push(arena, &pointers, pointer);
    }
    return pointers;
}

/* It targets a node, or else `pointer`. */
static void put_channel(gltf_writer *writer, tn_buffer *out, const tn_channel *channel,
                        const gltf_json *source, uint32_t sampler, uint32_t node,
                        const char *pointer) {
    gltf_metadata more = no_metadata(writer);
    put_raw(out, NULL, "{");
    put_count(out, "sampler", sampler);
    put_raw(out, "target", "{");
    put_text(out, "path", gltf_paths[channel->path]);
    if (pointer) {
        tn_gltf_open_extension(writer, &more.extensions, "KHR_animation_pointer");
        put_text(&more.extensions, "pointer", pointer);
        put_end(&more.extensions, "}");
    } else {
        put_count(out, "node", node);
    }
    tn_gltf_put_metadata(writer, out, tn_gltf_member(source, "target"), more);
    put_end(out, "}");
    tn_gltf_carry(writer, out, source);
    put_end(out, "}");
}

/* Returns how many it made. */
static uint32_t put_channels(motion_writer *state, tn_buffer *out, const tn_channel *channel,
                             const gltf_json *source, uint32_t sampler) {
    if (channel->path == TN_PATH_POINTER) {
        const gltf_json *way =
            extension_of(tn_gltf_member(source, "target"), "KHR_animation_pointer");
        tn_strings pointers = renumbered_pointers(state, as_text(tn_gltf_member(way, "pointer")));
        for (uint32_t i = 0; i < pointers.count; i++)
            put_channel(state->writer, out, channel, source, sampler, 0, pointers.items[i]);
        return pointers.count;
    }
    tn_indices nodes = nodes_with(channel->path == TN_PATH_WEIGHTS ? &state->drawn : &state->placed,
                                  channel->node_id);
    for (uint32_t i = 0; i < nodes.count; i++)
        put_channel(state->writer, out, channel, source, sampler, nodes.items[i], NULL);
    return nodes.count;
}

/* One that moves nothing in this file is left out. */
static void put_animation(motion_writer *state, uint32_t index) {
    gltf_writer *writer = state->writer;
    const tn_animation *animation = &writer->export->asset->motion->animations.items[index];
    const gltf_json *source = source_entry(writer->document, "animations", index + 1);
    gltf_list samplers = {.text = {.arena = writer->export->scratch}};
    tn_buffer channels = samplers.text;
    for (uint32_t i = 0; i < animation->channels.count; i++) {
        const tn_channel *channel = &animation->channels.items[i];
        const gltf_json *own = item_at(tn_gltf_member(source, "channels"), channel->id - 1);
        if (put_channels(state, &channels, channel, own, samplers.count))
            put_sampler(state, &samplers, channel,
                        item_at(tn_gltf_member(source, "samplers"),
                                id_of(tn_gltf_member(own, "sampler")) - 1));
    }
    if (!samplers.count)
        return;
    tn_buffer *out = open_entry(&writer->animations);
    put_name(out, animation->name);
    put_unless_empty(out, "channels", "[]", &channels);
    put_unless_empty(out, "samplers", "[]", &samplers.text);
    tn_gltf_carry(writer, out, source);
    put_end(out, "}");
}

void tn_gltf_write_motion(gltf_writer *writer) {
    const tn_motion *motion = writer->export->asset->motion;
    if (!motion)
        return;
    tn_arena *scratch = writer->export->scratch;
    motion_writer state = {writer, group_nodes(writer, false), group_nodes(writer, true)};
    writer->skin_numbers = tn_new_unset(scratch, motion->skins.count);
    for (uint32_t i = 0; i < motion->skins.count; i++)
        put_skin(&state, i);
    for (uint32_t i = 0; i < motion->animations.count; i++)
        put_animation(&state, i);
}
