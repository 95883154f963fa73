/* Where paths cross, meet, join and part, as seen from above. */
#pragma once

#include "curve/plan.h"

typedef struct tn_junction_rules {
    double within;         /* paths this near each other run together, and a corner touches */
    double reach;          /* an end that stops no further short of a path meets it */
    double height;         /* paths further above each other than this do not meet */
    double corner_radians; /* a sharper turn is a corner */
} tn_junction_rules;

typedef struct tn_junction {
    double distance; /* along the curve */
    tn_dvec3 point;  /* on the curve, or on the one that it stops short of */
} tn_junction;

typedef TN_LIST(tn_junction) tn_junctions;

/* For each curve, in order along it, its junctions with the others and with itself. One place may
 * be listed several times. The curves' distances are measured on the level. */
tn_junctions *tn_find_junctions(tn_arena *arena, tn_curves curves, tn_junction_rules rules);
