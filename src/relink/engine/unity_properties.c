#include "relink/engine/unity_properties.h"

#include "base/text.h"

enum {
    MATERIAL_CLASS = 21,
    MOST_ANCESTORS = 16
};

/* Since 2017 a property is "- _Name: value". Before, it was "name: _Name" and "second: value". */
static void read_properties(tn_arena *arena, tn_yaml list, bool are_textures,
                            tn_unity_material *material) {
    tn_unity_property *last = NULL;
    for (uint32_t i = 0; i < list.count; i++) {
        const char *key = list.items[i].key, *value = list.items[i].value;
        bool only_names = tn_equal(key, "name") || tn_equal(key, "first");
        if (last && (tn_equal(key, "second") || tn_equal(key, "m_Texture"))) {
            last->value = value;
        } else if (last && tn_equal(key, "m_Scale")) {
            last->scale = value;
        } else if (last && tn_equal(key, "m_Offset")) {
            last->offset = value;
        } else if (only_names ? *value : !tn_equal(key, "data")) {
            tn_push(arena, &material->properties,
                    (tn_unity_property){.name = only_names ? value : key,
                                        .value = only_names ? "" : value,
                                        .is_texture = are_textures});
            last = tn_last(&material->properties);
        }
    }
}

static const char *keywords_of(tn_arena *arena, tn_yaml yaml) {
    const char *key =
        tn_yaml_value(yaml, "m_ValidKeywords") ? "m_ValidKeywords" : "m_ShaderKeywords";
    if (!tn_yaml_value(yaml, key))
        return NULL;
    tn_buffer all = {.arena = arena};
    tn_appendf(&all, " %s ", tn_yaml_value(yaml, key));
    tn_yaml listed = tn_yaml_under(yaml, key);
    for (uint32_t i = 0; i < listed.count; i++)
        tn_appendf(&all, "%s ", listed.items[i].value);
    return all.data;
}

/* `text` may be NULL. */
static tn_yaml material_in(tn_arena *arena, char *text) {
    for (tn_unity_object object; text && tn_next_unity_object(&text, &object);)
        if (object.class_id == MATERIAL_CLASS)
            return tn_yaml_parse(arena, object.text);
    return (tn_yaml){0};
}

static tn_yaml parent_of(tn_arena *arena, const tn_project *project, tn_yaml yaml) {
    uint32_t file =
        tn_project_file_with(project, tn_unity_reference_in(tn_yaml_value(yaml, "m_Parent")).guid);
    return material_in(
        arena,
        file == TN_NONE ? NULL : tn_project_text(arena, project, project->files.items[file].path));
}

bool tn_parse_unity_material(tn_arena *arena, const tn_project *project, char *text,
                             tn_unity_material *material) {
    static const char *const lists[] = {"m_TexEnvs", "m_Floats", "m_Ints", "m_Colors"};
    tn_yaml yaml = material_in(arena, text);
    if (!yaml.count)
        return false;
    *material =
        (tn_unity_material){.shader = tn_unity_reference_in(tn_yaml_value(yaml, "m_Shader")),
                            .keywords = keywords_of(arena, yaml),
                            .render_type = tn_yaml_value(yaml, "RenderType")};
    for (int depth = 0; yaml.count && depth <= MOST_ANCESTORS; depth++) {
        for (size_t i = 0; i < TN_COUNT(lists); i++)
            read_properties(arena, tn_yaml_under(yaml, lists[i]), i == 0, material);
        yaml = parent_of(arena, project, yaml);
    }
    return true;
}
