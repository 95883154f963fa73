#include "options/parameter.h"

#include "base/text.h"
#include "options/option.h"

#include <stdlib.h>
#include <string.h>

bool tn_parse_color(tn_arena *arena, const char *text, double linear[3], tn_error *error) {
    const char *hex = text + (*text == '#');
    size_t length = strlen(hex);
    if ((length == 3 || length == 6) && strspn(hex, "0123456789abcdefABCDEF") == length) {
        for (size_t i = 0; i < 3; i++) {
            char digits[] = {hex[i * length / 3], hex[(i + 1) * length / 3 - 1], '\0'};
            double encoded = (double)strtoul(digits, NULL, 16) / 255;
            linear[i] = encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
        }
        return true;
    }
    if (tn_parse_reals(arena, text, 3, linear, error) &&
        fmin(linear[0], fmin(linear[1], linear[2])) >= 0 &&
        fmax(linear[0], fmax(linear[1], linear[2])) <= 4)
        return true;
    return tn_fail(error, TN_ERROR_USAGE,
                   "'%s' is not a colour; write it as #c08040, or as linear 0.5,0.2,0.05", text);
}

static bool add_number(tn_arena *arena, const tn_parameter *parameter, const char *text,
                       tn_value *value, tn_error *error) {
    double number;
    if (!tn_parse_real(text, parameter->range.low, parameter->range.high, &number, error))
        return false;
    if (parameter->type == TN_PARAMETER_INTEGER &&
        (number != floor(number) || fabs(number) > 0x1p53))
        return tn_fail(error, TN_ERROR_USAGE, "%s is not a whole number", text);
    tn_push(arena, &value->numbers, number);
    return true;
}

static bool add_numbers(tn_arena *arena, const tn_parameter *parameter, const char *text,
                        tn_value *value, tn_error *error) {
    tn_strings pieces = tn_split(arena, tn_equal_any_case(text, "none") ? "" : text, ',');
    for (uint32_t i = 0; i < pieces.count; i++)
        if (!add_number(arena, parameter, pieces.items[i], value, error))
            return false;
    return true;
}

bool tn_parameter_parse(tn_arena *arena, const tn_parameter *parameter, const char *text,
                        tn_value *value, tn_error *error) {
    *value = (tn_value){.automatic = tn_equal(parameter->fallback, "auto") &&
                                     tn_equal_any_case(text, "auto")};
    if (value->automatic)
        return true;
    bool on = false;
    uint32_t choice;
    switch (parameter->type) {
    case TN_PARAMETER_BOOLEAN:
        if (!tn_parse_switch(text, &on, error))
            return false;
        tn_push(arena, &value->numbers, on);
        return true;
    case TN_PARAMETER_CHOICE:
        if (!tn_parse_choice(arena, text, parameter->choices, &choice, error))
            return false;
        value->choice = tn_split(arena, parameter->choices, '|').items[choice];
        return true;
    case TN_PARAMETER_STRING: value->choice = tn_valid_utf8(arena, text); return true;
    case TN_PARAMETER_COLOR:
        tn_reserve(arena, &value->numbers, 3);
        value->numbers.count = 3;
        return tn_parse_color(arena, text, value->numbers.items, error);
    case TN_PARAMETER_NUMBERS: return add_numbers(arena, parameter, text, value, error);
    default: return add_number(arena, parameter, text, value, error);
    }
}
