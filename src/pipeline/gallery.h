/* The pictures on a report page. */
#pragma once

#include "asset/asset.h"
#include "budget/verdict.h"

/* Adds stills, UV layouts and textures to the verdict, and a picture to each of its first findings.
 */
void tn_fill_gallery(tn_arena *arena, const tn_asset *asset, tn_verdict *verdict);
