#include "relink/engine/binding.h"

#include "base/file.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "relink/dressing.h"
#include "relink/engine/godot.h"
#include "relink/engine/unity.h"
#include "relink/engine/votes.h"

enum {
    MOST_NAMESAKES = 1024
};

typedef struct binder {
    tn_arena *arena;
    tn_asset *asset;
    const tn_project *project;
    const char *path; /* of the model, from the project's top; "" if it lies outside */
    bool from_gltf;
    tn_model_settings settings;
    tn_map remaps; /* from a hash of a name */
    tn_votes votes;
    uint32_t own_count;          /* of the materials that the model came with */
    const tn_binding *own;       /* for each of those: what it has unless a prefab says otherwise */
    tn_map copies;               /* from one of those and a definition, to a material */
    uint32_t *uses;              /* how many definitions each of those has */
    TN_LIST(uint32_t) originals; /* for each material */
    TN_LIST(tn_binding) bindings; /* likewise */
} binder;

/* The model's own settings ------------------------------------------------------------------- */

static void read_settings(binder *job, const char *real_path) {
    tn_arena *arena = job->arena;
    tn_model_settings *settings = &job->settings;
    settings->names = tn_map_new(arena, 0);
    char *meta = tn_project_text(arena, job->project, tn_format(arena, "%s.meta", real_path)),
         *import = tn_project_text(arena, job->project, tn_format(arena, "%s.import", real_path));
    if (meta)
        tn_read_unity_model_settings(arena, job->project, meta, settings);
    else if (import)
        tn_read_godot_model_settings(arena, job->project, job->path, import, settings);
    job->remaps = tn_map_new(arena, 0);
    for (uint32_t i = settings->remaps.count; i-- > 0;)
        *tn_map_slot(&job->remaps, tn_hash_text(settings->remaps.items[i].name)) = i;
}

typedef enum strictness {
    SAME_WORDS,
    ANY_DRESSING,
    CLOSE_BY /* with any dressing, but under the folder above the model's */
} strictness;

/* Of the material files with this name, the nearest to the model; NULL if two are as near. */
static const tn_definition *file_named(const binder *job, const char *name, strictness wanted) {
    const tn_project_file *files = job->project->files.items;
    uint32_t file = tn_map_get(&job->project->materials, tn_material_key(job->arena, name)),
             depth = tn_shared_folders(job->path, job->path), best_score = 0;
    uint64_t key = tn_name_key(job->arena, name);
    const tn_definition *best = NULL;
    for (int i = 0; file != TN_NONE && i < MOST_NAMESAKES; file = files[file].namesake, i++) {
        const char *path = files[file].path;
        uint32_t shared = tn_shared_folders(job->path, path);
        bool one_down = tn_shared_folders(path, path) <= shared + 1; /* as Materials/ is */
        bool same_words = files[file].name_key == key;
        uint32_t score = 1 + 8 * shared + 4U * same_words + 2U * one_down +
                         tn_equal(files[file].definition->name, name);
        if (score < best_score || (wanted == SAME_WORDS && !same_words) ||
            (wanted == CLOSE_BY && shared + 1 < depth))
            continue;
        best = score > best_score ? files[file].definition : NULL;
        best_score = score;
    }
    return best;
}

static const tn_texture *color_texture(const binder *job, const tn_material *material) {
    uint32_t index = material->slots[TN_SLOT_COLOR].texture;
    return index == TN_NONE ? NULL : &job->asset->textures.items[index];
}

static const tn_definition *file_by_naming(const binder *job, const tn_material *material) {
    const tn_texture *texture = color_texture(job, material);
    const tn_definition *found = NULL;
    if (job->settings.naming == TN_NAMING_BY_TEXTURE && texture)
        found = file_named(job, tn_stem_of_texture(job->arena, texture), SAME_WORDS);
    if (job->settings.naming == TN_NAMING_BY_MODEL_AND_MATERIAL)
        return file_named(job, tn_format(job->arena, "%s-%s", job->asset->name, material->name),
                          SAME_WORDS);
    return found ? found : file_named(job, material->name, SAME_WORDS);
}

/* Where nothing is written down, a file nearby with the right name is still better than a guess
 * from the images' names. But it must not take a working texture away. */
