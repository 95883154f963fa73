#include "relink/relink.h"

#include "base/context.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "relink/cleanup.h"
#include "relink/findings.h"
#include "relink/match.h"
#include "relink/words.h"

/* The files that stand for a texture's pixels and for its name. */
typedef struct adopted {
    uint32_t file, named;
    bool lost;
} adopted;

/* The files whose names lead to a material's other maps; either may be TN_NONE. */
typedef struct leads {
    uint32_t color, normal;
} leads;

typedef struct scene {
    tn_arena *arena;
    tn_asset *asset;
    tn_folder *folder;
    const tn_rules *rules;
    const tn_project *project;
    const tn_binding *bindings; /* for each material; NULL without a project */
    tn_model_clues clues;
    const tn_relink_options *options;
    tn_relinked *result;
    const tn_set_index *sets; /* NULL if material files have settled every map */
    const adopted *textures;
    bool *used_overrides;
    tn_map overrides;
} scene;

static tn_choice *add_choice(const scene *job, const char *name) {
    tn_choice choice = {.name = name, .kind = TN_KIND_UNDECIDED};
    memset(choice.files, 0xff, sizeof choice.files);
    tn_push(job->arena, &job->result->materials, choice);
    return tn_last(&job->result->materials);
}

static void adopt_textures(scene *job) {
    const tn_asset *asset = job->asset;
    adopted *textures = tn_new(job->arena, adopted, asset->textures.count);
    bool *used = tn_new(job->arena, bool, asset->textures.count);
    for (uint32_t i = 0; i < asset->materials.count; i++)
        for (tn_slot slot = 0; slot < TN_CORE_SLOTS; slot++)
            if (asset->materials.items[i].slots[slot].texture != TN_NONE)
                used[asset->materials.items[i].slots[slot].texture] = true;
    for (uint32_t i = 0; i < asset->textures.count; i++) {
        const tn_texture *texture = &asset->textures.items[i];
        if (!used[i])
            continue;
        textures[i].file = tn_folder_adopt(job->folder, texture, &textures[i].named);
        textures[i].lost =
            textures[i].file >= job->folder->own_count && tn_texture_is_missing(texture);
    }
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        uint32_t color = asset->materials.items[i].slots[TN_SLOT_COLOR].texture;
        if (color != TN_NONE)
            job->folder->files.items[textures[color].named].is_color = true;
    }
    job->textures = textures;
}

static leads read_slots(const scene *job, tn_relinking *material) {
    tn_choice *choice = material->choice;
    uint32_t named[TN_CORE_SLOTS];
    for (tn_slot slot = 0; slot < TN_CORE_SLOTS; slot++) {
        uint32_t texture = material->material->slots[slot].texture;
        material->had[slot] = named[slot] = TN_NONE;
        if (texture == TN_NONE)
            continue;
        adopted has = job->textures[texture];
        tn_image_role role = tn_role_of_slot[slot];
        const char *path = material->files[has.file].path;
        /* A reader that opens no image cannot pack loose maps, and leaves one in their slot. */
        tn_image_role loose = material->files[has.file].role;
        if (slot == TN_SLOT_METAL_ROUGH &&
            tn_texture_is_missing(&job->asset->textures.items[texture]) &&
            !job->options->from_gltf && (loose == TN_ROLE_ROUGHNESS || loose == TN_ROLE_METALLIC))
            role = loose;
        named[slot] = has.named;
        material->had[slot] = has.file;
        if (slot == TN_SLOT_COLOR) {
            material->color_name = path;
            material->lost_color = has.lost;
        }
        tn_add_reason(job->arena, choice, "%s: %s %s", tn_role_names[role], path,
                      !has.lost                  ? "is linked in the model"
                      : job->options->names_only ? "is not in the folder"
                                                 : "is missing");
        choice->files[role] = has.lost ? TN_NONE : has.file;
        choice->given |= (uint32_t)!has.lost << role;
    }
    uint32_t packed =
        1U << TN_ROLE_ROUGHNESS | 1U << TN_ROLE_GLOSS | 1U << TN_ROLE_METALLIC | 1U << TN_ROLE_MASK;
    if (job->options->from_gltf && tn_is_given(choice, TN_ROLE_ORM))
        choice->given |= packed;
    return (leads){named[TN_SLOT_COLOR], named[TN_SLOT_NORMAL]};
}

