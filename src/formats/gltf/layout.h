/* The nodes and meshes of one glTF file, laid out for a target. Placements are in our axes. */
#pragma once

#include "formats/export.h"

typedef struct gltf_mesh {
    const char *name;
    const tn_mesh *mesh;
    uint32_t lightmap_px;
    double error_m;
    uint32_t id;     /* of its part */
    uint32_t finest; /* for a lower level, one more than the mesh of its LOD0; else 0 */
    bool offstage;   /* its faces have the source's numbers for their materials */
} gltf_mesh;

typedef enum gltf_body {
    GLTF_NO_BODY,
    GLTF_STATIC_BODY,
    GLTF_KINEMATIC_BODY
} gltf_body;

/* The levels of detail that start at a node. */
typedef struct gltf_levels {
    uint32_t count;                  /* with those in other files */
    uint32_t nodes[TN_MAX_LODS + 1]; /* the top node of each; 0 if it is in another file */
    float coverage[TN_MAX_LODS + 1]; /* each is shown down to this share of the screen's height */
} gltf_levels;

typedef struct gltf_node {
    const char *name;
    uint32_t parent, mesh, shape; /* each may be TN_NONE */
    tn_transform local;           /* not sheared */
    TN_LIST(tn_transform) instances;
    uint32_t id;               /* of the asset's node that it stands for, or 0 */
    uint32_t rig_id;           /* of the node whose skin and weights its mesh has, or 0 */
    const gltf_levels *levels; /* NULL unless it is a LOD0 */
    gltf_body body;
    tn_light light;
    bool wrapper; /* it is not one of the asset's nodes */
    bool pivot;   /* it moves, but no animation says so */
    bool hidden;  /* a top node that is not in the default scene */
} gltf_node;

typedef struct gltf_shape {
    const tn_collider *collider;
    uint32_t mesh; /* TN_NONE unless it is drawn, or a hull */
} gltf_shape;

typedef struct gltf_layout {
    TN_LIST(gltf_mesh) meshes;
    TN_LIST(gltf_node) nodes;
    TN_LIST(gltf_shape) shapes;
} gltf_layout;

/* `level` picks the file for a target that has one for each LOD, and is otherwise 0. */
gltf_layout tn_gltf_layout(const tn_export *export, uint32_t level);
