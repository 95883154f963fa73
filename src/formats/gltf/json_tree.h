/* JSON as a read-only tree in an arena. A scene may have 200,000 nodes, for which Jansson's tree
 * takes several times as long to build, and lies outside the cap on memory. */
#pragma once

#include "formats/import.h"

typedef enum gltf_json_kind {
    GLTF_NULL,
    GLTF_FALSE,
    GLTF_TRUE,
    GLTF_NUMBER,
    GLTF_STRING,
    GLTF_ARRAY,
    GLTF_OBJECT
} gltf_json_kind;

typedef struct gltf_json {
    gltf_json_kind kind;
    uint32_t count;  /* of items; for a number, where the text spells it */
    const char *key; /* if it is a member of an object */
    union {
        double number;
        const char *text; /* not checked for being UTF-8 */
        const struct gltf_json *items;
    };
} gltf_json;

/* In the asset's memory; NULL on failure. The tree points into `text`, whose strings it unescapes.
 * NaN and Infinity are read, as Python writes them. */
const gltf_json *tn_gltf_parse_json(tn_import *import, char *text);

/* These all take NULL or a value of another kind, and then give NULL or 0. A null member is none.
 */
const gltf_json *tn_gltf_member(const gltf_json *object, const char *key);

static inline bool is_a(const gltf_json *value, gltf_json_kind kind) {
    return value && value->kind == kind;
}

static inline uint32_t length_of(const gltf_json *array) {
    return is_a(array, GLTF_ARRAY) ? array->count : 0;
}

static inline uint32_t members_in(const gltf_json *object) {
    return is_a(object, GLTF_OBJECT) ? object->count : 0;
}

static inline const gltf_json *item_at(const gltf_json *array, size_t index) {
    return index < length_of(array) ? &array->items[index] : NULL;
}

static inline double as_number(const gltf_json *value) {
    return is_a(value, GLTF_NUMBER) ? value->number : 0;
}

static inline const char *as_text(const gltf_json *value) {
    return is_a(value, GLTF_STRING) ? value->text : NULL;
}
