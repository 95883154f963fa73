/* An FBX file's syntax: a tree of named records, each with a list of values. */
#pragma once

#include "base/text.h"
#include "formats/import.h"

enum {
    FBX_MAX_DEPTH = 64
};

typedef struct fbx_numbers {
    const double *items;
    uint32_t count;
} fbx_numbers;

typedef struct fbx_value {
    double number;
    int64_t whole;       /* exact, for ids */
    tn_bytes text;       /* its data is NULL for a number; otherwise a 0 byte follows it */
    fbx_numbers decoded; /* of an array in a text file */

    /* A binary file's arrays are decoded only when they are asked for. */
    tn_bytes stored;
    uint32_t stored_count;
    char element; /* the file's letter for their type */
    bool deflated;
} fbx_value;

typedef struct fbx_record {
    const char *name;
    TN_LIST(fbx_value) values;
    const struct fbx_record *child, *next; /* the first inside it, and the one after it */
} fbx_record;

/* Each returns a record that holds the file's top ones, or NULL on failure. */
const fbx_record *tn_fbx_parse_binary(tn_import *import);
const fbx_record *tn_fbx_parse_text(tn_import *import);

/* For an array whose length is stated: a polygon has a triangle for every three corners or more. */
static inline void expect_array(tn_import *import, const fbx_record *record, double length) {
    if (tn_equal(record->name, "PolygonVertexIndex"))
        tn_import_expect(import, length / 3);
}

bool tn_fbx_is_binary(tn_bytes file);

/* The array in the record of that name. Empty if there is none, or on failure. */
fbx_numbers tn_fbx_array(tn_import *import, tn_arena *arena, const fbx_record *owner,
                         const char *name);

/* All of these take NULL, and give NULL, "" or 0 for what is not there. */

static inline const fbx_record *first_named(const fbx_record *record, const char *name) {
    while (record && !tn_equal(record->name, name))
        record = record->next;
    return record;
}

static inline const fbx_record *child_named(const fbx_record *owner, const char *name) {
    return owner ? first_named(owner->child, name) : NULL;
}

static inline const fbx_record *next_alike(const fbx_record *record) {
    return first_named(record->next, record->name);
}

static inline fbx_value value_at(const fbx_record *record, uint32_t index) {
    return record && index < record->values.count ? record->values.items[index] : (fbx_value){0};
}

static inline const char *text_at(const fbx_record *record, uint32_t index) {
    const uint8_t *text = value_at(record, index).text.data;
    return text ? (const char *)text : "";
}

static inline const char *child_text(const fbx_record *owner, const char *name) {
    return text_at(child_named(owner, name), 0);
}
