/* Reading files and folders. Errors name the path. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"
#include "base/map.h"

#define TN_MAX_FILE_BYTES ((size_t)4 << 30)

/* Reads a whole regular file of at most `max_bytes`, puts a 0 byte beyond its end, and records it
 * as an input of the run. */
bool tn_file_read(tn_arena *arena, const char *path, size_t max_bytes, tn_bytes *bytes,
                  tn_error *error);

/* Its first `size` bytes at most, likewise ended, but not recorded. Empty if it cannot be read. */
tn_bytes tn_file_head(tn_arena *arena, const char *path, size_t size);

bool tn_is_file(const char *path);
bool tn_is_folder(const char *path);
bool tn_is_link(const char *path);

/* 0 if there is no such file. */
uint64_t tn_file_size(const char *path);

/* Files, each known under any of its names, hard links among them. Start with tn_map_new. */
typedef tn_map tn_file_set;

/* Paths that name nothing are passed over. */
void tn_file_set_add(tn_file_set *set, tn_strings paths);
bool tn_file_set_has(const tn_file_set *set, const char *path);

/* The files that the run has read so far. */
tn_file_set tn_input_set(tn_arena *arena);

/* The absolute path with links followed, or NULL if nothing is there. */
const char *tn_real_path(tn_arena *arena, const char *path);

/* Whether `path` exists and, with links followed, lies somewhere under `folder`. */
bool tn_is_inside(tn_arena *arena, const char *path, const char *folder);

/* Whether it is the current folder, or is inside that. */
bool tn_is_here(tn_arena *arena, const char *path);

/* False only in a confined context, for a path that is not here. */
bool tn_may_read(tn_arena *arena, const char *path);

/* Whether `path` is inside `folder`, or is one of the `allowed` files or lies under one of those
 * folders. */
bool tn_is_within_reach(tn_arena *arena, const char *path, const char *folder, tn_strings allowed);

/* For a file that is not: "to use it, pass --allow-path FOLDER". */
const char *tn_how_to_allow(tn_arena *arena, const char *path);

/* The names in a folder, in byte order, without "." and "..". */
bool tn_folder_list(tn_arena *arena, const char *folder, tn_strings *names, tn_error *error);

/* The files at any depth, as paths from `folder`, in byte order at each level. Hidden entries
 * and links to folders are passed over. The run depends on the list. */
bool tn_folder_walk(tn_arena *arena, const char *folder, tn_strings *paths, tn_error *error);
