#include "base/file.h"

#include "base/context.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "base/watch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_to_read(const char *path, int cause, tn_error *error) {
    return tn_fail(error, TN_ERROR_IO, "%s: cannot read: %s", path, strerror(cause));
}

static bool fail_as_too_large(const char *path, size_t size, size_t max_bytes, tn_error *error) {
    return tn_fail(error, TN_ERROR_LIMIT, "%s: the file has %zu bytes; the limit is %zu", path,
                   size, max_bytes);
}

/* Returns 0 or an errno. A file that shrinks meanwhile gives fewer bytes. */
static int read_up_to(const char *path, uint8_t *data, size_t *size) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return errno;
    size_t done = 0;
    int cause = 0;
    for (ssize_t got = 1; done < *size && got != 0 && cause == 0;) {
        got = read(file, data + done, *size - done);
        if (got >= 0)
            done += (size_t)got;
        else if (errno != EINTR)
            cause = errno;
    }
    close(file);
    *size = done;
    return cause;
}

static bool read_whole(tn_arena *arena, const char *path, size_t max_bytes, tn_bytes *bytes,
                       tn_error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_to_read(path, errno, error);
    if (!tn_may_read(arena, path))
        return tn_fail(error, TN_ERROR_IO, "%s: cannot read: it is outside the current folder",
                       path);
    if (!S_ISREG(status.st_mode))
        return tn_fail(error, TN_ERROR_IO, "%s: cannot read: it is %s", path,
                       S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
    size_t size = (size_t)status.st_size;
    if (size > max_bytes)
        return fail_as_too_large(path, size, max_bytes, error);
    tn_context_add_input(tn_context_of(arena), path);
    uint8_t *data = tn_new(arena, uint8_t, size + 1);
    int cause = read_up_to(path, data, &size);
    tn_context_digest_input(tn_context_of(arena), path, data, size);
    *bytes = (tn_bytes){data, size};
    return cause == 0 || fail_to_read(path, cause, error);
}

static bool read_unsaved(tn_arena *arena, const char *path, tn_bytes unsaved, size_t max_bytes,
                         tn_bytes *bytes, tn_error *error) {
    if (unsaved.size > max_bytes)
        return fail_as_too_large(path, unsaved.size, max_bytes, error);
    tn_context_digest_input(tn_context_of(arena), path, unsaved.data, unsaved.size);
    *bytes = (tn_bytes){
        memcpy(tn_new(arena, uint8_t, unsaved.size + 1), unsaved.data, unsaved.size), unsaved.size};
    return true;
}

bool tn_file_read(tn_arena *arena, const char *path, size_t max_bytes, tn_bytes *bytes,
                  tn_error *error) {
    const tn_bytes *unsaved = tn_context_unsaved(tn_context_of(arena), path);
    if (unsaved)
        return read_unsaved(arena, path, *unsaved, max_bytes, bytes, error);
    if (!tn_context_is_tracked(tn_context_of(arena)))
        return read_whole(arena, path, max_bytes, bytes, error);
    tn_dependency file = {TN_FILE_READ, path, .stamp = tn_file_stamp(path)};
    bool read = read_whole(arena, path, max_bytes, bytes, error);
    if (read)
        tn_digest_bytes(&file.digest, bytes->data, bytes->size);
    tn_context_depend(tn_context_of(arena), file);
    return read;
}

tn_bytes tn_file_head(tn_arena *arena, const char *path, size_t size) {
    uint8_t *data = tn_new(arena, uint8_t, size + 1);
    bool read = tn_is_file(path) && tn_may_read(arena, path) && read_up_to(path, data, &size) == 0;
    return (tn_bytes){data, read ? size : 0};
}

bool tn_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool tn_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool tn_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

uint64_t tn_file_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

static bool identify(const char *path, uint64_t *identity) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *identity = tn_hash_pair((uint64_t)status.st_dev, (uint64_t)status.st_ino);
    return true;
}

void tn_file_set_add(tn_file_set *set, tn_strings paths) {
    uint64_t identity;
    for (uint32_t i = 0; i < paths.count; i++)
        if (identify(paths.items[i], &identity))
            *tn_map_slot(set, identity) = 0;
}

