#include "relink/engine/project.h"

#include "base/context.h"
#include "base/file.h"
#include "base/lookup.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "relink/dressing.h"
#include "relink/engine/godot.h"
#include "relink/engine/unity.h"
#include "relink/words.h"

#define MAX_TEXT_BYTES ((size_t)512 << 20)

char *tn_project_text(tn_arena *arena, const tn_project *project, const char *path) {
    const char *full = tn_path_join(arena, project->top, path);
    tn_bytes file;
    if ((tn_is_link(full) && !tn_is_within_reach(arena, full, project->top, project->allowed)) ||
        !tn_file_read(arena, full, MAX_TEXT_BYTES, &file, &(tn_error){0}))
        return NULL;
    return (char *)tn_decode_text(arena, file).data;
}

uint32_t tn_project_file_at(tn_arena *scratch, const tn_project *project, const char *path) {
    uint32_t exact = tn_map_get(&project->by_path, tn_hash_text(path));
    return exact != TN_NONE ? exact
                            : tn_map_get(&project->by_path, tn_hash_text(tn_folded(scratch, path)));
}

uint32_t tn_project_file_with(const tn_project *project, const char *id) {
    return tn_map_get(&project->by_id, tn_hash_text(id));
}

uint32_t tn_described_file(tn_arena *scratch, const tn_project *project, uint32_t sidecar) {
    const char *path = project->files.items[sidecar].path;
    size_t length = (size_t)(tn_path_extension(path) - path) - 1;
    return tn_project_file_at(scratch, project, tn_substring(scratch, path, length));
}

tn_definition *tn_definition_new(tn_project *project, uint32_t file) {
    const char *path = project->files.items[file].path;
    tn_definition *made = tn_new(project->arena, tn_definition, 1);
    *made =
        (tn_definition){.name = tn_valid_utf8(project->arena, tn_path_stem(project->arena, path)),
                        .path = path,
                        .roughness = tn_constant(1),
                        .metal = tn_constant(0),
                        .occlusion = tn_constant(1),
                        .values = tn_material_defaults("")};
    return made;
}

/* A mask of no stated layout may hold anything, such as where a tint goes. */
static bool tells_a_role(const tn_ending *ending) {
    return ending && (ending->meanings[0] != TN_ROLE_MASK || ending->has_channels ||
                      tn_equal(ending->text, "maskmap"));
}

void tn_guess_map(tn_arena *scratch, const tn_project *project, tn_definition *definition,
                  const char *property, tn_defined_map map) {
    const tn_rules *rules = project->rules;
    if (!map.name || tn_contains_any_case(property, "detail"))
        return;
    const tn_ending *ending = tn_read_name(scratch, rules, property, 0).readings[0].ending;
    if (!tells_a_role(ending) || !ending->text[1])
        ending = tn_read_name(scratch, rules, tn_path_name(map.name), 0).readings[0].ending;
    bool is_main = tn_contains_any_case(property, "main") ||
                   tn_name_key(scratch, property) == tn_name_key(scratch, "texture");
    tn_image_role role = tells_a_role(ending) ? ending->meanings[0]
                         : is_main            ? TN_ROLE_COLOR
                                              : TN_ROLE_NONE;
    definition->has_unplaced_map |= role == TN_ROLE_NONE;
    if (role != TN_ROLE_NONE && !tn_defines_map(definition, role))
        definition->maps[role] = map;
}

void tn_assign(tn_project *project, uint32_t model, tn_assignment assignment) {
    if (model == TN_NONE)
        return;
    uint32_t *first = tn_map_slot(&project->assigned, model);
    assignment.next = *first;
    *first = project->assignments.count;
    tn_push(project->arena, &project->assignments, assignment);
}

/* Unity keeps a .meta file beside every folder under Assets, and Godot a project.godot at the top.
 */
static const char *top_of(tn_arena *arena, const char *folder) {
    const char *top = folder;
    while (!tn_equal(top, "/") && tn_seek_file(arena, tn_format(arena, "%s.meta", top)))
        top = tn_path_folder(arena, top);
    for (const char *at = folder; top == folder && !tn_equal(at, "/");
         at = tn_path_folder(arena, at))
        if (tn_seek_file(arena, tn_path_join(arena, at, "project.godot")))
            return at;
    return top;
}

