/* What the measures of connectivity share. */
#pragma once

#include "audit/tally.h"

tn_components tn_components_within(const tn_tally *tally, double tolerance);

/* The shortest way from a component to another shell. */
typedef struct tn_gap {
    uint32_t shell, other; /* at its ends; `other` is TN_NONE if there is no such way */
    double length;         /* then INFINITY */
    tn_dvec3 from, to;
} tn_gap;

/* To the shells whose rank is lower than that of the component's own. If `ranks` is NULL, to those
 * of any other component. */
tn_gap tn_gap_below_rank(const tn_anatomy *anatomy, const tn_components *components,
                         uint32_t component, const uint32_t *ranks);

/* Adds "a piece floats 0.003 m from plank_004", and then `whose`. `gap` may be NULL. */
tn_finding *tn_find_stray(tn_tally *tally, const tn_anatomy *anatomy,
                          const tn_components *components, uint32_t component, const tn_gap *gap,
                          const char *whose);
