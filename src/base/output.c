#include "base/output.h"

#include "base/context.h"
#include "base/file.h"
#include "base/file_name.h"
#include "base/folder_lock.h"
#include "base/map.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct draft {
    const tn_output *output;
    const char *destination; /* with links followed, so that a link stays a link */
    const char *temporary;
    bool on_disk;
} draft;

static bool fail_to_write(const char *path, const char *cause, tn_error *error) {
    return tn_fail(error, TN_ERROR_IO, "%s: cannot write: %s", path, cause);
}

bool tn_output_check(tn_arena *arena, const char *path, tn_error *error) {
    const char *folder = tn_path_folder(arena, path);
    struct stat status;
    if (!tn_is_folder(folder))
        return fail_to_write(path, tn_format(arena, "there is no folder '%s'", folder), error);
    bool exists = stat(path, &status) == 0;
    if (!exists && errno != ENOENT)
        return fail_to_write(path, strerror(errno), error);
    if (exists && !S_ISREG(status.st_mode))
        return fail_to_write(
            path, S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file", error);
    if (access(folder, W_OK) != 0 || (exists && access(path, W_OK) != 0))
        return fail_to_write(path, strerror(errno), error);
    return true;
}

bool tn_make_folder(tn_arena *arena, const char *folder, tn_error *error) {
    if (tn_is_folder(folder) || tn_equal(folder, ".") || tn_equal(folder, "/"))
        return true;
    if (!tn_make_folder(arena, tn_path_folder(arena, folder), error))
        return false;
    int cause = mkdir(folder, 0777) == 0 ? 0 : errno;
    return tn_is_folder(folder) || fail_to_write(folder, strerror(cause), error);
}

static bool is_input(tn_arena *arena, const tn_file_set *inputs, const char *path) {
    const tn_file_set *spared = tn_context_spared(tn_context_of(arena));
    return tn_file_set_has(inputs, path) || (spared && tn_file_set_has(spared, path));
}

static bool plan_draft(tn_arena *arena, const tn_file_set *inputs, uint32_t number, draft *file,
                       tn_error *error) {
    const char *path = file->output->path, *folder = tn_path_folder(arena, path);
    if ((file->output->make_folders && !tn_make_folder(arena, folder, error)) ||
        !tn_output_check(arena, path, error))
        return false;
    if (is_input(arena, inputs, path))
        return fail_to_write(path, "it is also an input; choose another name", error);
    if (!tn_context_may_write(tn_context_of(arena), tn_path_key(arena, path)))
        return fail_to_write(path, "it is also another build's output; rename one of them", error);
    bool existing = tn_is_file(path);
    const char *real = tn_real_path(arena, existing ? path : folder);
    if (!real)
        return fail_to_write(path, strerror(errno), error);
    file->destination = existing ? real : tn_path_join(arena, real, tn_path_name(path));
    /* The address tells apart threads of one process. */
    file->temporary =
        tn_format(arena, "%s/.tenon-%ld-%p-%u", tn_path_folder(arena, file->destination),
                  (long)getpid(), (void *)arena, number);
    return true;
}

/* Returns the number of drafts, or TN_NONE. */
static uint32_t plan_drafts(tn_arena *arena, tn_outputs outputs, draft *drafts, tn_error *error) {
    tn_file_set inputs = tn_input_set(arena);
    tn_map planned = tn_map_new(arena, outputs.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < outputs.count; i++) {
        draft *file = &drafts[count];
        file->output = &outputs.items[i];
        if (!plan_draft(arena, &inputs, i, file, error))
            return TN_NONE;
        uint32_t *earlier = tn_map_slot(&planned, tn_hash_text(file->destination));
        if (*earlier == TN_NONE) {
            *earlier = count++;
        } else if (!tn_same_bytes(drafts[*earlier].output->bytes, file->output->bytes)) {
            fail_to_write(file->output->path, "two different outputs have this name", error);
            return TN_NONE;
        }
    }
    return count;
}

/* Returns 0 or an errno. */
static int write_draft(draft *file) {
    int handle = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (handle < 0)
        return errno;
    file->on_disk = true;
    struct stat old;
    if (stat(file->destination, &old) == 0)
        fchmod(handle, old.st_mode & 0777);
    int cause = 0;
    for (tn_bytes left = file->output->bytes; left.size && !cause;) {
        ssize_t put = write(handle, left.data, left.size);
        if (put >= 0)
            left = (tn_bytes){left.data + put, left.size - (size_t)put};
        else if (errno != EINTR)
            cause = errno;
    }
    return close(handle) != 0 && !cause ? errno : cause;
}

static bool write_drafts(const tn_context *context, draft *drafts, uint32_t count,
                         tn_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        int cause = write_draft(&drafts[i]);
        if (cause)
            return fail_to_write(drafts[i].output->path, strerror(cause), error);
        if (tn_cancelled(context))
            return tn_fail(error, TN_ERROR_CANCELLED, "cancelled");
    }
    return true;
}

static bool rename_drafts(draft *drafts, uint32_t count, tn_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        if (rename(drafts[i].temporary, drafts[i].destination) != 0)
            return fail_to_write(drafts[i].output->path, strerror(errno), error);
        drafts[i].on_disk = false;
    }
    return true;
}

/* The locks keep two runs' renames from interleaving; a lone rename needs none. Nothing is
 * allocated once a draft is on the disk, so the work cannot be abandoned then. */
static bool commit(tn_arena *arena, draft *drafts, uint32_t count, tn_error *error) {
    const tn_context *context = tn_context_of(arena);
    uint32_t locked = count > 1 ? count : 0;
    tn_folder_lock *locks = tn_new(arena, tn_folder_lock, count + 1);
    for (uint32_t i = 0; i < locked; i++)
        locks[i] = tn_folder_lock_for(arena, tn_path_folder(arena, drafts[i].destination));
    bool written = write_drafts(context, drafts, count, error) &&
                   (tn_folder_locks_take(context, locks, locked) ||
                    tn_fail(error, TN_ERROR_CANCELLED, "cancelled")) &&
                   rename_drafts(drafts, count, error);
    tn_folder_locks_give(locks, locked);
    for (uint32_t i = 0; i < count; i++)
        if (drafts[i].on_disk)
            unlink(drafts[i].temporary);
    return written;
}

static void record_written(tn_context *context, tn_outputs outputs) {
    for (const tn_output *at = outputs.items; at < outputs.items + outputs.count; at++) {
        tn_dependency file = {TN_FILE_WRITTEN, .path = at->path};
        tn_digest_bytes(&file.digest, at->bytes.size ? at->bytes.data : (const void *)"",
                        at->bytes.size);
        tn_context_depend(context, file);
    }
}

bool tn_outputs_write(tn_arena *arena, tn_outputs outputs, tn_error *error) {
    tn_context *context = tn_context_of(arena);
    tn_arena *scratch = tn_arena_child(arena);
    draft *drafts = tn_new(scratch, draft, outputs.count);
    uint32_t count = plan_drafts(scratch, outputs, drafts, error);
    tn_progress(context, TN_WRITE_STAGE, 0);
    bool written = count != TN_NONE && commit(scratch, drafts, count, error);
    tn_arena_free(scratch);
    tn_progress(context, TN_WRITE_STAGE, 1);
    if (written && outputs.count && tn_context_is_tracked(context))
        record_written(context, outputs);
    return written;
}
