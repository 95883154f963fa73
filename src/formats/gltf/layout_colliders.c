/* A collider's shapes as nodes: physics shapes, or meshes under the names that an engine knows. */
#include "formats/gltf/planner.h"

#include "base/random.h"
#include "base/text.h"
#include "formats/role_names.h"

/* Equal colliders share a shape, and its mesh. */
static uint32_t shape_of(gltf_planner *plan, tn_map *known, const tn_collider *collider,
                         const char *name, bool drawn) {
    tn_vec3 half = tn_narrow(collider->half_size);
    uint64_t key = collider->hull ? (uintptr_t)collider->hull : tn_hash_bytes(&half, sizeof half);
    uint32_t *shape = tn_map_slot(known, tn_hash_pair(collider->kind, key));
    if (*shape == TN_NONE || plan->options->target == TN_TARGET_UNREAL) {
        uint32_t mesh = TN_NONE;
        if (drawn || collider->hull) {
            const tn_mesh *full = tn_collider_mesh(plan->arena, collider);
            tn_mesh *bare = tn_new(plan->arena, tn_mesh, 1);
            *bare = (tn_mesh){full->vertex_count, full->face_count,
                              full->corner_count, full->positions,
                              full->face_starts,  .corner_vertices = full->corner_vertices};
            mesh = tn_gltf_plan_mesh(plan, (gltf_mesh){.name = name, .mesh = bare});
        }
        *shape = plan->layout.shapes.count;
        tn_push(plan->arena, &plan->layout.shapes, (gltf_shape){collider, mesh});
    }
    return *shape;
}

/* Unreal gives a collider to the mesh whose name it bears: its own, or else the first. */
static const char *unreal_owner(const gltf_planner *plan, const tn_map *drawn_names,
                                const char *name) {
    if (tn_map_get(drawn_names, tn_hash_text(name)) != TN_NONE)
        return name;
    uint32_t first = tn_map_get(drawn_names, 0);
    return first == TN_NONE ? name : plan->layout.nodes.items[first].name;
}

/* From each drawn node's name to it; from 0 to the first; and from a carrier to the first that it
 * moves. */
static tn_map drawn_node_names(gltf_planner *plan) {
    tn_map names = tn_map_new(plan->arena, 0);
    for (uint32_t i = plan->layout.nodes.count; i-- > 0;) {
        const gltf_node *node = &plan->layout.nodes.items[i];
        if (node->mesh != TN_NONE && plan->options->target == TN_TARGET_UNREAL) {
            plan->layout.meshes.items[node->mesh].name = node->name;
            *tn_map_slot(&names, tn_hash_text(node->name)) = i;
            *tn_map_slot(&names, 0) = i;
        }
    }
    for (uint32_t i = plan->asset->nodes.count;
         i-- > 0 && plan->options->target == TN_TARGET_UNREAL;)
        if (plan->layout.nodes.items[plan->copies[i]].mesh != TN_NONE)
            *tn_map_slot(&names, tn_moving_ancestor(plan->asset, i) + 1U) = plan->copies[i];
    return names;
}

/* The node that shapes hang from. Their frames are brought into its own by `from_asset`. */
typedef struct shape_holder {
    uint32_t node;
    tn_transform from_asset;
} shape_holder;

static bool draws_shapes(const gltf_planner *plan) {
    return plan->options->target == TN_TARGET_UNITY || plan->options->target == TN_TARGET_UNREAL;
}

static shape_holder static_holder(gltf_planner *plan, uint32_t root) {
    if (plan->options->target == TN_TARGET_UNITY)
        root = tn_gltf_plan_wrapper(plan, tn_format(plan->arena, "%s_Collider", plan->name), root,
                                    TN_IDENTITY);
    if (!draws_shapes(plan))
        plan->layout.nodes.items[root].body = GLTF_STATIC_BODY;
    return (shape_holder){root, TN_IDENTITY};
}

/* It undoes its carrier's scale, since physics engines take only rigid bodies. */
static shape_holder moving_holder(gltf_planner *plan, uint32_t carrier, const tn_transform *world) {
    tn_transform rigid = tn_frame(world->origin, world->x, world->y), back = tn_inverse(world);
    bool namesake = tn_equal(plan->names[carrier], plan->name); /* of the static holder */
    const char *name = tn_format(plan->arena, "%s_%s", plan->names[carrier],
                                 !draws_shapes(plan) ? "Body"
                                 : namesake          ? "Body_Collider"
                                                     : "Collider");
    uint32_t node =
        tn_gltf_plan_wrapper(plan, name, plan->copies[carrier],
                             tn_is_rigid(world) ? TN_IDENTITY : tn_compose(&back, &rigid));
    /* In Godot, a kinematic body stays behind when its parent moves, and a static one follows. */
    if (!draws_shapes(plan))
        plan->layout.nodes.items[node].body =
            plan->options->target == TN_TARGET_GODOT ? GLTF_STATIC_BODY : GLTF_KINEMATIC_BODY;
    return (shape_holder){node, tn_inverse(&rigid)};
}

static const char *shape_name(gltf_planner *plan, const tn_map *drawn_names, uint32_t index) {
    const tn_collider *collider = &plan->asset->colliders.items[index];
    tn_collider_names words = tn_collider_names_of(collider->kind);
    const char *name = collider->name && *collider->name ? collider->name : plan->name;
    if (plan->options->target != TN_TARGET_UNREAL)
        return tn_format(plan->arena, "%s_%s_%02u", name, words.word, index);
    uint32_t carried = collider->carrier ? tn_map_get(drawn_names, collider->carrier) : TN_NONE;
    return tn_format(plan->arena, "%s%s_%02u", words.unreal_prefix,
                     carried != TN_NONE ? plan->layout.nodes.items[carried].name
                                        : unreal_owner(plan, drawn_names, name),
                     index);
}

void tn_gltf_plan_colliders(gltf_planner *plan, uint32_t root) {
    const tn_asset *asset = plan->asset;
    const tn_transform *worlds = tn_node_worlds(plan->arena, asset);
    tn_map shapes = tn_map_new(plan->arena, 0), drawn_names = drawn_node_names(plan);
    tn_map by_carrier = tn_map_new(plan->arena, 0);
    TN_LIST(shape_holder) holders = {0};
    bool drawn = draws_shapes(plan);
    for (uint32_t i = 0; i < asset->colliders.count; i++) {
        const tn_collider *collider = &asset->colliders.items[i];
        if (collider->kind == TN_COLLIDER_NONE || (collider->hull && !collider->hull->face_count))
            continue;
        uint32_t carrier = collider->carrier - 1;
        carrier = carrier < asset->nodes.count && tn_determinant(&worlds[carrier]) != 0 ? carrier
                                                                                        : TN_NONE;
        uint32_t *index = tn_map_slot(&by_carrier, carrier);
        if (*index >= holders.count) {
            *index = holders.count;
            tn_push(plan->arena, &holders,
                    carrier == TN_NONE ? static_holder(plan, root)
                                       : moving_holder(plan, carrier, &worlds[carrier]));
        }
        const shape_holder *holder = &holders.items[*index];
        const char *name = shape_name(plan, &drawn_names, i);
        uint32_t shape = shape_of(plan, &shapes, collider, name, drawn);
        tn_gltf_plan_node(plan, name, holder->node,
                          drawn ? plan->layout.shapes.items[shape].mesh : TN_NONE,
                          tn_compose(&holder->from_asset, &collider->frame));
        tn_last(&plan->layout.nodes)->shape = drawn ? TN_NONE : shape;
    }
    if (drawn)
        plan->layout.shapes.count = 0;
}
