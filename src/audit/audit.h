/* Measures finished things against declared limits. It never sees how they were made. */
#pragma once

#include "asset/asset.h"
#include "asset/inventory.h"
#include "budget/verdict.h"
#include "geometry/walkways.h"

/* One model file that is to be written. */
typedef struct tn_exported {
    const char *name; /* for findings */
    uint64_t bytes;   /* with the files that go with it */
    bool whole;       /* its format holds nodes, LODs and colliders, and not only a surface */
    bool textured;    /* it holds at least UVs, materials and colour maps */
    bool instanced;   /* repeats are GPU instances */
    bool quantized;   /* its normals are rounded */
    const tn_asset
        *meant; /* what it should hold: the asset, as adapted to its target and options */

    /* As it was read back, or why it could not be. Both are NULL if no budget needs it. */
    const tn_asset *asset;
    const char *error;
    tn_inventory inventory; /* if there is a source to compare it with */
} tn_exported;

typedef struct tn_subject {
    const tn_asset *asset;
    const tn_asset *before_lightmap; /* NULL if that stage did not run */

    TN_LIST(tn_exported) exports;
    /* The model that a build started from, and what its flags give up. */
    const tn_asset *source; /* NULL for a recipe, or if no budget needs it */
    tn_inventory source_inventory;
    unsigned waived; /* of tn_waiver */

    uint64_t file_bytes; /* of a model that is only checked */

    const tn_image
        *silhouette; /* one channel, above 0 on the prop; NULL if there is no such still */
    bool has_stills;
    tn_strings still_errors; /* of those that cannot be written */

    /* What was asked for. A budget for something else is skipped. */
    uint32_t lod_count;
    bool cards; /* as the last of those */
    bool maps, normal_map, lightmap, collider;
    tn_player player;          /* who must get through the collider; zero for the usual one */
    const char *collider_skip; /* the names that it leaves out; may be NULL */

    /* For a model with no budgets of its own: what it lacks is skipped, not failed, and tolerances
     * follow its size. */
    bool as_found;
} tn_subject;

/* Fills in the verdict's census, outcomes and exit code. With `strict`, a warning is a failure. */
void tn_audit(tn_arena *arena, const tn_subject *subject, tn_budgets budgets, bool strict,
              tn_verdict *verdict);
