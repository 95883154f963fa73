#include "formats/curves/units.h"

#include <string.h>

const tn_unit_info tn_units[TN_UNIT_COUNT] = {
    [TN_UNIT_METRE] = {"metres", 1, "m metre metres meter meters metros"},
    [TN_UNIT_MILLIMETRE] = {"millimetres", 1e-3,
                            "mm millimetre millimetres millimeter millimeters"},
    [TN_UNIT_CENTIMETRE] = {"centimetres", 1e-2,
                            "cm centimetre centimetres centimeter centimeters"},
    [TN_UNIT_DECIMETRE] = {"decimetres", 0.1, "dm decimetres decimeters"},
    [TN_UNIT_KILOMETRE] = {"kilometres", 1e3, "km kilometre kilometres kilometer kilometers"},
    [TN_UNIT_INCH] = {"inches", 0.0254, "in inch inches"},
    [TN_UNIT_FOOT] = {"feet", 0.3048, "ft ift foot feet"},
    [TN_UNIT_US_FOOT] = {"US survey feet", 1200.0 / 3937, "usft ftus sft usfeet"},
    [TN_UNIT_YARD] = {"yards", 0.9144, "yd yds yards"},
    [TN_UNIT_MILE] = {"miles", 1609.344, "mi miles"},
    [TN_UNIT_DEGREE] = {"degrees", 1, "deg degree degrees dd \u00b0"}};

bool tn_is_among(const char *word, const char *list) {
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

const tn_unit_info *tn_unit_named(const char *word) {
    for (const tn_unit_info *unit = tn_units; unit < tn_units + TN_UNIT_COUNT; unit++)
        if (tn_is_among(word, unit->spellings))
            return unit;
    return NULL;
}
