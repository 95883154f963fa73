/* The layout's nodes, scenes and physics shapes, turned to Y up. */
#include "formats/gltf/writer.h"

#include "base/groups.h"
#include "formats/axes.h"
#include "formats/gltf/trs.h"

static tn_trs trs_in_file(const tn_transform *local) {
    tn_transform turned = tn_placement_in(TN_Y_UP, local);
    return tn_trs_of(&turned);
}

/* Survey coordinates need more figures than a float has. */
static void put_translation(tn_buffer *out, tn_dvec3 at) {
    if (!tn_same(at, tn_d3(0, 0, 0)))
        put_reals(out, "translation", (double[]){at.x, at.y, at.z}, 3, 13);
}

static void read_numbers(const gltf_json *array, double *values, uint32_t count) {
    for (uint32_t i = 0; length_of(array) == count && i < count; i++)
        values[i] = as_number(item_at(array, i));
}

/* Many rotations and scales give one matrix, and an animation of one needs the other as it was. */
static bool keeps_own_trs(const gltf_json *source, const tn_transform *local) {
    tn_transform now = tn_placement_in(TN_Y_UP, local);
    double scale[3] = {1, 1, 1};
    tn_trs trs = {.rotation = {0, 0, 0, 1}};
    read_numbers(tn_gltf_member(source, "scale"), scale, 3);
    read_numbers(tn_gltf_member(source, "rotation"), trs.rotation, 4);
    trs.scale = tn_d3(scale[0], scale[1], scale[2]);
    tn_transform was = tn_trs_compose(&trs);
    double norm = 0;
    for (int i = 0; i < 4; i++)
        norm += trs.rotation[i] * trs.rotation[i];
    return source && fabs(norm - 1) < 1e-4 && tn_same(was.x, now.x) && tn_same(was.y, now.y) &&
           tn_same(was.z, now.z);
}

static void put_placement(gltf_writer *writer, tn_buffer *out, const tn_transform *local,
                          const gltf_json *source) {
    tn_trs trs = trs_in_file(local);
    put_translation(out, trs.translation);
    if (keeps_own_trs(source, local)) {
        tn_gltf_copy(writer, out, source, "rotation");
        tn_gltf_copy(writer, out, source, "scale");
        return;
    }
    tn_vec3 scale = tn_narrow(trs.scale);
    double *turn = trs.rotation;
    for (int i = 0; i < 3; i++)
        turn[i] = fabs(turn[i]) < 1e-12 ? 0 : turn[i];
    if (turn[0] != 0 || turn[1] != 0 || turn[2] != 0)
        put_reals(out, "rotation", turn, 4, 9);
    if (!tn_same(scale, tn_v3(1, 1, 1)))
        put_floats(out, "scale", (float[]){scale.x, scale.y, scale.z}, 3);
}

static void put_instance_column(gltf_writer *writer, tn_buffer *out, const char *name,
                                const void *data, uint32_t count, uint32_t width) {
    put_count(out, name, tn_gltf_add_accessor(writer, float_array(data, count, width), 0));
}

/* A viewer that passed over the extension would draw one copy, so it is required. */
static void put_instances(gltf_writer *writer, tn_buffer *out, const gltf_node *node) {
    tn_arena *scratch = writer->export->scratch;
    uint32_t count = node->instances.count;
    tn_vec3 *places = tn_new(scratch, tn_vec3, count), *scales = tn_new(scratch, tn_vec3, count);
    tn_vec4 *turns = tn_new(scratch, tn_vec4, count);
    for (uint32_t i = 0; i < count; i++) {
        tn_trs trs = trs_in_file(&node->instances.items[i]);
        const double *turn = trs.rotation;
        places[i] = tn_narrow(trs.translation);
        turns[i] = tn_v4((float)turn[0], (float)turn[1], (float)turn[2], (float)turn[3]);
        scales[i] = tn_narrow(trs.scale);
    }
    tn_gltf_require(writer, "EXT_mesh_gpu_instancing");
    tn_gltf_open_extension(writer, out, "EXT_mesh_gpu_instancing");
    put_raw(out, "attributes", "{");
    put_instance_column(writer, out, "TRANSLATION", places, count, 3);
    put_instance_column(writer, out, "ROTATION", turns, count, 4);
    put_instance_column(writer, out, "SCALE", scales, count, 3);
    put_end(out, "}}");
}

