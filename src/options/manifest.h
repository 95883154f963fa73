/* A manifest: sources, grids of parameters and outputs, spelt out as one build for each variant. */
#pragma once

#include "base/error.h"
#include "base/list.h"

enum {
    TN_MAX_VARIANTS = 100000,
    TN_MAX_KIT_PROPS = 256
};

typedef struct tn_variant {
    const char *place;  /* of its job, for errors: "props.json: jobs[2]" */
    const char *label;  /* "rope-bridge span=4 seed=1" */
    tn_strings words;   /* for `tenon build`, run in the manifest's folder */
    const char *kit;    /* the name of the manifest's kit, if it is in that; else NULL */
    tn_strings outputs; /* as its words name them */
} tn_variant;

typedef TN_LIST(tn_variant) tn_variants;

/* In the manifest's order. No two variants name one output, however they spell it. */
bool tn_manifest_read(tn_arena *arena, const char *path, tn_variants *variants, tn_error *error);
