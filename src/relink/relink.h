/* Rebuilds a scene's materials from a folder of loosely named images. */
#pragma once

#include "asset/asset.h"
#include "relink/catalog.h"
#include "relink/choice.h"
#include "relink/repack.h"

typedef struct tn_relink_options {
    const char *model_path; /* NULL without a model */
    bool names_only;        /* open no image, and so leave the materials as they are */
    bool from_gltf;         /* the maps and modes that the model has are to be believed */
    bool cleanup[TN_CLEANUP_STEPS];
    tn_repack_options repack;
} tn_relink_options;

typedef struct tn_relinked {
    const tn_folder *folder;
    TN_LIST(tn_choice) materials; /* before any were merged */
    tn_strings changes;           /* what the clean-up did */
    const bool *in_use;           /* for each of the folder's own images: some material has it */
} tn_relinked;

/* Changes the asset, and may add its textures to `folder`, which is the catalog's. With no asset,
 * it makes a material of each colour map in the folder. It fails only if a rule names a file that
 * is not there. */
bool tn_relink(tn_asset *asset, tn_folder *folder, const tn_catalog *catalog,
               const tn_relink_options *options, tn_relinked *result, tn_error *error);