static void put_indices(tn_buffer *out, const char *key, const uint32_t *indices, uint32_t count) {
    put_raw(out, key, "[");
    for (uint32_t i = 0; i < count; i++)
        put_count(out, NULL, indices[i]);
    put_end(out, "]");
}

static void put_physics(gltf_writer *writer, tn_buffer *out, const gltf_node *node) {
    if (!node->body && node->shape == TN_NONE)
        return;
    tn_gltf_open_extension(writer, out, "OMI_physics_body");
    put_raw(out, node->body ? "motion" : "collider", "{");
    if (node->body)
        put_text(out, "type", node->body == GLTF_STATIC_BODY ? "static" : "kinematic");
    else
        put_count(out, "shape", node->shape);
    put_end(out, "}}");
}

static void put_light(gltf_writer *writer, tn_buffer *out, const gltf_node *node) {
    const tn_light *light = &node->light;
    writer->lights.text.arena = writer->export->scratch;
    tn_buffer *entry = open_entry(&writer->lights);
    put_name(entry, node->name);
    put_text(entry, "type", light->kind == TN_LIGHT_SPOT ? "spot" : "point");
    put_floats(entry, "color", (float[]){light->color.x, light->color.y, light->color.z}, 3);
    put_float(entry, "intensity", light->candelas);
    if (light->range_m > 0)
        put_float(entry, "range", light->range_m);
    if (light->kind == TN_LIGHT_SPOT) {
        put_raw(entry, "spot", "{");
        put_float(entry, "innerConeAngle", 0.75F * light->cone_radians);
        put_float(entry, "outerConeAngle", light->cone_radians);
        put_end(entry, "}");
    }
    put_end(entry, "}");
    tn_gltf_open_extension(writer, out, "KHR_lights_punctual");
    put_count(out, "light", writer->lights.count - 1);
    put_end(out, "}");
}

static gltf_metadata additions_to(gltf_writer *writer, const gltf_node *node) {
    gltf_metadata more = no_metadata(writer);
    const gltf_levels *levels = node->levels;
    if (levels && tn_engine_of(writer->export->options->target)->open) {
        tn_gltf_open_extension(writer, &more.extensions, "MSFT_lod");
        put_indices(&more.extensions, "ids", levels->nodes + 1, levels->count - 1);
        put_end(&more.extensions, "}");
    }
    put_physics(writer, &more.extensions, node);
    if (node->light.kind != TN_LIGHT_NONE)
        put_light(writer, &more.extensions, node);
    if (node->instances.count)
        put_instances(writer, &more.extensions, node);
    if (levels)
        put_floats(&more.extras, "MSFT_screencoverage", levels->coverage, levels->count);
    if (node->wrapper)
        put_raw(&more.extras, GLTF_WRAPPER_KEY, "true");
    if (node->pivot)
        put_raw(&more.extras, GLTF_PIVOT_KEY, "true");
    return more;
}

static void put_mesh_use(const gltf_writer *writer, tn_buffer *out, const gltf_node *node) {
    const tn_motion *motion = writer->export->asset->motion;
    tn_node_rig rig = tn_rig_of_node(motion, node->rig_id);
    uint32_t morphs =
        tn_rig_of_part(motion, writer->layout.meshes.items[node->mesh].id).morph_count;
    put_count(out, "mesh", node->mesh);
    if (rig.skin && writer->skin_numbers[rig.skin - 1] != TN_NONE)
        put_count(out, "skin", writer->skin_numbers[rig.skin - 1]);
    if (rig.weights && morphs)
        put_floats(out, "weights", rig.weights, morphs);
}

static void put_scene(gltf_writer *writer, const gltf_json *source, const tn_buffer *nodes) {
    const char *name = as_text(tn_gltf_member(source, "name"));
    tn_buffer *out = open_entry(&writer->scenes);
    put_name(out, name ? name : writer->export->asset->name);
    put_unless_empty(out, "nodes", "[]", nodes);
    tn_gltf_carry(writer, out, source);
    put_end(out, "}");
}