static tn_binding guess_by_name(const binder *job, const tn_material *material) {
    bool textured = color_texture(job, material);
    bool used_as_it_is =
        job->settings.naming == TN_NAMING_EMBEDDED && (job->votes.placed || textured);
    if (used_as_it_is || (job->from_gltf && textured))
        return (tn_binding){0};
    tn_binding found = {0};
    if (!tn_is_default_name(job->arena, material->name))
        found = (tn_binding){
            file_named(job, material->name,
                       job->settings.naming == TN_NAMING_EMBEDDED ? CLOSE_BY : ANY_DRESSING),
            "has the material's name"};
    if (!found.definition && job->own_count == 1)
        found = (tn_binding){file_named(job, job->asset->name, CLOSE_BY), "has the model's name"};
    bool takes_away =
        found.definition && textured && !tn_defines_map(found.definition, TN_ROLE_COLOR);
    return takes_away ? (tn_binding){0} : found;
}

static tn_binding own_binding(const binder *job, const tn_material *material) {
    uint32_t remap = tn_map_get(&job->remaps, tn_hash_text(material->name));
    if (remap != TN_NONE)
        return (tn_binding){job->settings.remaps.items[remap].definition,
                            "is named in the model's import settings"};
    const tn_definition *named =
        job->settings.naming > TN_NAMING_EMBEDDED ? file_by_naming(job, material) : NULL;
    return named ? (tn_binding){named, "has the name that the model's import settings ask for"}
                 : (tn_binding){0};
}

/* Prefabs and scenes ------------------------------------------------------------------------- */

typedef struct tally {
    const tn_vote *leader; /* of those for something else than the model's own */
    uint64_t for_own, overriding;
} tally;

static void add_votes(const binder *job, uint64_t surface, const tn_definition *own, tally *sum) {
    const tn_vote *all = job->votes.all.items;
    for (uint32_t i = tn_map_get(&job->votes.first, surface); i != TN_NONE; i = all[i].next) {
        sum->overriding += all[i].overriding;
        if (!all[i].definition || all[i].definition == own)
            sum->for_own += all[i].weight;
        else if (!sum->leader || all[i].weight > sum->leader->weight)
            sum->leader = &all[i];
    }
}

/* The most votes win, with two exceptions: a blank lambert1 gives way to any textured material, and
 * only the model's own prefab can take a textured remapping away. Returns whether the project says.
 */
static bool elect(const binder *job, const uint64_t surfaces[4], uint32_t material,
                  tn_binding *binding) {
    tn_binding own = job->own[material];
    tally sum = {0};
    for (int i = 0; i < 4; i++)
        add_votes(job, surfaces[i], own.definition, &sum);
    sum.for_own += job->votes.placed - TN_MIN(sum.overriding, job->votes.placed);
    const tn_material *source = &job->asset->materials.items[material];
    bool is_blank = !own.definition && !color_texture(job, source) && sum.leader &&
                    tn_defines_map(sum.leader->definition, TN_ROLE_COLOR) &&
                    tn_is_default_name(job->arena, source->name);
    sum.for_own = is_blank ? 0 : sum.for_own;
    bool textured = own.definition && tn_defines_map(own.definition, TN_ROLE_COLOR) &&
                    own.definition->maps[TN_ROLE_COLOR].file != TN_NONE;
    uint64_t needed = textured ? TN_NAMESAKE_VOTE : 1;
    if (sum.leader && sum.leader->weight >= TN_MAX(sum.for_own + 1, needed)) {
        const char *origin = job->project->files.items[sum.leader->origin].path;
        own =
            (tn_binding){sum.leader->definition,
                         origin == sum.leader->definition->path
                             ? "holds the mesh's material"
                             : tn_format(job->asset->arena, "is given to the mesh by %s", origin)};
    }
    *binding = own;
    return own.definition || sum.for_own;
}

/* Splitting ---------------------------------------------------------------------------------- */

/* The first definition stays with the material itself, and each other gets a copy. */
static uint32_t material_for(binder *job, uint32_t original, tn_binding binding) {
    tn_asset *asset = job->asset;
    uint32_t *index =
        tn_map_slot(&job->copies, tn_hash_pair(original, (uintptr_t)binding.definition));
    if (*index != TN_NONE)
        return *index;
    *index = job->uses[original]++ ? asset->materials.count : original;
    if (*index != original) {
        tn_material copy = asset->materials.items[original];
        tn_push(asset->arena, &asset->materials, copy);
        tn_push(job->arena, &job->originals, original);
        tn_push(asset->arena, &job->bindings, binding);
    }
    job->bindings.items[*index] = binding;
    return *index;
}

