/* Names as lists of words, so that "ChainFence_01" and "chain-fence 01" are one name. */
#pragma once

#include "base/list.h"

#include <stdbool.h>

/* Lower case, decomposed, without accents, and with forward slashes. */
char *tn_folded(tn_arena *arena, const char *text);

/* Folded words. They break at punctuation, at a capital that starts a word, and around numbers. */
tn_strings tn_words(tn_arena *arena, const char *name);

/* The words with a space before and after each, which is how keywords are compared. */
const char *tn_phrase(tn_arena *arena, const char *name);

/* `choices` has a space before and after each. */
bool tn_is_one_of(const char *word, const char *choices);

/* The length of an image file's name without its extension; all of it for any other name. */
size_t tn_length_before_extension(const char *name);

static inline bool tn_is_number_word(const char *word) {
    return *word >= '0' && *word <= '9';
}

/* A number or one letter, which tells things apart and says nothing about them. */
static inline bool tn_is_counter(const char *word) {
    return tn_is_number_word(word) || !word[1];
}
