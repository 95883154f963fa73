/* The names of materials and models, without the words that tools and habits put round them. */
#pragma once

#include "base/list.h"

#include <stdbool.h>

/* Without the .001 that Blender gives a copy. */
const char *tn_without_copy_number(tn_arena *arena, const char *name);

/* M_Brick, Brick_mat and Brick (Instance) give "brick". */
tn_strings tn_material_words(tn_arena *arena, tn_strings words);

/* SM_Crate, Crate_low and Crate_Prefab give "crate". */
tn_strings tn_model_words(tn_arena *arena, tn_strings words);

/* Keys as tn_stem_key's: of all a name's words, and of those that the two functions above leave. */
uint64_t tn_name_key(tn_arena *arena, const char *name);
uint64_t tn_material_key(tn_arena *arena, const char *name);
uint64_t tn_model_key(tn_arena *arena, const char *name);

/* Whether a tool chose it, as with lambert1 or Material.002, so that it says nothing. */
bool tn_is_default_name(tn_arena *arena, const char *name);
