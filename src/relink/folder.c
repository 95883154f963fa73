#include "relink/folder.h"

#include "base/context.h"
#include "base/file.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "relink/words.h"

enum {
    MOST_NAMESAKES = 64 /* compared one by one; more are told apart by their exact paths alone */
};

bool tn_is_readable_image(const char *path) {
    return tn_image_format_of(path) != TN_IMAGE_UNKNOWN;
}

static uint64_t name_key(const char *folded) {
    const char *name = tn_path_name(folded);
    return tn_hash_bytes(name, tn_length_before_extension(name));
}

static void add_file(tn_folder *folder, const char *path) {
    const char *folded = tn_folded(folder->arena, path);
    uint32_t *first = tn_map_slot(&folder->by_name, name_key(folded));
    tn_push(folder->arena, &folder->files,
            (tn_image_file){.path = path,
                            .place = tn_hash_bytes(path, (size_t)(tn_path_name(path) - path)),
                            .namesake = *first});
    *first = folder->files.count - 1;
    uint32_t *at_path = tn_map_slot(&folder->by_path, tn_hash_text(folded));
    *at_path = TN_MIN(*at_path, folder->files.count - 1);
}

static bool may_use(tn_arena *scratch, const char *folder, const char *name, tn_strings allowed) {
    tn_arena_clear(scratch);
    const char *path = tn_path_join(scratch, folder, name);
    if (!tn_is_link(path) || tn_is_within_reach(scratch, path, folder, allowed))
        return true;
    tn_warn(tn_context_of(scratch), "%s: left out: a link that leads out of the folder; %s",
            tn_printable(scratch, path), tn_how_to_allow(scratch, path));
    return false;
}

static void note_if_model(tn_folder *folder, const char *path) {
    static const char *const extensions[] = {"fbx", "obj", "dae", "glb", "gltf", "blend", "3ds"};
    for (size_t i = 0; i < TN_COUNT(extensions); i++)
        for (const char *at = path;
             tn_path_has_extension(path, extensions[i]) && (at = strchr(at, '/')); at++)
            *tn_map_slot(&folder->with_models, tn_hash_bytes(path, (size_t)(at - path))) = 0;
}

bool tn_lies_by_other_models(const tn_folder *folder, uint32_t file) {
    const char *path = folder->files.items[file].path, *end = strchr(path, '/');
    for (uint32_t shared = tn_shared_folders(folder->model, path); shared; shared--)
        end = strchr(end + 1, '/');
    return *folder->model && end &&
           tn_map_get(&folder->with_models, tn_hash_bytes(path, (size_t)(end - path))) != TN_NONE;
}

tn_folder *tn_folder_open(tn_arena *arena, const char *path, tn_strings allowed, tn_error *error) {
    tn_strings paths;
    if (!tn_folder_walk(arena, path, &paths, error))
        return NULL;
    tn_folder *folder = tn_new(arena, tn_folder, 1);
    const char *real_path = tn_real_path(arena, path);
    *folder = (tn_folder){.arena = arena,
                          .path = path,
                          .real_path = real_path ? real_path : "/",
                          .paths = paths,
                          .model = "",
                          .by_name = tn_map_new(arena, paths.count),
                          .by_path = tn_map_new(arena, paths.count),
                          .with_models = tn_map_new(arena, 0)};
    tn_reserve(arena, &folder->files, TN_MIN(paths.count, TN_MAX_FOLDER_IMAGES));
    tn_arena *scratch = tn_arena_child(arena);
    for (uint32_t i = 0; i < paths.count; i++) {
        bool is_image = paths.items[i][tn_length_before_extension(paths.items[i])];
        if (!is_image)
            note_if_model(folder, paths.items[i]);
        if (!is_image || !may_use(scratch, path, paths.items[i], allowed))
            continue;
        if (folder->files.count == TN_MAX_FOLDER_IMAGES) {
            tn_error_set(error, TN_ERROR_LIMIT, "%s: it has more than %d images", path,
                         TN_MAX_FOLDER_IMAGES);
            return NULL;
        }
        add_file(folder, paths.items[i]);
    }
    folder->own_count = folder->files.count;
    return folder;
}

