/* The steps that make an asset, in order. Each is one file under steps/. */
#pragma once

#include "asset/aspects.h"
#include "pipeline/plan.h"

// clang-format off
#define TN_STEPS(X)                                                          \
    X(prepare)  /* a model: repair, size and pivot */                        \
    X(pack)     /* a recipe: its charts into an atlas, or box mapping */     \
    X(shade)    /* a recipe: normals and tangents, for its normal map */     \
    X(paint)    /* a recipe: bake its high meshes and patterns */            \
    X(original) /* a recipe: is kept to bake from, under --triangles */      \
    X(hinges)   /* a model: which nodes a game will move */                  \
    X(reduce)   /* decimate to --triangles */                                \
    X(unwrap)   /* a model: new UVs */                                       \
    X(transfer) /* a model: bake from the original and the sculpt */         \
    X(collider) /* before the parts are merged */                            \
    X(layout)                                                                \
    X(lod)       /* a recipe: decimate by its shape */                       \
    X(model_lod) /* a model: decimate by its shape and colours */            \
    X(proxy)     /* baked proxies where they look better, and cards */       \
    X(lightmap)
// clang-format on

typedef struct tn_build_step {
    const char *stage; /* its name in progress and timings */
    bool (*applies)(const tn_plan *plan, const tn_asset *asset); /* NULL for always */

    /* Returns a new asset, or the same one if there is nothing to do, or NULL on failure. */
    const tn_asset *(*run)(tn_arena *arena, const tn_asset *asset, const void *options,
                           tn_error *error);

    /* These are all that it is shown, so they are also its key in the cache. */
    struct {
        size_t offset, size;
    } options;      /* TN_OPTIONS of a field of the plan, which holds no pointer if it is cached */
    unsigned reads; /* of tn_aspect */

    unsigned writes; /* the aspects that are taken from its result */
    bool uncached;   /* it is about as quick as a copy, or it writes the sources */

    /* Whether it may run beside the next steps, up to one that reads what it writes. They must not
     * need its result, and it must give no notes, whose order would vary. NULL for never. */
    bool (*may_overlap)(const tn_asset *asset);
} tn_build_step;

#define TN_OPTIONS(field) \
    { offsetof(tn_plan, field), sizeof((tn_plan *)0)->field }

#define TN_DECLARE_STEP(name) extern const tn_build_step tn_##name##_step;
TN_STEPS(TN_DECLARE_STEP)

static inline bool tn_is_from_recipe(const tn_plan *plan, const tn_asset *asset) {
    (void)asset;
    return plan->recipe != NULL;
}
