/* Unity's text serialisation. It looks like YAML, but YAML parsers refuse its repeated keys and its
 * object headers, and it is so regular that one entry to a line will do. */
#pragma once

#include "base/list.h"

#include <stdbool.h>

typedef struct tn_yaml_entry {
    uint32_t column; /* of its key, after any dash */
    const char *key; /* "" for a list's bare item */
    const char *value;
} tn_yaml_entry;

typedef TN_LIST(tn_yaml_entry) tn_yaml;

/* One "--- !u!class &id" and what follows it. */
typedef struct tn_unity_object {
    long class_id;
    uint64_t id;
    char *text;
} tn_unity_object;

/* Cuts the next object from `*rest`, in place. False at the end. */
bool tn_next_unity_object(char **rest, tn_unity_object *object);

/* Cuts the text up in place. A value that is wrapped is joined again. */
tn_yaml tn_yaml_parse(tn_arena *arena, char *text);

/* Of the first entry with that key, at any depth: its value, or NULL; and all that lies under it.
 */
const char *tn_yaml_value(tn_yaml yaml, const char *key);
tn_yaml tn_yaml_under(tn_yaml yaml, const char *key);

/* {fileID: 2100000, guid: 0123..., type: 2} */
typedef struct tn_unity_reference {
    uint64_t id;
    char guid[33]; /* "" for an object of the same file */
} tn_unity_reference;

/* `value` may be NULL. */
tn_unity_reference tn_unity_reference_in(const char *value);

/* Whether it is one of Unity's own resources, whose GUIDs are all but zero. */
bool tn_is_built_in(const tn_unity_reference *reference);
