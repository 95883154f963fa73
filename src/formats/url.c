#include "formats/url.h"

#include "base/text.h"

#include <string.h>

static int hex_digit(char letter) {
    static const char digits[] = "0123456789abcdef";
    const char *at = letter ? strchr(digits, tn_lower(letter)) : NULL;
    return at ? (int)(at - digits) : -1;
}

tn_bytes tn_percent_decoded(tn_arena *arena, const char *text) {
    uint8_t *bytes = tn_new(arena, uint8_t, strlen(text) + 1), *out = bytes;
    for (; *text; text++) {
        int high = *text == '%' ? hex_digit(text[1]) : -1;
        int low = high < 0 ? -1 : hex_digit(text[2]);
        *out++ = (uint8_t)(low < 0 ? *text : high << 4 | low);
        text += low < 0 ? 0 : 2;
    }
    return (tn_bytes){bytes, (size_t)(out - bytes)};
}

/* The rest of `text` if it has that lower-case `start` in any case; else all of it. */
static const char *past(const char *text, const char *start) {
    size_t length = 0;
    while (start[length] && tn_lower(text[length]) == start[length])
        length++;
    return start[length] ? text : text + length;
}

const char *tn_url_path(tn_arena *arena, const char *url) {
    const char *path = past(url, "file:");
    if (path != url) {
        const char *local = past(path, "//localhost/");
        path = local != path ? local - 1 : past(path, "//");
    }
    return (const char *)tn_percent_decoded(arena, path).data;
}

const char *tn_as_path(tn_arena *arena, const char *name) {
    return past(name, "file:") != name ? tn_url_path(arena, name) : name;
}