/* The default scene has the top nodes that are not hidden, and each other has those that it had. */
static void put_scenes(gltf_writer *writer) {
    const gltf_layout *layout = &writer->layout;
    const gltf_json *root = writer->document ? writer->document->root : NULL;
    const gltf_json *scenes = tn_gltf_member(root, "scenes");
    uint32_t main = TN_MAX(id_of(tn_gltf_member(root, "scene")), 1) - 1;
    tn_buffer shown = {.arena = writer->export->scratch};
    tn_map tops = tn_map_new(shown.arena, 0);
    for (uint32_t i = 0; i < layout->nodes.count; i++) {
        const gltf_node *node = &layout->nodes.items[i];
        if (node->parent == TN_NONE && !node->hidden)
            put_count(&shown, NULL, i);
        if (node->parent == TN_NONE && node->id)
            *tn_map_slot(&tops, node->id) = i;
    }
    if (writer->export->asset->excerpt || length_of(scenes) < 2) {
        put_scene(writer, item_at(scenes, main), &shown);
        return;
    }
    writer->default_scene = main;
    for (uint32_t i = 0; i < length_of(scenes); i++) {
        const gltf_json *listed = tn_gltf_member(item_at(scenes, i), "nodes");
        tn_buffer own = {.arena = shown.arena};
        for (uint32_t k = 0; k < length_of(listed); k++)
            if (tn_map_get(&tops, id_of(item_at(listed, k))) != TN_NONE)
                put_count(&own, NULL, tn_map_get(&tops, id_of(item_at(listed, k))));
        put_scene(writer, item_at(scenes, i), i == main ? &shown : &own);
    }
}

/* Godot reads a capsule as the extension's early drafts had it: one radius, and the whole height.
 * Other files also get `radius`, which leaves such a reader only a little short. */
static void put_capsule(const gltf_writer *writer, tn_buffer *out, tn_vec3 half) {
    bool early_draft = writer->export->options->target == TN_TARGET_GODOT;
    put_float(out, "height", 2 * (early_draft ? half.z : fmaxf(half.z - half.x, 0)));
    if (!early_draft) {
        put_float(out, "radiusBottom", half.x);
        put_float(out, "radiusTop", half.x);
    }
}

static void put_shape(gltf_writer *writer, const gltf_shape *shape) {
    tn_collider_kind kind = shape->collider->kind;
    tn_vec3 half = tn_narrow(shape->collider->half_size);
    tn_buffer *out = open_entry(&writer->shapes);
    put_text(out, "type", gltf_shapes[kind]);
    put_raw(out, gltf_shapes[kind], "{");
    if (kind == TN_COLLIDER_BOX)
        put_floats(out, "size", (float[]){2 * half.x, 2 * half.z, 2 * half.y}, 3);
    else if (shape->collider->hull)
        put_count(out, "mesh", shape->mesh);
    else
        put_float(out, "radius", half.x);
    if (kind == TN_COLLIDER_CAPSULE)
        put_capsule(writer, out, half);
    put_end(out, "}}");
}

void tn_gltf_write_nodes(gltf_writer *writer) {
    const gltf_layout *layout = &writer->layout;
    uint32_t count = layout->nodes.count;
    uint32_t *parents = tn_new(writer->export->scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        parents[i] = layout->nodes.items[i].parent;
    tn_groups children = tn_group_by(writer->export->scratch, parents, count, count);
    for (uint32_t i = 0; i < count; i++) {
        const gltf_node *node = &layout->nodes.items[i];
        tn_buffer *out = open_entry(&writer->nodes);
        const gltf_json *source = source_entry(writer->document, "nodes", node->id);
        put_name(out, node->name);
        if (node->mesh != TN_NONE)
            put_mesh_use(writer, out, node);
        tn_gltf_copy(writer, out, source, "camera");
        put_placement(writer, out, &node->local, source);
        if (tn_group_size(&children, i))
            put_indices(out, "children", tn_group_items(&children, i), tn_group_size(&children, i));
        tn_gltf_put_metadata(writer, out, source, additions_to(writer, node));
        put_end(out, "}");
    }
    put_scenes(writer);
    for (uint32_t i = 0; i < layout->shapes.count; i++)
        put_shape(writer, &layout->shapes.items[i]);
}
