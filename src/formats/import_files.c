/* Finding the files that a model names, and keeping it inside its own folder. */
#include "formats/import.h"

#include "base/file.h"
#include "base/lookup.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "formats/url.h"

#include <string.h>

const char tn_not_found[] = "was not found";

/* Without "./" before it, so that one file in memory has one name. */
static const char *plain_path(const char *path) {
    while (path[0] == '.' && path[1] == '/')
        path += 1 + strspn(path + 1, "/");
    return path;
}

static const tn_output *in_memory(const tn_import *import, const char *path) {
    for (uint32_t i = 0; i < import->memory.count; i++)
        if (tn_equal(plain_path(import->memory.items[i].path), plain_path(path)))
            return &import->memory.items[i];
    return NULL;
}

static bool load(tn_import *import, const char *path, tn_bytes *bytes, tn_error *error) {
    const tn_output *made = in_memory(import, path);
    if (made)
        *bytes = made->bytes;
    return made || tn_file_read(import->scratch, path, TN_MAX_FILE_BYTES, bytes, error);
}

bool tn_import_load(tn_import *import, const char *path, tn_bytes *bytes) {
    import->failed = import->failed || !load(import, path, bytes, import->error);
    return !import->failed;
}

static const char *follow(tn_arena *arena, const char *folder, tn_strings steps, uint32_t first) {
    tn_strings rest = {steps.items + first, .count = steps.count - first};
    return tn_seek_in_any_case(arena, tn_path_join(arena, folder, tn_join(arena, rest, "/")));
}

static bool is_allowed(const tn_import *import, const char *path) {
    return tn_is_within_reach(import->scratch, path, tn_path_folder(import->scratch, import->path),
                              import->options->allowed_paths);
}

/* A model that has moved often has its files beside it, or in textures/. */
static const char *find_moved(tn_import *import, const char *folder, tn_strings steps) {
    enum {
        MOST_STEPS = 4
    };
    tn_arena *arena = import->scratch;
    for (uint32_t first = steps.count - TN_MIN(steps.count, MOST_STEPS); first < steps.count;
         first++) {
        const char *path = follow(arena, folder, steps, first);
        if (path && is_allowed(import, path))
            return path;
    }
    const char *textures = tn_path_join(arena, folder, "textures");
    const char *path = steps.count ? follow(arena, textures, steps, steps.count - 1) : NULL;
    return path && is_allowed(import, path) ? path : NULL;
}

const char *tn_import_find(tn_import *import, const char *folder, const char *name,
                           const char **why) {
    tn_arena *arena = import->scratch;
    char *slashed = tn_string(arena, tn_as_path(arena, name));
    for (char *at = slashed; (at = strchr(at, '\\'));)
        *at = '/';
    const char *path = tn_path_join(arena, folder, slashed);
    if (in_memory(import, path))
        return path;
    tn_strings steps = tn_split(arena, slashed, '/');
    if (!tn_is_file(path))
        path = steps.count ? follow(arena, *slashed == '/' ? "/" : folder, steps, 0) : NULL;
    if (path && is_allowed(import, path))
        return path;
    *why =
        path ? tn_format(arena, "lies outside the model's folder; %s", tn_how_to_allow(arena, path))
             : tn_not_found;
    return path ? NULL : find_moved(import, folder, steps);
}

static uint32_t add_texture(tn_import *import, tn_texture texture, const char *fault) {
    tn_asset *asset = import->asset;
    const char *shown = texture.path ? texture.path : texture.name;
    tn_image_header header = fault ? (tn_image_header){0} : tn_image_probe(texture.file);
    if (!fault && header.format == TN_IMAGE_UNKNOWN)
        fault = "is not a " TN_DECODED_FORMATS " image";
    else if (!fault && !tn_image_is_whole(texture.file, header.format))
        fault = "is damaged or cut short";
    if (TN_MAX(header.width, header.height) > TN_MAX_IMAGE_SIDE)
        tn_import_over_limit(import, tn_format(import->scratch, "pixels a side in '%s'", shown),
                             TN_MAX_IMAGE_SIDE);
    if (fault)
        tn_import_warn(import, "the texture '%s' %s", shown, fault);
    texture.file.size = fault ? 0 : texture.file.size;
    texture.file.data = tn_copy(asset->arena, texture.file.data, texture.file.size);
    texture.name = tn_valid_utf8(asset->arena, texture.name);
    tn_push(asset->arena, &asset->textures, texture);
    return asset->textures.count - 1;
}

uint32_t tn_import_texture_bytes(tn_import *import, const char *name, tn_bytes bytes) {
    return add_texture(import, (tn_texture){.name = name, .file = bytes}, NULL);
}

uint32_t tn_import_texture_file(tn_import *import, const char *folder, const char *name) {
    const tn_read_options *options = import->options;
    name = tn_as_path(import->scratch, name);
    const char *why = NULL,
               *path = options->skip_images ? NULL : tn_import_find(import, folder, name, &why);
    if (!path && options->find_image)
        path = options->find_image(options->finder, name);
    uint32_t *known = tn_map_slot(&import->texture_files, tn_hash_text(path ? path : name));
    if (*known != TN_NONE)
        return *known;
    const char *after_backslash = strrchr(name, '\\');
    tn_texture texture = {
        .name = tn_path_stem(import->scratch, after_backslash ? after_backslash + 1 : name),
        .path = tn_valid_utf8(import->asset->arena, name)};
    if (options->skip_images) {
        texture.name = tn_valid_utf8(import->asset->arena, texture.name);
        tn_push(import->asset->arena, &import->asset->textures, texture);
        return *known = import->asset->textures.count - 1;
    }
    if (path)
        why = load(import, path, &texture.file, &(tn_error){0}) ? NULL : "cannot be read";
    return *known = add_texture(import, texture, why);
}
