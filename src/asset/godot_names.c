#include "asset/godot_names.h"

#include "base/text.h"

#include <string.h>

/* `word` is in lower case. */
static bool begins_with(const char *text, const char *word) {
    while (*word && tn_lower(*text) == *word)
        text++, word++;
    return !*word;
}

static bool ends_in_one_of(const char *name, const char *const *words, size_t count) {
    for (const char *at = name; (at = strpbrk(at, "-_$.:@/%\"")); at++) {
        for (size_t i = 0; i < count; i++) {
            if (!begins_with(at + 1, words[i]))
                continue;
            const char *rest = at + 1 + strlen(words[i]);
            if (*at == '$' || !rest[strspn(rest, "0123456789_. ")])
                return true;
        }
    }
    return false;
}

bool tn_godot_reserves(const char *name) {
    static const char *const words[] = {"col",     "convcol", "colonly", "convcolonly",
                                        "navmesh", "occ",     "occonly", "rigid",
                                        "vehicle", "wheel",   "noimp"};
    return ends_in_one_of(name, words, TN_COUNT(words));
}

bool tn_godot_reserves_material(const char *name) {
    return ends_in_one_of(name, (const char *[]){"alpha", "vcol"}, 2);
}
