/* Many outputs from one command: a folder of models, or each object of a file. */
#pragma once

#include "jobs/jobs.h"

/* Receives each verdict as soon as its files are written. */
typedef void tn_verdict_fn(void *user, const tn_verdict *verdict);

typedef struct tn_pack {
    const char *folder; /* --out-dir, or NULL to name the outputs after those of the request */
    bool split;         /* one output for each top-level object */
    const char *top;    /* the source as the user gave it, which may be a folder */
    tn_destinations to; /* its documents are the caller's to finish */
    uint32_t count;     /* of the models named so far */
    tn_map names, side_files; /* those claimed so far */
    tn_map written;           /* for tn_context_reserve */
    tn_arena *arena;          /* for those */
    tn_verdict_fn *report;
    void *user;
} tn_pack;

/* Gathers the models that the arguments name, but not an earlier run's outputs, and makes the
 * folder. */
bool tn_pack_sources(tn_arena *arena, const tn_pack *pack, tn_strings arguments,
                     tn_strings *sources, tn_error *error);

/* The outputs of one model of the pack, under a name that no other has taken. */
tn_destinations tn_pack_destinations(tn_arena *arena, tn_pack *pack, const char *source);

/* Builds the request's source, which is one model of the pack. */
bool tn_build_for_pack(tn_arena *arena, tn_pack *pack, const tn_request *request, tn_error *error);
