/* Unity's .meta files: each asset's GUID, and how images and models are imported. */
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "relink/engine/unity.h"
#include "relink/engine/unity_yaml.h"
#include "relink/engine/values.h"

#include <stdlib.h>
#include <xxhash.h>

uint64_t tn_unity_file_id(tn_arena *scratch, const char *type, const char *path) {
    const char *text = tn_format(scratch, "Type:%s->%s0", type, path); /* the first of that name */
    return XXH64(text, strlen(text), 0);
}

static bool is_set_to(tn_yaml meta, const char *key, const char *value) {
    const char *found = tn_yaml_value(meta, key);
    return found && tn_equal(found, value);
}

/* Most of a project is code and sound, which no material refers to. */
static bool is_of_no_use(const char *path) {
    static const char *const extensions[] = {"cs", "dll", "wav", "ogg", "mp3", "anim", "asset"};
    for (size_t i = 0; i < TN_COUNT(extensions); i++)
        if (tn_path_has_extension(path, extensions[i]))
            return true;
    return false;
}

void tn_read_unity_meta(tn_arena *scratch, tn_project *project, uint32_t file) {
    uint32_t index = tn_described_file(scratch, project, file);
    const char *path = project->files.items[file].path;
    if (is_of_no_use(tn_path_stem(scratch, path)))
        return;
    char *text = tn_project_text(scratch, project, path);
    tn_yaml meta = text ? tn_yaml_parse(scratch, text) : (tn_yaml){0};
    const char *guid = tn_yaml_value(meta, "guid");
    if (guid && index == TN_NONE)
        *tn_map_slot(&project->orphans, tn_hash_text(guid)) = file;
    if (!guid || index == TN_NONE)
        return;
    uint32_t *known = tn_map_slot(&project->by_id, tn_hash_text(guid));
    *known = TN_MIN(*known, index);
    tn_project_file *asset = &project->files.items[index];
    project->knows_images |= asset->image != TN_NONE;
    tn_yaml sampling = tn_yaml_under(meta, "textureSettings");
    asset->clamps_u = is_set_to(sampling, "wrapU", "1") || is_set_to(sampling, "wrapMode", "1");
    asset->clamps_v = is_set_to(sampling, "wrapV", "1") || is_set_to(sampling, "wrapMode", "1");
    asset->nearest = is_set_to(sampling, "filterMode", "0");
    asset->is_height = is_set_to(meta, "convertToNormalMap", "1");
    asset->flips_green = is_set_to(meta, "flipGreenChannel", "1");
}

static void read_remaps(tn_arena *arena, const tn_project *project, tn_yaml remaps,
                        tn_model_settings *settings) {
    const char *name = "";
    for (uint32_t i = 0; i < remaps.count; i++) {
        const tn_yaml_entry *entry = &remaps.items[i];
        if (tn_equal(entry->key, "name"))
            name = tn_unquoted(arena, entry->value);
        tn_unity_reference to = tn_unity_reference_in(entry->value);
        uint32_t file =
            tn_equal(entry->key, "second") ? tn_project_file_with(project, to.guid) : TN_NONE;
        if (file != TN_NONE && project->files.items[file].definition)
            tn_push(arena, &settings->remaps,
                    (tn_remap){name, project->files.items[file].definition});
    }
}

/* As "4300000: Door", or as "43: 4300000" with "second: Door" after it. */
static void read_names(tn_arena *arena, tn_yaml table, bool paired, tn_model_settings *settings) {
    for (uint32_t i = paired; i < table.count; i++) {
        if (paired && !tn_equal(table.items[i].key, "second"))
            continue;
        const char *id = paired ? table.items[i - 1].value : table.items[i].key;
        *tn_map_slot(&settings->names, (uint64_t)strtoll(id, NULL, 10)) = settings->name_list.count;
        tn_push(arena, &settings->name_list, tn_unquoted(arena, table.items[i].value));
    }
}

/* Before 2017, and since then if asked, Unity finds material files by name. */
static tn_material_naming naming_of(tn_yaml materials) {
    if (is_set_to(materials, "importMaterials", "0") ||
        is_set_to(materials, "materialImportMode", "0"))
        return TN_NAMING_UNKNOWN;
    if (is_set_to(materials, "materialLocation", "1"))
        return TN_NAMING_EMBEDDED;
    return is_set_to(materials, "materialName", "0")   ? TN_NAMING_BY_TEXTURE
           : is_set_to(materials, "materialName", "1") ? TN_NAMING_BY_MATERIAL
           : is_set_to(materials, "materialName", "2") ? TN_NAMING_BY_MODEL_AND_MATERIAL
                                                       : TN_NAMING_UNKNOWN;
}

void tn_read_unity_model_settings(tn_arena *arena, const tn_project *project, char *meta,
                                  tn_model_settings *settings) {
    tn_yaml yaml = tn_yaml_parse(arena, meta);
    settings->naming = naming_of(tn_yaml_under(yaml, "materials"));
    read_remaps(arena, project, tn_yaml_under(yaml, "externalObjects"), settings);
    read_names(arena, tn_yaml_under(yaml, "fileIDToRecycleName"), false, settings);
    read_names(arena, tn_yaml_under(yaml, "internalIDToNameTable"), true, settings);
}
