/* What the parts of the glTF layout share. */
#pragma once

#include "formats/gltf/layout.h"

typedef struct gltf_planner {
    gltf_layout layout;
    const tn_asset *asset;
    tn_arena *arena;
    const tn_write_options *options;
    const tn_engine *engine;
    const char *name;         /* of the asset; not empty */
    const char **names;       /* for each of the asset's nodes, unique */
    bool *has_children;       /* likewise */
    bool *leads_to_part;      /* likewise: it or a node under it has one */
    const bool *instanceable; /* likewise; NULL without GPU instancing */
    uint32_t *copies;         /* likewise: the file's node for it, in the latest tree */
    uint32_t *part_meshes;    /* for each part and level */
    tn_map meshes_by_id, taken_names;
    gltf_levels levels; /* of the whole asset */
} gltf_planner;

/* These make the name fit for the target, and a node's unique. A sheared placement takes two
 * nodes, and the inner one is returned. */
uint32_t tn_gltf_plan_node(gltf_planner *plan, const char *name, uint32_t parent, uint32_t mesh,
                           tn_transform local);
uint32_t tn_gltf_plan_wrapper(gltf_planner *plan, const char *name, uint32_t parent,
                              tn_transform local);
uint32_t tn_gltf_plan_mesh(gltf_planner *plan, gltf_mesh mesh);

/* Puts each shape under `root`, or under the node that moves it. */
void tn_gltf_plan_colliders(gltf_planner *plan, uint32_t root);
