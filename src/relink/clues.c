#include "relink/clues.h"

#include "base/lookup.h"
#include "base/path.h"
#include "base/text.h"
#include "relink/dressing.h"
#include "relink/words.h"

#include <string.h>

enum {
    MOST_NAMESAKES = 1024,
    SERIAL_DIGITS = 4
};

/* The set's first file in the folder that has the role, or NULL. */
static const tn_image_file *member(const tn_set_index *sets, uint32_t set, tn_image_role role) {
    const uint32_t *members = tn_group_items(&sets->files, set);
    for (uint32_t i = 0; i < TN_MIN(tn_group_size(&sets->files, set), MOST_NAMESAKES); i++)
        if (members[i] < sets->folder->own_count &&
            sets->folder->files.items[members[i]].role == role)
            return &sets->folder->files.items[members[i]];
    return NULL;
}

/* Of the sets with a stem, those with the role come first, and then the nearest to the model.
 * TN_SEVERAL if that leaves more than one. */
static uint32_t set_named(const tn_set_index *sets, uint64_t key, tn_image_role role) {
    uint32_t best = TN_NONE, best_score = 0, set = tn_map_get(&sets->by_stem, key);
    for (int i = 0; set != TN_NONE && i < MOST_NAMESAKES;
         set = sets->all.items[set].namesake, i++) {
        const char *path = sets->folder->files.items[sets->all.items[set].first].path;
        uint32_t score = 1 + (member(sets, set, role) ? 1U << 16 : 0) +
                         tn_shared_folders(sets->folder->model, path);
        best = score > best_score ? set : score == best_score ? TN_SEVERAL : best;
        best_score = TN_MAX(best_score, score);
    }
    return best;
}

static bool ends_in_a_letter(const tn_image_file *file) {
    return file->reading.ending && !file->reading.ending->text[1];
}

/* A texture library's Plywood0066_4_S is often renamed Plywood. */
static uint64_t key_before_serial(tn_strings stem) {
    uint32_t at = 1;
    while (at < stem.count &&
           !(tn_is_number_word(stem.items[at]) && strlen(stem.items[at]) >= SERIAL_DIGITS))
        at++;
    return tn_stem_key(stem, at, stem.count);
}

/* Wall_A may be no new name for Wall_C, but its neighbour in a series. */
tn_clue tn_clue_from_link(tn_arena *arena, const tn_set_index *sets, const tn_image_file *lost) {
    uint32_t set =
        lost->reading.stem.count ? set_named(sets, lost->reading.key, lost->role) : TN_NONE;
    if (set == TN_NONE && lost->reading.stem.count)
        set = set_named(sets, key_before_serial(lost->reading.stem), lost->role);
    const tn_image_file *heir = set < TN_SEVERAL ? member(sets, set, lost->role) : NULL;
    if (!heir || (ends_in_a_letter(lost) && ends_in_a_letter(heir) &&
                  lost->reading.ending != heir->reading.ending))
        return (tn_clue){TN_NONE, NULL};
    return (tn_clue){set,
                     tn_format(arena, "has the stem of the missing %s", tn_path_name(lost->path))};
}

static tn_strings words_of(tn_arena *arena, const tn_set_index *sets, const char *name) {
    tn_name read = tn_read_name(arena, sets->rules, name, sets->counted_sides);
    return tn_plain_reading(&read)->stem;
}

static uint32_t set_of_words(tn_arena *arena, const tn_set_index *sets, tn_strings first,
                             tn_strings second) {
    tn_strings words = {0};
    for (uint32_t i = 0; i < first.count + second.count; i++)
        tn_push(arena, &words, i < first.count ? first.items[i] : second.items[i - first.count]);
    return words.count ? set_named(sets, tn_stem_key(words, 0, 0), TN_ROLE_COLOR) : TN_NONE;
}

/* Substance Painter's Mesh_Material, where the mesh that it painted may have been Mesh_low. */
static uint32_t set_of_painter(tn_arena *arena, const tn_set_index *sets,
                               const tn_model_clues *model, tn_strings material) {
    static const char *const endings[] = {"", "low", "lp", "lowpoly"};
    uint32_t set = material.count ? set_of_words(arena, sets, model->words, material) : TN_NONE;
    for (size_t i = 0;
         i < TN_COUNT(endings) && set == TN_NONE && material.count && model->bare_words.count;
         i++) {
        tn_strings mesh = {tn_copy(arena, model->bare_words.items, model->bare_words.count),
                           model->bare_words.count, model->bare_words.count};
        tn_push(arena, &mesh, endings[i]);
        set = set_of_words(arena, sets, mesh, material);
    }
    return set;
}

