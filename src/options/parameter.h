/* A recipe's parameters, and their values. */
#pragma once

#include "base/error.h"
#include "base/list.h"
#include "options/range.h"

typedef enum tn_parameter_type {
    TN_PARAMETER_NUMBER,
    TN_PARAMETER_INTEGER,
    TN_PARAMETER_BOOLEAN,
    TN_PARAMETER_CHOICE,
    TN_PARAMETER_COLOR,
    TN_PARAMETER_NUMBERS,
    TN_PARAMETER_STRING
} tn_parameter_type;

#define TN_PARAMETER_TYPES "number|integer|boolean|choice|color|numbers|string"

typedef struct tn_parameter {
    const char *name, *unit, *help;
    tn_parameter_type type;
    const char *fallback; /* the default, as a user would type it; "auto" leaves it to the recipe */
    tn_range range;
    const char *choices; /* as "flat|round" */
} tn_parameter;

typedef TN_LIST(tn_parameter) tn_parameters;

typedef struct tn_value {
    bool automatic;
    TN_LIST(double) numbers; /* one; or a colour's linear red, green and blue; or a list */
    const char *choice;      /* or a string */
} tn_value;

/* The error does not name the parameter. */
bool tn_parameter_parse(tn_arena *arena, const tn_parameter *parameter, const char *text,
                        tn_value *value, tn_error *error);

/* "#rrggbb" or "#rgb" in sRGB, with or without the mark, or three linear numbers with commas. */
bool tn_parse_color(tn_arena *arena, const char *text, double linear[3], tn_error *error);
