/* Intervals of numbers, and how figures are printed. */
#pragma once

#include "base/arena.h"

#include <math.h>

/* The ends are included, and an open end is infinite. */
typedef struct tn_range {
    double low, high;
} tn_range;

#define TN_ANY_VALUE ((tn_range){-INFINITY, INFINITY})
#define TN_NO_VALUES ((tn_range){INFINITY, -INFINITY})

static inline bool tn_in_range(tn_range range, double value) {
    return value >= range.low && value <= range.high;
}

/* How far a value lies outside a range; 0 inside it. */
static inline double tn_excess(tn_range range, double value) {
    return fmax(fmax(range.low - value, value - range.high), 0);
}

/* To five figures, or to a millionth, with no exponent and no trailing zeros. */
const char *tn_figure_text(tn_arena *arena, double value);

/* "4", "2 to 8", "at least 2", "at most 8" or "any". */
const char *tn_range_text(tn_arena *arena, tn_range range);
