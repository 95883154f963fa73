/* Text encodings and normal forms, through utf8proc and iconv. */
#include "base/guard.h"
#include "base/text.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <utf8proc.h>

enum {
    REPLACEMENT = 0xfffd
};

/* Takes one code point from a 0-terminated string. A stray byte is read as Latin-1. */
static int32_t take_code_point(const char **cursor) {
    const uint8_t *at = (const uint8_t *)*cursor;
    int32_t code;
    utf8proc_ssize_t size = utf8proc_iterate(at, (utf8proc_ssize_t)strnlen(*cursor, 4), &code);
    *cursor += size > 0 ? size : 1;
    return size > 0 ? code : *at;
}

char *tn_put_code_point(char *out, int32_t code) {
    return out + utf8proc_encode_char(code, (uint8_t *)out);
}

char *tn_write_valid_utf8(char *out, const char *text) {
    char *end = out;
    while (*text)
        end = tn_put_code_point(end, take_code_point(&text));
    *end = '\0';
    return out;
}

const char *tn_valid_utf8(tn_arena *arena, const char *text) {
    return tn_write_valid_utf8(tn_new(arena, char, 2 * strlen(text) + 1), text);
}

const char *tn_printable(tn_arena *arena, const char *text) {
    char *printable = tn_new(arena, char, 3 * strlen(text) + 1);
    for (char *end = printable; *text;) {
        int32_t code = take_code_point(&text);
        bool control = utf8proc_category(code) == UTF8PROC_CATEGORY_CC;
        end = tn_put_code_point(end, control ? REPLACEMENT : code);
    }
    return printable;
}

static int32_t *decomposed(tn_arena *arena, const char *text, utf8proc_option_t options,
                           utf8proc_ssize_t *count) {
    const uint8_t *valid = (const uint8_t *)tn_valid_utf8(arena, text);
    options |= UTF8PROC_NULLTERM;
    *count = utf8proc_decompose(valid, 0, NULL, 0, options);
    int32_t *codes = tn_new(arena, int32_t, (size_t)*count + 1);
    utf8proc_decompose(valid, 0, codes, *count, options);
    return codes;
}

int32_t *tn_decompose(tn_arena *arena, const char *text) {
    return decomposed(arena, text, UTF8PROC_DECOMPOSE, &(utf8proc_ssize_t){0});
}

char *tn_caseless(tn_arena *arena, const char *text) {
    utf8proc_ssize_t count;
    int32_t *codes = decomposed(arena, text, UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD, &count);
    utf8proc_reencode(codes, count, UTF8PROC_COMPOSE);
    return (char *)codes;
}

/* Half a surrogate pair is left out. */
static tn_bytes from_utf16(tn_arena *arena, tn_bytes file, const char *encoding) {
    size_t room = file.size / 2 * 3, left = file.size;
    char *text = tn_new(arena, char, room + 1), *end = text, *at = (char *)file.data;
    iconv_t decoder = iconv_open("UTF-8", encoding);
    if ((intptr_t)decoder == -1)
        tn_abandon(TN_ERROR_LIMIT, "cannot decode %s: %s", encoding, strerror(errno));
    for (; iconv(decoder, &at, &left, &end, &room) == (size_t)-1 && errno == EILSEQ; left -= 2)
        at += 2;
    iconv_close(decoder);
    return (tn_bytes){(const uint8_t *)text, (size_t)(end - text)};
}

static bool starts_with(tn_bytes file, const char *mark) {
    return file.size >= strlen(mark) && memcmp(file.data, mark, strlen(mark)) == 0;
}

tn_bytes tn_decode_text(tn_arena *arena, tn_bytes file) {
    const uint8_t *at = file.data;
    /* Without a mark, UTF-16 shows itself by the zero halves of its first two ASCII letters. */
    bool unmarked = file.size >= 4 && !at[0] == !at[2] && !at[1] == !at[3] && !at[0] != !at[1];
    if (starts_with(file, "\xff\xfe") || (unmarked && at[0]))
        file = from_utf16(arena, file, "UTF-16LE");
    else if (starts_with(file, "\xfe\xff") || unmarked)
        file = from_utf16(arena, file, "UTF-16BE");
    return starts_with(file, "\xef\xbb\xbf") ? (tn_bytes){file.data + 3, file.size - 3} : file;
}
