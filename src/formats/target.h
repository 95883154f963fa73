/* What each engine's glTF importer takes. */
#pragma once

#include "base/context.h"

#include <stdbool.h>

/* The engine whose layout of LODs and colliders an export follows. */
typedef enum tn_target {
    TN_TARGET_GENERIC,
    TN_TARGET_UNITY,
    TN_TARGET_GODOT,
    TN_TARGET_UNREAL,
    TN_TARGET_WEB
} tn_target;

#define TN_TARGETS "generic|unity|godot|unreal|web"

typedef struct tn_engine {
    const char *name; /* for notes */
    /* It is any reader that follows the specification. Then lower levels lie outside the scene,
     * nodes keep their names, and the lightmap may be in any UV set. */
    bool open;
    bool instancing, webp, ktx2, meshopt; /* it takes a file that requires these */
    bool small;                /* compression, WebP and merged materials are its defaults */
    const char *meshopt_needs; /* what the user must install for meshopt; may be NULL */
} tn_engine;

const tn_engine *tn_engine_of(tn_target target);
