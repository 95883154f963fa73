#include "relink/sets.h"

#include "base/parallel.h"
#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "relink/words.h"

enum {
    NAMES_IN_A_BATCH = 512
};

/* What the likeliest readings of all the names say of one stem. */
typedef struct census {
    uint32_t files, roles, letters; /* the last two are bits */
} census;

typedef struct sorting {
    tn_arena *arena;
    tn_set_index *sets;
    tn_image_file *files;
    uint32_t count;
    tn_name *added_names; /* of the model's files */
    tn_map stems;
    TN_LIST(census) counts;
} sorting;

typedef struct name_reader {
    const tn_folder *folder;
    const tn_rules *rules;
    tn_name *names;
} name_reader;

static void read_batch(void *data, size_t batch, const tn_worker *worker) {
    const name_reader *job = data;
    const tn_folder *folder = job->folder;
    for (size_t i = batch * NAMES_IN_A_BATCH;
         i < TN_MIN((batch + 1) * NAMES_IN_A_BATCH, folder->own_count); i++)
        job->names[i] =
            tn_read_name(worker->results, job->rules, tn_path_name(folder->files.items[i].path),
                         folder->counted_sides);
}

void tn_read_names(tn_arena *arena, tn_folder *folder, const tn_rules *rules) {
    uint32_t count = folder->own_count;
    name_reader job = {folder, rules, tn_new(arena, tn_name, count)};
    for (uint32_t i = 0; i < count; i++)
        folder->counted_sides |= tn_counted_sides(tn_path_name(folder->files.items[i].path));
    tn_parallel_for(folder->arena, (count + NAMES_IN_A_BATCH - 1) / NAMES_IN_A_BATCH, read_batch,
                    &job);
    folder->names = job.names;
}

static const tn_name *name_of(const sorting *job, uint32_t file) {
    const tn_folder *folder = job->sets->folder;
    return file < folder->own_count ? &folder->names[file]
                                    : &job->added_names[file - folder->own_count];
}

static census *census_of(sorting *job, uint64_t key) {
    uint32_t *index = tn_map_slot(&job->stems, key);
    if (*index == TN_NONE) {
        *index = job->counts.count;
        tn_push(job->arena, &job->counts, (census){0});
    }
    return &job->counts.items[*index];
}

static uint32_t letter_bit(char letter) {
    return letter >= 'a' && letter <= 'z' ? 1U << (letter - 'a') : 0;
}

static void count_name(sorting *job, const tn_name *name) {
    const tn_reading *likeliest = name->readings;
    census *count = census_of(job, likeliest->key);
    count->files++;
    count->roles |= likeliest->ending ? 1U << likeliest->ending->meanings[0] : 0;
    tn_strings words = tn_plain_reading(name)->stem;
    if (words.count && !(*tn_last(&words))[1])
        census_of(job, tn_stem_key(words, words.count - 1, 1))->letters |=
            letter_bit(**tn_last(&words));
}

/* Wall_A, Wall_B and Wall_C, or Arm_L and Arm_R. */
static bool is_series(const census *stem) {
    bool run =
        stem->letters & letter_bit('b') && stem->letters & (letter_bit('a') | letter_bit('c'));
    bool sides = stem->letters & letter_bit('l') && stem->letters & letter_bit('r');
    return (run || sides) && !(stem->roles >> TN_ROLE_NORMAL & 1);
}

/* A word belongs to the stem if other files have it in theirs: beside Lamp_Metal_Normal,
 * Lamp_Metal is a colour map and Lamp_Metal_Roughness is not a packed one. */
static const tn_reading *best_reading(sorting *job, const tn_name *name, bool is_color) {
    const tn_reading *best = name->readings, *plain = tn_plain_reading(name);
    for (const tn_reading *shorter = best + 1; shorter < plain; shorter++)
        if (census_of(job, shorter->key)->roles)
            best = shorter;
    if (best == plain)
        return plain;
    tn_image_role role = best->ending->meanings[0];
    census whole = *census_of(job, plain->key), stem = *census_of(job, best->key);
    bool is_a_stem = whole.roles && !(whole.roles >> TN_ROLE_COLOR & 1);
    bool is_lone = stem.files < 2 && role != TN_ROLE_COLOR && role != TN_ROLE_NORMAL;
    bool may_be_name = best->ending->weak || best->strained || role == TN_ROLE_COLOR ||
                       whole.roles >> TN_ROLE_NORMAL & 1;
    if ((is_color && role != TN_ROLE_COLOR) ||
        (is_a_stem && may_be_name && role != TN_ROLE_NORMAL) || (best->strained && is_lone) ||
        (!best->ending->text[1] && is_series(&stem)))
        return plain;
    return best;
}

