#include "relink/match.h"

#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "relink/words.h"

enum {
    MOST_COMPARED = 256, /* files of one set */
    MOST_PLACES = 16,    /* subfolders that share one set */
    MOST_DROPPED = 3,    /* words by which a variant's stem is longer */
    ALL_ROLES = (1 << TN_ROLE_COUNT) - 1,
    DATA_ROLES = ALL_ROLES & ~(1 << TN_ROLE_COLOR),
    /* What variants of one surface share. Glow and cut-outs go with the paint. */
    RELIEF_ROLES = DATA_ROLES & ~(1 << TN_ROLE_EMISSIVE | 1 << TN_ROLE_OPACITY)
};

typedef struct search {
    tn_arena *arena;
    const tn_set_index *sets;
    const tn_image_file *files, *lead; /* `lead` is the file whose name we start from */
    tn_choice *choice;
} search;

static const tn_set *set_of(const search *job, uint32_t index) {
    return &job->sets->all.items[index];
}

static bool is_spare(const search *job, uint32_t set) {
    return !tn_set_has(set_of(job, set), TN_ROLE_COLOR);
}

static uint32_t merit(const search *job, const tn_image_file *file) {
    const tn_ending *ending = file->reading.ending;
    return 64U * (file->marks == job->lead->marks) + 32U * (file->green != TN_GREEN_DOWN) +
           16U * tn_is_readable_image(file->path) + 8U * !file->marks +
           4U * (ending && !ending->weak && ending->meaning_count == 1) +
           2U * (file->green == TN_GREEN_UP) +
           tn_equal_any_case(tn_path_extension(file->path), tn_path_extension(job->lead->path));
}

static uint32_t best_of(const search *job, uint32_t set, tn_image_role role) {
    const uint32_t *members = tn_group_items(&job->sets->files, set);
    uint32_t best = TN_NONE;
    for (uint32_t i = 0; i < TN_MIN(tn_group_size(&job->sets->files, set), MOST_COMPARED); i++)
        if (job->files[members[i]].role == role && members[i] < job->sets->folder->own_count &&
            (best == TN_NONE ||
             merit(job, &job->files[members[i]]) > merit(job, &job->files[best])))
            best = members[i];
    return best;
}

static bool is_open(const search *job, tn_image_role role) {
    return !tn_is_given(job->choice, role) && !tn_has_map(job->choice, role);
}

/* The set's file for a role, if that is one of `roles` and still open. */
static uint32_t offer(const search *job, uint32_t set, uint32_t roles, tn_image_role role) {
    bool open = roles >> role & 1 && is_open(job, role);
    return open && set != TN_NONE && tn_set_has(set_of(job, set), role) ? best_of(job, set, role)
                                                                        : TN_NONE;
}

static void take(const search *job, uint32_t set, uint32_t roles, const char *why) {
    for (tn_image_role role = 0; role < TN_ROLE_NONE; role++) {
        uint32_t file = offer(job, set, roles, role);
        if (file == TN_NONE)
            continue;
        job->choice->files[role] = file;
        tn_add_reason(job->arena, job->choice, "%s: %s %s", tn_role_names[role],
                      job->files[file].path, why);
    }
}

static void doubt(const search *job, uint32_t set, const char *why) {
    for (tn_image_role role = 0; role < TN_ROLE_NONE; role++) {
        uint32_t file = offer(job, set, DATA_ROLES, role);
        if (file != TN_NONE)
            tn_add_doubt(job->arena, job->choice, "%s: %s %s", tn_role_names[role],
                         job->files[file].path, why);
    }
}

/* A lone door_frame_metal.png is more likely a picture of metal than anything's map. */
static bool is_surely_maps(const search *job, uint32_t set) {
    const tn_ending *ending = job->files[set_of(job, set)->first].reading.ending;
    return tn_group_size(&job->sets->files, set) > 1 ||
           (ending && !(ending->weak && ending->text[1]));
}

