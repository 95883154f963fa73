/* Opens a plan's source: runs its recipe, or reads its model. */
#pragma once

#include "options/request.h"
#include "pipeline/plan.h"
#include "relink/relink.h"

/* A source as an asset. Jobs leave it as it is, so it can be checked and built many times. */
typedef struct tn_opened {
    const tn_asset *asset;
    uint64_t file_bytes; /* of the files that a model was read from */
    double seconds;
} tn_opened;

/* Unless it is `keeping` what it reads, it does not warn of what a model loses on the way in. */
bool tn_open_source(tn_arena *arena, const tn_plan *plan, bool keeping, tn_opened *opened,
                    tn_error *error);

/* Scans the request's --textures now, once for all the models that it is then used for. */
bool tn_share_catalog(tn_arena *arena, tn_request *request, tn_error *error);

/* Reads the plan's model with these options, and relinks it if the plan has a folder of images.
 * Doubts and clean-up become warnings. */
tn_asset *tn_read_model(tn_arena *arena, const tn_plan *plan, tn_read_options reading,
                        tn_error *error);

/* The same for a plan that must have such a folder, with the whole result. Without a source, it
 * lists the folder's sets, and `asset` is NULL. The options' clean-up is set from the plan. */
bool tn_read_relinked(tn_arena *arena, const tn_plan *plan, tn_read_options reading,
                      tn_relink_options options, tn_asset **asset, tn_relinked *result,
                      tn_error *error);