/* Some packs keep each kind of map in a subfolder: Normals/brick.png. */
static const tn_ending *ending_of_subfolder(const sorting *job, const char *path) {
    if (tn_path_name(path) == path)
        return NULL;
    const char *subfolder = tn_path_name(tn_path_folder(job->arena, path));
    const tn_ending *ending = tn_ending_find(job->sets->rules, tn_folded(job->arena, subfolder));
    return ending && !ending->weak ? ending : NULL;
}

static void note_once(tn_map *map, uint64_t key, uint32_t set) {
    uint32_t *only = tn_map_slot(map, key);
    *only = *only == TN_NONE || *only == set ? set : TN_SEVERAL;
}

static void place_file(sorting *job, uint32_t index) {
    tn_image_file *file = &job->files[index];
    const tn_name *name = name_of(job, index);
    file->reading = *best_reading(job, name, file->is_color);
    if (!file->reading.ending && !file->is_color && census_of(job, file->reading.key)->files > 1)
        file->reading.ending = ending_of_subfolder(job, file->path);
    file->role = file->reading.ending ? file->reading.ending->meanings[0] : TN_ROLE_COLOR;
    file->marks = name->marks;
    file->green = name->green;
    file->unreal = name->unreal;
    uint32_t *set = tn_map_slot(&job->sets->by_place, tn_hash_pair(file->place, file->reading.key));
    if (*set == TN_NONE) {
        *set = job->sets->all.count;
        tn_push(job->sets->folder->arena, &job->sets->all,
                (tn_set){.first = index, .namesake = TN_NONE, .next = TN_NONE});
        if (index < job->sets->folder->own_count) {
            uint32_t *first = tn_map_slot(&job->sets->by_stem, file->reading.key);
            tn_last(&job->sets->all)->namesake = *first;
            *first = *set;
        }
    }
    file->set = *set;
}

static bool is_ambiguous(const tn_image_file *file) {
    return file->reading.ending && file->reading.ending->meaning_count > 1 && !file->is_color;
}

/* The first meaning that no other ending of its set has taken. A file with no ending may be only
 * a preview, so it does not turn _D into displacement. */
static uint32_t free_meaning(const tn_ending *ending, uint32_t taken, bool has_plain_file) {
    if (has_plain_file && ending->meanings[1] != TN_ROLE_HEIGHT)
        taken |= 1U << TN_ROLE_COLOR;
    for (uint32_t i = 0; i < ending->meaning_count; i++)
        if (!(taken >> ending->meanings[i] & 1))
            return i;
    return 0;
}

/* Gives one ending's files their roles. Where a file's own set does not decide, it follows most
 * of the folder's other files with that ending. */
static void settle_ending(sorting *job, const uint32_t *files, uint32_t count,
                          const bool *has_plain_file) {
    tn_set *sets = job->sets->all.items;
    uint32_t votes[TN_MAX_MEANINGS] = {0}, habit = 0;
    for (uint32_t i = 0; i < count; i++) {
        tn_image_file *file = &job->files[files[i]];
        uint32_t meaning =
            free_meaning(file->reading.ending, sets[file->set].roles, has_plain_file[file->set]);
        file->role = file->reading.ending->meanings[meaning];
        habit = 2 * ++votes[meaning] > count ? meaning : habit;
    }
    for (uint32_t i = 0; i < count; i++) {
        tn_image_file *file = &job->files[files[i]];
        const tn_image_role *meanings = file->reading.ending->meanings;
        if (file->role == meanings[0] && file->role != TN_ROLE_COLOR &&
            !tn_set_has(&sets[file->set], meanings[habit]))
            file->role = meanings[habit];
    }
    for (uint32_t i = 0; i < count; i++)
        sets[job->files[files[i]].set].roles |= 1U << job->files[files[i]].role;
}

static void settle_roles(sorting *job) {
    const tn_rules *rules = job->sets->rules;
    tn_set *sets = job->sets->all.items;
    bool *has_plain_file = tn_new(job->arena, bool, job->sets->all.count);
    uint32_t *endings = tn_new_unset(job->arena, job->count);
    for (uint32_t i = 0; i < job->count; i++) {
        const tn_image_file *file = &job->files[i];
        if (is_ambiguous(file))
            endings[i] = (uint32_t)(file->reading.ending - rules->endings.items);
        else if (file->reading.ending && file->reading.ending->meaning_count == 1)
            sets[file->set].roles |= 1U << file->role;
        else
            has_plain_file[file->set] = true;
    }
    tn_groups groups = tn_group_by(job->arena, endings, job->count, rules->endings.count);
    for (uint32_t i = 0; i < groups.count; i++)
        settle_ending(job, tn_group_items(&groups, i), tn_group_size(&groups, i), has_plain_file);
    for (uint32_t i = 0; i < job->sets->all.count; i++)
        sets[i].roles |= (uint32_t)has_plain_file[i] << TN_ROLE_COLOR;
}

