/* The materials that still look wrong once they are rebuilt. */
#pragma once

#include "relink/relinking.h"

/* Gives the faces that have no material one, named after the asset, so that it can find maps. */
void tn_add_missing_material(tn_asset *asset);

/* Sets each choice's finding, and warns of them. A magenta material keeps its missing texture, for
 * the audit to find. Returns which are magenta. */
const bool *tn_judge_materials(tn_asset *asset, const tn_relinking *materials, bool names_only);
