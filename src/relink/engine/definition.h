/* A material as an engine's own file defines it, in glTF's terms. */
#pragma once

#include "asset/material.h"
#include "base/list.h"
#include "relink/roles.h"

enum {
    TN_RED,
    TN_GREEN,
    TN_BLUE,
    TN_ALPHA
};

/* A quantity that runs from `at_black` to `at_white` with one channel of one map. Without that map
 * it is `at_white`. */
typedef struct tn_ramp {
    tn_image_role map;
    uint16_t channel;
    float at_black, at_white;
} tn_ramp;

static inline tn_ramp tn_constant(float value) {
    return (tn_ramp){TN_ROLE_NONE, 0, value, value};
}

typedef struct tn_defined_map {
    const char *name; /* NULL if there is no such map */
    uint32_t file;    /* among the project's files; TN_NONE if it is not there */
} tn_defined_map;

typedef struct tn_definition {
    const char *name, *path; /* the path is from the project's top */
    const char *fault;       /* why the file cannot be used, or NULL */
    tn_defined_map maps[TN_ROLE_COUNT];
    tn_ramp roughness, metal, occlusion;
    tn_material values; /* the other factors and the modes. The colour slot places all the maps */
    bool has_unplaced_map; /* one whose role no name told */
    bool guessed;          /* its shader is the project's own, so names gave the maps their roles */
} tn_definition;

static inline bool tn_defines_map(const tn_definition *definition, tn_image_role role) {
    return role != TN_ROLE_NONE && definition->maps[role].name;
}
