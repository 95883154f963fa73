/* Recognises the nodes that are LODs and colliders, by their names or an extension. */
#pragma once

#include "formats/import.h"

/* Moves such nodes into the parts' LODs and the asset's collider, and drops the parts that no
 * node places. The asset must be in our axes. */
void tn_apply_roles(tn_import *import);
