#include "relink/dressing.h"

#include "base/text.h"
#include "relink/reading.h"
#include "relink/words.h"

#include <string.h>

const char *tn_without_copy_number(tn_arena *arena, const char *name) {
    const char *dot = strrchr(name, '.');
    bool is_copy = dot && strlen(dot) == 4 && strspn(dot + 1, "0123456789") == 3;
    return is_copy ? tn_substring(arena, name, (size_t)(dot - name)) : name;
}

static tn_strings without(tn_arena *arena, tn_strings words, const char *dressings) {
    tn_strings bare = {0};
    for (uint32_t i = 0; i < words.count; i++)
        if (!tn_is_one_of(words.items[i], dressings))
            tn_push(arena, &bare, words.items[i]);
    return bare;
}

tn_strings tn_material_words(tn_arena *arena, tn_strings words) {
    return without(arena, words, " m mi mat mtl material instance inst sg ");
}

tn_strings tn_model_words(tn_arena *arena, tn_strings words) {
    return without(arena, words, " sm sk skm mesh model geo low lp poly lowpoly final pf prefab ");
}

uint64_t tn_name_key(tn_arena *arena, const char *name) {
    return tn_stem_key(tn_words(arena, name), 0, 0);
}

uint64_t tn_material_key(tn_arena *arena, const char *name) {
    tn_strings words = tn_words(arena, tn_without_copy_number(arena, name));
    return tn_stem_key(tn_material_words(arena, words), 0, 0);
}

uint64_t tn_model_key(tn_arena *arena, const char *name) {
    return tn_stem_key(tn_model_words(arena, tn_words(arena, name)), 0, 0);
}

bool tn_is_default_name(tn_arena *arena, const char *name) {
    tn_strings words = without(arena, tn_material_words(arena, tn_words(arena, name)),
                               " default lambert blinn phong standard surface initial shading "
                               "group no name none unnamed new scene ai stingray pbs ");
    for (uint32_t i = 0; i < words.count; i++)
        if (!tn_is_counter(words.items[i]))
            return false;
    return true;
}
