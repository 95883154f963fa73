#include "relink/engine/godot_text.h"

#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "relink/engine/values.h"

#include <string.h>

/* The first of `stops` that is outside strings and brackets, or the end of the text. */
static size_t span_until(const char *text, const char *stops) {
    const char *at = text;
    bool quoted = false;
    for (size_t depth = 0; *at && (quoted || depth || !strchr(stops, *at)); at++) {
        if (quoted && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted && (*at == '(' || *at == '[' || *at == '{'))
            depth++;
        else if (!quoted && depth && (*at == ')' || *at == ']' || *at == '}'))
            depth--;
    }
    return (size_t)(at - text);
}

/* Ends the text at `*rest` after `length` characters, trims it, and moves on. */
static char *cut(char **rest, size_t length) {
    char *text = *rest, *end = text + length;
    *rest = end + (*end != '\0');
    while (end > text && strchr(" \t\r", end[-1]))
        end--;
    *end = '\0';
    return text + strspn(text, " \t");
}

static uint64_t resource_key(const char *kind, const char *id) {
    return tn_hash_pair(tn_hash_text(kind), tn_hash_text(id));
}

static void add_section(tn_godot_file *file, char *heading) {
    const char *kind = cut(&heading, strcspn(heading, " "));
    tn_push(file->arena, &file->sections, (tn_godot_section){.kind = kind, .heading = heading});
    const char *id = tn_godot_attribute(file->arena, tn_last(&file->sections), "id");
    if (*id)
        *tn_map_slot(&file->resources, resource_key(kind, id)) = file->sections.count - 1;
}

tn_godot_file tn_godot_parse(tn_arena *arena, const tn_project *project, const char *path,
                             char *text) {
    tn_godot_file file = {arena, project, path, .resources = tn_map_new(arena, 0)};
    for (char *rest = text; rest && *(rest += strspn(rest, " \t\r\n"));) {
        size_t key_length = strcspn(rest, "=\n");
        if (*rest == '[') {
            rest++;
            add_section(&file, cut(&rest, span_until(rest, "]")));
        } else if (*rest == ';' || rest[key_length] != '=' || !file.sections.count) {
            rest += strcspn(rest, "\n");
        } else {
            const char *key = cut(&rest, key_length), *value = cut(&rest, span_until(rest, "\n"));
            tn_push(arena, &tn_last(&file.sections)->entries, (tn_godot_entry){key, value});
        }
    }
    return file;
}

const char *tn_godot_value(const tn_godot_section *section, const char *key) {
    for (uint32_t i = 0; section && i < section->entries.count; i++)
        if (tn_equal(section->entries.items[i].key, key))
            return section->entries.items[i].value;
    return NULL;
}

const char *tn_godot_attribute(tn_arena *arena, const tn_godot_section *section, const char *key) {
    size_t key_length = strlen(key);
    for (const char *at = section->heading; *(at += strspn(at, " "));) {
        size_t length = span_until(at, " ");
        if (strncmp(at, key, key_length) == 0 && at[key_length] == '=')
            return tn_unquoted(arena,
                               tn_substring(arena, at + key_length + 1, length - key_length - 1));
        at += length;
    }
    return "";
}

const tn_godot_section *tn_godot_section_of(const tn_godot_file *file, const char *kind) {
    for (uint32_t i = 0; i < file->sections.count; i++)
        if (tn_equal(file->sections.items[i].kind, kind))
            return &file->sections.items[i];
    return NULL;
}

const tn_godot_section *tn_godot_resource(const tn_godot_file *file, const char *value) {
    if (!value ||
        (strncmp(value, "ExtResource(", 12) != 0 && strncmp(value, "SubResource(", 12) != 0))
        return NULL;
    const char *start = value + 12 + strspn(value + 12, " \"");
    const char *id = tn_substring(file->arena, start, strcspn(start, " \")"));
    uint32_t section = tn_map_get(
        &file->resources, resource_key(*value == 'E' ? "ext_resource" : "sub_resource", id));
    return section == TN_NONE ? NULL : &file->sections.items[section];
}

/* A folder may hold several projects, or part of one. So res:// is the nearest project.godot, or
 * failing that any folder above the file, or one that lies above ours. */
uint32_t tn_godot_locate(const tn_godot_file *file, const char *path) {
    if (strncmp(path, "uid://", 6) == 0)
        return tn_project_file_with(file->project, path);
    tn_arena *arena = file->arena;
    const char *folder = tn_path_folder(arena, file->path);
    bool from_top = strncmp(path, "res://", 6) == 0;
    for (path += from_top ? 6 : 0; strncmp(path, "../", 3) == 0; path += 3)
        folder = tn_path_folder(arena, folder);
    uint32_t found = TN_NONE;
    for (const char *at = folder; from_top || at == folder; at = tn_path_folder(arena, at)) {
        uint32_t here = tn_project_file_at(arena, file->project, tn_path_join(arena, at, path));
        found = here == TN_NONE ? found : here;
        if (tn_equal(at, ".") ||
            tn_project_file_at(arena, file->project, tn_path_join(arena, at, "project.godot")) !=
                TN_NONE)
            break;
    }
    while (found == TN_NONE && from_top && (path = strchr(path, '/')))
        found = tn_project_file_at(arena, file->project, ++path);
    return found;
}

/* The path may be stale, but copies of a project share their UIDs. */
uint32_t tn_godot_external(const tn_godot_file *file, const tn_godot_section *resource) {
    if (!resource)
        return TN_NONE;
    uint32_t found = tn_godot_locate(file, tn_godot_attribute(file->arena, resource, "path"));
    const char *uid = tn_godot_attribute(file->arena, resource, "uid");
    return found == TN_NONE && *uid ? tn_godot_locate(file, uid) : found;
}
