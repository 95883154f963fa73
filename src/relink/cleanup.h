/* Tidies a scene that an engine exported. Each step that changes it adds a line to `changes`. */
#pragma once

#include "asset/asset.h"
#include "relink/rules.h"

/* All but the merging of materials. Parts and materials that only dropped nodes used go too.
 * Returns each material's new number or TN_NONE; or NULL if nothing was dropped. */
const uint32_t *tn_clean_scene(tn_asset *asset, const tn_rules *rules,
                               const bool steps[TN_CLEANUP_STEPS], tn_strings *changes);

/* Of materials that differ in name alone, keeps the first. `kept_apart` exempts some. */
void tn_merge_materials(tn_asset *asset, const bool *kept_apart, tn_strings *changes);
