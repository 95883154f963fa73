/* What the parts of the FBX reader share. A node's id is one more than its index, as is a part's
 * and a material's. */
#pragma once

#include "formats/fbx/placement.h"

/* What is known of one of the asset's nodes. */
typedef struct fbx_node {
    const fbx_object *model, *geometry; /* the second may be NULL */
    fbx_placement placement;
    tn_dvec3 gathered_scale; /* its own, times what it inherits */
    bool hidden;
} fbx_node;

/* The name of the UV set that each of a material's maps asks for; NULL once it has been found. */
typedef struct fbx_uv_names {
    const char *of_slot[TN_CORE_SLOTS];
} fbx_uv_names;

typedef struct fbx_reader {
    fbx_scene scene;
    tn_import *import;
    TN_LIST(fbx_node) nodes;
    TN_LIST(fbx_uv_names) uv_names; /* for each material */
    tn_map embedded;                /* from a file's name to the object that holds its bytes */
    uint64_t key_count;             /* of the animations so far */
} fbx_reader;

/* A mesh with a vertex for each corner, which is still in the file's units. */
typedef struct fbx_shape {
    const fbx_object *model, *geometry;
    tn_mesh *mesh;
    const uint32_t *points; /* for each corner, its control point */
    uint32_t point_count;
    tn_transform geometric;
} fbx_shape;

/* The index of a material, which is read on first use. */
uint32_t tn_fbx_material(fbx_reader *reader, fbx_object *material);

/* Adds the part that a node places, once every node is there. */
uint32_t tn_fbx_read_part(fbx_reader *reader, uint32_t node);

/* These add the attributes of a skin and of morph targets, if the geometry has them. The first
 * returns one more than the skin's index, or 0. */
uint32_t tn_fbx_read_skin(fbx_reader *reader, tn_arena *arena, const fbx_shape *shape);
tn_part_rig tn_fbx_read_morphs(fbx_reader *reader, tn_arena *arena, const fbx_shape *shape);

/* The channels of a geometry's blend shapes: one for each of its morph targets. */
fbx_objects tn_fbx_morph_channels(tn_arena *arena, const fbx_object *geometry);

/* A channel's percentage as a target's weight. */
double tn_fbx_full_weight(fbx_reader *reader, const fbx_object *channel);

void tn_fbx_read_animations(fbx_reader *reader);
