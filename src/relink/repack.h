/* Opens the images, settles each material by them, and makes its textures. */
#pragma once

#include "asset/asset.h"
#include "relink/memo.h"
#include "relink/relinking.h"

typedef struct tn_repack_options {
    size_t open_bytes; /* how much of decoded images to hold at once; one material may need more */
    tn_memo *memo;     /* may be NULL. All that share one must have the same options */
    bool swatches;
    bool plan_only; /* nobody wants the textures */
} tn_repack_options;

/* `jobs` has one for each of the asset's materials. The asset's textures are replaced. An image
 * that cannot be read is a warning. */
void tn_repack(tn_asset *asset, const tn_folder *folder, tn_relinking *jobs,
               tn_repack_options options);
