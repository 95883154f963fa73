/* RFC 8259, by recursive descent over the text, in which strings are unescaped in place. */
#include "formats/gltf/json_tree.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_DEPTH = 256,
    MOST_UNSORTED = 32 /* an object with more members is sorted, and searched by halves */
};

typedef struct json_parser {
    tn_import *import;
    char *at;
    const char *start, *line_start;
    uint32_t line;
    TN_LIST(gltf_json) open; /* the items so far of every array and object that is not closed */
} json_parser;

static bool expected(json_parser *parser, const char *what) {
    parser->import->line = parser->line;
    return tn_import_fail(parser->import, "bad JSON at column %td: %s %s",
                          parser->at - parser->line_start + 1,
                          *parser->at ? "expected" : "the text ends before", what);
}

static char next_char(json_parser *parser) {
    for (; *parser->at && (unsigned char)*parser->at <= ' '; parser->at++) {
        if (*parser->at == '\n') {
            parser->line++;
            parser->line_start = parser->at + 1;
        }
    }
    return *parser->at;
}

static bool accept(json_parser *parser, char sign) {
    bool found = next_char(parser) == sign;
    parser->at += found;
    return found;
}

/* A run of \uXXXX is UTF-16, and never shorter than the UTF-8 for it. Returns the end of that. */
static char *take_code_units(json_parser *parser, char *out) {
    tn_buffer units = {.arena = parser->import->scratch};
    tn_append(&units, "\xfe\xff", 2);
    for (char digits[5] = ""; strncmp(parser->at, "\\u", 2) == 0; parser->at += 6) {
        if (strspn(strncpy(digits, parser->at + 2, 4), "0123456789abcdefABCDEF") < 4)
            break;
        unsigned long unit = strtoul(digits, NULL, 16);
        tn_append(&units, (uint8_t[]){(uint8_t)(unit >> 8), (uint8_t)unit}, 2);
    }
    tn_bytes text = tn_decode_text(units.arena, tn_buffer_bytes(&units));
    return units.size > 2 ? (char *)memcpy(out, text.data, text.size) + text.size : NULL;
}

static bool take_string(json_parser *parser, const char **text) {
    static const char escapes[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    if (!accept(parser, '"'))
        return expected(parser, "a string");
    *text = parser->at;
    char *out = parser->at += strcspn(parser->at, "\"\\\n");
    while (*parser->at != '"') {
        if (!*parser->at || *parser->at == '\n')
            return expected(parser, "a closing quote");
        const char *escape =
            *parser->at == '\\' && parser->at[1] ? strchr(escapes, parser->at[1]) : NULL;
        if (*parser->at != '\\') {
            *out++ = *parser->at++;
        } else if (escape) {
            *out++ = meanings[escape - escapes];
            parser->at += 2;
        } else if (!(out = take_code_units(parser, out))) {
            return expected(parser, "a valid escape");
        }
    }
    parser->at++;
    *out = '\0';
    return true;
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const gltf_json *)a)->key, ((const gltf_json *)b)->key);
}

static bool take_value(json_parser *parser, gltf_json *value, int depth);

static bool take_items(json_parser *parser, gltf_json *value, int depth) {
    bool object = *parser->at++ == '{';
    uint32_t first = parser->open.count;
    if (depth == MOST_DEPTH)
        return tn_import_over_limit(parser->import, "levels of JSON", MOST_DEPTH);
    while (!accept(parser, object ? '}' : ']')) {
        gltf_json item = {0};
        if (parser->open.count > first && !accept(parser, ','))
            return expected(parser, object ? "',' or '}'" : "',' or ']'");
        if (object &&
            !(take_string(parser, &item.key) && (accept(parser, ':') || expected(parser, "':'"))))
            return false;
        if (!take_value(parser, &item, depth + 1))
            return false;
        tn_push(parser->import->scratch, &parser->open, item);
    }
    value->kind = object ? GLTF_OBJECT : GLTF_ARRAY;
    value->count = parser->open.count - first;
    gltf_json *items = value->count ? tn_copy(parser->import->asset->arena,
                                              parser->open.items + first, value->count)
                                    : NULL;
    if (object && value->count > MOST_UNSORTED)
        qsort(items, value->count, sizeof *items, compare_keys);
    value->items = items;
    parser->open.count = first;
    return true;
}

static bool take_value(json_parser *parser, gltf_json *value, int depth) {
    static const gltf_json words[] = {{GLTF_NULL, .key = "null"},
                                      {GLTF_FALSE, .key = "false"},
                                      {GLTF_TRUE, .key = "true"},
                                      {GLTF_NUMBER, .key = "NaN", .number = NAN},
                                      {GLTF_NUMBER, .key = "Infinity", .number = INFINITY},
                                      {GLTF_NUMBER, .key = "-Infinity", .number = -INFINITY}};
    char first = next_char(parser);
    if (first == '{' || first == '[')
        return take_items(parser, value, depth);
    value->kind = first == '"' ? GLTF_STRING : GLTF_NUMBER;
    if (first == '"')
        return take_string(parser, &value->text);
    value->count = (uint32_t)(parser->at - parser->start);
    const char *end = tn_scan_number(parser->at, &value->number);
    for (size_t i = 0; !end && i < TN_COUNT(words); i++) {
        if (strncmp(parser->at, words[i].key, strlen(words[i].key)) == 0) {
            value->kind = words[i].kind;
            value->number = words[i].number;
            end = parser->at + strlen(words[i].key);
        }
    }
    if (!end)
        return expected(parser, "a value");
    parser->at += end - parser->at;
    return true;
}

const gltf_json *tn_gltf_parse_json(tn_import *import, char *text) {
    char *start = text; /* strings are unescaped where they lie */
    json_parser parser = {import, start, start, start, .line = 1};
    gltf_json *root = tn_new(import->asset->arena, gltf_json, 1);
    return take_value(&parser, root, 0) && (!next_char(&parser) || expected(&parser, "the end"))
               ? root
               : NULL;
}

const gltf_json *tn_gltf_member(const gltf_json *object, const char *key) {
    uint32_t count = members_in(object);
    const gltf_json *found = NULL;
    if (count > MOST_UNSORTED)
        found =
            bsearch(&(gltf_json){.key = key}, object->items, count, sizeof *found, compare_keys);
    for (uint32_t i = count; count <= MOST_UNSORTED && !found && i-- > 0;)
        if (*object->items[i].key == *key && strcmp(object->items[i].key, key) == 0)
            found = &object->items[i];
    return is_a(found, GLTF_NULL) ? NULL : found;
}