/* Spare sets of the same stem in other subfolders, unless two offer the same role. */
static void take_from_elsewhere(const search *job) {
    uint32_t first = tn_map_get(&job->sets->spare, job->lead->reading.key), seen = 0, contested = 0,
             count = 0;
    for (uint32_t set = first; set != TN_NONE; set = set_of(job, set)->next) {
        if (++count > MOST_PLACES)
            return;
        contested |= seen & set_of(job, set)->roles;
        seen |= set_of(job, set)->roles;
    }
    for (uint32_t set = first; set != TN_NONE; set = set_of(job, set)->next) {
        take(job, set, DATA_ROLES & ~contested, "has the same stem, in another subfolder");
        doubt(job, set, "has the same stem, but so has a file in a third subfolder");
    }
}

/* Whether the words say no more than which variant it is: "red", or "Color_B". */
static bool names_a_variant(const search *job, uint32_t first, uint32_t count) {
    bool named = false;
    for (uint32_t i = first; i < first + count; i++) {
        const char *word = job->lead->reading.stem.items[i];
        if (tn_is_counter(word))
            continue;
        if (!tn_word_is_keyword(job->sets->rules, TN_KEYWORDS_VARIANT, word))
            return false;
        named = true;
    }
    return named;
}

static bool has_a_number(tn_strings stem, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++)
        if (tn_is_number_word(stem.items[i]))
            return true;
    return false;
}

static bool has_a_word_besides(tn_strings stem, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < stem.count; i++)
        if ((i < first || i >= first + count) && !tn_is_counter(stem.items[i]))
            return true;
    return false;
}

/* Tries the stem without some of its words. A set with a colour map of its own is another asset,
 * unless the words only name a variant; and so is any set, once this one has its own relief. */
static void try_shorter(const search *job, uint32_t first, uint32_t count) {
    const tn_reading *reading = &job->lead->reading;
    uint32_t set =
        tn_set_near(job->sets, job->lead->place, tn_stem_key(reading->stem, first, count));
    if (set == TN_NONE || !has_a_word_besides(reading->stem, first, count) ||
        !is_surely_maps(job, set))
        return;
    bool variant = names_a_variant(job, first, count), spare = is_spare(job, set);
    bool has_relief = tn_has_map(job->choice, TN_ROLE_NORMAL) &&
                      job->files[job->choice->files[TN_ROLE_NORMAL]].set != set;
    if (has_relief && has_a_number(reading->stem, first, count))
        return;
    bool at_end = first + count == reading->stem.count;
    bool near = reading->ending ? count == 1 || (count == 2 && at_end) : count == 1 && at_end;
    if (spare && (variant || (near && !has_relief)))
        take(job, set, DATA_ROLES, "is shared by the variants of its stem");
    else if (variant && !has_relief)
        take(job, set, RELIEF_ROLES, "belongs to the set that this is a variant of");
    else if (!has_relief && (spare || near))
        doubt(job, set,
              spare ? "has a much shorter stem"
                    : "has a shorter stem, which another colour map has too");
}

/* knob_shared_n serves knob_d, knob_brass_d and knob_steel_d. */
static void try_shared(const search *job) {
    tn_strings stem = job->lead->reading.stem;
    for (uint32_t dropped = stem.count + 1; dropped-- > 0;) {
        uint32_t set = tn_map_get(&job->sets->shared, tn_stem_key(stem, dropped, 1));
        if (set < TN_SEVERAL)
            take(job, set, DATA_ROLES, "is named as shared by the variants of its stem");
    }
}

static void try_longer(const search *job) {
    uint32_t set = tn_map_get(&job->sets->longer, job->lead->reading.key);
    if (set == TN_SEVERAL && !tn_has_map(job->choice, TN_ROLE_NORMAL))
        tn_add_doubt(job->arena, job->choice, "several sets have its stem and one more word");
    if (set >= TN_SEVERAL || !is_surely_maps(job, set))
        return;
    uint32_t first = set_of(job, set)->first;
    if (job->files[first].place != job->lead->place &&
        tn_lies_by_other_models(job->sets->folder, first))
        return;
    /* With a second normal map, it is a whole other surface. */
    bool apart =
        tn_set_has(set_of(job, set), TN_ROLE_NORMAL) && tn_has_map(job->choice, TN_ROLE_NORMAL);
    if (set_of(job, set)->claims > 1)
        doubt(job, set, "has one more word, and another colour map has as good a claim");
    else if (!apart)
        take(job, set, DATA_ROLES & ~(1U << TN_ROLE_MASK),
             "has one more word, and no rival claims it");
}

