#include "options/json_field.h"

#include "base/text.h"
#include "options/option.h"

#include <math.h>
#include <string.h>

bool tn_field_refuse(tn_field at, const char *expected) {
    return tn_fail(at.error, TN_ERROR_INPUT, "%s: expected %s", at.place, expected);
}

tn_field tn_field_child(tn_field parent, const json_t *value, const char *key) {
    bool top = parent.place[strlen(parent.place) - 1] == ':';
    return (tn_field){parent.arena, value,
                      tn_format(parent.arena, top ? "%s %s" : "%s.%s", parent.place, key),
                      parent.error};
}

tn_field tn_field_item(tn_field list, size_t index) {
    return (tn_field){list.arena, json_array_get(list.value, index),
                      tn_format(list.arena, "%s[%zu]", list.place, index), list.error};
}

tn_field tn_field_member(tn_field object, const char *name) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)object.value, key, value) {
        if (tn_same_name(name, key) && !json_is_null(value))
            return tn_field_child(object, value, name);
    }
    return tn_field_child(object, NULL, name);
}

uint32_t tn_field_find_name(tn_field at, const char *what, const char *name, tn_strings known) {
    for (uint32_t i = 0; i < known.count; i++)
        if (tn_same_name(known.items[i], name))
            return i;
    tn_error_set(at.error, TN_ERROR_INPUT, "%s: unknown %s '%s'%s", at.place, what, name,
                 tn_suggestion(at.arena, name, known));
    return TN_NONE;
}

bool tn_field_has_only_keys(tn_field object, const char *keys) {
    if (!json_is_object(object.value))
        return tn_field_refuse(object, "an object");
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)object.value, key, value) {
        if (!tn_same_name("comment", key) &&
            tn_field_find_name(tn_field_child(object, value, key), "key", key,
                               tn_split(object.arena, keys, ' ')) == TN_NONE)
            return false;
    }
    return true;
}

/* Quoted or not. NaN for anything else. */
static double number_in(const json_t *value) {
    double number = json_number_value(value);
    bool read = json_is_string(value) ? tn_parse_number(json_string_value(value), &number)
                                      : json_is_number(value);
    return read ? number : NAN;
}

bool tn_field_number(tn_field at, double *number) {
    if (!at.value)
        return true;
    *number = number_in(at.value);
    return !isnan(*number) || tn_field_refuse(at, "a number, without a unit");
}

bool tn_field_check_top(tn_field top, int format, const char *keys) {
    tn_field given = tn_field_member(top, "format");
    if (number_in(given.value) > format)
        return tn_fail(top.error, TN_ERROR_INPUT,
                       "%s: it is %g, and this Tenon reads up to %d; a newer one is needed",
                       given.place, number_in(given.value), format);
    return tn_field_has_only_keys(top, keys) &&
           (number_in(given.value) == format ||
            tn_field_refuse(given, tn_format(top.arena, "the number %d", format)));
}