uint32_t tn_shared_folders(const char *a, const char *b) {
    uint32_t count = 0;
    for (; *a && *a == *b; a++, b++)
        count += *a == '/';
    return count;
}

const char *tn_path_below(const char *folder, const char *path) {
    size_t length = tn_equal(folder, "/") ? 0 : strlen(folder);
    return strncmp(folder, path, length) == 0 && path[length] == '/' ? path + length + 1 : "";
}

/* How many subfolders two folded paths share, from the file upward. */
static uint32_t shared_steps(const char *a, const char *b) {
    const char *at_a = tn_path_name(a), *at_b = tn_path_name(b);
    uint32_t steps = 0;
    while (at_a > a && at_b > b && *--at_a == *--at_b)
        steps += (at_a == a || at_a[-1] == '/') && (at_b == b || at_b[-1] == '/');
    return steps;
}

static uint32_t likeness(tn_arena *scratch, const tn_folder *folder, uint32_t index,
                         const char *path, const char *folded) {
    const char *file = folder->files.items[index].path, *plain = tn_folded(scratch, file);
    return 1024 * shared_steps(plain, folded) +
           16 * TN_MIN(tn_shared_folders(folder->model, file), 63U) +
           8U * tn_is_readable_image(file) +
           4U * tn_equal(tn_path_extension(plain), tn_path_extension(folded)) +
           2U * tn_equal(tn_path_name(file), tn_path_name(path)) + !strchr(file, '/');
}

uint32_t tn_folder_find(const tn_folder *folder, const char *path) {
    tn_arena *scratch = tn_arena_child(folder->arena);
    const char *folded = tn_folded(scratch, path);
    uint32_t best = TN_NONE, best_score = 0;
    for (const char *at = folded; at && best == TN_NONE; at = strchr(at + (*at != '\0'), '/'))
        best = tn_map_get(&folder->by_path, tn_hash_text(at + (*at == '/')));
    if (best != TN_NONE)
        best_score = likeness(scratch, folder, best, path, folded);
    uint32_t file = tn_map_get(&folder->by_name, name_key(folded));
    for (uint32_t i = 0; file != TN_NONE && i < MOST_NAMESAKES; i++) {
        uint32_t score = likeness(scratch, folder, file, path, folded);
        if (score >= best_score) {
            best = file;
            best_score = score;
        }
        file = folder->files.items[file].namesake;
    }
    tn_arena_free(scratch);
    return best;
}

/* A reader that joins a colour map and an opacity map names the result after one, plus _alpha. */
const char *tn_stem_of_texture(tn_arena *arena, const tn_texture *texture) {
    static const char joined[] = "_alpha";
    size_t length = strlen(texture->name), stem = length - TN_MIN(length, sizeof joined - 1);
    return !texture->path && texture->image.pixels && tn_equal(texture->name + stem, joined)
               ? tn_substring(arena, texture->name, stem)
               : texture->name;
}

uint32_t tn_folder_adopt(tn_folder *folder, const tn_texture *texture, uint32_t *named) {
    const char *name = texture->path ? texture->path : tn_stem_of_texture(folder->arena, texture);
    bool missing = tn_texture_is_missing(texture);
    *named = tn_folder_find(folder, name);
    if (*named != TN_NONE && missing)
        return *named;
    if (*named != TN_NONE && texture->path && !folder->files.items[*named].texture) {
        folder->files.items[*named].texture = texture;
        return *named;
    }
    bool joined = *named != TN_NONE && texture->image.pixels;
    char *path = tn_string(folder->arena, joined ? folder->files.items[*named].path : name);
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    tn_push(folder->arena, &folder->files,
            (tn_image_file){
                .path = path, .place = tn_hash_text(""), .texture = texture, .namesake = TN_NONE});
    *named = TN_MIN(*named, folder->files.count - 1);
    return folder->files.count - 1;
}