static bool holds_materials(tn_strings paths) {
    for (uint32_t i = 0; i < paths.count; i++)
        if (tn_path_has_extension(paths.items[i], "mat") ||
            tn_path_has_extension(paths.items[i], "tres") ||
            tn_path_has_extension(paths.items[i], "tscn"))
            return true;
    return false;
}

/* `below` is the way from the top to the folder of images. */
static void list_files(tn_arena *scratch, tn_project *project, tn_strings paths,
                       const char *below) {
    for (uint32_t i = 0; i < paths.count; i++) {
        tn_push(project->arena, &project->files,
                (tn_project_file){.path = paths.items[i], .image = TN_NONE, .namesake = TN_NONE});
        *tn_map_slot(&project->by_path, tn_hash_text(paths.items[i])) = i;
        uint32_t *folded =
            tn_map_slot(&project->by_path, tn_hash_text(tn_folded(scratch, paths.items[i])));
        *folded = TN_MIN(*folded, i);
        tn_arena_clear(scratch);
    }
    for (uint32_t i = 0; i < project->folder->own_count; i++) {
        const char *path = tn_path_join(scratch, below, project->folder->files.items[i].path);
        uint32_t file = tn_project_file_at(scratch, project, path);
        if (file != TN_NONE)
            project->files.items[file].image = i;
        tn_arena_clear(scratch);
    }
}

static void index_materials(tn_arena *scratch, tn_project *project) {
    for (uint32_t i = project->files.count; i-- > 0;) {
        tn_project_file *file = &project->files.items[i];
        if (!file->definition)
            continue;
        uint32_t *first =
            tn_map_slot(&project->materials, tn_material_key(scratch, file->definition->name));
        file->name_key = tn_name_key(scratch, file->definition->name);
        file->namesake = *first;
        *first = i;
    }
}

/* Each pass refers to what those before it have read. */
static const struct {
    const char *extension;
    tn_project_reader *read;
} passes[] = {{"meta", tn_read_unity_meta},    {"import", tn_read_godot_import},
              {"mat", tn_read_unity_material}, {"tres", tn_read_godot_material},
              {"prefab", tn_read_unity_scene}, {"unity", tn_read_unity_scene},
              {"tscn", tn_read_godot_scene}};

bool tn_is_project_file(const char *path) {
    for (size_t pass = 0; pass < TN_COUNT(passes); pass++)
        if (tn_path_has_extension(path, passes[pass].extension))
            return true;
    return false;
}

static void read_files(tn_arena *scratch, tn_project *project) {
    for (size_t pass = 0; pass < TN_COUNT(passes); pass++)
        for (uint32_t i = 0; i < project->files.count; i++) {
            if (!tn_path_has_extension(project->files.items[i].path, passes[pass].extension))
                continue;
            tn_checkpoint(tn_context_of(scratch));
            passes[pass].read(scratch, project, i);
            tn_arena_clear(scratch);
        }
}

const tn_project *tn_project_read(tn_arena *arena, const tn_folder *folder, const tn_rules *rules,
                                  tn_strings allowed) {
    const char *top = top_of(arena, folder->real_path);
    top = tn_may_read(arena, top) ? top : folder->real_path;
    tn_strings paths = folder->paths;
    if ((top != folder->real_path && !tn_folder_walk(arena, top, &paths, &(tn_error){0})) ||
        !holds_materials(paths))
        return NULL;
    tn_project *project = tn_new(arena, tn_project, 1);
    *project = (tn_project){.arena = arena,
                            .top = top,
                            .rules = rules,
                            .folder = folder,
                            .allowed = allowed,
                            .by_path = tn_map_new(arena, 2 * paths.count),
                            .by_id = tn_map_new(arena, 0),
                            .orphans = tn_map_new(arena, 0),
                            .materials = tn_map_new(arena, 0),
                            .assigned = tn_map_new(arena, 0)};
    tn_arena *scratch = tn_arena_child(arena);
    list_files(scratch, project, paths, tn_path_between(arena, top, folder->real_path));
    read_files(scratch, project);
    index_materials(scratch, project);
    tn_arena_free(scratch);
    return project;
}
