#include "jobs/source.h"

#include "base/context.h"
#include "base/file.h"
#include "base/path.h"
#include "base/random.h"
#include "base/system.h"
#include "base/text.h"
#include "jobs/plan.h"
#include "recipe/recipe.h"
#include "uv/spare_sets.h"

#include <string.h>

#define OPEN_IMAGE_BYTES ((size_t)512 << 20)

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

bool tn_share_catalog(tn_arena *arena, tn_request *request, tn_error *error) {
    const tn_plan *plan = tn_plan_files(arena, request, NULL, NULL, error);
    request->catalog = tn_copy(arena, (&(tn_catalog){.arena = arena, .is_shared = true}), 1);
    return plan && tn_catalog_open(request->catalog, &plan->relinking, plan->reading.allowed_paths,
                                   true, error);
}

bool tn_read_relinked(tn_arena *arena, const tn_plan *plan, tn_read_options reading,
                      tn_relink_options options, tn_asset **asset, tn_relinked *result,
                      tn_error *error) {
    const tn_relink_flags *given = &plan->relinking;
    *asset = NULL;
    *result = (tn_relinked){0};
    tn_catalog *catalog = plan->catalog ? plan->catalog : &(tn_catalog){.arena = arena};
    if (!tn_catalog_open(catalog, given, reading.allowed_paths, plan->source, error))
        return false;
    tn_folder *folder = tn_catalog_folder(arena, catalog, plan->source);
    options.model_path = plan->source;
    options.repack.memo = catalog->memo;
    size_t cap = tn_context_memory_cap(tn_context_of(arena));
    options.repack.open_bytes = cap ? TN_MIN(cap / 4, OPEN_IMAGE_BYTES) : OPEN_IMAGE_BYTES;
    memcpy(options.cleanup, given->has_cleanup ? given->cleanup : catalog->rules->cleanup,
           sizeof options.cleanup);
    if (plan->source) {
        options.from_gltf = tn_is_gltf(plan->source);
        reading.skip_images = options.names_only;
        reading.find_image = find_image;
        reading.finder = folder;
        *asset = tn_asset_read(arena, plan->source, &reading, error);
        if (!*asset)
            return false;
    }
    protect_images(folder, plan->outputs);
    if (!tn_relink(*asset, folder, catalog, &options, result, error))
        return false;
    if (!catalog->is_shared)
        tn_warn_of_unused_rules(catalog);
    return true;
}

tn_asset *tn_read_model(tn_arena *arena, const tn_plan *plan, tn_read_options reading,
                        tn_error *error) {
    const tn_relink_flags *given = &plan->relinking;
    if (!given->textures && !given->preset && !given->rules && !given->has_cleanup)
        return tn_asset_read(arena, plan->source, &reading, error);
    tn_asset *asset;
    tn_relinked result;
    if (!tn_read_relinked(arena, plan, reading, (tn_relink_options){0}, &asset, &result, error))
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

/* The size of the files read since the run had `first_input`, each counted once. */
static uint64_t bytes_read_since(tn_arena *arena, uint32_t first_input) {
    tn_strings inputs = tn_context_inputs(tn_context_of(arena));
    uint64_t bytes = 0;
    tn_map first = tn_map_new(arena, inputs.count);
    for (uint32_t i = 0; i < inputs.count; i++) {
        uint32_t *place = tn_map_slot(&first, tn_hash_text(inputs.items[i]));
        *place = TN_MIN(*place, i);
        bytes += *place == i && i >= first_input ? tn_file_size(inputs.items[i]) : 0;
    }
    return bytes;
}

/* A recipe builds the same from the same words and files, so they are the key to its shapes. */
static const tn_asset *run_recipe(tn_arena *arena, const tn_plan *plan, tn_error *error) {
    tn_asset *asset = tn_recipe_build(plan->recipe, plan->falsifier, error);
    tn_digest files = tn_context_input_digest(tn_context_of(arena));
    if (asset) {
        asset->recipe_key = plan->recipe_key;
        tn_digest_value(&asset->recipe_key, files);
    }
    return asset;
}

bool tn_open_source(tn_arena *arena, const tn_plan *plan, bool keeping, tn_opened *opened,
                    tn_error *error) {
    double start = tn_seconds();
    uint32_t first_input = tn_context_inputs(tn_context_of(arena)).count;
    tn_read_options reading = plan->reading;
    reading.ignore_losses = !keeping;
    tn_asset *model = plan->recipe ? NULL : tn_read_model(arena, plan, reading, error);
    if (model && !tn_sort_uv_sets(model, reading.lightmap_set, error))
        return false;
    opened->asset = plan->recipe ? run_recipe(arena, plan, error) : model;
    opened->file_bytes = bytes_read_since(arena, first_input);
    opened->seconds = tn_seconds() - start;
    return opened->asset != NULL;
}
