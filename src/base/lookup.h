/* Looking for files. The run depends on each answer, so a file that appears later is a change. */
#pragma once

#include "base/dependency.h"
#include "base/error.h"

/* tn_is_file. */
bool tn_seek_file(tn_arena *arena, const char *path);

/* The file at `path`, any of whose names may be in another case or Unicode normal form. NULL if
 * there is none. */
const char *tn_seek_in_any_case(tn_arena *arena, const char *path);

/* tn_folder_list; empty if the folder cannot be read. */
tn_strings tn_seek_entries(tn_arena *arena, const char *folder);

/* What the same look, or the same read, finds now. A written file is read. */
tn_dependency tn_look_again(tn_arena *arena, tn_dependency_kind kind, const char *path);
