#include "base/json.h"

#include "base/file.h"
#include "base/guard.h"
#include "base/text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_JSON_BYTES ((size_t)256 << 20)

json_t *tn_json_text(const char *text) {
    if (!text)
        return json_null();
    char *valid = malloc(2 * strlen(text) + 1);
    json_t *value = valid ? json_string(tn_write_valid_utf8(valid, text)) : NULL;
    free(valid);
    return value;
}

static void drop(json_t **container) {
    json_decref(*container);
    *container = NULL;
}

void tn_json_push(json_t **array, json_t *item) {
    if (json_array_append_new(*array, item) != 0)
        drop(array);
}

void tn_json_put(json_t **object, const char *key, json_t *value) {
    if (json_object_set_new(*object, key, value) != 0)
        drop(object);
}

json_t *tn_json_texts(tn_strings texts) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < texts.count; i++)
        tn_json_push(&array, tn_json_text(texts.items[i]));
    return array;
}

json_t *tn_json_figure(double value) {
    if (!isfinite(value))
        return json_null();
    double rounded = fabs(value) < 1e8 ? round(value * 1e7) / 1e7 : value;
    return rounded == floor(rounded) && fabs(rounded) < 1e15 ? json_integer((json_int_t)rounded)
                                                             : json_real(rounded);
}

static void release(void *value) {
    json_decref(value);
}

void tn_json_append(tn_buffer *out, json_t *value, bool indented) {
    tn_arena *owner = tn_arena_child(out->arena);
    tn_arena_defer(owner, release, value);
    size_t flags = JSON_REAL_PRECISION(15) | (indented ? JSON_INDENT(2) : 0);
    size_t size = value ? json_dumpb(value, NULL, 0, flags) : 0;
    if (size == 0 || json_dumpb(value, tn_buffer_extend(out, size), size, flags) != size)
        tn_abandon(TN_ERROR_LIMIT, "out of memory while writing JSON");
    tn_append_text(out, "\n");
    tn_arena_free(owner);
}

/* The end of the string or comment that starts at `at`, or `at` if none does. */
static char *past_string_or_comment(char *at) {
    if (at[0] == '/' && at[1] == '/')
        return at + strcspn(at, "\r\n");
    if (at[0] == '/' && at[1] == '*')
        return strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : at + strlen(at);
    if (*at != '"')
        return at;
    for (at++; *at && *at != '"'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at != '\0');
}

/* People type comments and trailing commas. They become spaces, so that places stay true. */
static void blank_out_extras(char *text) {
    char *comma = NULL; /* if it follows a value, and nothing has followed it yet */
    char previous = '[';
    for (char *at = text; *at;) {
        char *end = past_string_or_comment(at);
        if (end > at && *at == '/') {
            for (; at < end; at++)
                *at = (char)(*at == '\n' ? '\n' : ' ');
            continue;
        }
        if (comma && (*at == ']' || *at == '}'))
            *comma = ' ';
        if (!strchr(" \t\r\n", *at)) {
            comma = *at == ',' && !strchr("[{,", previous) ? at : NULL;
            previous = *at;
        }
        at = end > at ? end : at + 1;
    }
}

json_t *tn_json_parse(tn_arena *arena, tn_bytes text, const char *name, tn_error *error) {
    text = tn_decode_text(arena, text);
    char *plain = tn_substring(arena, (const char *)text.data, text.size);
    blank_out_extras(plain);
    json_error_t cause;
    errno = 0; /* Jansson takes a failed allocation for bad syntax */
    json_t *value = json_loadb(plain, text.size, JSON_REJECT_DUPLICATES, &cause);
    if (!value && errno == ENOMEM)
        tn_abandon(TN_ERROR_LIMIT, "out of memory while reading %s", name);
    if (value)
        tn_arena_defer(arena, release, value);
    else
        tn_error_set(error, TN_ERROR_INPUT, "%s:%d:%d: not valid JSON: %s", name, cause.line,
                     cause.column, cause.text);
    return value;
}

json_t *tn_json_read(tn_arena *arena, const char *path, tn_error *error) {
    tn_bytes text;
    return tn_file_read(arena, path, MAX_JSON_BYTES, &text, error)
               ? tn_json_parse(arena, text, path, error)
               : NULL;
}
