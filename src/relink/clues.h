/* Finds a set for a material whose colour map does not lead to one. */
#pragma once

#include "relink/choice.h"
#include "relink/sets.h"

/* What a model says of all its materials. */
typedef struct tn_model_clues {
    tn_strings words, bare_words; /* of its file's name: all, and without their dressing */
    bool has_one_material;
    uint32_t only_set; /* the only one in its folder, if it may be this model's; else TN_NONE */
} tn_model_clues;

/* `path` is the model's file. Without UVs, it has no use for the only set. */
tn_model_clues tn_clues_of_model(tn_arena *arena, const tn_set_index *sets, const char *path,
                                 bool has_one_material, bool has_uvs);

typedef struct tn_clue {
    uint32_t set;    /* TN_NONE if there is none */
    const char *why; /* it follows a file's name */
} tn_clue;

/* The set that a missing file has become, by its stem. */
tn_clue tn_clue_from_link(tn_arena *arena, const tn_set_index *sets, const tn_image_file *lost);

/* By the names of the material and its model. Rival sets are added to the choice's doubts. */
tn_clue tn_clue_from_names(tn_arena *arena, const tn_set_index *sets, const tn_model_clues *model,
                           tn_choice *choice);
