/* Recognises the nodes that are LODs and colliders, by their names or an extension. */
#pragma once

#include "formats/import.h"

/* How a kind of collider shows in a name: crate_Box_00, or for Unreal UBX_crate_00. */
typedef struct tn_collider_names {
    const char *word, *unreal_prefix;
} tn_collider_names;

tn_collider_names tn_collider_names_of(tn_collider_kind kind);

/* Moves such nodes into the parts' LODs and the asset's collider, and drops the parts that no
 * node places. The asset must be in our axes. */
void tn_apply_roles(tn_import *import);
