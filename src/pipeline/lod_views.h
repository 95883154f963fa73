/* Small pictures of each LOD, for the audit to compare. */
#pragma once

#include "audit/audit.h"

/* TN_LOD_VIEWS of each level in turn. */
const tn_lod_view *tn_draw_lod_views(tn_arena *arena, const tn_asset *asset);
