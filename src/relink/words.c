#include "relink/words.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>
#include <utf8proc.h>

typedef enum letter_class {
    BREAK,
    DIGIT,
    SMALL,
    CAPITAL
} letter_class;

static letter_class class_of(int32_t code) {
    if (code >= '0' && code <= '9')
        return DIGIT;
    char category = *utf8proc_category_string(code);
    if (category == 'P' || category == 'Z' || (code < 0x80 && category != 'L'))
        return BREAK;
    return utf8proc_tolower(code) == code ? SMALL : CAPITAL;
}

/* Only the accents of the alphabets go, which people often leave out of a file's name. The marks
 * of other scripts make another word. */
static const int32_t *without_accents(tn_arena *arena, const char *text, size_t *count) {
    int32_t *codes = tn_decompose(arena, text);
    *count = 0;
    for (const int32_t *at = codes; *at; at++)
        if (*at < 0x300 || *at >= 0x370)
            codes[(*count)++] = *at;
    codes[*count] = 0;
    return codes;
}

/* By way of the capital, so that a final sigma and a dotless i fold too. */
static char *put_folded(char *out, int32_t code) {
    return tn_put_code_point(out, code == '\\' ? '/' : utf8proc_tolower(utf8proc_toupper(code)));
}

char *tn_folded(tn_arena *arena, const char *text) {
    tn_arena *scratch = tn_arena_child(arena);
    size_t count;
    const int32_t *codes = without_accents(scratch, text, &count);
    char *folded = tn_new(scratch, char, 4 * count + 1);
    for (char *out = folded; *codes; codes++)
        out = put_folded(out, *codes);
    folded = tn_string(arena, folded);
    tn_arena_free(scratch);
    return folded;
}

static bool starts_word(letter_class before, letter_class next, letter_class after) {
    if (before == BREAK || (before == DIGIT) != (next == DIGIT))
        return true;
    return next == CAPITAL && (before == SMALL || after == SMALL);
}

tn_strings tn_words(tn_arena *arena, const char *name) {
    tn_arena *scratch = tn_arena_child(arena);
    size_t count;
    const int32_t *codes = without_accents(scratch, name, &count);
    char *spaced = tn_new(scratch, char, 5 * count + 1), *out = spaced;
    for (letter_class before = BREAK, next; *codes; codes++, before = next) {
        next = class_of(*codes);
        if (next == BREAK)
            continue;
        if (starts_word(before, next, class_of(codes[1])))
            *out++ = ' ';
        out = put_folded(out, *codes);
    }
    tn_strings words = tn_split(arena, spaced, ' ');
    tn_arena_free(scratch);
    return words;
}

const char *tn_phrase(tn_arena *arena, const char *name) {
    return tn_format(arena, " %s ", tn_join(arena, tn_words(arena, name), " "));
}

bool tn_is_one_of(const char *word, const char *choices) {
    size_t length = strlen(word);
    for (const char *at = choices; length && (at = strstr(at, word)); at++)
        if (at > choices && at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

size_t tn_length_before_extension(const char *name) {
    static const char *const extensions[] = {"png",  "jpg", "jpeg", "tga",  "webp", "tif",
                                             "tiff", "dds", "bmp",  "gif",  "exr",  "hdr",
                                             "psd",  "psb", "ktx",  "ktx2", "avif"};
    const char *extension = tn_path_extension(name);
    for (size_t i = 0; i < TN_COUNT(extensions); i++)
        if (tn_equal_any_case(extension, extensions[i]))
            return (size_t)(extension - name) - 1;
    return strlen(name);
}