uint32_t tn_set_at(const tn_set_index *sets, uint64_t place, uint64_t key) {
    return tn_map_get(&sets->by_place, tn_hash_pair(place, key));
}

uint32_t tn_set_near(const tn_set_index *sets, uint64_t place, uint64_t key) {
    uint32_t set = tn_set_at(sets, place, key);
    if (set != TN_NONE)
        return set;
    set = tn_map_get(&sets->spare, key);
    return set != TN_NONE && sets->all.items[set].next == TN_NONE ? set : TN_NONE;
}

/* A number tells assets apart, so it is no extra word unless it follows the ending. */
static void index_spare_set(sorting *job, uint32_t index) {
    tn_set_index *sets = job->sets;
    const tn_reading *reading = &job->files[sets->all.items[index].first].reading;
    uint32_t *first = tn_map_slot(&sets->spare, reading->key);
    sets->all.items[index].next = *first;
    *first = index;
    for (uint32_t i = 0; i < reading->stem.count && reading->stem.count > 1; i++) {
        if (tn_is_counter(reading->stem.items[i]) && i < reading->stem.count - reading->tail)
            continue;
        uint64_t key = tn_stem_key(reading->stem, i, 1);
        note_once(&sets->longer, key, index);
        if (tn_word_is_keyword(sets->rules, TN_KEYWORDS_SHARED, reading->stem.items[i]))
            note_once(&sets->shared, key, index);
    }
}

static void stake_claims(sorting *job, const tn_image_file *color) {
    tn_set_index *sets = job->sets;
    tn_strings stem = color->reading.stem;
    uint32_t *colors = tn_map_slot(&sets->colors, color->place);
    *colors = *colors == TN_NONE ? 1 : *colors + 1;
    uint32_t longer = tn_map_get(&sets->longer, color->reading.key);
    if (longer < TN_SEVERAL)
        sets->all.items[longer].claims++;
    for (uint32_t i = 0; i <= stem.count; i++) { /* the last drops no word */
        uint32_t spare = tn_map_get(&sets->spare, tn_stem_key(stem, i, 1));
        if (spare != TN_NONE)
            sets->all.items[spare].claims++;
    }
}

static void index_sets(sorting *job) {
    const tn_set_index *sets = job->sets;
    for (uint32_t i = 0; i < sets->all.count; i++)
        if (!tn_set_has(&sets->all.items[i], TN_ROLE_COLOR))
            index_spare_set(job, i);
    for (uint32_t i = 0; i < sets->all.count; i++)
        if (tn_set_has(&sets->all.items[i], TN_ROLE_COLOR))
            stake_claims(job, &job->files[sets->all.items[i].first]);
}

const tn_set_index *tn_sort_into_sets(tn_arena *arena, tn_folder *folder, const tn_rules *rules) {
    uint32_t count = folder->files.count;
    tn_arena *scratch = tn_arena_child(arena);
    if (!folder->names)
        tn_read_names(scratch, folder, rules);
    tn_set_index *sets = tn_new(arena, tn_set_index, 1);
    *sets = (tn_set_index){.folder = folder,
                           .rules = rules,
                           .counted_sides = folder->counted_sides,
                           .by_place = tn_map_new(arena, count / 2),
                           .by_stem = tn_map_new(arena, count / 2),
                           .spare = tn_map_new(arena, 0),
                           .longer = tn_map_new(arena, 0),
                           .shared = tn_map_new(arena, 0),
                           .colors = tn_map_new(arena, 0)};
    sorting job = {.arena = scratch,
                   .sets = sets,
                   .files = folder->files.items,
                   .count = count,
                   .added_names = tn_new(scratch, tn_name, count - folder->own_count),
                   .stems = tn_map_new(scratch, count)};
    for (uint32_t i = folder->own_count; i < count; i++)
        job.added_names[i - folder->own_count] =
            tn_read_name(arena, rules, tn_path_name(job.files[i].path), sets->counted_sides);
    for (uint32_t i = 0; i < count; i++)
        count_name(&job, name_of(&job, i));
    uint32_t *labels = tn_new(scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        place_file(&job, i);
        labels[i] = job.files[i].set;
    }
    sets->files = tn_group_by(arena, labels, count, sets->all.count);
    settle_roles(&job);
    index_sets(&job);
    folder->names = NULL;
    tn_arena_free(scratch);
    return sets;
}
