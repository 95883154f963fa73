/* Reading a model with its materials rebuilt from the folder that --textures names. */
#pragma once

#include "formats/formats.h"
#include "options/request.h"
#include "relink/relink.h"

typedef struct tn_relink_flags {
    const char *textures, *preset, *rules;
    bool has_cleanup, cleanup[TN_CLEANUP_STEPS];
} tn_relink_flags;

/* --textures, --preset, --rules and --cleanup, which set a tn_relink_flags. */
extern const tn_option tn_relink_option_table[];

/* Reads the request's source, and relinks it if the request has --textures. `options` may be NULL,
 * and its clean-up is set from the request. A request without a source lists the folder's sets,
 * and `asset` is then NULL. `result` is zeroed if there is no --textures. */
bool tn_read_relinked(tn_arena *arena, const tn_request *request, tn_read_options reading,
                      const tn_relink_options *options, tn_asset **asset, tn_relinked *result,
                      tn_error *error);

/* The same for a command that has no report on materials: doubts and clean-up become warnings. */
tn_asset *tn_read_source(tn_arena *arena, const tn_request *request, tn_read_options reading,
                         tn_error *error);
