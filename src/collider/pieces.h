/* An approximate convex decomposition: cut what is too hollow or blocks a way, then join what fits
 * together. */
#pragma once

#include "collider/coarse_hull.h"
#include "collider/distance_field.h"
#include "collider/ways.h"

/* What the pieces are held to. */
typedef struct tn_fit {
    tn_distance_field field;
    tn_ways ways;
    double tolerance_m;
    double grain_m; /* the least detail that a cut tells apart */
} tn_fit;

typedef struct tn_convex_piece {
    tn_soup soup;
    tn_coarse_hull hull;
    double standoff;              /* of the hull from the asset */
    const tn_keep_clear *blocked; /* a space that the hull enters, or NULL */
} tn_convex_piece;

typedef TN_LIST(tn_convex_piece) tn_convex_pieces;

/* Far below what a fit can tell, and far above rounding. */
static inline double tn_jitter_for(const tn_fit *fit) {
    return 1e-3 * fit->grain_m;
}

/* The search ends at the first standoff that is above `enough`. */
double tn_hull_standoff(const tn_fit *fit, const tn_coarse_hull *hull, double enough);

const tn_keep_clear *tn_hull_blocks(tn_arena *scratch, const tn_fit *fit,
                                    const tn_coarse_hull *hull);

/* The soup has at least one triangle. */
tn_convex_piece tn_convex_piece_of(tn_arena *arena, const tn_fit *fit, tn_soup soup);

/* Cuts it across its middle, and appends one of the halves. False if it cannot be cut. */
bool tn_halve_piece(tn_arena *arena, const tn_fit *fit, tn_convex_pieces *pieces, uint32_t index);

/* Cuts in two each piece that blocks a way, until none does or there are `most`. */
void tn_open_ways(tn_arena *arena, const tn_fit *fit, tn_convex_pieces *pieces, uint32_t most);

/* Cuts the worst piece in two until all stand off by `tolerance` or less, or there are `most`. */
void tn_cut_pieces(tn_arena *arena, const tn_fit *fit, tn_convex_pieces *pieces, double tolerance,
                   uint32_t most);

/* Joins the pair that fits best, while one is within the tolerance or there are more than `wanted`.
 * It blocks a way only to come down to `most`. */
void tn_join_pieces(tn_arena *arena, const tn_fit *fit, tn_convex_pieces *pieces, uint32_t wanted,
                    uint32_t most);