/* For each of the model's own materials, what the meshes so far have made of it. */
typedef struct progress {
    uint32_t *mesh;    /* the last mesh that had it, as a running number */
    uint32_t *part;    /* that mesh's part */
    uint32_t *becomes; /* the material that it became there */
    uint32_t *surface; /* its place in the whole model's order of first use */
    uint32_t meshes, surfaces;
} progress;

/* Engines number a mesh's surfaces in the order that its faces first use their materials. A LOD
 * about which nothing is said follows the level before it. */
static tn_mesh *bind_mesh(binder *job, progress *seen, uint32_t part, uint32_t level) {
    tn_arena *arena = job->asset->arena;
    tn_mesh *mesh = tn_copy(arena, tn_part_mesh(&job->asset->parts.items[part], level), 1);
    mesh->face_materials = tn_copy(arena, mesh->face_materials, mesh->face_count);
    for (uint32_t face = 0, surface = 0; mesh->face_materials && face < mesh->face_count; face++) {
        uint32_t material = mesh->face_materials[face];
        if (material == TN_NONE)
            continue;
        if (seen->mesh[material] != seen->meshes) {
            seen->surface[material] =
                seen->mesh[material] == TN_NONE ? seen->surfaces++ : seen->surface[material];
            const uint64_t surfaces[] = {tn_surface_key(part, level, surface++),
                                         tn_surface_key(part, level, TN_ALL_SURFACES),
                                         tn_surface_key(TN_NONE, 0, seen->surface[material]),
                                         tn_surface_key(TN_NONE, 0, TN_ALL_SURFACES)};
            tn_binding binding;
            bool is_said = elect(job, surfaces, material, &binding);
            bool has_votes = tn_map_get(&job->votes.first, surfaces[0]) != TN_NONE;
            if (has_votes || seen->part[material] != part)
                seen->becomes[material] = material_for(
                    job, material,
                    is_said ? binding : guess_by_name(job, &job->asset->materials.items[material]));
            seen->mesh[material] = seen->meshes;
            seen->part[material] = part;
        }
        mesh->face_materials[face] = seen->becomes[material];
    }
    seen->meshes++;
    return mesh;
}

static void bind_meshes(binder *job) {
    uint32_t count = job->own_count;
    progress seen = {.mesh = tn_new_unset(job->arena, count),
                     .part = tn_new_unset(job->arena, count),
                     .becomes = tn_new_unset(job->arena, count),
                     .surface = tn_new_unset(job->arena, count)};
    for (uint32_t i = 0; i < job->asset->parts.count; i++) {
        tn_part *part = &job->asset->parts.items[i];
        part->mesh = bind_mesh(job, &seen, i, 0);
        for (uint32_t level = 1; level <= part->lods.count; level++)
            part->lods.items[level - 1].mesh = bind_mesh(job, &seen, i, level);
    }
}

tn_binding *tn_bind_materials(tn_asset *asset, const tn_project *project, const char *model_path) {
    tn_arena *arena = tn_arena_child(asset->arena);
    uint32_t count = asset->materials.count;
    const char *real_path = tn_real_path(arena, model_path);
    real_path = real_path ? real_path : model_path;
    binder job = {.arena = arena,
                  .asset = asset,
                  .project = project,
                  .path = tn_path_below(project->top, real_path),
                  .from_gltf = asset->document,
                  .own_count = count,
                  .copies = tn_map_new(arena, count),
                  .uses = tn_new(arena, uint32_t, count)};
    read_settings(&job, real_path);
    job.votes = tn_count_votes(arena, project, tn_project_file_at(arena, project, job.path),
                               &job.settings, asset);
    tn_binding *own = tn_new(arena, tn_binding, count);
    for (uint32_t i = 0; i < count; i++) {
        own[i] = own_binding(&job, &asset->materials.items[i]);
        tn_push(arena, &job.originals, i);
        tn_push(asset->arena, &job.bindings, own[i]);
    }
    job.own = own;
    bind_meshes(&job);
    for (uint32_t i = 0; i < asset->materials.count; i++)
        if (job.uses[job.originals.items[i]] > 1 && job.bindings.items[i].definition)
            asset->materials.items[i].name = job.bindings.items[i].definition->name;
    tn_arena_free(arena);
    return job.bindings.items;
}