static bool apply_override(const scene *job, tn_relinking *material, leads *from, tn_error *error) {
    tn_choice *choice = material->choice;
    uint32_t index =
        job->overrides.count
            ? tn_map_get(&job->overrides, tn_hash_text(tn_folded(job->arena, choice->name)))
            : TN_NONE;
    if (index == TN_NONE)
        return true;
    const tn_override *rule = &job->rules->overrides.items[index];
    job->used_overrides[index] = true;
    choice->kind = rule->kind;
    for (tn_image_role role = 0; role < TN_ROLE_NONE; role++) {
        const char *name = rule->maps[role];
        if (!name)
            continue;
        uint32_t file = choice->files[role] = *name ? tn_folder_find(job->folder, name) : TN_NONE;
        if (*name && file == TN_NONE)
            return tn_fail(error, TN_ERROR_INPUT, "%s.maps.%s: %s has no image '%s'", rule->place,
                           tn_role_names[role], job->folder->path, name);
        choice->given |= 1U << role;
        tn_add_reason(job->arena, choice, "%s: %s, as the rules say", tn_role_names[role],
                      *name ? material->files[file].path : "none");
        from->color = role == TN_ROLE_COLOR ? file : from->color;
        from->normal = role == TN_ROLE_NORMAL ? file : from->normal;
        material->lost_color &= role != TN_ROLE_COLOR;
    }
    return true;
}

static bool match(const scene *job, tn_relinking *material, leads from, tn_error *error) {
    tn_choice *choice = material->choice;
    if (!apply_override(job, material, &from, error))
        return false;
    if (job->sets)
        tn_match_maps(job->arena, job->sets, &job->clues, from.color, from.normal, choice);
    if (tn_has_map(choice, TN_ROLE_COLOR)) {
        material->color_name = material->files[choice->files[TN_ROLE_COLOR]].path;
        material->lost_color = false;
    }
    return true;
}

static tn_relinking start_material(const scene *job, uint32_t index) {
    return (tn_relinking){.arena = job->arena,
                          .rules = job->rules,
                          .files = job->folder->files.items,
                          .from_gltf = job->options->from_gltf,
                          .choice = &job->result->materials.items[index],
                          .material = &job->asset->materials.items[index],
                          .color_name = ""};
}

static bool *files_in_use(const scene *job) {
    bool *used = tn_new(job->arena, bool, job->folder->files.count);
    for (uint32_t i = 0; i < job->result->materials.count; i++)
        for (tn_image_role role = 0; role < TN_ROLE_NONE; role++)
            if (tn_has_map(&job->result->materials.items[i], role))
                used[job->result->materials.items[i].files[role]] = true;
    return used;
}

/* Also a file whose ending may be a mere word, if it stands alone and no material wants it. */
static bool stands_for_a_material(const scene *job, uint32_t index, const bool *used) {
    const tn_image_file *file = &job->folder->files.items[index];
    if (!used)
        return file->role == TN_ROLE_COLOR;
    return !used[index] && file->role != TN_ROLE_NORMAL && file->reading.ending &&
           file->reading.ending->weak && tn_group_size(&job->sets->files, file->set) == 1;
}

static const char *name_for(tn_arena *arena, const tn_image_file *file) {
    return tn_substring(arena, file->path, tn_length_before_extension(file->path));
}

static void define(const scene *job, tn_relinking *material, const tn_binding *binding,
                   leads *from) {
    tn_take_defined_maps(material, job->project, binding);
    const uint32_t *files = material->choice->files;
    if (material->definition && files[TN_ROLE_COLOR] != TN_NONE && from->color == TN_NONE)
        from->color = files[TN_ROLE_COLOR];
    if (material->definition && files[TN_ROLE_NORMAL] != TN_NONE && from->normal == TN_NONE)
        from->normal = files[TN_ROLE_NORMAL];
}

/* Matches the materials from `first` on. Those of a folder have their colour maps already. */
static bool match_materials(const scene *job, tn_relinking *materials, uint32_t first,
                            tn_error *error) {
    for (uint32_t i = first; i < job->asset->materials.count; i++) {
        materials[i] = start_material(job, i);
        uint32_t color = materials[i].choice->files[TN_ROLE_COLOR];
        leads from = read_slots(job, &materials[i]);
        if (job->bindings)
            define(job, &materials[i], &job->bindings[i], &from);
        if (color != TN_NONE && job->folder->files.items[color].role == TN_ROLE_COLOR)
            from.color = color;
        if (!match(job, &materials[i], from, error))
            return false;
    }
    return true;
}

