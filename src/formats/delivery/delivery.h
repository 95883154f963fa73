/* An asset as it is to ship: fitted to its target, and made as small as the options ask. */
#pragma once

#include "formats/formats.h"

/* What tn_asset_encode should be given for `path`. `options` have been settled. A texture that is
 * stored anew keeps the pixels that its file stands for. NULL on failure. */
const tn_asset *tn_deliverable(tn_arena *arena, const tn_asset *asset, const char *path,
                               const tn_write_options *options, tn_error *error);

/* Both of those. */
bool tn_deliver(tn_arena *arena, const tn_asset *asset, const char *path,
                const tn_write_options *options, tn_outputs *files, tn_error *error);

/* Drops the materials that no face or variant has. */
void tn_drop_unused_materials(tn_asset *asset);
