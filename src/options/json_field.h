/* Reading a JSON file that a person wrote, with errors that say where the fault is. */
#pragma once

#include "base/json.h"

/* A value, and the way to it for errors: "budgets.json: rules[2].limits". */
typedef struct tn_field {
    tn_arena *arena;
    const json_t *value;
    const char *place;
    tn_error *error;
} tn_field;

/* Fails with "expected ...". */
bool tn_field_refuse(tn_field at, const char *expected);

tn_field tn_field_child(tn_field parent, const json_t *value, const char *key);
tn_field tn_field_item(tn_field list, size_t index);

/* Keys match as typed names do. The value is NULL if the key is absent or null. */
tn_field tn_field_member(tn_field object, const char *name);

/* The index of `name`; or TN_NONE, with an error about an unknown `what`. */
uint32_t tn_field_find_name(tn_field at, const char *what, const char *name, tn_strings known);

/* `keys` has spaces between them. "comment" is always allowed. */
bool tn_field_has_only_keys(tn_field object, const char *keys);

/* Leaves `number` alone if the field is absent. */
bool tn_field_number(tn_field at, double *number);

/* Checks the top of a file: its keys, and that its "format" is the one that we read. */
bool tn_field_check_top(tn_field top, int format, const char *keys);
