/* Keeps the files of a manifest's variants apart. It is settled before any is built, so it is the
 * same for every shard and in any order. */
#pragma once

#include "base/map.h"
#include "options/manifest.h"

typedef struct tn_reservations {
    tn_map outputs;      /* for tn_context_reserve */
    uint32_t *owners;    /* for each variant; a kit's props have one between them */
    unsigned *side_tags; /* for each variant */
} tn_reservations;

/* `folder` is the manifest's. */
tn_reservations tn_reserve_outputs(tn_arena *arena, const char *folder, tn_variants variants);