static bool list_sets(const scene *job, tn_relinking *materials, tn_error *error) {
    /* The materials point into these lists. */
    tn_reserve(job->arena, &job->asset->materials, job->folder->own_count);
    tn_reserve(job->arena, &job->result->materials, job->folder->own_count);
    for (int pass = 0; pass < 2; pass++) {
        const bool *used = pass ? files_in_use(job) : NULL;
        uint32_t first = job->asset->materials.count;
        for (uint32_t i = 0; i < job->folder->own_count; i++) {
            if (!stands_for_a_material(job, i, used))
                continue;
            tn_choice *choice = add_choice(job, name_for(job->arena, &job->folder->files.items[i]));
            choice->files[TN_ROLE_COLOR] = i;
            tn_push(job->arena, &job->asset->materials, tn_material_defaults(choice->name));
        }
        if (!match_materials(job, materials, first, error))
            return false;
    }
    return true;
}

static void finish(const scene *job, tn_relinking *materials) {
    const tn_relink_options *options = job->options;
    uint32_t count = job->asset->materials.count;
    for (uint32_t i = 0; i < count && options->names_only; i++)
        tn_decide_kind(&materials[i]);
    if (!options->names_only)
        tn_repack(job->asset, job->folder, materials, options->repack);
    const bool *magenta = tn_judge_materials(job->asset, materials, options->names_only);
    if (options->cleanup[TN_CLEAN_MERGE] && !options->names_only && options->model_path)
        tn_merge_materials(job->asset, magenta, &job->result->changes);
    bool *used = files_in_use(job);
    for (uint32_t i = 0; i < job->folder->own_count; i++)
        used[i] |= job->folder->files.items[i].is_color;
    job->result->in_use = used;
}

/* Binding comes before the clean-up, since prefabs know meshes by the nodes above them. */
static void prepare_model(scene *job) {
    tn_asset *asset = job->asset;
    tn_add_missing_material(asset);
    tn_binding *bindings =
        job->project ? tn_bind_materials(asset, job->project, job->options->model_path) : NULL;
    uint32_t count = asset->materials.count;
    const uint32_t *numbers =
        tn_clean_scene(asset, job->rules, job->options->cleanup, &job->result->changes);
    for (uint32_t i = 0; bindings && numbers && i < count; i++)
        if (numbers[i] != TN_NONE)
            bindings[numbers[i]] = bindings[i];
    for (uint32_t i = 0; i < asset->materials.count; i++) {
        const tn_definition *definition = bindings ? tn_usable_definition(&bindings[i]) : NULL;
        if (definition)
            tn_take_defined_values(job->project, definition, &asset->materials.items[i]);
        add_choice(job, asset->materials.items[i].name);
    }
    job->bindings = bindings;
    adopt_textures(job);
}

static bool needs_names(const scene *job) {
    for (uint32_t i = 0; job->bindings && i < job->asset->materials.count; i++) {
        const tn_definition *definition = tn_usable_definition(&job->bindings[i]);
        if (!definition || definition->guessed || !tn_has_all_images(job->project, definition))
            return true;
    }
    return !job->bindings || job->rules->overrides.count;
}

static tn_model_clues clues_of(const scene *job) {
    const tn_asset *asset = job->asset;
    const bool *used = tn_materials_in_use(job->arena, asset);
    uint32_t count = 0;
    bool has_uvs = false;
    for (uint32_t i = 0; i < asset->materials.count; i++)
        count += used[i];
    for (uint32_t i = 0; i < asset->parts.count; i++)
        has_uvs |= asset->parts.items[i].mesh->uvs[0] != NULL;
    return tn_clues_of_model(job->arena, job->sets, job->options->model_path, count == 1, has_uvs);
}

bool tn_relink(tn_asset *asset, tn_folder *folder, const tn_catalog *catalog,
               const tn_relink_options *options, tn_relinked *result, tn_error *error) {
    tn_arena *arena = folder->arena;
    const tn_rules *rules = catalog->rules;
    *result = (tn_relinked){.folder = folder};
    scene job = {.arena = arena,
                 .asset = asset ? asset : tn_asset_new(arena, ""),
                 .folder = folder,
                 .rules = rules,
                 .project = catalog->project,
                 .clues.only_set = TN_NONE,
                 .options = options,
                 .result = result,
                 .overrides = tn_map_new(arena, rules->overrides.count),
                 .used_overrides = catalog->used_overrides};
    for (uint32_t i = 0; i < rules->overrides.count; i++)
        *tn_map_slot(&job.overrides, tn_hash_text(rules->overrides.items[i].material)) = i;
    if (asset)
        prepare_model(&job);
    if (needs_names(&job))
        job.sets = tn_sort_into_sets(arena, folder, rules);
    if (asset && job.sets)
        job.clues = clues_of(&job);
    tn_relinking *materials =
        tn_new(arena, tn_relinking, asset ? asset->materials.count : folder->own_count);
    if (!(asset ? match_materials(&job, materials, 0, error) : list_sets(&job, materials, error)))
        return false;
    finish(&job, materials);
    return true;
}
