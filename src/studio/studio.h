/* The server behind `tenon studio`. It serves one page, and does jobs for it in the current folder.
 */
#pragma once

#include "base/arena.h"

enum {
    TN_STUDIO_PORT = 7423
};

typedef struct tn_studio_options {
    const char *source; /* the recipe or model to open with; may be NULL */
    uint16_t port;      /* 0 for a free one */
    bool or_any_port;   /* if that one is taken */
    uint32_t threads;   /* for builds; 0 for one on each core */
} tn_studio_options;

/* Serves on threads of its own until the arena dies. Returns the page's address, which holds the
 * run's token, or NULL on failure. */
const char *tn_studio_start(tn_arena *arena, tn_studio_options options, tn_error *error);
