#include "base/lookup.h"

#include "base/context.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>

static tn_dependency answer(tn_dependency_kind kind, const char *path, const char *found) {
    tn_dependency sought = {kind, .path = path};
    tn_digest_text(&sought.digest, found);
    return sought;
}

bool tn_seek_file(tn_arena *arena, const char *path) {
    bool found = tn_is_file(path);
    tn_context_depend(tn_context_of(arena), answer(TN_FILE_SOUGHT, path, found ? path : NULL));
    return found;
}

static bool differ_only_in_form(tn_arena *arena, const char *a, const char *b) {
    const int32_t *left = tn_decompose(arena, a), *right = tn_decompose(arena, b);
    while (*left && *left == *right)
        left++, right++;
    return *left == *right;
}

/* An entry in the same case is preferred, and then the first in byte order. */
static const char *entry_in_any_case(tn_arena *arena, const char *folder, const char *name) {
    const char *exact = tn_path_join(arena, folder, name);
    if (tn_is_file(exact) || tn_is_folder(exact))
        return exact;
    const char *wanted = tn_caseless(arena, name), *found = NULL;
    tn_strings names;
    tn_folder_list(arena, folder, &names, &(tn_error){0});
    for (uint32_t i = 0; i < names.count; i++)
        if (tn_equal(tn_caseless(arena, names.items[i]), wanted) &&
            (!found || differ_only_in_form(arena, names.items[i], name)))
            found = names.items[i];
    return found ? tn_path_join(arena, folder, found) : NULL;
}

static const char *file_in_any_case(tn_arena *arena, const char *path) {
    tn_arena *scratch = tn_arena_child(arena);
    const char *found = *path == '/' ? "/" : ".";
    for (const char *at = path; found && *(at += strspn(at, "/")); at += strcspn(at, "/"))
        found = entry_in_any_case(scratch, found, tn_substring(scratch, at, strcspn(at, "/")));
    found = found && tn_is_file(found) ? tn_string(arena, found) : NULL;
    tn_arena_free(scratch);
    return found;
}

const char *tn_seek_in_any_case(tn_arena *arena, const char *path) {
    const char *found = file_in_any_case(arena, path);
    tn_context_depend(tn_context_of(arena), answer(TN_NAME_SOUGHT, path, found));
    return found;
}

tn_strings tn_seek_entries(tn_arena *arena, const char *folder) {
    tn_dependency listed = tn_look_again(arena, TN_FOLDER_LISTED, folder);
    tn_context_depend(tn_context_of(arena), listed);
    return listed.entries;
}

static tn_digest digest_of_file(tn_arena *arena, const char *path) {
    tn_arena *scratch = tn_arena_child(arena);
    tn_digest digest = {0};
    tn_bytes bytes;
    if (tn_file_read(scratch, path, TN_MAX_FILE_BYTES, &bytes, &(tn_error){0}))
        tn_digest_bytes(&digest, bytes.data, bytes.size);
    tn_arena_free(scratch);
    return digest;
}

tn_dependency tn_look_again(tn_arena *arena, tn_dependency_kind kind, const char *path) {
    tn_dependency now = {kind, .path = path};
    switch (kind) {
    case TN_FILE_SOUGHT: return answer(kind, path, tn_is_file(path) ? path : NULL);
    case TN_NAME_SOUGHT: return answer(kind, path, file_in_any_case(arena, path));
    case TN_FOLDER_LISTED: tn_folder_list(arena, path, &now.entries, &(tn_error){0}); break;
    case TN_FOLDER_WALKED: tn_folder_walk(arena, path, &now.entries, &(tn_error){0}); break;
    default: now.digest = digest_of_file(arena, path);
    }
    return now;
}