static void follow_color(const search *job) {
    const tn_reading *reading = &job->lead->reading;
    uint32_t words = reading->stem.count;
    uint64_t place = job->lead->place;
    take(job, job->lead->set, DATA_ROLES, "has the same stem");
    if (!words)
        return;
    take_from_elsewhere(job);
    if (reading->tail)
        take(job,
             tn_set_near(job->sets, place,
                         tn_stem_key(reading->stem, words - reading->tail, reading->tail)),
             DATA_ROLES, "has the same stem, but for a copy's number");
    for (uint32_t count = 1; count <= MOST_DROPPED && count < words; count++)
        for (uint32_t first = words - count + 1; first-- > 0;)
            try_shorter(job, first, count);
    try_shared(job);
    try_longer(job);
    if (tn_map_get(&job->sets->colors, place) == 1)
        take(job, tn_set_at(job->sets, place, tn_stem_key(reading->stem, 0, words)), DATA_ROLES,
             "has no stem, and its subfolder has no other colour map");
}

static void follow_normal(search job, uint32_t normal) {
    const tn_image_file *color = job.lead;
    job.lead = &job.files[normal];
    uint32_t set = job.lead->set;
    bool own = !color || color->set == set || is_spare(&job, set);
    take(&job, set,
         !color ? ALL_ROLES
         : own  ? DATA_ROLES
                : RELIEF_ROLES,
         "has the stem of the linked normal map");
}

/* Whether the normal map's stem is the start of the colour map's, which is then the more exact. */
static bool is_more_general(const tn_reading *normal, const tn_reading *color) {
    return normal->stem.count <= color->stem.count &&
           tn_stem_key(color->stem, normal->stem.count, color->stem.count) == normal->key;
}

/* A link to a file that is gone leads to the set that has its stem now. */
static void follow_lost(search job, uint32_t lost, tn_image_role role, uint32_t roles) {
    if (lost == TN_NONE || lost < job.sets->folder->own_count || !is_open(&job, role))
        return;
    job.lead = &job.files[lost];
    tn_clue clue = tn_clue_from_link(job.arena, job.sets, job.lead);
    take(&job, clue.set, roles, clue.why);
}

/* A material that has its colour map takes only a set that has none. */
static void follow_names(search job, const tn_model_clues *model) {
    static const tn_image_file nameless = {.path = ""};
    bool wants_color = is_open(&job, TN_ROLE_COLOR);
    tn_choice unheard = {.name = job.choice->name};
    tn_clue clue =
        tn_clue_from_names(job.arena, job.sets, model, wants_color ? job.choice : &unheard);
    job.lead = job.lead ? job.lead : &nameless;
    if (clue.set != TN_NONE && (wants_color || is_spare(&job, clue.set)))
        take(&job, clue.set, ALL_ROLES, clue.why);
}

void tn_match_maps(tn_arena *arena, const tn_set_index *sets, const tn_model_clues *model,
                   uint32_t color, uint32_t normal, tn_choice *choice) {
    const tn_image_file *files = sets->folder->files.items;
    search job = {arena, sets, files, color == TN_NONE ? NULL : &files[color], choice};
    follow_lost(job, color, TN_ROLE_COLOR, ALL_ROLES);
    follow_lost(job, normal, TN_ROLE_NORMAL, 1U << TN_ROLE_NORMAL);
    if (normal != TN_NONE && normal >= sets->folder->own_count &&
        tn_has_map(choice, TN_ROLE_NORMAL) && !tn_is_given(choice, TN_ROLE_NORMAL))
        normal = choice->files[TN_ROLE_NORMAL];
    if (job.lead && normal != TN_NONE &&
        is_more_general(&files[normal].reading, &job.lead->reading))
        take(&job, job.lead->set, DATA_ROLES, "has the same stem");
    if (normal != TN_NONE)
        follow_normal(job, normal);
    bool named = !job.lead || is_open(&job, TN_ROLE_COLOR);
    if (named)
        follow_names(job, model);
    if (tn_has_map(choice, TN_ROLE_COLOR) && (!job.lead || !tn_is_given(choice, TN_ROLE_COLOR)))
        job.lead = &files[choice->files[TN_ROLE_COLOR]];
    if (job.lead)
        follow_color(&job);
    if (!named && color >= sets->folder->own_count)
        follow_names(job, model);
}
