/* Names that hold on Linux, macOS and Windows alike. */
#pragma once

#include "base/arena.h"

/* The same for all spellings of one path: through ".", ".." and links, even to what is not there
 * yet, and in any case or Unicode normal form. */
uint64_t tn_path_key(tn_arena *arena, const char *path);

/* The same without the disk, for an absolute path that has no ".", ".." or link. */
uint64_t tn_real_path_key(tn_arena *arena, const char *path);

/* `name`, mended and cut so that all three take it as the stem of a file that is not hidden. */
const char *tn_portable_stem(tn_arena *arena, const char *name);
