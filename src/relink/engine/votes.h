/* What a project's prefabs and scenes, taken together, put on each surface of a model's meshes. */
#pragma once

#include "asset/asset.h"
#include "relink/engine/project.h"

/* Weights: a prefab that has the model's name outvotes the other prefabs, and they the scenes. */
enum {
    TN_SCENE_VOTE = 1,
    TN_PREFAB_VOTE = 1 << 10,
    TN_NAMESAKE_VOTE = 1 << 20
};

typedef struct tn_vote {
    const tn_definition *definition; /* NULL for the model's own */
    uint64_t weight;
    uint64_t overriding; /* the part of that which changes a placed model */
    uint32_t origin;     /* the weightiest file that says so */
    uint32_t next;       /* for the same surface, or TN_NONE */
} tn_vote;

typedef struct tn_votes {
    TN_LIST(tn_vote) all;
    tn_map first;    /* from a tn_surface_key */
    uint64_t placed; /* the weight of the whole model's placements */
} tn_votes;

/* With a part of TN_NONE, surfaces are counted through the whole model. */
static inline uint64_t tn_surface_key(uint32_t part, uint32_t level, uint32_t surface) {
    return tn_pair_key(part, surface << 3 | level);
}

/* `model` is the project's file that the asset was read from. */
tn_votes tn_count_votes(tn_arena *arena, const tn_project *project, uint32_t model,
                        const tn_model_settings *settings, const tn_asset *asset);
