/* Decides which of a project's material files each surface of a model has. */
#pragma once

#include "asset/asset.h"
#include "relink/engine/project.h"

typedef struct tn_binding {
    const tn_definition *definition; /* NULL if there is none. It may have a fault */
    const char *why;                 /* it follows the definition's path */
} tn_binding;

/* One for each of the asset's materials. A material that has different definitions on different
 * meshes is split first, and its copies take their definitions' names. */
tn_binding *tn_bind_materials(tn_asset *asset, const tn_project *project, const char *model_path);
