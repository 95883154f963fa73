#include "formats/role_names.h"

#include "base/map.h"
#include "base/random.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

tn_collider_names tn_collider_names_of(tn_collider_kind kind) {
    static const tn_collider_names names[] = {[TN_COLLIDER_BOX] = {"Box", "UBX_"},
                                              [TN_COLLIDER_SPHERE] = {"Sphere", "USP_"},
                                              [TN_COLLIDER_CAPSULE] = {"Capsule", "UCP_"},
                                              [TN_COLLIDER_HULL] = {"Hull", "UCX_"},
                                              [TN_COLLIDER_MESH] = {"Mesh", "UTM_"}};
    return names[kind];
}

/* The length of what comes before "_word" at the end of the first `length` characters, in any
 * case; or `length` if they do not end so. */
static size_t before_word(const char *name, size_t length, const char *word) {
    size_t size = strlen(word);
    if (length <= size || name[length - size - 1] != '_')
        return length;
    for (size_t i = 0; i < size; i++)
        if (tn_lower(name[length - size + i]) != tn_lower(word[i]))
            return length;
    return length - size - 1;
}

static size_t before_number(const char *name) {
    size_t length = strlen(name);
    while (length && strchr("0123456789_", name[length - 1]))
        length--;
    return length;
}

static bool is_separator(char letter) {
    return letter && strchr("_-. ", letter);
}

/* A name that gives a level: Rock_LOD1, RockLOD1, rock.lod01, LOD_1, LOD1_Rock or Rock_LOD1.001. */
typedef struct level_name {
    uint32_t level;   /* TN_NONE if it gives none */
    size_t stem;      /* the length of what comes before the word */
    const char *rest; /* what follows the number, without Blender's .001 */
} level_name;

static level_name level_at(const char *name, const char *word) {
    level_name none = {TN_NONE, 0, ""};
    bool starts_word = word == name || is_separator(word[-1]) || strncmp(word, "LOD", 3) == 0 ||
                       strncmp(word, "Lod", 3) == 0;
    if (tn_lower(word[0]) != 'l' || tn_lower(word[1]) != 'o' || tn_lower(word[2]) != 'd' ||
        !starts_word)
        return none;
    const char *digits = word + 3 + is_separator(word[3]);
    size_t count = strspn(digits, "0123456789");
    const char *rest = digits + count;
    if (count < 1 || count > 2 || (*rest && !is_separator(*rest)))
        return none;
    bool copy_number = *rest == '.' && strlen(rest) == 4 && strspn(rest + 1, "0123456789") == 3;
    return (level_name){(uint32_t)strtoul(digits, NULL, 10),
                        (size_t)(word - name) - (word > name && is_separator(word[-1])),
                        copy_number && word == name ? "" : rest};
}

/* The last level in the name counts. */
static level_name named_level(const char *name) {
    level_name found = {TN_NONE, 0, ""};
    for (size_t at = strlen(name); at-- > 0 && found.level == TN_NONE;)
        found = level_at(name, name + at);
    return found;
}

/* Siblings that differ only in their level are one family. */
static void find_named_lods(tn_import *import) {
    const tn_asset *asset = import->asset;
    tn_map bases = tn_map_new(import->scratch, 0);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < asset->nodes.count; i++) {
            const tn_node *node = &asset->nodes.items[i];
            tn_role *role = &import->roles.items[i];
            level_name name = named_level(node->name);
            if (name.level == TN_NONE || role->lod_level || node->offstage)
                continue;
            uint64_t family = tn_hash_pair(tn_hash_pair(node->parent, tn_hash_text(name.rest)),
                                           tn_hash_bytes(node->name, name.stem));
            if (pass == 0 && name.level == 0)
                *tn_map_slot(&bases, family) = i;
            if (pass == 1 && name.level > 0 &&
                (role->lod_of = tn_map_get(&bases, family)) != TN_NONE)
                role->lod_level = name.level;
        }
    }
}

static tn_collider_kind named_collider(const tn_asset *asset, const tn_node *node) {
    const char *parent = node->parent == TN_NONE ? "" : asset->nodes.items[node->parent].name;
    bool grouped = before_word(parent, strlen(parent), "Collider") < strlen(parent);
    size_t length = before_number(node->name);
    for (tn_collider_kind kind = TN_COLLIDER_BOX; kind <= TN_COLLIDER_MESH; kind++) {
        tn_collider_names names = tn_collider_names_of(kind);
        if (strncmp(node->name, names.unreal_prefix, 4) == 0 ||
            (grouped && before_word(node->name, length, names.word) < length))
            return kind;
    }
    return TN_COLLIDER_NONE;
}

/* A file of nothing but colliders is taken as the meshes that they are. */
static void find_named_colliders(tn_import *import) {
    const tn_asset *asset = import->asset;
    bool any_drawn = false;
    for (uint32_t i = 0; i < asset->nodes.count && !any_drawn; i++)
        any_drawn =
            asset->nodes.items[i].part != TN_NONE && !named_collider(asset, &asset->nodes.items[i]);
    for (uint32_t i = 0; any_drawn && i < asset->nodes.count; i++)
        if (asset->nodes.items[i].part != TN_NONE && !import->roles.items[i].collider)
            import->roles.items[i].collider = named_collider(asset, &asset->nodes.items[i]);
}

const char *tn_bare_collider_name(tn_arena *arena, const char *name, tn_collider_kind kind) {
    tn_collider_names names = tn_collider_names_of(kind);
    name += strncmp(name, names.unreal_prefix, 4) == 0 ? 4 : 0;
    return tn_substring(arena, name, before_word(name, before_number(name), names.word));
}

void tn_strip_lod0_suffixes(tn_import *import) {
    for (uint32_t i = 0; i < import->roles.count; i++) {
        if (!import->roles.items[i].lod_level)
            continue;
        tn_node *base = &import->asset->nodes.items[import->roles.items[i].lod_of];
        level_name name = named_level(base->name);
        if (name.level != 0)
            continue;
        const char *rest = name.rest + (!name.stem && *name.rest);
        base->name =
            name.stem || *rest || base->parent == TN_NONE
                ? tn_format(import->asset->arena, "%.*s%s", (int)name.stem, base->name, rest)
                : import->asset->nodes.items[base->parent].name;
    }
}

void tn_find_named_roles(tn_import *import) {
    find_named_lods(import);
    find_named_colliders(import);
}
