/* Whether the disk still is as a build found it. */
#pragma once

#include "base/dependency.h"
#include "base/map.h"

/* The files that builds have written, by tn_path_key. They may lie in a folder that a build looks
 * through, and are no change to it. Start with tn_map_new. */
typedef tn_map tn_written_set;

void tn_written_set_add(tn_written_set *set, const char *path);

/* Whether a folder's entry is of a kind that a build could use. */
bool tn_entry_matters(const char *entry);

/* Equal for two looks at one path that would give the same build. */
tn_digest tn_state_of(tn_arena *arena, const tn_dependency *seen, const tn_written_set *written);
