/* Casts bake rays at another asset: a scan, a sculpt, or the original of a reduced mesh. */
#pragma once

#include "bake/patch.h"

typedef struct tn_source tn_source;

/* Matches the parts by name, and measures how far each lies from its match. The facets need their
 * creases. */
const tn_source *tn_source_new(tn_arena *arena, const tn_facets *facets, const tn_asset *asset);

/* All of it, in the asset's frame. */
const tn_scene *tn_source_scene(const tn_source *source);

/* Samples that find nothing are uncovered; returns how many. With `materials`, the others take
 * the source's finish and normal map. */
uint32_t tn_probe_source(const tn_source *source, tn_patch *patch, bool materials,
                         float footprint_m);
