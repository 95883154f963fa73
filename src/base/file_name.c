#include "base/file_name.h"

#include "base/file.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>

enum {
    MAX_LINKS = 40,      /* as Linux has it */
    MAX_STEM_BYTES = 120 /* of the 255 for a name, leaving room for endings and for NFD */
};

/* realpath, for a path whose end need not exist. */
static const char *resolve(tn_arena *arena, const char *path, int *links_left) {
    const char *real = tn_real_path(arena, path), *name = tn_path_name(path);
    if (real || tn_equal(path, ".") || strlen(path) >= PATH_MAX)
        return real ? real : path;
    const char *folder = resolve(arena, tn_path_folder(arena, path), links_left);
    if (!*name || tn_equal(name, "."))
        return folder;
    if (tn_equal(name, ".."))
        return tn_path_folder(arena, folder);
    const char *entry = tn_path_join(arena, folder, name);
    if (!tn_is_link(entry) || (*links_left)-- <= 0)
        return entry;
    char *target = tn_new(arena, char, PATH_MAX);
    return readlink(entry, target, PATH_MAX - 1) > 0
               ? resolve(arena, tn_path_join(arena, folder, target), links_left)
               : entry;
}

uint64_t tn_path_key(tn_arena *arena, const char *path) {
    tn_arena *scratch = tn_arena_child(arena);
    uint64_t key = tn_real_path_key(scratch, resolve(scratch, path, &(int){MAX_LINKS}));
    tn_arena_free(scratch);
    return key;
}

uint64_t tn_real_path_key(tn_arena *arena, const char *path) {
    return tn_hash_text(tn_caseless(arena, path));
}

/* Windows keeps these for devices, whatever follows a dot. */
static bool is_device(tn_arena *arena, const char *name) {
    size_t length = strcspn(name, ".");
    while (length && name[length - 1] == ' ')
        length--;
    const char *word = tn_caseless(arena, tn_substring(arena, name, length));
    bool port = strncmp(word, "com", 3) == 0 || strncmp(word, "lpt", 3) == 0;
    const char *choices = port ? "0 1 2 3 4 5 6 7 8 9 ¹ ² ³" : "con prn aux nul conin$ conout$";
    return tn_strings_find(tn_split(arena, choices, ' '), port ? word + 3 : word) != TN_NONE;
}

/* Windows refuses some of ASCII, and macOS the code points that Unicode has not assigned. */
static bool is_refused(int32_t code) {
    return code < 0x80 ? strchr("/\\:*?\"<>|", code) != NULL
                       : utf8proc_category(code) == UTF8PROC_CATEGORY_CN;
}

const char *tn_portable_stem(tn_arena *arena, const char *name) {
    const uint8_t *at = (const uint8_t *)tn_printable(arena, *name ? name : "_");
    char *stem = tn_new(arena, char, MAX_STEM_BYTES + 1), *end = stem;
    while (*at) {
        int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate(at, -1, &code);
        if (end - stem + size > MAX_STEM_BYTES)
            break;
        end = tn_put_code_point(end, is_refused(code) || (code == '.' && end == stem) ? '_' : code);
        at += size;
    }
    return is_device(arena, stem) ? tn_format(arena, "_%s", stem) : stem;
}
