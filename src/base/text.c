#include "base/text.h"

#include "base/random.h"

#include <string.h>

char *tn_substring(tn_arena *arena, const char *text, size_t length) {
    return memcpy(tn_new(arena, char, length + 1), text, length);
}

char *tn_string(tn_arena *arena, const char *text) {
    return tn_substring(arena, text, strlen(text));
}

char *tn_format(tn_arena *arena, const char *format, ...) {
    tn_buffer text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    tn_vappendf(&text, format, arguments);
    va_end(arguments);
    return text.data ? text.data : tn_string(arena, "");
}

bool tn_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

/* The rest of `text` after `prefix`, or NULL if it does not start so. */
static const char *after_any_case(const char *text, const char *prefix) {
    for (; *prefix; text++, prefix++)
        if (tn_lower(*text) != tn_lower(*prefix))
            return NULL;
    return text;
}

bool tn_equal_any_case(const char *a, const char *b) {
    const char *rest = after_any_case(a, b);
    return rest && !*rest;
}

bool tn_contains_any_case(const char *text, const char *part) {
    for (; !after_any_case(text, part); text++)
        if (!*text)
            return false;
    return true;
}

uint64_t tn_hash_any_case(const char *text) {
    uint64_t hash = 0;
    for (; *text; text++)
        hash = tn_hash_pair(hash, (uint8_t)tn_lower(*text));
    return hash;
}

bool tn_glob_matches(const char *pattern, const char *text) {
    const char *after_star = NULL, *retry = NULL; /* only the last star ever needs to give way */
    bool whole_folders = false;
    while (*text) {
        if (*pattern == '*') {
            whole_folders = strncmp(pattern, "**/", 3) == 0;
            after_star = pattern += whole_folders ? 3 : 1;
            retry = text;
        } else if (*pattern == '?' || *pattern == *text) {
            text++;
            while (*pattern == '?' && (*text & 0xc0) == 0x80)
                text++;
            pattern++;
        } else if (after_star && (!whole_folders || (retry = strchr(retry, '/')))) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

tn_strings tn_split(tn_arena *arena, const char *text, char separator) {
    tn_strings pieces = {0};
    while (*text) {
        text += strspn(text, " \t");
        size_t span = strcspn(text, (char[]){separator, '\0'}), length = span;
        while (length && (text[length - 1] == ' ' || text[length - 1] == '\t'))
            length--;
        if (length)
            tn_push(arena, &pieces, tn_substring(arena, text, length));
        text += span + (text[span] != '\0');
    }
    return pieces;
}

const char *tn_join(tn_arena *arena, tn_strings pieces, const char *separator) {
    tn_buffer text = {.arena = arena};
    for (uint32_t i = 0; i < pieces.count; i++)
        tn_appendf(&text, "%s%s", i ? separator : "", pieces.items[i]);
    return tn_buffer_text(&text);
}

tn_strings tn_strings_copy(tn_arena *arena, tn_strings texts) {
    tn_strings copy = {0};
    for (uint32_t i = 0; i < texts.count; i++)
        tn_push(arena, &copy, tn_string(arena, texts.items[i]));
    return copy;
}

uint32_t tn_strings_find(tn_strings list, const char *text) {
    for (uint32_t i = 0; i < list.count; i++)
        if (tn_equal(list.items[i], text))
            return i;
    return TN_NONE;
}

const char *tn_shell_word(tn_arena *arena, const char *text) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:";
    if (*text && !text[strspn(text, plain)])
        return text;
    tn_buffer word = {.arena = arena};
    for (; *text; text++)
        tn_append_text(&word, *text == '\'' ? "'\\''" : (char[]){*text, '\0'});
    return tn_format(arena, "'%s'", tn_buffer_text(&word));
}
