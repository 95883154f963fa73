/* The text form: `Name: value, value { records }`, with an array as `*3 { a: 1,2,3 }`. */
#include "formats/fbx/record.h"

#include <stdlib.h>
#include <string.h>

typedef struct scanner {
    tn_import *import;
    const char *at;
} scanner;

/* Passes spaces, commas and comments, and returns the character after them. */
static char peek(scanner *in) {
    for (;; in->at++) {
        if (*in->at == ';')
            in->at += strcspn(in->at, "\n");
        if (*in->at != ',' && (*in->at == 0 || (unsigned char)*in->at > ' '))
            return *in->at;
        in->import->line += *in->at == '\n';
    }
}

static bool expect(scanner *in, const char *word) {
    peek(in);
    if (strncmp(in->at, word, strlen(word)) != 0)
        return tn_import_fail(in->import, *in->at ? "expected '%s'" : "the file ends before '%s'",
                              word);
    in->at += strlen(word);
    return true;
}

static size_t word_length(const char *text) {
    return strcspn(text, " \t\r\n,:;{}\"");
}

static bool at_name(const scanner *in) {
    return word_length(in->at) && in->at[word_length(in->at)] == ':';
}

/* Each C library spells infinity and NaN in its own way, so any other word is NaN. */
static double take_number(scanner *in) {
    double number;
    const char *end = tn_scan_number(in->at, &number);
    if (end && (*end == ',' || !word_length(end))) {
        in->at = end;
        return number;
    }
    if (!word_length(in->at))
        tn_import_error(in->import, *in->at ? "expected a value" : "the file ends in a list");
    in->at += word_length(in->at);
    return NAN;
}

static fbx_value take_array(scanner *in) {
    TN_LIST(double) numbers = {0};
    in->at += word_length(in->at);
    if (expect(in, "{") && peek(in) != '}')
        expect(in, "a:");
    while (!in->import->failed && peek(in) != '}')
        tn_push(in->import->scratch, &numbers, take_number(in));
    expect(in, "}");
    return (fbx_value){.decoded = {numbers.items, numbers.count}};
}

static fbx_value take_text(scanner *in) {
    size_t length = strcspn(++in->at, "\""), size = 0;
    uint8_t *text = tn_new(in->import->scratch, uint8_t, length + 1);
    for (const char *end = in->at + length; in->at < end;) {
        bool quote = *in->at == '&' && strncmp(in->at, "&quot;", 6) == 0;
        in->import->line += *in->at == '\n';
        text[size++] = quote ? '"' : (uint8_t)*in->at;
        in->at += quote ? 6 : 1;
    }
    expect(in, "\"");
    return (fbx_value){.text = {text, size}};
}

static fbx_value take_value(scanner *in) {
    if (*in->at == '"')
        return take_text(in);
    if (*in->at == '*')
        return take_array(in);
    int64_t whole = strtoll(in->at, NULL, 10);
    return (fbx_value){take_number(in), .whole = whole};
}

static const fbx_record *take_records(scanner *in, int depth) {
    tn_import *import = in->import;
    const fbx_record *first = NULL, **link = &first;
    if (depth > FBX_MAX_DEPTH)
        tn_import_over_limit(import, "levels of nesting", FBX_MAX_DEPTH);
    while (!import->failed && peek(in) && (*in->at != '}' || !depth)) {
        if (!at_name(in)) {
            tn_import_error(import, first || depth ? "expected a name and a colon"
                                                   : "this is not an FBX file");
            break;
        }
        fbx_record *record = tn_new(import->scratch, fbx_record, 1);
        record->name = tn_substring(import->scratch, in->at, word_length(in->at));
        in->at += word_length(in->at) + 1;
        if (peek(in) == '*')
            expect_array(import, record, (double)strtoull(in->at + 1, NULL, 10));
        while (!import->failed && peek(in) && !strchr("{}", *in->at) && !at_name(in))
            tn_push(import->scratch, &record->values, take_value(in));
        if (*in->at == '{' && expect(in, "{")) {
            record->child = take_records(in, depth + 1);
            expect(in, "}");
        }
        *link = record;
        link = &record->next;
    }
    return first;
}

const fbx_record *tn_fbx_parse_text(tn_import *import) {
    scanner in = {import, (const char *)tn_decode_text(import->scratch, import->file).data};
    import->line = 1;
    fbx_record top = {"", .child = take_records(&in, 0)};
    import->line = 0;
    return import->failed ? NULL : tn_copy(import->scratch, &top, 1);
}
