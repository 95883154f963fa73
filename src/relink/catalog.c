#include "relink/catalog.h"

#include "base/context.h"
#include "base/file.h"
#include "relink/sets.h"

bool tn_catalog_open(tn_catalog *catalog, const tn_relink_flags *flags, tn_strings allowed,
                     bool for_models, tn_error *error) {
    tn_arena *arena = catalog->arena;
    if (catalog->folder)
        return true;
    if (!flags->textures)
        return tn_fail(error, TN_ERROR_USAGE,
                       "name the folder of images, as in --textures Textures");
    const tn_rules *rules = tn_rules_load(arena, flags->preset, flags->rules, error);
    tn_folder *folder = rules ? tn_folder_open(arena, flags->textures, allowed, error) : NULL;
    if (!folder)
        return false;
    if (catalog->is_shared)
        tn_read_names(arena, folder, rules);
    if (for_models && rules->material_files)
        catalog->project = tn_project_read(arena, folder, rules, allowed);
    catalog->memo = catalog->is_shared ? tn_memo_new(arena) : NULL;
    catalog->used_overrides = tn_new(arena, bool, rules->overrides.count);
    catalog->rules = rules;
    catalog->folder = folder;
    return true;
}

tn_folder *tn_catalog_folder(tn_arena *arena, const tn_catalog *catalog, const char *model) {
    tn_folder *folder = catalog->folder;
    if (catalog->is_shared) {
        folder = tn_copy(arena, folder, 1);
        folder->arena = arena;
        folder->files.items = tn_copy(arena, folder->files.items, folder->files.count);
        folder->files.capacity = folder->files.count;
    }
    const char *real_path = model ? tn_real_path(arena, model) : NULL;
    folder->model = real_path ? tn_path_below(folder->real_path, real_path) : "";
    return folder;
}

void tn_warn_of_unused_rules(const tn_catalog *catalog) {
    for (uint32_t i = 0; i < catalog->rules->overrides.count; i++)
        if (!catalog->used_overrides[i])
            tn_warn(tn_context_of(catalog->arena), "%s: no material has this name",
                    catalog->rules->overrides.items[i].place);
}
