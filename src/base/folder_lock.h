/* An advisory lock on a folder, among threads and processes: flock on a hidden file in it. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>

typedef struct tn_folder_lock {
    const char *path;
    uint64_t inode, device; /* of the folder */
    int handle;             /* -1 unless it is held */
} tn_folder_lock;

tn_folder_lock tn_folder_lock_for(tn_arena *arena, const char *folder);

/* Waits for them all, in an order that cannot deadlock; a folder may be listed twice. A file system
 * without locks is passed over. False if the work is cancelled meanwhile. Either way, give them
 * back. Neither call allocates. */
bool tn_folder_locks_take(const tn_context *context, tn_folder_lock *locks, uint32_t count);
void tn_folder_locks_give(tn_folder_lock *locks, uint32_t count);