bool tn_file_set_has(const tn_file_set *set, const char *path) {
    uint64_t identity;
    return identify(path, &identity) && tn_map_get(set, identity) != TN_NONE;
}

tn_file_set tn_input_set(tn_arena *arena) {
    tn_file_set set = tn_map_new(arena, 0);
    tn_file_set_add(&set, tn_context_inputs(tn_context_of(arena)));
    return set;
}

const char *tn_real_path(tn_arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? tn_string(arena, resolved) : NULL;
}

bool tn_is_inside(tn_arena *arena, const char *path, const char *folder) {
    const char *inner = tn_real_path(arena, path), *outer = tn_real_path(arena, folder);
    if (!inner || !outer)
        return false;
    size_t length = strlen(outer);
    return strncmp(inner, outer, length) == 0 && (inner[length] == '/' || length == 1);
}

bool tn_is_here(tn_arena *arena, const char *path) {
    const char *real = tn_real_path(arena, path), *here = tn_real_path(arena, ".");
    return real && here && (tn_equal(real, here) || tn_is_inside(arena, real, here));
}

bool tn_may_read(tn_arena *arena, const char *path) {
    return !tn_context_is_confined(tn_context_of(arena)) || tn_is_here(arena, path);
}

bool tn_is_within_reach(tn_arena *arena, const char *path, const char *folder, tn_strings allowed) {
    if (tn_is_inside(arena, path, folder))
        return true;
    const char *real = tn_real_path(arena, path);
    for (uint32_t i = 0; real && i < allowed.count; i++) {
        const char *place = tn_real_path(arena, allowed.items[i]);
        if (place && (tn_equal(place, real) || tn_is_inside(arena, real, place)))
            return true;
    }
    return false;
}

const char *tn_how_to_allow(tn_arena *arena, const char *path) {
    const char *real = tn_real_path(arena, path);
    return tn_format(arena, "to use it, pass --allow-path %s",
                     tn_shell_word(arena, tn_path_folder(arena, real ? real : path)));
}

static void close_folder(void *folder) {
    closedir(folder);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool tn_folder_list(tn_arena *arena, const char *folder, tn_strings *names, tn_error *error) {
    tn_arena *scratch = tn_arena_child(arena);
    DIR *listing = opendir(folder);
    int cause = errno;
    *names = (tn_strings){0};
    if (listing) {
        tn_arena_defer(scratch, close_folder, listing);
        for (const struct dirent *entry; (entry = readdir(listing));)
            if (!tn_equal(entry->d_name, ".") && !tn_equal(entry->d_name, ".."))
                tn_push(arena, names, tn_string(arena, entry->d_name));
    }
    bool opened = listing != NULL;
    tn_arena_free(scratch);
    if (names->count)
        qsort(names->items, names->count, sizeof *names->items, compare_names);
    return opened || fail_to_read(folder, cause, error);
}

static bool walk(tn_arena *arena, const char *top, const char *below, tn_strings *paths,
                 tn_error *error) {
    tn_strings names;
    if (!tn_folder_list(arena, *below ? tn_path_join(arena, top, below) : top, &names, error))
        return false;
    for (uint32_t i = 0; i < names.count; i++) {
        const char *path = tn_path_join(arena, below, names.items[i]);
        const char *full = tn_path_join(arena, top, path);
        struct stat status;
        if (names.items[i][0] == '.' || lstat(full, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode) && !walk(arena, top, path, paths, error))
            return false;
        if (S_ISREG(status.st_mode) || (S_ISLNK(status.st_mode) && tn_is_file(full)))
            tn_push(arena, paths, path);
    }
    return true;
}

bool tn_folder_walk(tn_arena *arena, const char *folder, tn_strings *paths, tn_error *error) {
    *paths = (tn_strings){0};
    bool walked = walk(arena, folder, "", paths, error);
    tn_context_depend(tn_context_of(arena),
                      (tn_dependency){TN_FOLDER_WALKED, folder, .entries = *paths});
    return walked;
}
