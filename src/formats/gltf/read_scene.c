/* The node tree of the default scene, with its instances, LODs and physics shapes; and after it,
 * offstage, the nodes that are not in that scene. */
#include "formats/gltf/reader.h"

#include "base/text.h"
#include "formats/gltf/trs.h"

typedef struct visit {
    gltf_item node;
    uint32_t parent;
    uint32_t lod_level, lod_of;
} visit;

typedef struct scene_walk {
    gltf_reader *reader;
    TN_LIST(visit) stack; /* no recursion, since a chain of nodes may be as long as the file */
    uint32_t *numbers;    /* for each of the file's nodes, its latest copy in the asset */
    uint32_t *shape_parts;
    const gltf_json *shapes;
    bool offstage;
} scene_walk;

static tn_transform read_transform(gltf_reader *reader, gltf_item node) {
    double m[16];
    if (tn_gltf_numbers(reader, node, "matrix", m, 16))
        return (tn_transform){
            {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    tn_trs trs = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    if (tn_gltf_numbers(reader, node, "translation", m, 3))
        trs.translation = tn_d3(m[0], m[1], m[2]);
    if (tn_gltf_numbers(reader, node, "scale", m, 3))
        trs.scale = tn_d3(m[0], m[1], m[2]);
    tn_gltf_numbers(reader, node, "rotation", trs.rotation, 4);
    return tn_trs_compose(&trs);
}

static void add_instances(gltf_reader *reader, gltf_item attributes, tn_node copy, tn_role role) {
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const gltf_accessor *columns[3];
    uint32_t count = TN_NONE;
    for (int k = 0; k < 3; k++) {
        uint32_t width = k == 1 ? 4 : 3;
        columns[k] = tn_gltf_accessor(reader, member(attributes, names[k]), width, width);
        if (columns[k] && count != TN_NONE && count != columns[k]->count)
            tn_gltf_error(reader, attributes, "its instance attributes differ in length");
        count = columns[k] ? columns[k]->count : count;
    }
    if (members_in(attributes.json) > (uint32_t)(!!columns[0] + !!columns[1] + !!columns[2]))
        tn_import_loses(reader->import, "the custom attributes of instances");
    count = count == TN_NONE ? 1 : count;
    if (count > TN_MAX_NODES)
        tn_import_over_limit(reader->import, "nodes", TN_MAX_NODES);
    for (uint32_t i = 0; i < count && !reader->import->failed; i++) {
        float v[3][4] = {{0}, {0, 0, 0, 1}, {1, 1, 1}};
        for (int k = 0; k < 3; k++)
            if (columns[k])
                tn_gltf_gather(columns[k], &i, 1, v[k], 4);
        copy.local = tn_trs_compose(&(tn_trs){{v[0][0], v[0][1], v[0][2]},
                                              {v[1][0], v[1][1], v[1][2], v[1][3]},
                                              {v[2][0], v[2][1], v[2][2]}});
        tn_import_node(reader->import, copy);
        *tn_last(&reader->import->roles) = role;
    }
}

/* Early drafts give a capsule one radius and its whole height; later ones, two radii and the
 * height between its caps. */
static tn_dvec3 read_half_size(gltf_reader *reader, gltf_item details, tn_collider_kind kind) {
    double size[3] = {1, 1, 1}, radius = tn_gltf_number(reader, details, "radius", 0.5);
    if (kind == TN_COLLIDER_BOX) {
        tn_gltf_numbers(reader, details, "size", size, 3);
        return tn_d3(size[0] / 2, size[2] / 2, size[1] / 2);
    }
    if (member(details, "radius").json && !member(details, "radiusTop").json)
        return tn_d3(radius, radius, tn_gltf_number(reader, details, "height", 2) / 2);
    radius = fmax(tn_gltf_number(reader, details, "radiusTop", radius),
                  tn_gltf_number(reader, details, "radiusBottom", radius));
    return tn_d3(radius, radius, tn_gltf_number(reader, details, "height", 1) / 2 + radius);
}

static uint32_t read_shape(gltf_reader *reader, gltf_item shape, tn_collider_kind kind) {
    gltf_item details = member(shape, gltf_shapes[kind]);
    if (kind == TN_COLLIDER_HULL || kind == TN_COLLIDER_MESH) {
        gltf_item mesh = tn_gltf_follow(reader, member(details, "mesh"), "meshes");
        return mesh.json ? tn_gltf_read_mesh(reader, mesh) : TN_NONE;
    }
    tn_collider collider = {kind, .half_size = read_half_size(reader, details, kind)};
    tn_mesh *mesh = tn_collider_mesh(reader->import->asset->arena, &collider);
    tn_transform to_asset = tn_axes_to_asset(TN_Y_UP), to_file = tn_inverse(&to_asset);
    tn_mesh_transform(mesh, &to_file);
    return tn_import_part(reader->import, "", mesh);
}

/* A shape is added as a mesh under its node, to be treated like the colliders that are named. */
static void add_shape(scene_walk *walk, gltf_item collider, uint32_t node) {
    tn_import *import = walk->reader->import;
    uint32_t index = tn_gltf_count(walk->reader, collider, "shape", TN_NONE);
    gltf_item shape = {item_at(walk->shapes, index), "shapes", index};
    if (!shape.json) {
        tn_gltf_error(walk->reader, collider, "its physics shape is not in the file");
        return;
    }
    tn_collider_kind kind = TN_COLLIDER_MESH;
    while (kind && !tn_equal(gltf_shapes[kind], text_of(shape, "type", "")))
        kind--;
    if (kind && walk->shape_parts[index] == TN_NONE)
        walk->shape_parts[index] = read_shape(walk->reader, shape, kind);
    if (walk->shape_parts[index] == TN_NONE) {
        tn_import_loses(import, "physics shapes of the type '%s'", text_of(shape, "type", ""));
        return;
    }
    import->roles.items[node].wrapper = true;
    tn_import_node(import, (tn_node){import->asset->nodes.items[node].name, node,
                                     walk->shape_parts[index], .local = TN_IDENTITY});
    tn_last(&import->roles)->collider = kind;
}

/* Pushed last first, so that they come off the stack in order. */
static void push_nodes(scene_walk *walk, gltf_item list, uint32_t parent, uint32_t lod_of) {
    for (uint32_t i = length_of(list.json); i-- > 0;) {
        gltf_item reference = {item_at(list.json, i), list.list, list.index};
        gltf_item node = tn_gltf_follow(walk->reader, reference, "nodes");
        if (node.json)
            tn_push(walk->reader->import->scratch, &walk->stack,
                    (visit){node, parent, lod_of == TN_NONE ? 0 : i + 1, lod_of});
    }
}

/* A node with two parents is against the rules, but harmless: it is placed under each. */
static bool is_own_ancestor(const scene_walk *walk, visit at) {
    const tn_import *import = walk->reader->import;
    uint32_t earlier = walk->numbers[at.node.index], above = at.lod_level ? at.lod_of : at.parent;
    while (earlier != TN_NONE && above != TN_NONE && above > earlier) {
        const tn_role *role = &import->roles.items[above];
        above = role->lod_level ? role->lod_of : import->asset->nodes.items[above].parent;
    }
    return earlier != TN_NONE && above == earlier;
}

static bool has_flag(gltf_item item, const char *key) {
    return is_a(member(member(item, "extras"), key).json, GLTF_TRUE);
}

/* All but its part. */
static tn_node read_node(scene_walk *walk, visit at) {
    gltf_reader *reader = walk->reader;
    gltf_item camera = tn_gltf_follow(reader, member(at.node, "camera"), "cameras");
    tn_gltf_read_rig(reader, at.node);
    reader->import->asset->rigged |=
        walk->offstage || camera.json || extension(at.node, "KHR_lights_punctual").json;
    return (tn_node){text_of(at.node, "name", ""),
                     at.parent,
                     TN_NONE,
                     read_transform(reader, at.node),
                     .id = at.node.index + 1,
                     .moves =
                         reader->moving_nodes[at.node.index] || has_flag(at.node, GLTF_PIVOT_KEY),
                     .pinned = camera.json || tn_gltf_has_metadata(reader->document, at.node.json),
                     .offstage = walk->offstage};
}

/* The kinematic body that the writer adds under a moving node is no loss. */
static void add_physics(scene_walk *walk, gltf_item item, uint32_t node) {
    gltf_item body = extension(item, "OMI_physics_body");
    if (member(member(body, "collider"), "shape").json)
        add_shape(walk, member(body, "collider"), node);
    if (!has_flag(item, GLTF_WRAPPER_KEY) &&
        (member(body, "trigger").json ||
         !tn_equal(text_of(member(body, "motion"), "type", "static"), "static")))
        tn_import_loses(walk->reader->import, "physics triggers and motion");
}

static void add_offstage(scene_walk *walk, gltf_item item, uint32_t part) {
    tn_import *import = walk->reader->import;
    if (part != TN_NONE)
        tn_push(import->scratch, &import->offstage, part);
    if (extension(item, "EXT_mesh_gpu_instancing").json || extension(item, "MSFT_lod").json ||
        extension(item, "OMI_physics_body").json)
        tn_import_loses(import, "instances, LODs and physics outside the default scene");
}

static void add_node(scene_walk *walk, visit at) {
    gltf_reader *reader = walk->reader;
    tn_import *import = reader->import;
    if (is_own_ancestor(walk, at)) {
        tn_gltf_error(reader, at.node, "it lies under itself");
        return;
    }
    gltf_item mesh = tn_gltf_follow(reader, member(at.node, "mesh"), "meshes");
    gltf_item instances = extension(at.node, "EXT_mesh_gpu_instancing");
    uint32_t part = mesh.json ? tn_gltf_read_mesh(reader, mesh) : TN_NONE;
    tn_node own = read_node(walk, at);
    own.part = instances.json || walk->offstage ? TN_NONE : part;
    uint32_t node = walk->numbers[at.node.index] = tn_import_node(import, own);
    if (walk->offstage) {
        add_offstage(walk, at.node, part);
    } else {
        tn_role role = {.error_m = as_number(member(member(mesh, "extras"), "lod_error_m").json)};
        import->roles.items[node] = (tn_role){at.lod_level, at.lod_of, role.error_m,
                                              .wrapper = has_flag(at.node, GLTF_WRAPPER_KEY)};
        if (instances.json && part != TN_NONE)
            add_instances(reader, member(instances, "attributes"),
                          (tn_node){.name = own.name, .parent = node, .part = part}, role);
        add_physics(walk, at.node, node);
        push_nodes(walk, member(extension(at.node, "MSFT_lod"), "ids"), at.parent, node);
    }
    push_nodes(walk, member(at.node, "children"), node, TN_NONE);
}

static void add_pushed(scene_walk *walk) {
    while (walk->stack.count && !walk->reader->import->failed)
        add_node(walk, walk->stack.items[--walk->stack.count]);
}

static void mark_listed(gltf_item list, bool *listed, uint32_t count) {
    for (size_t i = 0; i < length_of(list.json); i++) {
        double index = as_number(item_at(list.json, i));
        if (index >= 0 && index < count)
            listed[(size_t)index] = true;
    }
}

/* Adds the trees that have not been added yet. */
static void add_other_trees(scene_walk *walk) {
    gltf_reader *reader = walk->reader;
    uint32_t count = list_size(reader, "nodes");
    bool *listed = tn_new(reader->import->scratch, bool, count);
    for (uint32_t i = 0; i < count; i++) {
        gltf_item node = tn_gltf_entry(reader, "nodes", i);
        mark_listed(member(node, "children"), listed, count);
        mark_listed(member(extension(node, "MSFT_lod"), "ids"), listed, count);
    }
    for (uint32_t i = count; i-- > 0;)
        if (!listed[i] && walk->numbers[i] == TN_NONE)
            tn_push(reader->import->scratch, &walk->stack,
                    (visit){tn_gltf_entry(reader, "nodes", i), TN_NONE, 0, TN_NONE});
    add_pushed(walk);
}

/* A file with no scene is a library: all its nodes are shown, or failing those, all its meshes. */
static void add_library(scene_walk *walk) {
    gltf_reader *reader = walk->reader;
    add_other_trees(walk);
    for (uint32_t i = 0; !list_size(reader, "nodes") && i < list_size(reader, "meshes"); i++)
        tn_import_node(reader->import,
                       (tn_node){"", TN_NONE,
                                 tn_gltf_read_mesh(reader, tn_gltf_entry(reader, "meshes", i)),
                                 .local = TN_IDENTITY});
}

/* The root that the writer adds carries the survey coordinates. */
static void take_origin(tn_import *import) {
    tn_asset *asset = import->asset;
    for (uint32_t i = 1; i < asset->nodes.count; i++)
        if (asset->nodes.items[i].parent == TN_NONE)
            return;
    if (!asset->nodes.count || !import->roles.items[0].wrapper)
        return;
    tn_transform turn = asset->nodes.items[0].local;
    turn.origin = tn_d3(0, 0, 0);
    if (tn_is_identity(&turn)) {
        asset->origin = asset->nodes.items[0].local.origin;
        asset->nodes.items[0].local = turn;
    }
}

void tn_gltf_read_scene(gltf_reader *reader) {
    tn_import *import = reader->import;
    gltf_item root = {.json = reader->root};
    scene_walk walk = {reader, .numbers = tn_new_unset(import->scratch, list_size(reader, "nodes")),
                       .shapes = member(extension(root, "OMI_physics_shape"), "shapes").json};
    walk.shape_parts = tn_new_unset(import->scratch, length_of(walk.shapes));
    uint32_t scenes = list_size(reader, "scenes");
    if (scenes) {
        gltf_item scene = tn_gltf_follow(reader, member(root, "scene"), "scenes");
        scene = scene.json ? scene : tn_gltf_entry(reader, "scenes", 0);
        push_nodes(&walk, member(scene, "nodes"), TN_NONE, TN_NONE);
        add_pushed(&walk);
    } else {
        add_library(&walk);
    }
    take_origin(import);
    import->asset->rigged |= scenes > 1;
    walk.offstage = true;
    add_other_trees(&walk);
    for (uint32_t i = 0; i < list_size(reader, "meshes") && !import->failed; i++) {
        if (reader->mesh_parts[i] == TN_NONE) {
            uint32_t part = tn_gltf_read_mesh(reader, tn_gltf_entry(reader, "meshes", i));
            tn_push(import->scratch, &import->offstage, part);
        }
    }
}
