#include "base/folder_lock.h"

#include "base/context.h"
#include "base/path.h"
#include "base/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define RETRY_S 0.002

tn_folder_lock tn_folder_lock_for(tn_arena *arena, const char *folder) {
    struct stat status = {0};
    stat(folder, &status);
    return (tn_folder_lock){tn_path_join(arena, folder, ".tenon-lock"), (uint64_t)status.st_ino,
                            (uint64_t)status.st_dev, -1};
}

/* By inode first, which is the same for every machine that shares the folder. */
static int compare_folders(const void *first, const void *second) {
    const tn_folder_lock *a = first, *b = second;
    return a->inode != b->inode ? (a->inode > b->inode) - (a->inode < b->inode)
                                : (a->device > b->device) - (a->device < b->device);
}

/* The last holder removes the file, and a lock on a removed file keeps nobody out. */
static bool is_still_at(int handle, const char *path) {
    struct stat held, named;
    return fstat(handle, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

/* False if it is worth trying again. */
static bool try_lock(tn_folder_lock *lock) {
    int handle = open(lock->path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (handle < 0 && errno == EACCES) /* it is another user's */
        handle = open(lock->path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (handle < 0)
        return true;
    bool busy = flock(handle, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (busy || !is_still_at(handle, lock->path))
        close(handle);
    else
        lock->handle = handle;
    return lock->handle >= 0;
}

bool tn_folder_locks_take(const tn_context *context, tn_folder_lock *locks, uint32_t count) {
    qsort(locks, count, sizeof *locks, compare_folders);
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && compare_folders(&locks[i - 1], &locks[i]) == 0)
            continue;
        for (; !try_lock(&locks[i]); tn_sleep(RETRY_S))
            if (tn_cancelled(context))
                return false;
    }
    return true;
}

void tn_folder_locks_give(tn_folder_lock *locks, uint32_t count) {
    for (tn_folder_lock *lock = locks; lock < locks + count; lock++) {
        if (lock->handle < 0)
            continue;
        unlink(lock->path);
        close(lock->handle);
        lock->handle = -1;
    }
}
