/* UTF-8 strings. "Any case" means ASCII letters, whatever the locale. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"

char *tn_string(tn_arena *arena, const char *text);
char *tn_substring(tn_arena *arena, const char *text, size_t length);
char *tn_format(tn_arena *arena, const char *format, ...) TN_PRINTF(2);

static inline char tn_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool tn_equal(const char *a, const char *b);
bool tn_equal_any_case(const char *a, const char *b);
bool tn_contains_any_case(const char *text, const char *part);
uint64_t tn_hash_any_case(const char *text);

/* Whether `pattern` matches all of `text`: `*` stands for any run of characters and `?` for one.
 * Two stars and a slash stand for any number of folders, even none. */
bool tn_glob_matches(const char *pattern, const char *text);

/* The pieces between separators, trimmed of spaces. Empty pieces are dropped. */
tn_strings tn_split(tn_arena *arena, const char *text, char separator);
const char *tn_join(tn_arena *arena, tn_strings pieces, const char *separator);

/* The list and each of its texts. */
tn_strings tn_strings_copy(tn_arena *arena, tn_strings texts);

/* The index of `text` in the list, or TN_NONE. */
uint32_t tn_strings_find(tn_strings list, const char *text);

/* What to put after "unknown thing 'typed'": "; did you mean 'nearest'?" if a choice is near,
 * else "; the choices are a, b, c" if they are few, else "". */
const char *tn_suggestion(tn_arena *arena, const char *typed, tn_strings choices);

/* Quoted if need be, so that a POSIX shell reads it as one word with no expansion. */
const char *tn_shell_word(tn_arena *arena, const char *text);

/* Valid UTF-8: each byte that is not part of a valid sequence is read as Latin-1. */
const char *tn_valid_utf8(tn_arena *arena, const char *text);

/* The same into `out`, which has room for twice the text and a 0 byte. Returns `out`. */
char *tn_write_valid_utf8(char *out, const char *text);

/* Valid UTF-8 with control characters replaced, so that a name cannot drive a terminal. */
const char *tn_printable(tn_arena *arena, const char *text);

/* Writes up to four bytes, and returns their end. */
char *tn_put_code_point(char *out, int32_t code);

/* Normal form D, in which an accent follows its letter, as code points that end with 0. */
int32_t *tn_decompose(tn_arena *arena, const char *text);

/* Case-folded and in normal form C: equal for two names that Windows or macOS takes for one. */
char *tn_caseless(tn_arena *arena, const char *text);

/* A text file as UTF-8 without its byte order mark, whether saved as that or as UTF-16.
 * The result ends in a 0 byte beyond its size if `file` does. */
tn_bytes tn_decode_text(tn_arena *arena, tn_bytes file);

/* Reads a decimal number such as -1.5e3 at `text`, in any locale. Returns the first character
 * after it, or NULL if there is none. "nan" and "inf" are not numbers; overflow gives infinity. */
const char *tn_scan_number(const char *text, double *value);

/* Whether all of `text` is one finite number. */
bool tn_parse_number(const char *text, double *value);
