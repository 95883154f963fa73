#include "formats/side_files.h"

#include "base/file_name.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "formats/obj/obj.h"
#include "formats/obj/records.h"

#include <string.h>

#define SEVERAL_OWNERS (TN_NONE - 1)

enum {
    MAX_PREFIX_BYTES = 120
};

static const char *tagged(tn_arena *arena, const char *name, const char *model) {
    return tn_format(arena, "%s-%08x", name, (unsigned)tn_hash_text(tn_path_name(model)));
}

const char *tn_texture_prefix(tn_arena *arena, const char *model, unsigned tags) {
    const char *stem = tn_path_stem(arena, model);
    const char *prefix =
        tn_format(arena, "%.*s", MAX_PREFIX_BYTES, tn_plain_name(arena, stem, "-"));
    bool garbled = strlen(stem) > MAX_PREFIX_BYTES;
    for (const char *at = stem; *at; at++)
        garbled |= (uint8_t)*at >= 0x80;
    return garbled || tags & TN_TAG_PREFIX ? tagged(arena, prefix, model) : prefix;
}

/* Povanim calls a scene mainBASE.pov, and its meshes meshBASE.inc. */
const char *tn_include_base(tn_arena *arena, const char *model, unsigned tags) {
    const char *base = tn_texture_prefix(arena, model, tags);
    const char *kind = tn_path_has_extension(model, "pov") ? "main" : "mesh";
    return strlen(base) > 4 && strncmp(base, kind, 4) == 0 ? base + 4 : base;
}

const char *tn_mtl_name(tn_arena *arena, const char *model, unsigned tags) {
    const char *stem = tn_obj_name(arena, tn_path_stem(arena, model));
    return tn_format(arena, "%s.mtl", tags & TN_TAG_MTL ? tagged(arena, stem, model) : stem);
}

typedef struct claimant {
    tn_map *claims;
    uint32_t owner;
    uint64_t folder; /* its tn_path_key */
} claimant;

/* A prefix stands for every name that starts with it and '_'. So "a" and "a_b" clash: the first is
 * a `WHOLE` prefix, and the `START` of the second. */
typedef enum claim_kind {
    WHOLE,
    START,
    EXACT
} claim_kind;

static uint64_t key_of(claimant who, claim_kind kind, const char *name, size_t length) {
    return tn_hash_pair(tn_hash_pair(who.folder, kind), tn_hash_bytes(name, length));
}

static bool is_anothers(claimant who, claim_kind kind, const char *name, size_t length) {
    uint32_t owner = tn_map_get(who.claims, key_of(who, kind, name, length));
    return owner != TN_NONE && owner != who.owner;
}

static void claim(claimant who, claim_kind kind, const char *name, size_t length) {
    uint32_t *owner = tn_map_slot(who.claims, key_of(who, kind, name, length));
    *owner = *owner == TN_NONE || *owner == who.owner ? who.owner : SEVERAL_OWNERS;
}

static void claim_starts(claimant who, const char *name) {
    for (const char *end = name; (end = strchr(end, '_')); end++)
        claim(who, START, name, (size_t)(end - name));
}

/* These two take caseless names, and return whether they are free. */
static bool claim_prefix(claimant who, const char *prefix) {
    size_t length = strlen(prefix);
    bool clashes =
        is_anothers(who, WHOLE, prefix, length) || is_anothers(who, START, prefix, length);
    for (const char *end = prefix; (end = strchr(end, '_')); end++)
        clashes |= is_anothers(who, WHOLE, prefix, (size_t)(end - prefix));
    if (!clashes) {
        claim(who, WHOLE, prefix, length);
        claim_starts(who, prefix);
    }
    return !clashes;
}

static bool claim_exactly(claimant who, const char *name) {
    claim(who, EXACT, name, strlen(name));
    return !is_anothers(who, EXACT, name, strlen(name));
}

static unsigned claim_for_model(tn_arena *arena, claimant who, const char *model,
                                bool share_textures) {
    bool loose_textures = !share_textures && !tn_path_has_extension(model, "glb") &&
                          !tn_path_has_extension(model, "stl");
    bool includes = tn_path_has_extension(model, "pov") || tn_path_has_extension(model, "inc");
    unsigned tags = 0;
    if (loose_textures &&
        !claim_prefix(who, tn_caseless(arena, tn_texture_prefix(arena, model, 0))))
        tags |= TN_TAG_PREFIX;
    if (includes && !claim_prefix(who, tn_caseless(arena, tn_include_base(arena, model, 0))))
        tags |= TN_TAG_PREFIX;
    if (tn_path_has_extension(model, "obj") &&
        !claim_exactly(who, tn_caseless(arena, tn_mtl_name(arena, model, 0))))
        tags |= TN_TAG_MTL;
    return tags;
}

static claimant claimant_at(tn_arena *arena, tn_map *claims, uint32_t owner, const char *path) {
    return (claimant){claims, owner, tn_path_key(arena, tn_path_folder(arena, path))};
}

unsigned tn_claim_side_files(tn_map *claims, uint32_t owner, tn_strings models,
                             bool share_textures) {
    tn_arena *scratch = tn_arena_child(claims->arena);
    unsigned tags = 0;
    for (uint32_t i = 0; i < models.count; i++)
        tags |= claim_for_model(scratch, claimant_at(scratch, claims, owner, models.items[i]),
                                models.items[i], share_textures);
    tn_arena_free(scratch);
    return tags;
}

void tn_claim_image(tn_map *claims, uint32_t owner, const char *path) {
    tn_arena *scratch = tn_arena_child(claims->arena);
    claim_starts(claimant_at(scratch, claims, owner, path),
                 tn_caseless(scratch, tn_path_name(path)));
    tn_arena_free(scratch);
}
