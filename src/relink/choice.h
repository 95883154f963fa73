/* What was decided for one material, and why. */
#pragma once

#include "asset/material.h"
#include "base/list.h"
#include "relink/roles.h"

/* What a player would see to be wrong. */
typedef enum tn_material_finding {
    TN_MATERIAL_SOUND,
    TN_MATERIAL_MAGENTA,   /* its colour map is missing or cannot be read */
    TN_MATERIAL_UNTEXTURED /* it has none, and nothing says that it should be plain */
} tn_material_finding;

typedef struct tn_choice {
    const char *name;
    const char *material_file; /* the engine's, from its project's top; NULL if there is none */
    tn_material_finding finding;
    tn_material_kind kind;
    uint32_t files[TN_ROLE_COUNT]; /* indices into the folder, or TN_NONE */
    uint32_t given;                /* a bit for each role that the model or a rule has settled */
    tn_strings reasons;
    tn_strings doubts;                /* maps that may be its own, and are not linked */
    tn_bytes swatches[TN_CORE_SLOTS]; /* small WebP files of the finished textures, if asked for */
} tn_choice;

static inline bool tn_is_given(const tn_choice *choice, tn_image_role role) {
    return choice->given >> role & 1;
}

static inline bool tn_has_map(const tn_choice *choice, tn_image_role role) {
    return choice->files[role] != TN_NONE;
}

/* Each takes a format and its arguments, and needs base/text.h. */
#define tn_add_reason(arena, choice, ...) \
    tn_push(arena, &(choice)->reasons, tn_format(arena, __VA_ARGS__))
#define tn_add_doubt(arena, choice, ...) \
    tn_push(arena, &(choice)->doubts, tn_format(arena, __VA_ARGS__))
