/* The materials that Godot's import settings and scenes give to models. */
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "relink/dressing.h"
#include "relink/engine/godot.h"
#include "relink/engine/values.h"

#include <stdlib.h>

void tn_read_godot_import(tn_arena *scratch, tn_project *project, uint32_t file) {
    uint32_t index = tn_described_file(scratch, project, file);
    const char *path = project->files.items[file].path;
    if (index == TN_NONE)
        return;
    tn_godot_file text =
        tn_godot_parse(scratch, project, path, tn_project_text(scratch, project, path));
    const tn_godot_section *settings = tn_godot_section_of(&text, "params");
    const char *uid = tn_godot_value(tn_godot_section_of(&text, "remap"), "uid"),
               *inverts = tn_godot_value(settings, "process/normal_map_invert_y");
    if (uid)
        *tn_map_slot(&project->by_id, tn_hash_text(tn_unquoted(scratch, uid))) = index;
    project->files.items[index].flips_green = inverts && tn_equal(inverts, "true");
}

static const tn_definition *definition_at(const tn_godot_file *file, const char *path) {
    uint32_t index = path ? tn_godot_locate(file, tn_unquoted(file->arena, path)) : TN_NONE;
    return index == TN_NONE ? NULL : file->project->files.items[index].definition;
}

/* _subresources is a dictionary with one key to a line, in which each material is one more. */
static void read_remaps(const tn_godot_file *file, const char *subresources,
                        tn_model_settings *settings) {
    tn_strings lines = tn_split(file->arena, subresources, '\n');
    const char *name = "";
    bool enabled = false;
    for (uint32_t i = 0; i < lines.count; i++) {
        const char *key = tn_unquoted(file->arena, lines.items[i]),
                   *value = strstr(lines.items[i], "\": ");
        if (!value)
            continue;
        value += 3;
        if (*value == '{') {
            name = key;
            enabled = false;
        }
        enabled |= tn_equal(key, "use_external/enabled") && *value == 't';
        bool is_path =
            tn_equal(key, "use_external/path") || tn_equal(key, "use_external/fallback_path");
        const tn_definition *definition = enabled && is_path ? definition_at(file, value) : NULL;
        if (definition)
            tn_push(file->arena, &settings->remaps, (tn_remap){name, definition});
    }
}

/* Godot 3 keeps each material in a file of its name, if it is told to store them. */
void tn_read_godot_model_settings(tn_arena *arena, const tn_project *project, const char *path,
                                  char *text, tn_model_settings *settings) {
    tn_godot_file file = tn_godot_parse(arena, project, path, text);
    const tn_godot_section *section = tn_godot_section_of(&file, "params");
    const char *subresources = tn_godot_value(section, "_subresources"),
               *storage = tn_godot_value(section, "materials/storage");
    settings->naming =
        storage && !tn_equal(storage, "0") ? TN_NAMING_BY_MATERIAL : TN_NAMING_EMBEDDED;
    read_remaps(&file, subresources ? subresources : "", settings);
}

typedef struct scene_reader {
    tn_project *project;
    uint32_t index;
    tn_godot_file file;
    tn_map instances;              /* from a node's path, to the file that it is an instance of */
    const tn_definition **inlined; /* for each section, once it has been read as a material */
} scene_reader;

static const tn_definition *material_in(const scene_reader *reader, const char *value) {
    const tn_godot_file *file = &reader->file;
    const tn_godot_section *resource = tn_godot_resource(file, value);
    if (!resource || tn_equal(resource->kind, "ext_resource")) {
        uint32_t index = tn_godot_external(file, resource);
        return index == TN_NONE ? NULL : reader->project->files.items[index].definition;
    }
    const tn_definition **known = &reader->inlined[resource - file->sections.items];
    if (!*known)
        *known = tn_godot_definition(reader->project, reader->index, file, resource,
                                     tn_godot_attribute(file->arena, resource, "type"));
    return *known;
}

/* TN_NONE if the key sets no material. */
static uint32_t surface_of(const char *key) {
    if (tn_equal(key, "material_override"))
        return TN_ALL_SURFACES;
    if (strncmp(key, "surface_material_override/", 26) != 0 && strncmp(key, "material/", 9) != 0)
        return TN_NONE;
    return (uint16_t)strtoul(strchr(key, '/') + 1, NULL, 10);
}

/* The file of the nearest instance at or above a node's path, which the search shortens. */
static uint32_t instance_over(const scene_reader *reader, char *path) {
    for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
        *end = '\0';
        uint32_t model = tn_map_get(&reader->instances, tn_hash_text(path));
        if (model != TN_NONE)
            return model;
    }
    return tn_map_get(&reader->instances, tn_hash_text("."));
}

/* A node that has no type is one of an instance's. One with a type may have a model as its mesh. */
static void read_node(scene_reader *reader, const tn_godot_section *node) {
    const tn_godot_file *file = &reader->file;
    tn_arena *arena = file->arena;
    const char *name = tn_godot_attribute(arena, node, "name"),
               *parent = tn_godot_attribute(arena, node, "parent"),
               *instance = tn_godot_attribute(arena, node, "instance");
    char *path = tn_string(arena, *parent ? tn_path_join(arena, parent, name) : ".");
    bool is_new = *instance || *tn_godot_attribute(arena, node, "type");
    uint32_t model =
        is_new ? tn_godot_external(
                     file,
                     tn_godot_resource(file, *instance ? instance : tn_godot_value(node, "mesh")))
               : instance_over(reader, path);
    if (is_new)
        tn_assign(reader->project, model,
                  (tn_assignment){.surface = TN_NONE, .origin = reader->index});
    if (*instance && model != TN_NONE)
        *tn_map_slot(&reader->instances, tn_hash_text(path)) = model;
    for (uint32_t i = 0; i < node->entries.count && model != TN_NONE; i++) {
        uint32_t surface = surface_of(node->entries.items[i].key);
        const tn_definition *material =
            surface == TN_NONE ? NULL : material_in(reader, node->entries.items[i].value);
        if (material)
            tn_assign(reader->project, model,
                      (tn_assignment){.name = is_new ? 0 : tn_name_key(arena, name),
                                      .surface = surface,
                                      .overrides = true,
                                      .definition = material,
                                      .origin = reader->index});
    }
}

void tn_read_godot_scene(tn_arena *scratch, tn_project *project, uint32_t file) {
    const char *path = project->files.items[file].path;
    scene_reader reader = {
        project, file,
        tn_godot_parse(scratch, project, path, tn_project_text(scratch, project, path)),
        .instances = tn_map_new(scratch, 0)};
    reader.inlined = tn_new(scratch, const tn_definition *, reader.file.sections.count);
    for (uint32_t i = 0; i < reader.file.sections.count; i++)
        if (tn_equal(reader.file.sections.items[i].kind, "node"))
            read_node(&reader, &reader.file.sections.items[i]);
}
