#include "formats/fbx/scene.h"

#include "base/random.h"
#include <string.h>

static const fbx_record *find_property(const fbx_record *list, const char *name) {
    const fbx_record *at = list ? list->child : NULL;
    while (at && !tn_equal_any_case(text_at(at, 0), name))
        at = at->next;
    return at;
}

const fbx_record *tn_fbx_property(const fbx_object *object, const char *name) {
    const fbx_record *own = find_property(object->properties, name);
    return own ? own : find_property(object->defaults, name);
}

static bool has_values(const fbx_record *property, uint32_t count) {
    return property && property->values.count >= FBX_FIRST_VALUE + count;
}

double tn_fbx_number(const fbx_object *object, const char *name, double otherwise) {
    const fbx_record *property = tn_fbx_property(object, name);
    return has_values(property, 1) ? value_at(property, FBX_FIRST_VALUE).number : otherwise;
}

tn_dvec3 tn_fbx_vector(const fbx_object *object, const char *name, tn_dvec3 otherwise) {
    const fbx_record *property = tn_fbx_property(object, name);
    if (!has_values(property, 1))
        return otherwise;
    const fbx_value *values = property->values.items + FBX_FIRST_VALUE;
    size_t step = has_values(property, 3);
    return tn_d3(values[0].number, values[step].number, values[2 * step].number);
}

static fbx_object *first_of(const fbx_link *links, uint32_t count, const char *type) {
    for (uint32_t i = 0; i < count; i++)
        if (is_a(links[i].object, type, NULL))
            return links[i].object;
    return NULL;
}

fbx_object *tn_fbx_member(const fbx_object *object, const char *type) {
    return object ? first_of(object->members.items, object->members.count, type) : NULL;
}

fbx_object *tn_fbx_owner(const fbx_object *object, const char *type) {
    return object ? first_of(object->owners.items, object->owners.count, type) : NULL;
}

fbx_objects tn_fbx_members(tn_arena *arena, const fbx_object *object, const char *type,
                           const char *subtype) {
    fbx_objects found = {0};
    for (uint32_t i = 0; object && i < object->members.count; i++)
        if (is_a(object->members.items[i].object, type, subtype))
            tn_push(arena, &found, object->members.items[i].object);
    return found;
}

/* A text file puts "Type::" before a name. A binary one puts the type after a 0 byte. */
static const char *name_of(const fbx_scene *scene, const fbx_record *record) {
    const char *name = text_at(record, 1), *colons = scene->text ? strstr(name, "::") : NULL;
    return colons ? colons + 2 : name;
}

static void add_objects(fbx_scene *scene, const fbx_record *top) {
    tn_arena *arena = scene->import->scratch;
    tn_map types = tn_map_new(arena, 0);
    TN_LIST(const fbx_record *) defaults = {0};
    for (const fbx_record *at = child_named(child_named(top, "Definitions"), "ObjectType"); at;
         at = next_alike(at)) {
        *tn_map_slot(&types, tn_hash_text(text_at(at, 0))) = defaults.count;
        tn_push(arena, &defaults, child_named(child_named(at, "PropertyTemplate"), "Properties70"));
    }
    tn_push(arena, &scene->objects, (fbx_object){.type = "", .subtype = "", .name = ""});
    for (const fbx_record *at = child_named(top, "Objects")->child; at; at = at->next) {
        uint32_t type = tn_map_get(&types, tn_hash_text(at->name));
        tn_push(arena, &scene->objects,
                (fbx_object){at, at->name, text_at(at, 2), name_of(scene, at),
                             child_named(at, "Properties70"),
                             type < defaults.count ? defaults.items[type] : NULL,
                             .index = TN_NONE});
    }
    scene->root = scene->objects.items;
}

static void connect_objects(fbx_scene *scene, const fbx_record *top) {
    tn_arena *arena = scene->import->scratch;
    fbx_object *objects = scene->objects.items;
    tn_map by_id = tn_map_new(arena, scene->objects.count);
    for (uint32_t i = scene->objects.count; i-- > 0;)
        *tn_map_slot(&by_id, (uint64_t)value_at(objects[i].record, 0).whole) = i;
    for (const fbx_record *at = child_named(child_named(top, "Connections"), "C"); at;
         at = next_alike(at)) {
        bool from_object = *text_at(at, 0) == 'O';
        uint32_t member = tn_map_get(&by_id, (uint64_t)value_at(at, 1).whole);
        uint32_t owner = tn_map_get(&by_id, (uint64_t)value_at(at, 2).whole);
        if (!from_object || member == TN_NONE || owner == TN_NONE)
            continue;
        tn_push(arena, &objects[owner].members, (fbx_link){&objects[member], text_at(at, 3)});
        tn_push(arena, &objects[member].owners, (fbx_link){&objects[owner], text_at(at, 3)});
    }
}

bool tn_fbx_open(tn_import *import, fbx_scene *scene) {
    *scene = (fbx_scene){import, .text = !tn_fbx_is_binary(import->file)};
    const fbx_record *top = scene->text ? tn_fbx_parse_text(import) : tn_fbx_parse_binary(import);
    const fbx_record *header = child_named(top, "FBXHeaderExtension");
    scene->version = (uint32_t)value_at(child_named(header, "FBXVersion"), 0).whole;
    if (!scene->version)
        return tn_import_fail(import, "this is not an FBX file: it gives no FBXVersion");
    if (scene->version < 7000)
        return tn_import_fail(
            import, "this is FBX version %u; export it again as FBX 2011 or later", scene->version);
    if (!child_named(top, "Objects"))
        return tn_import_fail(import, "it has no Objects, so it may be cut short");
    scene->from_blender = tn_contains_any_case(child_text(header, "Creator"), "Blender");
    scene->from_autodesk = tn_contains_any_case(child_text(header, "Creator"), "FBX SDK");
    scene->settings.properties = child_named(child_named(top, "GlobalSettings"), "Properties70");
    scene->unit_m = tn_fbx_number(&scene->settings, "UnitScaleFactor", 1) / 100;
    if (!(scene->unit_m > 0 && isfinite(scene->unit_m)))
        return tn_import_fail(import, "its UnitScaleFactor is %g", 100 * scene->unit_m);
    add_objects(scene, top);
    connect_objects(scene, top);
    return true;
}
