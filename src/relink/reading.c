#include "relink/reading.h"

#include "base/random.h"
#include "base/text.h"
#include "base/vec.h"
#include "relink/words.h"

#include <stdlib.h>

enum {
    MOST_ENDING_WORDS = 4,
    LONGEST_ENDING = 63,
    SHORTEST_GLUED_ENDING = 4
};

uint64_t tn_stem_key(tn_strings stem, uint32_t first, uint32_t count) {
    const uint64_t prime = 0x100000001b3U; /* FNV-1a */
    uint64_t key = 0xcbf29ce484222325U;
    for (uint32_t i = 0; i < stem.count; i++) {
        if (i >= first && i < first + count)
            continue;
        for (const char *at = stem.items[i]; *at; at++)
            key = (key ^ (uint8_t)*at) * prime;
        key = tn_is_number_word(stem.items[i]) ? (key ^ ' ') * prime : key;
    }
    return key;
}

static const char *word_at(tn_strings words, uint32_t index) {
    return index < words.count ? words.items[index] : "";
}

static bool is_side(unsigned long number) {
    return number >= 256 && number <= 8192 && !(number & (number - 1));
}

static bool is_side_word(const char *word, uint32_t counted_sides) {
    unsigned long number = tn_is_number_word(word) && *word != '0' ? strtoul(word, NULL, 10) : 0;
    return is_side(number) && !(number & counted_sides);
}

uint32_t tn_counted_sides(const char *file) {
    uint32_t sides = 0;
    for (char *end; (file = strpbrk(file, "0123456789")); file = end) {
        unsigned long number = strtoul(file, &end, 10);
        sides |= (uint32_t)(is_side(number + 1)   ? number + 1
                            : is_side(number - 1) ? number - 1
                                                  : 0);
    }
    return sides;
}

/* How many words from `at` on give a resolution or a LOD. */
static uint32_t size_mark(tn_strings words, uint32_t at, uint32_t counted_sides) {
    const char *word = words.items[at], *next = word_at(words, at + 1);
    if (!tn_is_number_word(word))
        return tn_is_number_word(next) && tn_equal(word, "lod") ? 2 : 0;
    if (tn_equal(next, "k") && tn_is_one_of(word, " 1 2 3 4 6 8 12 16 "))
        return 2;
    if (!is_side_word(word, counted_sides))
        return 0;
    return tn_equal(next, "x") && is_side_word(word_at(words, at + 2), 0)
               ? 3
               : 1 + tn_equal(next, "px");
}

/* The same, for words that say how the file is stored. */
static uint32_t format_mark(tn_strings words, uint32_t at, tn_green *green) {
    const char *word = words.items[at], *next = word_at(words, at + 1);
    bool open_gl = tn_equal(word, "open") && tn_equal(next, "gl");
    bool direct_x = tn_equal(word, "direct") && tn_equal(next, "x");
    if (open_gl || direct_x || tn_is_one_of(word, " gl ogl opengl dx directx ")) {
        *green = *word == 'd' ? TN_GREEN_DOWN : TN_GREEN_UP;
        return 1U + (open_gl || direct_x);
    }
    if (tn_is_one_of(next, " bit bits ") && tn_is_one_of(word, " 8 16 32 "))
        return 2;
    return tn_is_one_of(word, " jpg jpeg png tga tif exr dds srgb ");
}

static tn_strings without_marks(tn_strings words, uint32_t counted_sides, tn_name *name) {
    uint32_t kept = 0;
    for (uint32_t at = 0; at < words.count;) {
        uint32_t size = size_mark(words, at, counted_sides),
                 length = size ? size
                          : at ? format_mark(words, at, &name->green)
                               : 0;
        if (size && tn_equal(words.items[at], "lod")) {
            name->lod = (uint32_t)TN_MIN(strtoul(words.items[at + 1], NULL, 10), 99U);
            name->words_before_lod = kept;
        }
        for (uint32_t i = 0; i < size; i++)
            name->marks = tn_hash_pair(name->marks, tn_hash_text(words.items[at + i]));
        if (!length)
            words.items[kept++] = words.items[at++];
        at += length;
    }
    words.count = kept;
    return words;
}

/* The ending that the words from `first` up to `end` spell, or NULL. */
static const tn_ending *ending_at(const tn_rules *rules, tn_strings words, uint32_t first,
                                  uint32_t end) {
    char text[LONGEST_ENDING + 1];
    size_t length = 0;
    for (uint32_t i = first; i < end; i++) {
        size_t size = strlen(words.items[i]);
        /* Rock_A_O is not rock_ao, nor is Wall_E_M wall_em. */
        if (length + size > LONGEST_ENDING || (i == first && size == 1 && end - first > 1))
            return NULL;
        memcpy(text + length, words.items[i], size);
        length += size;
    }
    text[length] = '\0';
    return tn_ending_find(rules, text);
}

