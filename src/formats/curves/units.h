/* The units that files give their coordinates in. */
#pragma once

#include <stdbool.h>

typedef enum tn_unit_kind {
    TN_UNIT_METRE,
    TN_UNIT_MILLIMETRE,
    TN_UNIT_CENTIMETRE,
    TN_UNIT_DECIMETRE,
    TN_UNIT_KILOMETRE,
    TN_UNIT_INCH,
    TN_UNIT_FOOT,
    TN_UNIT_US_FOOT,
    TN_UNIT_YARD,
    TN_UNIT_MILE,
    TN_UNIT_DEGREE, /* of longitude and latitude */
    TN_UNIT_COUNT
} tn_unit_kind;

typedef struct tn_unit_info {
    const char *name; /* in the plural */
    double metres;    /* 1 for degrees, whose heights are metres */
    const char *spellings;
} tn_unit_info;

extern const tn_unit_info tn_units[TN_UNIT_COUNT];

/* The unit that a word in lower case names, or NULL. */
const tn_unit_info *tn_unit_named(const char *word);

static inline bool tn_is_degrees(const tn_unit_info *unit) {
    return unit == &tn_units[TN_UNIT_DEGREE];
}

/* Whether `word` is in a list whose words have one space between them. */
bool tn_is_among(const char *word, const char *list);
