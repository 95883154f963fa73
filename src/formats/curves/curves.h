/* Curves and marked points from a file: CSV, SVG, GeoJSON, DXF, or the lines of a model. */
#pragma once

#include "base/error.h"
#include "curve/plan.h"

typedef enum tn_curve_up {
    TN_CURVE_UP_AUTO, /* Y in OBJ and glTF, and Z in the rest */
    TN_CURVE_UP_Y,
    TN_CURVE_UP_Z
} tn_curve_up;

/* The place that a file's coordinates are measured from. */
typedef struct tn_datum {
    bool geographic;
    tn_dvec3 point; /* longitude, latitude and height; or else metres, Z up */
} tn_datum;

/* Zero is the default for each field. */
typedef struct tn_curve_options {
    tn_strings allowed_paths; /* as in tn_read_options */
    tn_curve_up up;
    tn_strings layers;      /* patterns, in any case, for those to read; none for all */
    const tn_dvec3 *anchor; /* in the file's own coordinates: it becomes the origin */
    const tn_datum *datum;  /* or that of another file, to line up with it */
    bool keep_backdrop;     /* an SVG's unstroked rectangle that fills the page is a curve too */
} tn_curve_options;

typedef struct tn_drawn_curves {
    tn_curves curves; /* at least one, and each has at least two points */
    uint64_t *keys;   /* for each, a hash of its points as the file has them */
    tn_datum datum;
} tn_drawn_curves;

/* In metres, Z up. A unit that the file states is applied, and named in a note. Degrees become
 * metres east and north of the anchor, or else of the first point. `options` may be NULL. */
bool tn_curves_read(tn_arena *arena, const char *path, const tn_curve_options *options,
                    tn_drawn_curves *drawn, tn_error *error);

typedef struct tn_marker {
    tn_dvec3 at;
    double width;      /* 0 if none is given */
    tn_strings fields; /* its other columns or properties: names and values in turn */
} tn_marker;

typedef TN_LIST(tn_marker) tn_markers;

/* The rows of a table, or the points of a drawing. A drawing with no points gives the middle of
 * each curve, and an open one is as wide as its ends are apart. There may be none. */
bool tn_markers_read(tn_arena *arena, const char *path, const tn_curve_options *options,
                     tn_markers *markers, tn_error *error);
