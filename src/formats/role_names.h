/* The naming conventions that make a node a LOD or a collider. */
#pragma once

#include "formats/import.h"

/* How a kind of collider shows in a name: crate_Box_00, or for Unreal UBX_crate_00. */
typedef struct tn_collider_names {
    const char *word, *unreal_prefix;
} tn_collider_names;

tn_collider_names tn_collider_names_of(tn_collider_kind kind);

/* Gives a role to each node that is named for one, and has none yet. */
void tn_find_named_roles(tn_import *import);

/* Without the prefix, word and number that say its kind. */
const char *tn_bare_collider_name(tn_arena *arena, const char *name, tn_collider_kind kind);

/* The writer gives the suffix back, so a name does not grow with each conversion. */
void tn_strip_lod0_suffixes(tn_import *import);
