#include "jobs/relink.h"

#include "base/context.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>

#define OPEN_IMAGE_BYTES ((size_t)512 << 20)

static bool set_textures(tn_arena *arena, void *given, const char *text, tn_error *error) {
    (void)arena;
    ((tn_relink_flags *)given)->textures = text;
    return tn_is_folder(text) || tn_fail(error, TN_ERROR_INPUT, "'%s' is not a folder", text);
}

static bool set_preset(tn_arena *arena, void *given, const char *text, tn_error *error) {
    uint32_t choice = 0;
    bool read = tn_parse_choice(arena, text, TN_PRESET_NAMES, &choice, error);
    ((tn_relink_flags *)given)->preset = tn_split(arena, TN_PRESET_NAMES, '|').items[choice];
    return read;
}

static bool set_rules(tn_arena *arena, void *given, const char *text, tn_error *error) {
    (void)arena, (void)error;
    ((tn_relink_flags *)given)->rules = text;
    return true;
}

static bool set_cleanup(tn_arena *arena, void *data, const char *text, tn_error *error) {
    tn_relink_flags *given = data;
    tn_strings steps = tn_split(arena, text, ',');
    given->has_cleanup = true;
    memset(given->cleanup, 0, sizeof given->cleanup);
    for (uint32_t i = 0, step = 0; i < steps.count; i++) {
        if (!tn_parse_choice(arena, steps.items[i], TN_CLEANUP_NAMES "|none", &step, error))
            return false;
        if (step < TN_CLEANUP_STEPS)
            given->cleanup[step] = true;
    }
    return true;
}

const tn_option tn_relink_option_table[] = {
    {"textures", "DIR", "find each material's maps among the images there", set_textures},
    {"preset", TN_PRESET_NAMES, "what their names and channels mean (common)", set_preset},
    {"rules", "FILE", "a JSON file that extends the preset", set_rules},
    {"cleanup", "STEPS|none", "which of scale,empty-nodes,lods,helpers,merge (the preset's)",
     set_cleanup},
    {0}};

static const char *find_image(void *finder, const char *name) {
    const tn_folder *folder = finder;
    uint32_t file = tn_folder_find(folder, name);
    return file == TN_NONE
               ? NULL
               : tn_path_join(folder->arena, folder->path, folder->files.items[file].path);
}

/* An output among the images must not replace one, even one that is never read. */
static void protect_images(const tn_folder *folder, tn_strings outputs) {
    tn_arena *arena = folder->arena;
    bool among = false;
    for (uint32_t i = 0; i < outputs.count; i++) {
        const char *place = tn_real_path(arena, tn_path_folder(arena, outputs.items[i])),
                   *top = tn_real_path(arena, folder->path);
        among |= place && top && (tn_equal(place, top) || tn_is_inside(arena, place, top));
        among |= tn_is_inside(arena, outputs.items[i], folder->path); /* by a link */
    }
    for (uint32_t i = 0; among && i < folder->own_count; i++)
        tn_context_add_input(tn_context_of(arena),
                             tn_path_join(arena, folder->path, folder->files.items[i].path));
}

static bool relink(tn_arena *arena, const tn_request *request, const tn_relink_flags *given,
                   tn_read_options reading, tn_relink_options options, tn_asset **asset,
                   tn_relinked *result, tn_error *error) {
    const tn_rules *rules = tn_rules_load(arena, given->preset, given->rules, error);
    tn_folder *folder =
        rules ? tn_folder_open(arena, given->textures, reading.allowed_paths, error) : NULL;
    if (!folder)
        return false;
    size_t cap = tn_context_memory_cap(tn_context_of(arena));
    options.repack.open_bytes = cap ? TN_MIN(cap / 4, OPEN_IMAGE_BYTES) : OPEN_IMAGE_BYTES;
    memcpy(options.cleanup, given->has_cleanup ? given->cleanup : rules->cleanup,
           sizeof options.cleanup);
    if (request->source) {
        options.from_gltf = tn_path_has_extension(request->source, "glb") ||
                            tn_path_has_extension(request->source, "gltf");
        reading.skip_images = options.names_only;
        reading.find_image = find_image;
        reading.finder = folder;
        *asset = tn_asset_read(arena, request->source, &reading, error);
        if (!*asset)
            return false;
    }
    protect_images(folder, request->outputs);
    return tn_relink(*asset, folder, rules, &options, result, error);
}

bool tn_read_relinked(tn_arena *arena, const tn_request *request, tn_read_options reading,
                      const tn_relink_options *options, tn_asset **asset, tn_relinked *result,
                      tn_error *error) {
    tn_relink_flags given = {0};
    *asset = NULL;
    *result = (tn_relinked){0};
    if (!tn_settings_apply(arena, request->options, tn_relink_option_table, &given, error))
        return false;
    if (given.textures)
        return relink(arena, request, &given, reading, options ? *options : (tn_relink_options){0},
                      asset, result, error);
    if (options || given.preset || given.rules || given.has_cleanup)
        return tn_fail(error, TN_ERROR_USAGE,
                       "name the folder of images, as in --textures Textures");
    *asset = tn_asset_read(arena, request->source, &reading, error);
    return *asset != NULL;
}

tn_asset *tn_read_source(tn_arena *arena, const tn_request *request, tn_read_options reading,
                         tn_error *error) {
    tn_asset *asset;
    tn_relinked result;
    if (!tn_read_relinked(arena, request, reading, NULL, &asset, &result, error))
        return NULL;
    uint32_t doubts = 0;
    for (uint32_t i = 0; i < result.materials.count; i++)
        doubts += result.materials.items[i].doubts.count;
    if (doubts)
        tn_warn(tn_context_of(arena),
                "doubtful maps are not linked (%u); `tenon materials` lists them", doubts);
    for (uint32_t i = 0; i < result.changes.count; i++)
        tn_warn(tn_context_of(arena), "%s", result.changes.items[i]);
    return asset;
}
