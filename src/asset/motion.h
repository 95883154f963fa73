/* Animations, skins and morph targets, as glTF defines them and in its axes. They name nodes and
 * parts by id, so stages may renumber those. Nothing changes them once they are read.
 *
 * What belongs to vertices is in mesh attributes under glTF's names: JOINTS_n, WEIGHTS_n, and for
 * a morph target's offsets TN_MORPH_PREFIX, its number, a colon and the attribute's name. */
#pragma once

#include "base/list.h"
#include "base/transform.h"

#define TN_MORPH_PREFIX "MORPH_"

enum {
    TN_MAX_MORPHS = 1024 /* of one mesh */
};

typedef enum tn_channel_path {
    TN_PATH_TRANSLATION,
    TN_PATH_ROTATION,
    TN_PATH_SCALE,
    TN_PATH_WEIGHTS,
    TN_PATH_POINTER /* any other property, which the source's document names */
} tn_channel_path;

typedef enum tn_easing {
    TN_EASE_LINEAR,
    TN_EASE_STEP,
    TN_EASE_CUBIC /* each key has three values: in-tangent, value and out-tangent */
} tn_easing;

typedef struct tn_keys {
    const float *values;
    uint32_t count, width;
} tn_keys;

typedef struct tn_channel {
    uint32_t node_id; /* 0 for a pointer */
    tn_channel_path path;
    tn_easing easing;
    tn_keys times, values; /* the times are in seconds */
    uint32_t id;
} tn_channel;

typedef struct tn_animation {
    const char *name;
    TN_LIST(tn_channel) channels;
} tn_animation;

/* What glTF calls a skin. */
typedef struct tn_armature {
    const char *name;
    tn_indices joint_ids;
    uint32_t skeleton_id;              /* 0 if it names none */
    const tn_transform *inverse_binds; /* for each joint; NULL if all are the identity */
} tn_armature;

/* How a node deforms the part that it places. */
typedef struct tn_node_rig {
    uint32_t skin;        /* one more than its index; 0 for none */
    const float *weights; /* for each of the part's morph targets; NULL for the part's own */
} tn_node_rig;

/* A part's mesh is held in its rest pose, which is what a player first sees. */
typedef struct tn_part_rig {
    uint32_t morph_count;
    const float *weights;           /* may be NULL, for zeros */
    const char *const *morph_names; /* NULL if the document has them, or there are none */

    /* The rest pose, which a writer undoes. Each is NULL if it changes nothing. */
    const float *rest_weights;
    const tn_transform *rest_joints; /* from the stored mesh to the part's frame, in our axes */
    uint32_t joint_count;
} tn_part_rig;

typedef struct tn_motion {
    TN_LIST(tn_animation) animations;
    TN_LIST(tn_armature) skins;
    TN_LIST(tn_node_rig) nodes; /* by id */
    TN_LIST(tn_part_rig) parts; /* by id */
} tn_motion;

/* Zeroed for a node or part that has none. `motion` may be NULL. */
static inline tn_node_rig tn_rig_of_node(const tn_motion *motion, uint32_t id) {
    return motion && id < motion->nodes.count ? motion->nodes.items[id] : (tn_node_rig){0};
}

static inline tn_part_rig tn_rig_of_part(const tn_motion *motion, uint32_t id) {
    return motion && id < motion->parts.count ? motion->parts.items[id] : (tn_part_rig){0};
}