tn_clue tn_clue_from_names(tn_arena *arena, const tn_set_index *sets, const tn_model_clues *model,
                           tn_choice *choice) {
    static const char *const painter = "has the names of the model and the material",
                             *const own = "has the material's name",
                             *const models = "has the model's name";
    const char *name = tn_without_copy_number(arena, choice->name);
    tn_strings none = {0}, exact = words_of(arena, sets, choice->name),
               whole = words_of(arena, sets, name), bare = tn_material_words(arena, whole);
    tn_strings painters_own = tn_words(arena, "DefaultMaterial");
    bool alone = model->has_one_material;
    const tn_clue clues[] = {
        {set_of_painter(arena, sets, model, exact), painter},
        {set_of_painter(arena, sets, model, whole), painter},
        {set_of_painter(arena, sets, model, bare), painter},
        {set_of_words(arena, sets, none, bare.count && name != choice->name ? exact : none), own},
        {set_of_words(arena, sets, none, bare.count ? whole : none), own},
        {set_of_words(arena, sets, none, bare), own},
        {set_of_words(arena, sets, alone ? model->words : none, none), models},
        {set_of_words(arena, sets, alone ? model->bare_words : none, none), models},
        {set_of_painter(arena, sets, model, alone ? painters_own : none), models},
        {model->only_set, "is of the only set in the model's folder"}};
    tn_clue found = {TN_NONE, NULL};
    for (const tn_clue *clue = clues; clue < clues + TN_COUNT(clues); clue++) {
        if (clue->set == TN_SEVERAL) {
            tn_add_doubt(arena, choice, "in several subfolders, a set %s", clue->why);
            break;
        }
        /* Every pack has its Wood. */
        if (clue->set != TN_NONE && clue->why == own && bare.count == 1 &&
            tn_lies_by_other_models(sets->folder, sets->all.items[clue->set].first)) {
            tn_add_doubt(arena, choice, "%s %s, but lies nearer to other models",
                         sets->folder->files.items[sets->all.items[clue->set].first].path, own);
            break;
        }
        if (clue->set != TN_NONE && member(sets, clue->set, TN_ROLE_COLOR))
            return *clue;
        found = found.set == TN_NONE ? *clue : found;
    }
    return found;
}

/* The only set with a colour map under a subfolder, which ends in a slash or is empty. */
static uint32_t only_set_under(const tn_set_index *sets, const char *subfolder, size_t length) {
    uint32_t only = TN_NONE;
    for (uint32_t i = 0; i < sets->folder->own_count && only != TN_SEVERAL; i++) {
        const tn_image_file *file = &sets->folder->files.items[i];
        if (file->role == TN_ROLE_COLOR && strncmp(file->path, subfolder, length) == 0)
            only = only == TN_NONE || only == file->set ? file->set : TN_SEVERAL;
    }
    return only;
}

/* A download often has the model in source/ or Models/, and the images beside that. */
static uint32_t only_set_near(tn_arena *arena, const tn_set_index *sets) {
    const char *model = sets->folder->model, *folder = tn_path_folder(arena, model);
    uint32_t only = only_set_under(sets, model, (size_t)(tn_path_name(model) - model));
    if (only == TN_NONE && tn_is_one_of(tn_folded(arena, tn_path_name(folder)),
                                        " source model models mesh meshes fbx obj "))
        only = only_set_under(sets, folder, (size_t)(tn_path_name(folder) - folder));
    return only < TN_SEVERAL ? only : TN_NONE;
}

/* Among other models, a set may be one of theirs, and a lone picture may be anything. */
static bool may_be_anothers(tn_arena *arena, const tn_set_index *sets, uint32_t set,
                            const char *path) {
    const tn_image_file *color = member(sets, set, TN_ROLE_COLOR);
    tn_strings stem = color->reading.stem;
    const char *last = stem.count ? *tn_last(&stem) : "";
    if (tn_is_one_of(last, " icon logo screenshot render sample banner ") ||
        tn_contains_any_case(tn_path_name(color->path), "preview"))
        return true;
    bool is_shared = tn_is_one_of(last, " atlas palette colormap texture ") || !stem.count;
    if (is_shared)
        return false;
    tn_strings names = tn_seek_entries(arena, tn_path_folder(arena, path));
    for (uint32_t i = 0; i < names.count; i++)
        if (tn_path_has_extension(names.items[i], tn_path_extension(path)) &&
            !tn_equal(names.items[i], tn_path_name(path)))
            return true;
    return false;
}

tn_model_clues tn_clues_of_model(tn_arena *arena, const tn_set_index *sets, const char *path,
                                 bool has_one_material, bool has_uvs) {
    tn_strings words = words_of(arena, sets, tn_path_stem(arena, path));
    uint32_t only = has_one_material && has_uvs ? only_set_near(arena, sets) : TN_NONE;
    return (tn_model_clues){words, tn_model_words(arena, words), has_one_material,
                            only == TN_NONE || may_be_anothers(arena, sets, only, path) ? TN_NONE
                                                                                        : only};
}
