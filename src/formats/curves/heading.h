/* What the name of a column or a property means: "POINT_X", "Northing (ft)", "gateWidth". */
#pragma once

#include "base/arena.h"
#include "formats/curves/units.h"

typedef enum tn_meaning {
    TN_MEANS_X,
    TN_MEANS_Y,
    TN_MEANS_Z,
    TN_MEANS_WIDTH,
    TN_MEANS_ORDER, /* of the points along their curve */
    TN_MEANS_UNIT,  /* of the row's coordinates */
    TN_MEANS_CURVE,
    TN_MEANS_NOTHING
} tn_meaning;

/* Of two columns with one meaning, the surer is used. */
typedef enum tn_certainty {
    TN_GUESSED, /* it has words that we do not know: "fence_x"; or it is only a "name" */
    TN_INITIAL, /* "E" */
    TN_ANGLE,   /* "longitude", which gives way to a grid's coordinates */
    TN_SYNONYM, /* "easting" */
    TN_LITERAL  /* "x" */
} tn_certainty;

typedef struct tn_heading {
    tn_meaning meaning;
    tn_certainty certainty;
    const tn_unit_info *unit; /* NULL if it states none */
    bool has_remark;          /* in brackets, which is no unit that we know */
} tn_heading;

tn_heading tn_heading_of(tn_arena *arena, const char *text);

/* The unit that a cell names, or NULL. */
const tn_unit_info *tn_unit_in_cell(tn_arena *arena, const char *text);

/* The one that a title states, as "Units: ft", "in feet" and "(mm)" do, or NULL. */
const tn_unit_info *tn_unit_in_title(tn_arena *arena, const char *text);
