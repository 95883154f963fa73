/* The working state of UV unwrapping: charts of faces, sewn together along some of their edges.
 * Here y runs up, so a face that is not mirrored runs counter-clockwise. */
#pragma once

#include "base/list.h"
#include "mesh/triangulate.h"

/* Sums over triangles, each weighted by its area. */
typedef struct tn_distortion {
    double area;
    double stretch;    /* the symmetric Dirichlet energy less 1: 0 if no length changes */
    double unevenness; /* the square of the logarithm of density */
} tn_distortion;

typedef struct tn_chart {
    tn_indices faces;    /* empty once it has been merged into another */
    tn_indices boundary; /* the sides that are not sewn */
    tn_distortion distortion;
} tn_chart;

typedef struct tn_charting {
    tn_arena *arena;
    const tn_mesh *mesh; /* welded */
    tn_triangles triangles;
    uint32_t *corner_faces;
    uint32_t *mates;  /* for each side, the one that it may be sewn to, or TN_NONE */
    tn_vec3 *normals; /* for each face; zero if it is thinner than a hair */
    double side_m;    /* about what the square will measure */
    double gap_m;     /* about what the gap between islands will */
    double hair_m;    /* a triangle thinner than this has no shape that float UVs could keep */

    TN_LIST(tn_chart) charts;
    uint32_t *face_charts;
    bool *sewn;      /* for each side */
    tn_dvec2 *flat;  /* for each corner, in metres */
    uint32_t *slots; /* for each corner: room for whoever is working on its chart */
} tn_charting;

static inline uint32_t tn_side_end(const tn_charting *charting, uint32_t side) {
    return tn_next_corner(charting->mesh, charting->corner_faces[side], side);
}

static inline double tn_side_length(const tn_charting *charting, uint32_t side) {
    return tn_distance(charting->flat[side], charting->flat[tn_side_end(charting, side)]);
}

static inline tn_distortion tn_distortion_sum(tn_distortion a, tn_distortion b) {
    return (tn_distortion){a.area + b.area, a.stretch + b.stretch, a.unevenness + b.unevenness};
}

/* Whether a chart stretches by about 1% at most, times `leniency`, and varies in density by 6%. */
static inline bool tn_is_tolerable(tn_distortion sum, double leniency) {
    return sum.stretch <= 0.025 * leniency * sum.area && sum.unevenness <= 0.004 * sum.area;
}

/* With no charts yet. The square is to hold `area_m2` in all, with gaps of `gap_share` of a side.
 */
tn_charting *tn_charting_new(tn_arena *arena, const tn_mesh *mesh, double area_m2,
                             double gap_share);

/* Puts every face in a sound chart. Islands of `hints`, UVs that may be NULL, are tried first. */
void tn_cut_charts(tn_charting *charting, const tn_vec2 *hints);

/* Sews charts together wherever that saves seams or room and the result is still sound. */
void tn_merge_charts(tn_charting *charting);

/* A chart with no triangle turned over is free of overlaps if its boundary passes these two tests.
 * The first is that every loop but one runs clockwise, as a hole should. It overwrites slots. */
bool tn_boundary_has_one_outside(tn_charting *charting, tn_indices boundary);

/* The second is that its sides neither cross nor touch, and keep a gap wherever the surface does.
 * Sides far from any change may be left out. */
bool tn_boundary_is_clear(tn_arena *scratch, const tn_charting *charting, tn_indices sides);
