/* The tree of models, under a root that turns the file's axes to Y up. */
#include "formats/fbx/fbx.h"
#include "formats/fbx/reader.h"

#include "base/random.h"
#include <string.h>

/* Its rows are the axes that the file calls right, up and front. Y up if those make no frame. */
static tn_transform turn_to_y_up(const fbx_object *settings) {
    static const char *const names[][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    bool z_up = tn_fbx_number(settings, "UpAxis", 1) == 2;
    const double usual[][2] = {{0, 1}, {1, 1}, {z_up ? 1 : 2, z_up ? -1 : 1}};
    double m[3][3];
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            m[row][column] =
                tn_fbx_number(settings, names[row][0], usual[row][0]) == column
                    ? copysign(1, tn_fbx_number(settings, names[row][1], usual[row][1]))
                    : 0;
    tn_transform turn = {{m[0][0], m[1][0], m[2][0]},
                         {m[0][1], m[1][1], m[2][1]},
                         {m[0][2], m[1][2], m[2][2]},
                         {0, 0, 0}};
    return tn_determinant(&turn) != 0 ? turn : TN_IDENTITY;
}

/* The usual Z up is left for the import to turn, so that findings are in the file's own axes. */
static void add_root(fbx_reader *reader) {
    tn_import *import = reader->import;
    tn_transform turn = turn_to_y_up(&reader->scene.settings);
    bool z_up = turn.x.x == 1 && turn.y.z == -1 && turn.z.y == 1;
    import->asset->file_axes = z_up ? TN_Z_UP : TN_Y_UP;
    turn = z_up || import->options->override_axes ? TN_IDENTITY : turn;
    tn_import_node(import, (tn_node){"RootNode", TN_NONE, TN_NONE, turn, .id = 1});
    import->roles.items[0].wrapper = true;
    tn_push(import->scratch, &reader->nodes,
            (fbx_node){reader->scene.root, .placement.terms[FBX_SCALING] = {1, 1, 1},
                       .gathered_scale = {1, 1, 1}});
}

/* The exporters add some of their own. */
static bool has_custom_properties(const fbx_object *model) {
    static const char *const added[] = {
        "currentUVSet",  "MaxHandle", "mr*",     "lockInfluenceWeights",
        "filmboxTypeID", "ai*",       "fbx_type"};
    for (const fbx_record *at = model->properties ? model->properties->child : NULL; at;
         at = at->next) {
        bool custom = strchr(text_at(at, FBX_FLAGS), 'U') != NULL;
        for (size_t i = 0; custom && i < TN_COUNT(added); i++)
            custom = !tn_glob_matches(added[i], text_at(at, 0));
        if (custom)
            return true;
    }
    return false;
}

static void report_losses(tn_import *import, const fbx_object *model, const fbx_object *geometry) {
    if (is_a(model, "Model", "Camera") || is_a(model, "Model", "Light"))
        tn_import_loses(import, "cameras and lights");
    if (!geometry && tn_fbx_member(model, "Geometry"))
        tn_import_loses(import, "NURBS and patches");
    for (uint32_t i = 0; geometry && i < geometry->members.count; i++)
        if (is_a(geometry->members.items[i].object, "Deformer", "VertexCacheDeformer"))
            tn_import_loses(import, "vertex caches");
    if (has_custom_properties(model))
        tn_import_loses(import, "custom properties");
}

static const fbx_object *geometry_of(const fbx_object *model) {
    const fbx_object *geometry = tn_fbx_member(model, "Geometry");
    return geometry && (is_a(geometry, "Geometry", "Mesh") || is_a(geometry, "Geometry", "Line"))
               ? geometry
               : NULL;
}

/* A LOD group hides all its levels but one, by how near the camera was when it was saved. */
static bool is_hidden(const fbx_object *model, const fbx_node *parent) {
    bool own = tn_fbx_number(model, "Visibility", 1) == 0 || tn_fbx_number(model, "Show", 1) == 0;
    return (own && !is_a(parent->model, "Model", "LodGroup")) ||
           (parent->hidden && tn_fbx_number(model, "Visibility Inheritance", 1) != 0);
}

static void add_node(fbx_reader *reader, fbx_object *model, uint32_t parent) {
    tn_import *import = reader->import;
    const fbx_node *above = &reader->nodes.items[parent];
    fbx_node node = {model, geometry_of(model), tn_fbx_placement_of(&reader->scene, model),
                     .hidden = is_hidden(model, above)};
    tn_dvec3 parent_scale = node.placement.inheritance == FBX_SCALE_IGNORED
                                ? above->placement.terms[FBX_SCALING]
                                : above->gathered_scale;
    tn_transform local = tn_fbx_local(&node.placement, parent_scale);
    node.gathered_scale =
        tn_mul(above->gathered_scale, tn_fbx_scale_part(&node.placement, parent_scale));
    model->index = tn_import_node(
        import, (tn_node){model->name, parent, TN_NONE, local, .id = reader->nodes.count + 1});
    tn_last(&import->roles)->hidden = node.hidden;
    tn_push(import->scratch, &reader->nodes, node);
    report_losses(import, model, node.geometry);
}

/* A model has one parent: the first that claims it. */
static void add_nodes(fbx_reader *reader) {
    typedef struct visit {
        fbx_object *model;
        uint32_t parent;
    } visit;
    TN_LIST(visit) stack = {0};
    for (visit at = {reader->scene.root, 0};;) {
        for (uint32_t i = at.model->members.count; i-- > 0;) {
            fbx_link link = at.model->members.items[i];
            if (is_a(link.object, "Model", NULL) && !*link.property)
                tn_push(reader->import->scratch, &stack, (visit){link.object, at.model->index});
        }
        while (stack.count && tn_last(&stack)->model->index != TN_NONE)
            stack.count--;
        if (!stack.count || reader->import->failed)
            return;
        at = stack.items[--stack.count];
        add_node(reader, at.model, at.parent);
    }
}

/* The children of a LOD group are its levels, in order. */
static void mark_levels(fbx_reader *reader) {
    tn_import *import = reader->import;
    uint32_t *counts = tn_new(import->scratch, uint32_t, reader->nodes.count);
    for (uint32_t i = 1; i < reader->nodes.count; i++) {
        uint32_t group = import->asset->nodes.items[i].parent;
        if (is_a(reader->nodes.items[group].model, "Model", "LodGroup")) {
            import->roles.items[i].lod_level = counts[group]++;
            import->roles.items[i].lod_of = group + 1;
        }
    }
}

/* Models share a part if they have one geometry, placed and painted alike, that no skin binds. */
static uint64_t part_key(const fbx_reader *reader, const fbx_node *node) {
    tn_transform geometric = tn_fbx_geometric(&reader->scene, node->model);
    uint64_t key =
        tn_hash_pair((uintptr_t)node->geometry, tn_hash_bytes(&geometric, sizeof geometric));
    for (uint32_t i = 0; i < node->model->members.count; i++)
        if (is_a(node->model->members.items[i].object, "Material", NULL))
            key = tn_hash_pair(key, (uintptr_t)node->model->members.items[i].object);
    return tn_fbx_member(node->geometry, "Deformer") ? (uintptr_t)node->model : key;
}

static void add_parts(fbx_reader *reader) {
    tn_import *import = reader->import;
    tn_map parts = tn_map_new(import->scratch, 0);
    for (uint32_t i = 0; i < reader->nodes.count && !import->failed; i++) {
        if (!reader->nodes.items[i].geometry)
            continue;
        uint32_t *part = tn_map_slot(&parts, part_key(reader, &reader->nodes.items[i]));
        *part = *part == TN_NONE ? tn_fbx_read_part(reader, i) : *part;
        import->asset->nodes.items[i].part = *part;
    }
}

bool tn_fbx_read(tn_import *import) {
    fbx_reader reader = {.import = import};
    if (!tn_fbx_open(import, &reader.scene))
        return false;
    add_root(&reader);
    add_nodes(&reader);
    mark_levels(&reader);
    add_parts(&reader);
    tn_fbx_read_animations(&reader);
    return !import->failed;
}
