#include "options/option.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

static char name_letter(char letter) {
    return tn_lower((char)(letter == '_' ? '-' : letter));
}

bool tn_same_name(const char *name, const char *typed) {
    for (; *name; name++, typed++)
        if (name_letter(*name) != name_letter(*typed))
            return false;
    return !*typed;
}

const tn_option *tn_option_find(const tn_option *table, const char *name) {
    for (; table->name; table++)
        if (tn_same_name(table->name, name))
            return table;
    return NULL;
}

bool tn_option_set(tn_arena *arena, const tn_option *option, void *options, const char *text,
                   tn_error *error) {
    if (option->set(arena, options, text, error))
        return true;
    tn_error_locate(error, "--%s", option->name);
    return false;
}

bool tn_parse_choice(tn_arena *arena, const char *text, const char *choices, uint32_t *index,
                     tn_error *error) {
    tn_strings list = tn_split(arena, choices, '|');
    for (uint32_t i = 0; i < list.count; i++) {
        if (tn_same_name(list.items[i], text)) {
            *index = i;
            return true;
        }
    }
    return tn_fail(error, TN_ERROR_USAGE, "unknown value '%s'%s", text,
                   tn_suggestion(arena, text, list));
}

bool tn_parse_real(const char *text, double low, double high, double *value, tn_error *error) {
    double number;
    if (!tn_parse_number(text, &number))
        return tn_fail(error, TN_ERROR_USAGE, "'%s' is not a number%s", text,
                       strchr(text, ',') ? "; write decimals with a point" : "");
    if (number < low && isinf(high))
        return tn_fail(error, TN_ERROR_USAGE, "%s is out of range; it must be at least %.10g", text,
                       low);
    if (number < low || number > high)
        return tn_fail(error, TN_ERROR_USAGE, "%s is out of range; it must be from %.10g to %.10g",
                       text, low, high);
    *value = number;
    return true;
}

bool tn_parse_count(const char *text, uint32_t low, uint32_t high, uint32_t *value,
                    tn_error *error) {
    double number;
    if (!tn_parse_real(text, low, high, &number, error))
        return false;
    if (number != floor(number))
        return tn_fail(error, TN_ERROR_USAGE, "%s is not a whole number", text);
    *value = (uint32_t)number;
    return true;
}

bool tn_parse_switch(const char *text, bool *value, tn_error *error) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < TN_COUNT(words); i++) {
        if (tn_equal_any_case(text, words[i])) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return tn_fail(error, TN_ERROR_USAGE, "'%s' is neither true nor false", text);
}

bool tn_parse_reals(tn_arena *arena, const char *text, uint32_t count, double *values,
                    tn_error *error) {
    tn_strings pieces = tn_split(arena, text, ',');
    if (pieces.count != count)
        return tn_fail(error, TN_ERROR_USAGE, "'%s' is not %u numbers with commas between them",
                       text, count);
    for (uint32_t i = 0; i < count; i++)
        if (!tn_parse_real(pieces.items[i], -INFINITY, INFINITY, &values[i], error))
            return false;
    return true;
}
