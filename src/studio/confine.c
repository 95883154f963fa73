/* Keeps the studio under the folder that it was started in. This checks the paths that the page
 * names and all that is written; the server's confined context checks every read besides. */
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "studio/server.h"

#include <string.h>

/* What does not exist is here, since the folder above it is. A link to nothing is not. */
static bool stays_here(tn_arena *arena, const char *path) {
    return tn_real_path(arena, path) ? tn_is_here(arena, path) : !tn_is_link(path);
}

bool tn_confine(tn_arena *arena, const char *path, tn_error *error) {
    if (!*path || strlen(path) > 1000)
        return tn_fail(error, TN_ERROR_USAGE, "a path needs from 1 to 1000 bytes");
    for (const char *name = path; *name; name += strspn(name, "/")) {
        size_t length = strcspn(name, "/");
        bool climbs = length == 0 || (length == 2 && strncmp(name, "..", 2) == 0);
        if (!climbs && length > 1 && *name == '.')
            return tn_fail(error, TN_ERROR_USAGE, "%s: the studio leaves hidden files alone", path);
        name += length;
        if (climbs || !stays_here(arena, tn_substring(arena, path, (size_t)(name - path))))
            return tn_fail(error, TN_ERROR_USAGE,
                           "%s: it is outside the folder that the studio was started in", path);
    }
    return true;
}