static bool is_filler(const char *word) {
    return tn_is_one_of(word, " map tex texture copy baked bake ");
}

static void add_reading(tn_arena *arena, tn_name *name, tn_strings words, uint32_t first,
                        uint32_t end, tn_reading reading) {
    if (reading.ending && name->reading_count == TN_MAX_READINGS - 1)
        return;
    reading.stem.items = tn_new(arena, const char *, words.count);
    for (uint32_t i = 0; i < words.count; i++) {
        if ((i >= first && i < end) ||
            (i && is_filler(words.items[i]) && (i >= end || i + 1 >= first)))
            continue;
        reading.stem.items[reading.stem.count++] = words.items[i];
        reading.tail += i >= end && !reading.strained;
    }
    reading.key = tn_stem_key(reading.stem, 0, 0);
    name->readings[name->reading_count++] = reading;
}

static void add_endings_before(tn_arena *arena, const tn_rules *rules, tn_name *name,
                               tn_strings words, uint32_t end, bool strained) {
    for (uint32_t first = end - TN_MIN(end, MOST_ENDING_WORDS); first < end; first++) {
        const tn_ending *ending = ending_at(rules, words, first, end);
        if (ending && !(ending->weak && strained) && (first || ending->text[1]))
            add_reading(arena, name, words, first, end,
                        (tn_reading){.ending = ending, .strained = strained});
    }
}

/* As in Beams_Normal_A, where the letter counts the maps. */
static bool is_letter_after_ending(const tn_rules *rules, tn_strings words, uint32_t end) {
    const tn_ending *before = end > 1 ? ending_at(rules, words, end - 2, end - 1) : NULL;
    return before && !before->weak && tn_is_one_of(words.items[end - 1], " a b c ");
}

static void add_final_endings(tn_arena *arena, const tn_rules *rules, tn_name *name,
                              tn_strings words) {
    for (uint32_t end = words.count; end && !name->reading_count; end--) {
        if (!is_letter_after_ending(rules, words, end))
            add_endings_before(arena, rules, name, words, end, false);
        if (!tn_is_counter(words.items[end - 1]) && !is_filler(words.items[end - 1]))
            return;
    }
}

/* As in brickdiffuse. */
static void add_glued_ending(tn_arena *arena, const tn_rules *rules, tn_name *name,
                             tn_strings words) {
    const char *last = *tn_last(&words);
    for (size_t cut = 2; cut + SHORTEST_GLUED_ENDING <= strlen(last); cut++) {
        const tn_ending *ending = tn_ending_find(rules, last + cut);
        if (!ending || ending->weak)
            continue;
        words.items = tn_copy(arena, words.items, words.count);
        *tn_last(&words) = tn_substring(arena, last, cut);
        add_reading(arena, name, words, words.count, words.count,
                    (tn_reading){.ending = ending, .strained = true});
        return;
    }
}

tn_name tn_read_name(tn_arena *arena, const tn_rules *rules, const char *file,
                     uint32_t counted_sides) {
    tn_name name = {.lod = TN_NONE,
                    .words_before_lod = TN_MAX_NAME_WORDS,
                    .unreal = strncmp(file, "T_", 2) == 0};
    tn_strings words = tn_words(arena, tn_substring(arena, file, tn_length_before_extension(file)));
    words = without_marks(words, counted_sides, &name);
    if (words.count > 1 && tn_is_one_of(words.items[0], " t tx tex ") &&
        !tn_is_counter(words.items[1]))
        words = (tn_strings){words.items + 1, words.count - 1, 0};
    if (words.count && words.count <= TN_MAX_NAME_WORDS) {
        add_final_endings(arena, rules, &name, words);
        if (!name.reading_count)
            add_glued_ending(arena, rules, &name, words);
        for (uint32_t end = words.count - 1; end && !name.reading_count; end--)
            add_endings_before(arena, rules, &name, words, end, true);
    }
    words.count = TN_MIN(words.count, TN_MAX_NAME_WORDS);
    add_reading(arena, &name, words, words.count, words.count, (tn_reading){0});
    const char *ending = name.readings[0].ending ? name.readings[0].ending->text : "";
    if (tn_is_one_of(ending, " normalgl normaldx "))
        name.green = tn_equal(ending, "normalgl") ? TN_GREEN_UP : TN_GREEN_DOWN;
    return name;
}
