/* The materials that Unity's prefabs and scenes give to models' meshes. */
#include "base/text.h"
#include "relink/dressing.h"
#include "relink/engine/unity.h"
#include "relink/engine/unity_yaml.h"
#include "relink/engine/values.h"

#include <stdlib.h>
#include <string.h>

#define MATERIAL_PROPERTY "m_Materials.Array.data["

enum {
    GAME_OBJECT = 1,
    MESH_RENDERER = 23,
    MESH_FILTER = 33,
    SKINNED_MESH_RENDERER = 137,
    PREFAB_INSTANCE = 1001
};

/* A game object, with what its components say. */
typedef struct actor {
    const char *name;
    tn_unity_reference mesh;
    tn_yaml materials;
} actor;

typedef struct scene_reader {
    tn_arena *scratch;
    tn_project *project;
    uint32_t file;
    TN_LIST(actor) actors;
    tn_map by_id;
} scene_reader;

static actor *actor_with(scene_reader *reader, uint64_t id) {
    uint32_t *index = tn_map_slot(&reader->by_id, id);
    if (*index == TN_NONE) {
        *index = reader->actors.count;
        tn_push(reader->scratch, &reader->actors, (actor){.name = ""});
    }
    return &reader->actors.items[*index];
}

/* A material is a file of the project, or lies inside the model. Any other says nothing. */
static void assign(const scene_reader *reader, const tn_unity_reference *target,
                   const char *material, tn_assignment assignment) {
    tn_project *project = reader->project;
    uint32_t model = tn_project_file_with(project, target->guid),
             file = tn_project_file_with(project, tn_unity_reference_in(material).guid);
    assignment.target = target->id;
    assignment.origin = reader->file;
    assignment.definition = file == TN_NONE ? NULL : project->files.items[file].definition;
    if (assignment.definition || file == model)
        tn_assign(project, model, assignment);
}

static void read_instance(const scene_reader *reader, tn_yaml instance) {
    const char *source = tn_yaml_value(instance, "m_SourcePrefab");
    tn_unity_reference placed =
        tn_unity_reference_in(source ? source : tn_yaml_value(instance, "m_ParentPrefab"));
    tn_assign(reader->project, tn_project_file_with(reader->project, placed.guid),
              (tn_assignment){.surface = TN_NONE, .origin = reader->file});
    tn_yaml changes = tn_yaml_under(instance, "m_Modifications");
    const char *target = NULL, *property = "";
    for (uint32_t i = 0; i < changes.count; i++) {
        const tn_yaml_entry *entry = &changes.items[i];
        target = tn_equal(entry->key, "target") ? entry->value : target;
        property = tn_equal(entry->key, "propertyPath") ? entry->value : property;
        const char *found =
            tn_equal(entry->key, "objectReference") ? strstr(property, MATERIAL_PROPERTY) : NULL;
        if (!found)
            continue;
        tn_unity_reference renderer = tn_unity_reference_in(target);
        uint16_t surface = (uint16_t)strtoul(found + strlen(MATERIAL_PROPERTY), NULL, 10);
        assign(reader, &renderer, entry->value,
               (tn_assignment){.surface = surface, .overrides = true});
    }
}

static void read_component(scene_reader *reader, long class_id, tn_yaml component) {
    uint64_t owner = tn_unity_reference_in(tn_yaml_value(component, "m_GameObject")).id;
    if (!owner)
        return;
    if (class_id != MESH_RENDERER)
        actor_with(reader, owner)->mesh = tn_unity_reference_in(tn_yaml_value(component, "m_Mesh"));
    if (class_id != MESH_FILTER)
        actor_with(reader, owner)->materials = tn_yaml_under(component, "m_Materials");
}

static void read_object(scene_reader *reader, const tn_unity_object *object) {
    const char *name;
    switch (object->class_id) {
    case GAME_OBJECT:
        name = tn_yaml_value(tn_yaml_parse(reader->scratch, object->text), "m_Name");
        actor_with(reader, object->id)->name = name ? name : "";
        break;
    case MESH_RENDERER:
    case MESH_FILTER:
    case SKINNED_MESH_RENDERER:
        read_component(reader, object->class_id, tn_yaml_parse(reader->scratch, object->text));
        break;
    case PREFAB_INSTANCE:
        read_instance(reader, tn_yaml_parse(reader->scratch, object->text));
        break;
    default: break;
    }
}

void tn_read_unity_scene(tn_arena *scratch, tn_project *project, uint32_t file) {
    scene_reader reader = {scratch, project, file, .by_id = tn_map_new(scratch, 0)};
    char *rest = tn_project_text(scratch, project, project->files.items[file].path);
    for (tn_unity_object object; rest && tn_next_unity_object(&rest, &object);)
        read_object(&reader, &object);
    for (uint32_t i = 0; i < reader.actors.count; i++) {
        const actor *has = &reader.actors.items[i];
        uint64_t name =
            has->materials.count ? tn_name_key(scratch, tn_unquoted(scratch, has->name)) : 0;
        for (uint32_t surface = 0; surface < has->materials.count; surface++)
            assign(&reader, &has->mesh, has->materials.items[surface].value,
                   (tn_assignment){.name = name, .surface = surface});
    }
}
