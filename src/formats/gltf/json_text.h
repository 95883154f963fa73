/* JSON written straight to text, since a tree of 70,000 nodes would cost more than all the rest.
 * Commas see to themselves. A key is a plain literal, or NULL inside an array. */
#pragma once

#include "base/digits.h"
#include "base/text.h"

#include <math.h>

static inline void put_key(tn_buffer *out, const char *key) {
    const char *last = out->size ? &out->data[out->size - 1] : "[";
    if (*last != '[' && *last != '{')
        tn_append(out, ",", 1);
    if (key) {
        tn_append(out, "\"", 1);
        tn_append_text(out, key);
        tn_append(out, "\":", 2);
    }
}

/* `json` is a value, or the brackets that open one. */
static inline void put_raw(tn_buffer *out, const char *key, const char *json) {
    put_key(out, key);
    tn_append_text(out, json);
}

static inline void put_end(tn_buffer *out, const char *brackets) {
    tn_append_text(out, brackets);
}

static inline void put_count(tn_buffer *out, const char *key, uint64_t count) {
    put_key(out, key);
    tn_append_count(out, count);
}

/* JSON has no word for what is not finite, so that becomes 0. */
static inline void put_float(tn_buffer *out, const char *key, float value) {
    put_key(out, key);
    tn_append_float(out, isfinite(value) ? value : 0);
}

static inline void put_floats(tn_buffer *out, const char *key, const float *values, size_t count) {
    put_raw(out, key, "[");
    for (size_t i = 0; i < count; i++)
        put_float(out, NULL, values[i]);
    put_end(out, "]");
}

static inline void put_reals(tn_buffer *out, const char *key, const double *values, size_t count,
                             int digits) {
    put_raw(out, key, "[");
    for (size_t i = 0; i < count; i++) {
        put_key(out, NULL);
        tn_append_real(out, isfinite(values[i]) ? values[i] : 0, digits);
    }
    put_end(out, "]");
}

static inline void append_quoted(tn_buffer *out, const char *text) {
    const char *plain = text;
    while (*plain && (unsigned char)*plain < 0x80)
        plain++;
    tn_append(out, "\"", 1);
    for (text = *plain ? tn_valid_utf8(out->arena, text) : text; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            tn_appendf(out, "\\u%04x", (unsigned)*text);
        else
            tn_append(out, text, 1);
    }
    tn_append(out, "\"", 1);
}

static inline void put_text(tn_buffer *out, const char *key, const char *text) {
    put_key(out, key);
    append_quoted(out, text);
}

static inline void put_name(tn_buffer *out, const char *name) {
    if (*name)
        put_text(out, "name", name);
}

/* For a key that came from a file. */
static inline void put_any_key(tn_buffer *out, const char *key) {
    put_key(out, NULL);
    if (key) {
        append_quoted(out, key);
        tn_append(out, ":", 1);
    }
}

/* A list or object of what `items` holds, unless that is nothing. `brackets` is "[]" or "{}". */
static inline void put_unless_empty(tn_buffer *out, const char *key, const char *brackets,
                                    const tn_buffer *items) {
    if (!items->size)
        return;
    put_key(out, key);
    tn_append(out, brackets, 1);
    tn_append(out, items->data, items->size);
    tn_append(out, brackets + 1, 1);
}
